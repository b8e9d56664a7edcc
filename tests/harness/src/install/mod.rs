//! Installing what is missing, once, however many tests ask at the same time.

pub(crate) mod apt;
pub(crate) mod cargo;
pub(crate) mod pypi;
pub(crate) mod rust;
pub(crate) mod sysroot;

use std::env;
use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;

use crate::files::{create_dir, workspace};

/// Where installed tools are kept. Links are resolved, so that checkouts can share one folder.
fn tools_dir() -> Result<PathBuf> {
    let chosen = env::var_os("INTRINSICS_TOOLS").map(PathBuf::from);
    let dir = chosen.unwrap_or_else(|| workspace().join("target/tools"));
    Ok(create_dir(dir)?.canonicalize()?)
}

/// Keeps every other thread and process out of `name` until the result is dropped.
pub(crate) fn lock(name: &str) -> Result<File> {
    let file = File::create(create_dir(tools_dir()?.join("locks"))?.join(name))?;
    file.lock()?;
    Ok(file)
}

/// Tells the user of a change to their machine. Unlike `eprintln!`, libtest does not capture this.
fn announce(what: std::fmt::Arguments<'_>) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "  Installing {what}");
}
