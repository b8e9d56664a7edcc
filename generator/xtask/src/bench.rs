//! `cargo xtask bench`.

use anyhow::{Result, ensure};
use intrinsics_harness::Compiler;

use crate::packages::{self, Package};
use crate::progress::{Progress, stream};

pub fn run(filter: Option<&str>) -> Result<()> {
    let members = packages::members()?;
    let mut benchmarks = Vec::new();
    for package in &members {
        benchmarks.extend(package.benchmarks().map(|name| (package, name)));
    }
    let is_named = |&(package, name): &(&Package, &str)| {
        filter.is_some_and(|filter| package.matches(filter) || name.contains(filter))
    };
    let mut part = filter;
    if benchmarks.iter().any(is_named) {
        benchmarks.retain(is_named);
        part = None;
    }

    let progress = Progress::start();
    let (mut lines, mut met, mut missed, mut broken) = (0, 0, 0, Vec::new());
    for (index, (package, name)) in benchmarks.iter().enumerate() {
        let title = format!("{} {name}", package.name);
        progress.begin(index, benchmarks.len(), &title);
        let bench = Compiler::Stable.cargo("bench")?.args(package.flags());
        let succeeded = stream(bench.args(["--bench", name, "--"]).args(part), |line| {
            lines += 1;
            match line.rsplit('|').nth(1).map(str::trim) {
                Some("met") => met += 1,
                Some("MISSED") => missed += 1,
                _ => {}
            }
        })?;
        if !succeeded {
            broken.push(title);
        }
    }
    ensure!(broken.is_empty(), "could not run {}", broken.join(", "));
    ensure!(lines > 0, "no benchmark matches `{}`", filter.unwrap_or(""));
    eprintln!(
        "{met} targets met, {missed} missed, in {}",
        progress.elapsed()
    );
    Ok(())
}
