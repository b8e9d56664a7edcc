//! Crates that a test writes for itself.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use crate::Cargo;
use crate::files::{scratch, workspace, write};

/// A crate in `target/scratch/<name>`, outside the workspace.
///
/// ```no_run
/// # use intrinsics_harness::{Project, reject, target};
/// let cargo = Project::new("cde-ranges")
///     .dependency("intrinsics-cde", &[])
///     .file("src/lib.rs", "#![no_std]\nconst X: u8 = true; //~ mismatched types")
///     .write()?;
/// reject::rust(&cargo.target(target::THUMB_SOFT), "src/lib.rs")?;
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Project {
    name: String,
    dependencies: String,
    manifest_end: String,
    files: Vec<(String, Vec<u8>)>,
}

impl Project {
    /// An empty crate. No two tests may use one name.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            dependencies: String::new(),
            manifest_end: String::new(),
            files: Vec::new(),
        }
    }

    /// Depends on the crate in `dir`, which is absolute or relative to the workspace, and named after it.
    pub fn dependency(mut self, dir: impl AsRef<Path>, features: &[&str]) -> Self {
        let dir = workspace().join(dir);
        let name = dir.file_name().unwrap_or_default().display();
        // JSON's strings and arrays are TOML's too.
        let (path, features) = (Value::from(dir.to_string_lossy()), Value::from(features));
        self.dependencies += &format!("{name} = {{ path = {path}, features = {features} }}\n");
        self
    }

    /// Appends to the manifest, whose last table is `[dependencies]`.
    pub fn manifest(mut self, text: &str) -> Self {
        self.manifest_end += &format!("{text}\n");
        self
    }

    /// Adds a file, such as `src/lib.rs`.
    pub fn file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.push((path.to_owned(), contents.into()));
        self
    }

    /// Writes the crate. Projects share one [cache](Cargo::cache) of dependencies.
    pub fn write(self) -> Result<Cargo> {
        let Self {
            name,
            dependencies,
            manifest_end,
            files,
        } = self;
        let manifest = format!(
            "[workspace]\n\n[package]\nname = \"{name}\"\nedition = \"2024\"\n\n\
             [dependencies]\n{dependencies}{manifest_end}"
        );
        let dir = scratch(&name)?;
        // Cargo would build a binary that an earlier run left behind.
        let listing: String = files.iter().map(|(path, _)| format!("{path}\n")).collect();
        let earlier = fs::read_to_string(dir.join(".files")).unwrap_or_default();
        for stale in earlier
            .lines()
            .filter(|old| files.iter().all(|(path, _)| path != old))
        {
            _ = fs::remove_file(dir.join(stale));
        }
        write(dir.join(".files"), listing)?;
        write(dir.join("Cargo.toml"), manifest)?;
        for (path, contents) in files {
            write(dir.join(path), contents)?;
        }
        Ok(Cargo::new(dir).cache("projects"))
    }
}
