//! `intrinsics-gen import`.

use std::io::{self, Write};
use std::path::PathBuf;

use intrinsics_gen::import::Reader;

/// What to import from.
#[derive(clap::Subcommand)]
pub enum Source {
    /// Print LLVM's `Intrinsic` records as definitions, and list what cannot be imported
    #[command(after_help = EXAMPLES)]
    Llvm(Arguments),
}

const EXAMPLES: &str = "\
Examples:
  intrinsics-gen import llvm llvm/IR/Intrinsics.td --prefix riscv -I /usr/include/llvm-22
  intrinsics-gen import llvm llvm/IR/Intrinsics.td IntrinsicsMine.td --prefix mine \\
      --overlay overlay.td -I /usr/include/llvm-22";

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM's files, read in order: `Intrinsics.td`, then any that it does not include
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The `TargetPrefix` to import; "" for the target-independent intrinsics
    #[arg(long, value_name = "NAME")]
    prefix: String,
    /// A file that supplies ranges, overloads, target features and names
    #[arg(long = "overlay", value_name = "FILE")]
    overlays: Vec<PathBuf>,
    /// A folder to search for files, such as LLVM's `include`
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
}

pub fn run(Source::Llvm(arguments): Source, out: &mut dyn Write) -> anyhow::Result<()> {
    let reader = arguments
        .files
        .into_iter()
        .fold(Reader::new(), Reader::file);
    let reader = arguments.overlays.into_iter().fold(reader, Reader::overlay);
    let reader = arguments
        .include_dirs
        .into_iter()
        .fold(reader, Reader::include_dir);
    let import = reader.read()?.import(&arguments.prefix)?;
    out.write_all(import.definitions.as_bytes())?;

    let mut note = format!(
        "imported {} of {} intrinsics",
        import.imported, import.total
    );
    if !import.left_out.is_empty() {
        note += "; the end of the output lists what is left out, and why";
    }
    Ok(writeln!(io::stderr(), "{note}")?)
}
