//! `intrinsics-gen import`.

use std::io::{self, Write};
use std::path::PathBuf;

use intrinsics_gen::import::{Import, Reader, riscv};

/// What to import from.
#[derive(clap::Subcommand)]
pub enum Source {
    /// Print LLVM's `Intrinsic` records as definitions, and list what cannot be imported
    #[command(after_help = EXAMPLES)]
    Llvm(Arguments),
    /// Print the `Instruction` records of LLVM's RISC-V target as definitions
    #[command(after_help = "Example:
  intrinsics-gen import instructions llvm/lib/Target/RISCV/RISCV.td --name corev \\
      --predicate HasVendorXCVsimd --predicate HasVendorXCVmem")]
    Instructions(Instructions),
    /// Print riscv-opcodes files as definitions
    #[command(after_help = "Example:
  intrinsics-gen import opcodes rv_xdsp rv64_xdsp --name dsp --fields fields.csv")]
    Opcodes(Opcodes),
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

#[derive(clap::Args)]
pub struct Instructions {
    /// The target's top file, `RISCV.td`
    file: PathBuf,
    /// Import the instructions that need any of these, such as HasVendorXTHeadBb
    #[arg(long = "predicate", value_name = "P", required = true, num_args = 1.., value_delimiter = ',')]
    predicates: Vec<String>,
    #[command(flatten)]
    options: RiscvOptions,
}

#[derive(clap::Args)]
pub struct Opcodes {
    /// Files of instructions; those named `rv32_…` or `rv64_…` need that XLEN
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A table of the vendor's own fields, such as `arg_lut.csv`
    #[arg(long = "fields", value_name = "FILE")]
    tables: Vec<PathBuf>,
    #[command(flatten)]
    options: RiscvOptions,
}

#[derive(clap::Args)]
struct RiscvOptions {
    /// The crate's name, which also starts each C name
    #[arg(long, value_name = "NAME")]
    name: String,
    /// A file that adds names, types, effects, documentation and semantics
    #[arg(long = "overlay", value_name = "FILE")]
    overlays: Vec<PathBuf>,
    /// A folder to search for included files, such as LLVM's `include`
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
}

impl RiscvOptions {
    fn borrowed(&self) -> riscv::Options<'_> {
        riscv::Options {
            name: &self.name,
            overlays: &self.overlays,
            include_dirs: &self.include_dirs,
        }
    }
}

fn from_llvm(arguments: Arguments) -> Result<Import, intrinsics_gen::Error> {
    let reader = arguments
        .files
        .into_iter()
        .fold(Reader::new(), Reader::file);
    let reader = arguments.overlays.into_iter().fold(reader, Reader::overlay);
    let reader = arguments
        .include_dirs
        .into_iter()
        .fold(reader, Reader::include_dir);
    reader.read()?.import(&arguments.prefix)
}

pub fn run(source: Source, out: &mut dyn Write) -> anyhow::Result<()> {
    let (import, noun) = match source {
        Source::Llvm(arguments) => (from_llvm(arguments)?, "intrinsics"),
        Source::Instructions(it) => (
            riscv::instructions(&it.file, &it.predicates, it.options.borrowed())?,
            "instructions",
        ),
        Source::Opcodes(it) => (
            riscv::opcodes(&it.files, &it.tables, it.options.borrowed())?,
            "instructions",
        ),
    };
    out.write_all(import.definitions.as_bytes())?;

    let mut note = format!("imported {} of {} {noun}", import.imported, import.total);
    if !import.left_out.is_empty() {
        note += "; the end of the output lists what is left out, and why";
    }
    Ok(writeln!(io::stderr(), "{note}")?)
}
