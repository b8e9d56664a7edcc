//! `intrinsics-gen verify`.

mod build;
mod process;
mod progress;
mod run;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use glob::Pattern;
use intrinsics_gen::verify::{Check, Inputs, Outcome, Program, Report, Setting, Tester};

use self::build::Builder;
use self::process::Words;
use self::progress::Progress;
use self::run::Runner;
use super::input::Input;

/// More checks than these make several programs, so that none outgrows a board or a compiler.
const MOST_CHECKS: usize = 256;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  intrinsics-gen verify dsp.td --cc \"riscv64-linux-gnu-gcc -O1 -static\" --run qemu-riscv64
  intrinsics-gen verify dsp.td --cc cc --rustc rustc --only 'add_*'
  intrinsics-gen verify dsp.td --emit board-test")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The C compiler, with its flags. It gets the sources and `-o PROGRAM`
    #[arg(long, value_name = "COMMAND", value_parser = Words::command, required_unless_present = "emit")]
    cc: Option<Words>,
    /// The simulator or the loader. It gets PROGRAM [default: run it on this machine]
    #[arg(long, value_name = "COMMAND", value_parser = Words::parse, requires = "cc")]
    run: Option<Words>,
    /// Check the Rust lowerings too, with this compiler and its flags
    #[arg(long, value_name = "COMMAND", value_parser = Words::command, requires = "cc")]
    rustc: Option<Words>,
    /// Write the test to DIR, as C that needs only `putchar`
    #[arg(long, value_name = "DIR")]
    emit: Option<PathBuf>,
    /// Check only these intrinsics, by their names in Rust or C. `*` stands for any text
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', value_parser = Pattern::new)]
    only: Vec<Pattern>,
    /// Chooses the random inputs
    #[arg(long, value_name = "NUMBER", default_value_t = 1)]
    seed: u64,
    /// How many random inputs each check gets, after its edge values
    #[arg(long, value_name = "COUNT", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(..=1_000_000_000))]
    inputs: u32,
    /// How long the program may give no sign of life
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Print JSON in place of text
    #[arg(long, requires = "cc")]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|it| (0.001..=1e9).contains(it));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("it must be a number from 0.001 to 1000000000")
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let (seed, count) = (arguments.seed, arguments.inputs);
    let mut tester = Tester::new(arguments.input.load()?, Inputs { seed, count })?;
    select(&mut tester, &arguments.only)?;
    let mut groups = vec![tester.c_checks()];
    if let Some(folder) = &arguments.emit {
        emit(&tester, &groups[0], folder)?;
    }
    let Some(cc) = arguments.cc else {
        return Ok(());
    };
    if let Some(rustc) = &arguments.rustc {
        groups.extend(tester.rust_checks(&build::rust_options(rustc)?));
    }

    let mut entries = Vec::new();
    for check in groups
        .iter_mut()
        .flat_map(|it| it.extract_if(.., |it| it.obstacle().is_some()))
    {
        let reason = check.obstacle().unwrap_or_default().to_owned();
        entries.push((check, Outcome::NotChecked(reason)));
    }
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let mut builder = Builder::new(tester, cc, arguments.rustc, folder.path());
    let mut runner = Runner::new(arguments.run.unwrap_or_default(), arguments.timeout);
    let mut progress = Progress::new(groups.iter().map(Vec::len).sum());
    for checks in groups.iter().flat_map(|it| it.chunks(MOST_CHECKS)) {
        let outcomes = runner.outcomes(checks, &mut builder, &mut progress)?;
        entries.extend(checks.iter().cloned().zip(outcomes));
        progress.advance(checks.len());
    }
    drop(progress);

    let report = Report::new(seed, entries);
    let text = if arguments.json {
        report.to_json()
    } else {
        report.to_string()
    };
    // A closed pipe must not hide a failure.
    let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    let (passed, failed) = (report.passed(), report.failed());
    ensure!(failed == 0, "{failed} of {} checks failed", passed + failed);
    ensure!(passed > 0, "nothing was checked");
    if let Some(complaint) = runner.complaint() {
        bail!("no check failed, but {complaint}");
    }
    Ok(written?)
}

fn select(tester: &mut Tester, patterns: &[Pattern]) -> anyhow::Result<()> {
    let mut unused = BTreeSet::from_iter(patterns);
    tester.retain(|names| {
        let matches = |pattern: &Pattern| names.iter().any(|name| pattern.matches(name));
        unused.retain(|pattern| !matches(pattern));
        patterns.is_empty() || patterns.iter().any(matches)
    });
    match unused.first() {
        Some(pattern) => {
            bail!("`--only {pattern}` matches no intrinsic: `intrinsics-gen list` shows them")
        }
        None => Ok(()),
    }
}

fn emit(tester: &Tester, checks: &[Check], folder: &Path) -> anyhow::Result<()> {
    for check in checks {
        if let Some(obstacle) = check.obstacle() {
            let _ = writeln!(
                std::io::stderr(),
                "note: {} is not checked: {obstacle}",
                check.title()
            );
        }
    }
    let can_run = checks.iter().any(|it| it.obstacle().is_none());
    ensure!(can_run, "nothing can be checked, so nothing was written");
    tester.write_c(&Program::new(checks, Setting::Standalone), folder)?;
    Ok(())
}
