//! `cargo xtask gen`, `bitcode` and `guide`: every `intrinsics-X/defs/X.td` into its crate, or into the guide.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use intrinsics_gen::{Definitions, Error, Loader, Plan};
use intrinsics_harness::{tools, workspace};
use rayon::prelude::*;

pub fn run(check: bool) -> Result<()> {
    let outcomes = for_each_crate(|it, folder| Ok((it.plan(folder)?, it.stale_archives(folder)?)))?;
    let (plans, stale): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
    let stale = stale.concat();
    let changes = || plans.iter().flat_map(Plan::changes);
    if check {
        changes().for_each(|change| println!("{change}"));
        stale
            .iter()
            .for_each(|path| println!("stale: {}", path.display()));
        ensure!(
            changes().count() == 0,
            "{} generated files are out of date: run `cargo xtask gen`",
            changes().count()
        );
        ensure!(
            stale.is_empty(),
            "{} archives are out of date: run `cargo xtask bitcode`",
            stale.len()
        );
        return Ok(());
    }
    changes().for_each(|change| println!("{}", change.path().display()));
    if !stale.is_empty() {
        eprintln!("note: the shims have changed: run `cargo xtask bitcode` too");
    }
    Ok(plans.into_iter().try_for_each(Plan::apply)?)
}

pub fn bitcode(check: bool) -> Result<()> {
    _ = (tools::clang()?, tools::llvm("opt")?);
    let changed = for_each_crate(|it, folder| it.compile_shims(folder))?;
    for archive in changed.iter().flatten() {
        println!("{}", archive.path().display());
        if !check {
            archive.write()?;
        }
    }
    ensure!(
        !check || changed.iter().all(Vec::is_empty),
        "these archives are not what the shims give: run `cargo xtask bitcode`"
    );
    Ok(())
}

pub fn guide(out: Option<PathBuf>) -> Result<()> {
    let out = out.unwrap_or_else(|| workspace().join("target/guide"));
    let definitions = for_each_crate(|it, _| Ok(it))?;
    intrinsics_gen::guide::plan(&definitions, &out)?.apply()?;
    println!("{}", out.join(intrinsics_gen::guide::PAGE).display());
    Ok(())
}

/// An outcome for each crate, or the problems of all: nothing is written while one has any.
fn for_each_crate<T: Send>(
    work: impl Fn(Definitions, &Path) -> Result<T, Error> + Sync,
) -> Result<Vec<T>> {
    let workspace = workspace();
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
            work(Loader::new().deny_warnings(true).load(definitions)?, folder)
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
