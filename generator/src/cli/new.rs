//! `intrinsics-gen new`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use askama::Template;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  intrinsics-gen new dsp --template riscv
  intrinsics-gen new pixels --template cde")]
pub struct Arguments {
    /// The new crate's folder
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    /// What to start from
    #[arg(long)]
    template: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Custom RISC-V instructions, by their encodings
    Riscv,
}

#[derive(Template)]
#[template(path = "new/riscv.td")]
struct Riscv<'a> {
    name: &'a str,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let directory = &arguments.directory;
    let folder_name = folder_name(directory)?;
    let name = &identifier(&folder_name);
    let text = match arguments.template {
        Kind::Riscv => Riscv { name }.render()?,
    };
    let path = directory.join("defs").join(format!("{folder_name}.td"));
    ensure!(path.symlink_metadata().is_err(), "{} is there already", path.display());
    super::write_whole(&path, &text).with_context(|| format!("cannot write {}", path.display()))?;
    let [path, directory] = [&path, directory].map(|it| shlex::try_quote(&it.to_string_lossy()).unwrap_or_default().into_owned());
    Ok(writeln!(out, "Wrote {path}. To make its crate:\n\n  intrinsics-gen gen {path} --out {directory}")?)
}

/// The last part of the path, also where that is `.` or `..`.
fn folder_name(directory: &Path) -> anyhow::Result<String> {
    let named = match directory.file_name() {
        Some(_) => directory.to_owned(),
        None => fs::canonicalize(directory).with_context(|| format!("cannot find {}", directory.display()))?,
    };
    let name = named.file_name().with_context(|| format!("{} has no name to give the crate", directory.display()))?;
    Ok(name.to_string_lossy().into_owned())
}

/// A name for the instruction set that Rust, C and Cargo all take.
fn identifier(folder_name: &str) -> String {
    const TAKEN: [&str; 7] = ["alloc", "cde", "core", "gen", "intrinsics_cde", "std", "test"];
    let words = folder_name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join("_").to_lowercase().chars().take(56).collect();
    if syn::parse_str::<syn::Ident>(&name).is_ok() && !TAKEN.contains(&name.as_str()) {
        name
    } else {
        format!("custom_{name}").trim_end_matches('_').to_owned()
    }
}
