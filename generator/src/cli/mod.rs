//! The command line: one module per subcommand.

mod bitcode;
mod depfile;
mod diff;
mod generate;
mod guide;
mod import;
mod input;
mod list;
mod new;
#[cfg(feature = "target")]
mod target;
mod tblgen;
mod verify;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use clap::{CommandFactory, Parser};

/// Turns intrinsic definitions in TableGen into Rust crates and C headers.
#[derive(Parser)]
#[command(name = "intrinsics-gen", version)]
#[command(after_help = "Examples:
  intrinsics-gen new dsp --template riscv
  intrinsics-gen gen dsp/defs/dsp.td --out dsp
  intrinsics-gen list dsp/defs/dsp.td")]
pub enum Command {
    /// Write a complete crate, with its C header and reference
    Gen(generate::Arguments),
    /// Compile the shims of the `Bitcode` lowerings to a crate's archives
    Bitcode(bitcode::Arguments),
    /// Start a definition file from a template
    New(new::Arguments),
    /// Show the validated definitions
    List(list::Arguments),
    /// List what a new release adds, changes and breaks
    Diff(diff::Arguments),
    /// Test the instructions against their semantics
    Verify(verify::Arguments),
    /// Write a searchable guide to the intrinsics, as a static site
    Guide(guide::Arguments),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(intrinsics-gen completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Turn another project's descriptions of intrinsics into definitions
    #[command(subcommand)]
    Import(import::Source),
    /// Evaluate any TableGen file, as llvm-tblgen does
    #[command(after_help = "Example:
  intrinsics-gen tblgen llvm/IR/Intrinsics.td -I . --dump-json -o intrinsics.json")]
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
            Self::Bitcode(arguments) => bitcode::run(arguments, out),
            Self::New(arguments) => new::run(arguments, out),
            Self::List(arguments) => list::run(arguments, out),
            Self::Diff(arguments) => diff::run(arguments, out),
            Self::Verify(arguments) => verify::run(arguments, out),
            Self::Guide(arguments) => guide::run(arguments, out),
            Self::Completions { shell } => {
                // clap_complete would panic on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "intrinsics-gen", &mut script);
                Ok(out.write_all(&script)?)
            }
            Self::Import(source) => import::run(source, out),
            Self::Tblgen(arguments) => tblgen::run(arguments, out),
            #[cfg(feature = "target")]
            Self::Target(target) => target.run(out),
        }
    }
}

/// Writes a file in one step, and makes its folder.
fn write_whole(path: &Path, text: impl AsRef<[u8]>) -> std::io::Result<()> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    std::fs::create_dir_all(&folder)?;
    let staging = tempfile::tempdir_in(folder)?;
    let staged = staging.path().join("file");
    std::fs::write(&staged, text)?;
    std::fs::rename(staged, path)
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
