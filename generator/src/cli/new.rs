//! `intrinsics-gen new`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use askama::Template;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  intrinsics-gen new dsp --template riscv
  intrinsics-gen new pixels --template cde
  intrinsics-gen new pixels --template cde --cde-path ../intrinsics-gen/intrinsics-cde")]
pub struct Arguments {
    /// The new crate's folder
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    /// What to start from
    #[arg(long)]
    template: Kind,
    #[command(flatten)]
    source: Source,
}

/// Where `intrinsics-cde` comes from. Without any of these, `gen` copies it into the crate.
#[derive(clap::Args)]
#[group(multiple = false)]
struct Source {
    /// Depend on the intrinsics-cde in this folder, in place of a copy
    #[arg(long, value_name = "DIR")]
    cde_path: Option<PathBuf>,
    /// Depend on the intrinsics-cde in this repository
    #[arg(long, value_name = "URL")]
    cde_git: Option<String>,
    /// Depend on this version of intrinsics-cde from the registry
    #[arg(long, value_name = "VERSION")]
    cde_version: Option<String>,
}

impl Source {
    /// The dependency's TOML, as a TableGen string.
    fn dependency(self) -> anyhow::Result<Option<String>> {
        let (key, text) = match (self.cde_path, self.cde_git, self.cde_version) {
            (Some(path), ..) => {
                ensure!(
                    path.join("Cargo.toml").is_file(),
                    "{} has no Cargo.toml",
                    path.display()
                );
                ("path", std::path::absolute(path)?.display().to_string())
            }
            (_, Some(url), _) => ("git", url),
            (_, _, Some(version)) => ("version", version),
            _ => return Ok(None),
        };
        let toml = toml_edit::InlineTable::from_iter([(key, text)]).to_string();
        Ok(Some(format!(
            "\"{}\"",
            toml.replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('\n', "\\n")
        )))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Named operations of an Arm CDE coprocessor
    Cde,
    /// Custom RISC-V instructions, by their encodings
    Riscv,
}

#[derive(Template)]
#[template(path = "new/cde.td")]
struct Cde<'a> {
    name: &'a str,
    dependency: Option<String>,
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
    let text = match (arguments.template, arguments.source.dependency()?) {
        (Kind::Cde, dependency) => Cde { name, dependency }.render()?,
        (Kind::Riscv, None) => Riscv { name }.render()?,
        (Kind::Riscv, Some(_)) => anyhow::bail!("only `--template cde` depends on intrinsics-cde"),
    };
    let path = directory.join("defs").join(format!("{folder_name}.td"));
    ensure!(
        path.symlink_metadata().is_err(),
        "{} is there already",
        path.display()
    );
    super::write_whole(&path, &text).with_context(|| format!("cannot write {}", path.display()))?;
    let [path, directory] = [&path, directory].map(|it| {
        shlex::try_quote(&it.to_string_lossy())
            .unwrap_or_default()
            .into_owned()
    });
    Ok(writeln!(
        out,
        "Wrote {path}. To make its crate:\n\n  intrinsics-gen gen {path} --out {directory}"
    )?)
}

/// The last part of the path, also where that is `.` or `..`.
fn folder_name(directory: &Path) -> anyhow::Result<String> {
    let named = match directory.file_name() {
        Some(_) => directory.to_owned(),
        None => fs::canonicalize(directory)
            .with_context(|| format!("cannot find {}", directory.display()))?,
    };
    let name = named
        .file_name()
        .with_context(|| format!("{} has no name to give the crate", directory.display()))?;
    Ok(name.to_string_lossy().into_owned())
}

/// A name for the instruction set that Rust, C and Cargo all take.
fn identifier(folder_name: &str) -> String {
    const TAKEN: [&str; 7] = [
        "alloc",
        "cde",
        "core",
        "gen",
        "intrinsics_cde",
        "std",
        "test",
    ];
    let words = folder_name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let name: String = words
        .collect::<Vec<_>>()
        .join("_")
        .to_lowercase()
        .chars()
        .take(56)
        .collect();
    if syn::parse_str::<syn::Ident>(&name).is_ok() && !TAKEN.contains(&name.as_str()) {
        name
    } else {
        format!("custom_{name}").trim_end_matches('_').to_owned()
    }
}
