//! `cargo xtask import`: facts from the installed LLVM and clang, written as definitions.

mod aarch64;
mod hexagon;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Target {
    Aarch64,
    Hexagon,
}

pub fn run(target: Target) -> anyhow::Result<()> {
    match target {
        Target::Aarch64 => aarch64::run(),
        Target::Hexagon => hexagon::run(),
    }
}
