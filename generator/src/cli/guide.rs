//! `intrinsics-gen guide`.

use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use intrinsics_gen::guide;

use super::input::Options;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  intrinsics-gen guide defs/dsp.td --out guide
  intrinsics-gen guide dsp.td crypto.td --out public")]
pub struct Arguments {
    /// The definitions, one file for each instruction set
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
    /// The site's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    // The process is about to end, which is a faster way to free millions of blocks.
    let mut all = ManuallyDrop::new(Vec::new());
    for file in &arguments.files {
        let definitions = arguments.options.load(file)?;
        if !guide::has_entries(&definitions) {
            let note = "has no public intrinsics, so the guide leaves it out";
            let _ = writeln!(std::io::stderr(), "note: {} {note}", file.display());
        }
        all.push(definitions);
    }
    guide::plan(&all, &arguments.out)?.apply()?;
    let page = arguments.out.join(guide::PAGE);
    Ok(writeln!(out, "{}", page.display())?)
}
