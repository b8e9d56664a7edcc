//! `cargo xtask gen`: every `intrinsics-X/defs/X.td` into its crate.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use intrinsics_gen::{Loader, Plan};
use rayon::prelude::*;

pub fn run(check: bool) -> Result<()> {
    let plans = plans(intrinsics_harness::workspace())?;
    let changes = || plans.iter().flat_map(Plan::changes);
    if check {
        changes().for_each(|change| println!("{change}"));
        ensure!(
            changes().count() == 0,
            "{} generated files are out of date: run `cargo xtask gen`",
            changes().count()
        );
        return Ok(());
    }
    changes().for_each(|change| println!("{}", change.path().display()));
    Ok(plans.into_iter().try_for_each(Plan::apply)?)
}

/// One for each crate, or the problems of all: nothing is written while one has any.
fn plans(workspace: &Path) -> Result<Vec<Plan>> {
    let mut crates = Vec::new();
    for entry in workspace
        .read_dir()
        .with_context(|| format!("cannot read {}", workspace.display()))?
    {
        let (folder, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if let Some(target) = name
            .to_str()
            .and_then(|name| name.strip_prefix("intrinsics-"))
        {
            crates.push((folder.join(format!("defs/{target}.td")), folder));
        }
    }
    crates.retain(|(definitions, _)| definitions.exists());
    crates.sort();
    let results: Vec<_> = crates
        .par_iter()
        .map(|(definitions, folder)| {
            Loader::new()
                .deny_warnings(true)
                .load(definitions)?
                .plan(folder)
        })
        .collect();
    let problems: Vec<_> = results
        .iter()
        .filter_map(|result| Some(result.as_ref().err()?.to_string()))
        .collect();
    if !problems.is_empty() {
        bail!("nothing was written\n\n{}", problems.join("\n"));
    }
    Ok(results.into_iter().flatten().collect())
}
