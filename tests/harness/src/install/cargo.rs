//! Programs from crates.io.

use std::path::PathBuf;

use anyhow::Result;

use super::{announce, lock, tools_dir};
use crate::Compiler;

/// The program `name`, built from that crate's `version`.
pub(crate) fn provide(name: &str, version: &str) -> Result<PathBuf> {
    let root = tools_dir()?.join(format!("{name}-{version}"));
    let program = root.join("bin").join(name);
    let _turn = lock(name)?;
    if !program.exists() {
        announce(format_args!("{name} {version}"));
        let install = Compiler::Stable.cargo("install")?.dir(tools_dir()?);
        let install = install.args([name, "--debug", "--locked", "--version", version]);
        install.arg("--root").arg(root).run()?;
    }
    Ok(program)
}
