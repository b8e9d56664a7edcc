//! `cargo xtask test`.

mod install;
mod lint;
mod tally;

use anyhow::{Result, ensure};
use intrinsics_harness::{Cmd, Compiler, workspace};

use self::lint::Configuration;
use self::tally::Tally;
use crate::packages::{self, Package};
use crate::progress::{Progress, stream};

const STAGES: [&str; 5] = ["install", "rustfmt", "clippy", "rustdoc", "tests"];

enum Step<'a> {
    Install,
    Rustfmt,
    Clippy,
    ClippyFor(&'a Configuration),
    Rustdoc,
    RustdocFor(&'a Configuration),
    Tests,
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
            Self::Tests => "tests".to_owned(),
        }
    }
}

/// Runs what `filter` selects, going on after a failure, and returns whether all of it passed.
pub fn run(filter: Option<&str>) -> Result<bool> {
    let mut packages = packages::all()?;
    let (mut stages, mut test_name) = (STAGES.to_vec(), None);
    match filter {
        None => {}
        Some(stage) if STAGES.contains(&stage) => stages = vec![stage],
        Some(name) if packages.iter().any(|package| package.matches(name)) => {
            packages.retain(|package| package.matches(name));
            // Their tests install the few tools that they need.
            stages.retain(|&stage| stage != "install");
        }
        Some(name) => (stages, test_name) = (vec!["tests"], Some(name)),
    }

    let configurations = Configuration::all_of(&packages)?;
    let mut steps = plan(&packages, &configurations);
    steps.retain(|step| stages.iter().any(|stage| step.title().starts_with(stage)));

    let mut progress = Progress::new(steps.len());
    let mut tally = Tally::default();
    for step in steps {
        let title = step.title();
        progress.begin(&title);
        match step {
            // Without its tools, each test would fail with the same message.
            Step::Install => tally.check(&title, Ok(install::everything()?)),
            Step::Rustfmt => tally.check(&title, rustfmt(&packages)),
            Step::Clippy => tally.check(&title, clippy(&packages)),
            Step::ClippyFor(configuration) => tally.check(&title, configuration.clippy()),
            Step::Rustdoc => tally.check(&title, rustdoc(&packages)),
            Step::RustdocFor(configuration) => tally.check(&title, configuration.rustdoc()),
            Step::Tests => {
                let tests = cargo("test", &packages)?.flags("--no-fail-fast --");
                let succeeded = stream(tests.args(test_name), |line| tally.read(line))?;
                tally.end_tests(succeeded);
            }
        }
    }
    ensure!(
        !tally.is_empty(),
        "no test matches `{}`",
        filter.unwrap_or("")
    );
    eprintln!("Finished in {}", progress.elapsed());
    println!("{tally}");
    Ok(tally.all_passed())
}

/// The quick steps come first.
fn plan<'a>(packages: &[Package], configurations: &'a [Configuration]) -> Vec<Step<'a>> {
    let has_members = packages.iter().any(|package| package.is_member);
    let documented = configurations.iter().filter(|each| each.is_documented());
    let mut steps = vec![Step::Install, Step::Rustfmt];
    steps.extend(has_members.then_some(Step::Clippy));
    steps.extend(configurations.iter().map(Step::ClippyFor));
    steps.extend(has_members.then_some(Step::Rustdoc));
    steps.extend(documented.map(Step::RustdocFor));
    steps.extend(has_members.then_some(Step::Tests));
    steps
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
