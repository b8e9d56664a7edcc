//! `intrinsics-gen target`: one module per target.

mod aarch64;
mod hexagon;

use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Target {
    /// What -march and -mcpu enable, and the order of a function's versions
    Aarch64(aarch64::Arguments),
    /// What -mcpu and -mhvx enable
    Hexagon(hexagon::Arguments),
}

impl Target {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        match self {
            Self::Aarch64(arguments) => aarch64::run(arguments, out),
            Self::Hexagon(arguments) => hexagon::run(arguments, out),
        }
    }
}
