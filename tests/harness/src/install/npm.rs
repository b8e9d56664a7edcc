//! Programs from npm, as a lock file pins them.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{announce, lock, tools_dir};
use crate::files::{digest, read, write};
use crate::tools;

/// The folder of the programs that the manifest and the lock file in `project` name.
pub(crate) fn provide(project: &Path) -> Result<PathBuf> {
    let files = ["package.json", "package-lock.json"];
    let contents = [
        read(&project.join(files[0]))?,
        read(&project.join(files[1]))?,
    ];
    let root = tools_dir()?.join(format!("npm-{}", digest(&contents)));
    _ = tools::program("node", "nodejs")?;
    let _turn = lock("npm")?;
    let done = root.join("installed");
    if !done.exists() {
        let npm = tools::program("npm", "npm")?.dir(&root);
        announce(format_args!("{}'s packages (npm)", project.display()));
        for (file, contents) in files.iter().zip(contents) {
            write(root.join(file), contents)?;
        }
        npm.flags("ci --ignore-scripts --no-audit --no-fund")
            .run()?;
        write(done, "")?;
    }
    Ok(root.join("node_modules/.bin"))
}
