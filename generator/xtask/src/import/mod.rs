//! `cargo xtask import`: facts from the installed LLVM and clang, written as definitions.

mod aarch64;
mod hexagon;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, ensure};
use intrinsics_harness::{workspace, write};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Target {
    Aarch64,
    Hexagon,
}

/// The text of each file in a target's `defs/imported`, by name.
type Files = BTreeMap<String, String>;

pub fn run(target: Target, check: bool) -> Result<()> {
    let (name, files) = match target {
        Target::Aarch64 => ("aarch64", aarch64::files()?),
        Target::Hexagon => ("hexagon", hexagon::files()?),
    };
    let dir = workspace().join(format!("intrinsics-{name}/defs/imported"));
    let mut names: BTreeSet<_> = files.keys().cloned().collect();
    // The folder may be missing.
    for entry in dir.read_dir().into_iter().flatten() {
        names.insert(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| fs::read_to_string(dir.join(name)).ok().as_ref() != files.get(name));
    ensure!(
        !check || names.is_empty(),
        "{names:?} differ from LLVM's facts: run `cargo xtask import {name}`"
    );
    for name in names {
        let path = dir.join(&name);
        println!("{}", path.display());
        match files.get(&name) {
            Some(text) => _ = write(path, text)?,
            None => fs::remove_file(path).with_context(|| format!("cannot remove {name}"))?,
        }
    }
    Ok(())
}
