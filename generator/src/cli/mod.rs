//! The command line: one module per subcommand.

mod generate;
mod input;
mod list;
#[cfg(feature = "target")]
mod target;
mod tblgen;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, Parser};

/// Turns intrinsic definitions in TableGen into Rust crates and C headers.
#[derive(Parser)]
#[command(name = "intrinsics-gen", version)]
pub enum Command {
    /// Write a complete crate, with its C header and reference
    Gen(generate::Arguments),
    /// Show the validated definitions
    List(list::Arguments),
    /// Evaluate any TableGen file, as llvm-tblgen does
    Tblgen(tblgen::Arguments),
    /// Show what a compiler's CPU and feature flags enable
    #[cfg(feature = "target")]
    #[command(subcommand)]
    Target(target::Target),
}

impl Command {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        match self {
            Self::Gen(arguments) => generate::run(arguments, out),
            Self::List(arguments) => list::run(arguments, out),
            Self::Tblgen(arguments) => tblgen::run(arguments, out),
            #[cfg(feature = "target")]
            Self::Target(target) => target.run(out),
        }
    }
}

/// Parses the arguments, or exits with clap's usage message.
///
/// LLVM's tools spell long options with one dash too (`-march=`, `-dump-json`), so those get their second.
pub fn parse(arguments: impl Iterator<Item = OsString>) -> Command {
    let root = Command::command();
    let mut command = &root;
    let mut options_ended = false;
    Command::parse_from(arguments.map(|argument| {
        let Some(word) = argument.to_str().filter(|_| !options_ended) else {
            return argument;
        };
        options_ended = word == "--";
        command = command.find_subcommand(word).unwrap_or(command);
        let name = word
            .strip_prefix('-')
            .and_then(|rest| rest.split('=').next());
        let is_long = |name| {
            ["help", "version"].contains(&name)
                || command
                    .get_arguments()
                    .any(|known| known.get_long() == Some(name))
        };
        if name.is_some_and(is_long) {
            format!("-{word}").into()
        } else {
            argument
        }
    }))
}
