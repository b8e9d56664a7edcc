//! LLVM's target descriptions, which only its source package has.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{apt, lock, tools_dir};
use crate::Cmd;

const PACKAGE: &str = "llvm-toolchain-19";
/// Of the upstream archive of 19.1.7.
const SHA256: &str = "ae498f3bc58ae2d9f64ef5f0c035c4240152bf015a5b7738b15c22e93bdc97ce";

pub(crate) fn provide() -> Result<PathBuf> {
    let _lock = lock(PACKAGE)?;
    let home = tools_dir()?.join(format!("{PACKAGE}-{}", &SHA256[..8]));
    if home.exists() {
        return Ok(home);
    }
    let staging = tempfile::tempdir_in(tools_dir()?)?;
    let archive = apt::upstream_archive(PACKAGE, staging.path())?;
    let sum = Cmd::new("sha256sum").arg(&archive).read()?;
    ensure!(
        sum.starts_with(SHA256),
        "expected the checksum {SHA256}, and got {sum}"
    );
    let unpack = Cmd::new("tar")
        .dir(staging.path())
        .flags("--extract --strip-components=1 --wildcards --file");
    unpack
        .arg(&archive)
        .flags("*/llvm/lib/Target/RISCV/*.td */llvm/include/llvm/*.td")
        .run()?;
    fs::rename(staging.path().join("llvm"), &home)?;
    Ok(home)
}
