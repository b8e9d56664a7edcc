//! What the guide's tests and its benchmark share: the site of our crates, and a browser.

mod browser;

use std::path::{Path, PathBuf};

use intrinsics_harness::{Result, generator, scratch, workspace};

pub use crate::browser::{Browser, key};

/// Writes the guide to `files` into `target/scratch/<name>`, and gives that folder.
pub fn write_site(name: &str, files: &[PathBuf]) -> Result<PathBuf> {
    let site = scratch(name)?;
    let guide = generator()?.arg("guide").args(files);
    guide.arg("--out").arg(&site).run()?;
    Ok(site)
}

/// The definitions of every target crate.
pub fn our_definitions() -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in workspace().read_dir()? {
        let folder = folder?;
        let name = folder.file_name().to_string_lossy().into_owned();
        let file = |target| folder.path().join(format!("defs/{target}.td"));
        files.extend(name.strip_prefix("intrinsics-").map(file));
    }
    files.retain(|it| it.exists());
    files.sort();
    Ok(files)
}

/// The address of the guide in the folder `site`, followed by `rest`.
pub fn file_url(site: &Path, rest: &str) -> String {
    format!("file://{}/index.html{rest}", site.display())
}
