//! `intrinsics-gen tblgen`: llvm-tblgen's general back ends, under its flags.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use intrinsics_tablegen::{Parser, Records};

use super::depfile::Syntax;

/// The file name that stands for standard input or output.
const STANDARD: &str = "-";

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Arguments {
    /// The file to read, or `-` for standard input
    #[arg(default_value = STANDARD)]
    file: PathBuf,
    /// Search this directory for included files
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define a macro for `#ifdef`
    #[arg(short = 'D', value_name = "NAME")]
    macros: Vec<String>,
    /// Write to this file, or with `-` to standard output
    #[arg(short = 'o', long = "o", value_name = "OUT", default_value = STANDARD)]
    output: PathBuf,
    /// Write a Make rule that lists the included files
    #[arg(short = 'd', long = "d", value_name = "DEP", requires = "output")]
    dependencies: Option<PathBuf>,
    #[command(flatten)]
    syntax: Syntax,
    /// Leave the output file untouched if it would not change
    #[arg(long)]
    write_if_changed: bool,
    /// Print all classes and defs (the default)
    #[arg(long, overrides_with_all = ["dump_json", "null_backend"])]
    print_records: bool,
    /// Print all defs as JSON
    #[arg(long, overrides_with = "null_backend")]
    dump_json: bool,
    /// Evaluate the file and print nothing
    #[arg(long)]
    null_backend: bool,
    /// Accepted for llvm-tblgen's sake; there are no such warnings
    #[arg(long)]
    no_warn_on_unused_template_args: bool,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let records = arguments.read()?;
    for note in records.dumps() {
        // A closed stderr is no reason to withhold the results.
        let _ = writeln!(io::stderr(), "{note}");
    }
    if let Some(path) = &arguments.dependencies {
        fs::write(path, arguments.make_rule(&records)?).with_context(|| cannot_write(path))?;
    }
    if arguments.output == Path::new(STANDARD) {
        return Ok(arguments.print(&records, out)?);
    }
    arguments
        .save(&records)
        .with_context(|| cannot_write(&arguments.output))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write `{}`", path.display())
}

impl Arguments {
    fn reads_stdin(&self) -> bool {
        self.file == Path::new(STANDARD)
    }

    fn read(&self) -> anyhow::Result<Records> {
        let parser = self
            .include_dirs
            .iter()
            .fold(Parser::new(), Parser::include_dir);
        let parser = self.macros.iter().fold(parser, Parser::define);
        if !self.reads_stdin() {
            return Ok(parser.parse_file(&self.file)?);
        }
        // One byte past the parser's limit is enough for it to refuse an endless stream.
        let mut bytes = Vec::new();
        io::stdin()
            .take((256 << 20) + 1)
            .read_to_end(&mut bytes)
            .context("cannot read standard input")?;
        Ok(parser.parse_bytes("<stdin>", bytes)?)
    }

    fn print(&self, records: &Records, out: &mut dyn Write) -> io::Result<()> {
        if self.null_backend {
            Ok(())
        } else if self.dump_json {
            records.write_json(out)
        } else {
            records.write_records(out)
        }
    }

    fn save(&self, records: &Records) -> io::Result<()> {
        if !self.write_if_changed {
            return self.print(records, &mut File::create(&self.output)?);
        }
        let mut new = Vec::new();
        self.print(records, &mut new)?;
        if fs::read(&self.output).is_ok_and(|old| old == new) {
            return Ok(());
        }
        fs::write(&self.output, new)
    }

    fn make_rule(&self, records: &Records) -> anyhow::Result<Vec<u8>> {
        let included = records.files().skip(usize::from(!self.reads_stdin()));
        // llvm-tblgen sorts them as text, not by their parts.
        let included: BTreeSet<_> = included.map(Path::as_os_str).collect();
        let included: Vec<_> = included.into_iter().map(Path::new).collect();
        Ok(self.syntax.rule(&self.output, &included)?.in_one_line())
    }
}
