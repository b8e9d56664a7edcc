//! `intrinsics-gen gen`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use intrinsics_gen::Definitions;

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
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let definitions = arguments.input.load()?;
    let plan = definitions.plan(&arguments.out)?;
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
        return Ok(());
    }
    if let Some(depfile) = &arguments.depfile {
        check_is_depfile(depfile)?;
    }
    plan.apply()?;
    let Some(depfile) = &arguments.depfile else {
        return Ok(());
    };
    let target = arguments
        .dep_target
        .unwrap_or_else(|| arguments.out.join("src/generated/mod.rs"));
    super::write_whole(depfile, &rule(&target, &definitions))
        .with_context(|| format!("cannot write {}", depfile.display()))
}

/// Ninja allows no comment in a depfile, so it cannot have the mark: its shape tells it instead.
fn check_is_depfile(path: &Path) -> anyhow::Result<()> {
    let Ok(bytes) = std::fs::read(path) else {
        return Ok(());
    };
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = text.lines();
    let is_rule = lines.next().is_none_or(|first| first.ends_with(": \\"))
        && lines.all(|line| line.is_empty() || line.starts_with("  ") || line.ends_with(':'));
    ensure!(
        is_rule,
        "nothing was written, because {} is not a depfile of the generator's: move it away",
        path.display()
    );
    Ok(())
}

/// Each source also gets an empty rule, so that make goes on when one has been removed.
fn rule(target: &Path, definitions: &Definitions) -> String {
    let escape = |path: &Path| {
        path.display()
            .to_string()
            .replace('$', "$$")
            .replace(' ', "\\ ")
            .replace('#', "\\#")
    };
    let sources: Vec<_> = definitions.sources().map(escape).collect();
    format!(
        "{}: \\\n  {}\n\n{}:\n",
        escape(target),
        sources.join(" \\\n  "),
        sources.join(":\n")
    )
}
