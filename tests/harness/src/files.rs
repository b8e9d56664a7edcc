//! Where the harness keeps things.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The root of the checkout.
pub fn workspace() -> &'static Path {
    let harness = Path::new(env!("CARGO_MANIFEST_DIR"));
    harness
        .ancestors()
        .nth(2)
        .expect("the harness is in tests/harness")
}

/// The folder `target/scratch/<name>`, which keeps its contents from run to run.
///
/// Tests run in parallel, so each needs a name of its own.
pub fn scratch(name: &str) -> Result<PathBuf> {
    create_dir(workspace().join("target/scratch").join(name))
}

/// Writes a file, making its folder, and returns its path.
///
/// A file that already has these contents is left alone, so that cargo does not rebuild it.
pub fn write(path: impl Into<PathBuf>, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
    let (path, contents) = (path.into(), contents.as_ref());
    if !fs::read(&path).is_ok_and(|old| old == contents) {
        if let Some(parent) = path.parent() {
            create_dir(parent.to_owned())?;
        }
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(path)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn create_dir(path: PathBuf) -> Result<PathBuf> {
    fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
    Ok(path)
}

pub(crate) fn remove_dir(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_dir_all(path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(())
}

/// A folder name that stands for `key`.
pub(crate) fn digest(key: impl Hash) -> String {
    format!(
        "{:016x}",
        BuildHasherDefault::<DefaultHasher>::new().hash_one(key)
    )
}
