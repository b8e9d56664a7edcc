//! `intrinsics-gen gen`.

use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use intrinsics_gen::ChangeKind;

use super::depfile::Syntax;
use super::input::Input;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  intrinsics-gen gen defs/dsp.td --out .
  intrinsics-gen gen defs/dsp.td --out . --check
  intrinsics-gen gen dsp.td --out dsp --depfile dsp.d --dep-target dsp.stamp")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The crate's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write nothing; show each changed, missing and orphaned file, and fail if there is one
    #[arg(long)]
    check: bool,
    /// Also write a rule for make, Ninja or CMake that lists every file that was read
    #[arg(short, long, value_name = "FILE", conflicts_with = "check")]
    depfile: Option<PathBuf>,
    /// That rule's target [default: DIR/src/generated/mod.rs]
    #[arg(long, value_name = "NAME", requires = "depfile")]
    dep_target: Option<PathBuf>,
    #[command(flatten)]
    syntax: Syntax,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    // The process is about to end, which is a faster way to free millions of blocks.
    let definitions = ManuallyDrop::new(arguments.input.load()?);
    let plan = definitions.plan(&arguments.out)?;
    let stale = definitions.stale_archives(&arguments.out)?;
    let stale = stale.first().map(|path| {
        format!(
            "{} is missing or stale: run `intrinsics-gen bitcode`",
            path.display()
        )
    });
    if arguments.check {
        // A closed pipe must not hide the failure.
        let _ = plan
            .changes()
            .iter()
            .try_for_each(|change| writeln!(out, "{change}"));
        ensure!(
            plan.changes().is_empty(),
            "{} is out of date: run this command without `--check`",
            arguments.out.display()
        );
        return stale.map_or(Ok(()), |problem| Err(anyhow::Error::msg(problem)));
    }
    let target = arguments
        .dep_target
        .unwrap_or_else(|| arguments.out.join("src/generated/mod.rs"));
    let mut depfile = None;
    if let Some(path) = arguments.depfile {
        let sources: Vec<_> = definitions.sources().collect();
        let rule = arguments.syntax.rule(&target, &sources)?.in_full();
        check_is_depfile(&path, &rule)?;
        depfile = Some((path, rule));
    }
    // The depfile is written in the same turn, so that it belongs to the files.
    let (changes, turn) = plan.apply_and_hold()?;
    if let Some((path, rule)) = &depfile {
        // It may be one of the files just written.
        check_is_depfile(path, rule)?;
        super::write_whole(path, rule)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    drop(turn);
    let removed: String = (changes.iter())
        .filter(|change| change.kind() == ChangeKind::Orphaned)
        .map(|change| format!("removed {}\n", change.path().display()))
        .collect();
    let library = arguments.out.join("src/lib.rs");
    if std::fs::read_to_string(&library).is_ok_and(|text| !text.contains("generated")) {
        let note = "does not use the generated code: add `#[rustfmt::skip] mod generated; pub use generated::*;`";
        let _ = writeln!(std::io::stderr(), "note: {} {note}", library.display());
    }
    if let Some(note) = stale {
        let _ = writeln!(std::io::stderr(), "note: {note}");
    }
    Ok(out.write_all(removed.as_bytes())?)
}

/// Ninja allows no comment in a depfile, so it cannot have the mark: its target and shape tell it instead.
fn check_is_depfile(path: &Path, rule: &[u8]) -> anyhow::Result<()> {
    let Ok(bytes) = std::fs::read(path) else {
        return Ok(());
    };
    let [text, rule] = [&bytes, rule].map(String::from_utf8_lossy);
    let mut lines = text.lines();
    let is_ours = lines
        .next()
        .is_none_or(|first| rule.lines().next() == Some(first))
        && lines
            .all(|line| line.trim().is_empty() || line.starts_with("  ") || line.ends_with(':'));
    ensure!(
        is_ours,
        "{} is not a depfile for this target: move it away",
        path.display()
    );
    Ok(())
}
