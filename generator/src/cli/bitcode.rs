//! `intrinsics-gen bitcode`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;

use super::input::Input;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  intrinsics-gen bitcode defs/dsp.td --out .
  intrinsics-gen bitcode defs/dsp.td --out . --check")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The crate's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write nothing; name each archive that would change, and fail if there is one
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let definitions = arguments.input.load()?;
    ensure!(
        definitions.has_shims(),
        "these definitions have no `Bitcode` lowering, so there is nothing to compile"
    );
    let changed = definitions.compile_shims(&arguments.out)?;
    for archive in &changed {
        if !arguments.check {
            archive.write()?;
        }
        // A closed pipe must neither stop the writing nor hide the failure.
        let _ = writeln!(out, "{}", archive.path().display());
    }
    ensure!(
        !arguments.check || changed.is_empty(),
        "{} has other archives than its shims give: run this command without `--check`",
        arguments.out.display()
    );
    Ok(())
}
