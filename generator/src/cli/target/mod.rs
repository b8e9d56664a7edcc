//! `intrinsics-gen target`: one module per target.

mod aarch64;
mod hexagon;

use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Target {
    /// What -march and -mcpu enable, and the order of a function's versions
    #[command(after_help = "Examples:
  intrinsics-gen target aarch64 -mcpu=neoverse-v2+nosve --print extensions
  intrinsics-gen target aarch64 -march=armv9-a --explain sve2
  intrinsics-gen target aarch64 --fmv default dotprod+i8mm sve2")]
    Aarch64(aarch64::Arguments),
    /// What -mcpu and -mhvx enable
    #[command(after_help = "Examples:
  intrinsics-gen target hexagon -mcpu=hexagonv73 -mhvx --print rustflags
  intrinsics-gen target hexagon -mhvx=v68 -mhvx-length=64b --print macros")]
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
