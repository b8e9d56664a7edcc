//! `cargo xtask test`.

mod install;
mod lint;
mod programs;
mod tally;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use intrinsics_harness::{Cmd, Compiler, workspace};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use self::lint::Configuration;
use self::tally::Tally;
use crate::packages::{self, Package};
use crate::progress::{Progress, stream};

const STAGES: [&str; 5] = ["install", "rustfmt", "clippy", "rustdoc", "tests"];

/// A step uses every core when it can, but often waits for one compiler or one download.
const STEPS_AT_ONCE: usize = 2;

enum Step<'a> {
    Install,
    Rustfmt,
    Clippy,
    ClippyFor(&'a Configuration),
    Rustdoc,
    RustdocFor(&'a Configuration),
    /// It leaves the flags that select the test programs.
    BuildTests(&'a OnceLock<BTreeSet<String>>),
    Tests {
        flag: &'a str,
        name: Option<&'a str>,
    },
}

impl Step<'_> {
    /// It starts with the name of the stage.
    fn title(&self) -> String {
        match self {
            Self::Install => "install what is missing".to_owned(),
            Self::Rustfmt => "rustfmt".to_owned(),
            Self::Clippy => "clippy".to_owned(),
            Self::ClippyFor(configuration) => format!("clippy {configuration}"),
            Self::Rustdoc => "rustdoc".to_owned(),
            Self::RustdocFor(configuration) => format!("rustdoc {configuration}"),
            Self::BuildTests(_) => "tests: build".to_owned(),
            Self::Tests { flag, .. } => format!("tests {flag}"),
        }
    }

    /// An error ends the whole run. A failure is only counted.
    fn run(&self, packages: &[Package]) -> Result<Tally> {
        let (title, mut tally) = (self.title(), Tally::default());
        match self {
            // Without its tools, each test would fail with the same message.
            Self::Install => tally.check(&title, Ok(install::everything()?)),
            Self::Rustfmt => tally.check(&title, rustfmt(packages)),
            Self::Clippy => tally.check(&title, clippy(packages)),
            Self::ClippyFor(configuration) => tally.check(&title, configuration.clippy()),
            Self::Rustdoc => tally.check(&title, rustdoc(packages)),
            Self::RustdocFor(configuration) => tally.check(&title, configuration.rustdoc()),
            Self::BuildTests(built) => match programs::build(cargo("test", packages)?) {
                Ok(mut flags) => {
                    let has_doctests = packages.iter().any(Package::has_doctests);
                    flags.extend(has_doctests.then(|| "--doc".to_owned()));
                    _ = built.set(flags);
                }
                Err(error) => tally.check(&title, Err(error)),
            },
            Self::Tests { flag, name } => {
                let tests = cargo("test", packages)?.args([flag, "--no-fail-fast", "--"]);
                let succeeded = stream(tests.args(name), |line| tally.read(line))?;
                tally.end_tests(&title, succeeded);
            }
        }
        Ok(tally)
    }
}

/// Runs what `filter` selects, going on after a failure, and returns whether all of it passed.
pub fn run(filter: Option<&str>) -> Result<bool> {
    let mut packages = packages::all()?;
    let (mut stages, mut name) = (STAGES.to_vec(), None);
    match filter {
        None => {}
        Some(stage) if STAGES.contains(&stage) => stages = vec![stage],
        Some(name) if packages.iter().any(|package| package.matches(name)) => {
            packages.retain(|package| package.matches(name));
            // Their tests install the few tools that they need.
            stages.retain(|&stage| stage != "install");
        }
        Some(_) => (stages, name) = (vec!["tests"], filter),
    }

    let configurations = Configuration::all_of(&packages)?;
    let built = OnceLock::new();
    let mut steps = plan(&packages, &configurations, &built);
    steps.retain(|step| stages.iter().any(|stage| step.title().starts_with(stage)));
    let progress = Progress::start();
    let linted = run_all(&steps, &packages, &progress)?;

    let flags = built.get().into_iter().flatten();
    let tests: Vec<_> = flags.map(|flag| Step::Tests { flag, name }).collect();
    let tally = linted.and(run_all(&tests, &packages, &progress)?);
    ensure!(
        !tally.is_empty(),
        "no test matches `{}`",
        filter.unwrap_or("")
    );
    eprintln!("Finished in {}", progress.elapsed());
    println!("{tally}");
    Ok(tally.all_passed())
}

/// All that comes before the tests run.
fn plan<'a>(
    packages: &[Package],
    configurations: &'a [Configuration],
    built: &'a OnceLock<BTreeSet<String>>,
) -> Vec<Step<'a>> {
    let has_members = packages.iter().any(|package| package.is_member);
    let documented = configurations.iter().filter(|each| each.is_documented());
    let mut steps = vec![Step::Install, Step::Rustfmt];
    steps.extend(has_members.then_some(Step::Clippy));
    steps.extend(has_members.then_some(Step::BuildTests(built)));
    steps.extend(configurations.iter().map(Step::ClippyFor));
    steps.extend(has_members.then_some(Step::Rustdoc));
    steps.extend(documented.map(Step::RustdocFor));
    steps
}

fn run_all(steps: &[Step], packages: &[Package], progress: &Progress) -> Result<Tally> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(STEPS_AT_ONCE)
        .build()?;
    pool.install(|| {
        // Unlike `par_iter`, this starts them in order.
        let in_order = steps.iter().enumerate().par_bridge();
        in_order
            .map(|(index, step)| {
                progress.begin(index, steps.len(), &step.title());
                step.run(packages)
            })
            .try_reduce(Tally::default, |all, one| Ok(all.and(one)))
    })
}

/// By file, since `cargo fmt` misses the programs that tests compile for themselves.
fn rustfmt(packages: &[Package]) -> Result<()> {
    let dirs: Vec<_> = packages
        .iter()
        .map(|package| workspace().join(package.dir()))
        .collect();
    let files = packages::files(|path| {
        path.extension().is_some_and(|extension| extension == "rs")
            && dirs.iter().any(|dir| path.starts_with(dir))
    })?;
    let rustfmt = Compiler::Stable.rustfmt()?.flags("--check --edition=2024");
    let formatted = stream(rustfmt.args(files), |_| {})?;
    ensure!(formatted, "run `rustfmt --edition=2024` on the files above");
    Ok(())
}

fn clippy(packages: &[Package]) -> Result<()> {
    let clippy = cargo("clippy", packages)?.flags("--all-targets --keep-going -- -Dwarnings");
    ensure!(stream(clippy, |_| {})?, "clippy objects");
    Ok(())
}

fn rustdoc(packages: &[Package]) -> Result<()> {
    let doc = cargo("doc", packages)?.flags("--no-deps --keep-going");
    ensure!(
        stream(doc.env("RUSTDOCFLAGS", "-Dwarnings"), |_| {})?,
        "rustdoc objects"
    );
    Ok(())
}

/// One run for all the members, so that their dependencies are built once.
fn cargo(subcommand: &str, packages: &[Package]) -> Result<Cmd> {
    let members = packages.iter().filter(|package| package.is_member);
    Ok(Compiler::Stable
        .cargo(subcommand)?
        .args(members.flat_map(Package::flags)))
}
