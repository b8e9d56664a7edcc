//! Source packages from PyPI. Nothing of them is built or run.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{announce, lock, tools_dir};
use crate::files::{create_dir, write};
use crate::{Cmd, tools};

const INDEX: &str = "https://pypi.org/simple";

/// The unpacked folder of `name`'s `version`, whose archive must have the SHA-256 digest `checksum`.
pub(crate) fn provide(name: &str, version: &str, checksum: &str) -> Result<PathBuf> {
    let stem = format!("{name}-{version}");
    let (folder, _turn) = (tools_dir()?.join(&stem), lock(name)?);
    if folder.exists() {
        return Ok(folder);
    }
    announce(format_args!("the sources of {name} {version}"));
    let curl =
        tools::program("curl", "curl")?.flags("--fail --silent --show-error --location --retry 3");
    let page = curl.clone().arg(format!("{INDEX}/{name}/")).read()?;
    let archive = format!("{stem}.tar.gz");
    let mut links = page.split('"').filter_map(|it| it.split('#').next());
    let link = links.find(|it| it.ends_with(&format!("/{archive}")));
    let link = link.with_context(|| format!("the index lacks {archive}"))?;

    let partial = create_dir(tools_dir()?.join(format!("{stem}.partial")))?;
    curl.dir(&partial)
        .args(["--output", &archive, link])
        .run()?;
    let sums = write(partial.join("sums"), format!("{checksum}  {archive}\n"))?;
    Cmd::new("sha256sum")
        .dir(&partial)
        .arg("--check")
        .arg(sums)
        .run()?;
    Cmd::new("tar")
        .dir(&partial)
        .args(["-xzf", &archive])
        .run()?;
    fs::rename(partial.join(&stem), &folder)?;
    fs::remove_dir_all(partial)?;
    Ok(folder)
}
