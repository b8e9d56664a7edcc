//! `intrinsics-gen diff`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use intrinsics_gen::diff::{Kind, Release};

use super::input::Options;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  intrinsics-gen diff released/defs/dsp.td defs/dsp.td
  intrinsics-gen diff dsp-1.0.0.json defs/dsp.td")]
pub struct Arguments {
    /// The released definitions, or what `list --json` printed for them
    old: PathBuf,
    /// The new ones, in either form
    new: PathBuf,
    #[command(flatten)]
    options: Options,
}

fn release(path: &Path, options: &Options) -> anyhow::Result<Release> {
    let listing = match path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("json"))
    {
        true => std::fs::read_to_string(path)
            .with_context(|| format!("cannot read {}", path.display()))?,
        false => options.load(path)?.to_json(),
    };
    Release::read(&listing)
        .with_context(|| format!("{} is not what `list --json` prints", path.display()))
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let old = release(&arguments.old, &arguments.options)?;
    let differences = old.differences(&release(&arguments.new, &arguments.options)?);
    let count = |kind| differences.iter().filter(|it| it.kind == kind).count();
    let mut report = String::from_iter(differences.iter().map(|it| format!("{it}\n")));
    let breaks = count(Kind::Breaks) + count(Kind::Encoding);
    report += &format!(
        "{} added, {} changed, {breaks} breaking\n",
        count(Kind::Added),
        count(Kind::Changed)
    );
    // The verdict must outlive a closed pipe.
    let written = out.write_all(report.as_bytes());
    ensure!(
        breaks == 0,
        "{} is not compatible with {}",
        arguments.new.display(),
        arguments.old.display()
    );
    Ok(written?)
}
