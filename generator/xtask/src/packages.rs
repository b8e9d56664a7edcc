//! What the checkout holds: its Rust files, and its packages inside and outside the workspace.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use intrinsics_harness::{Compiler, workspace};
use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

/// A package, as `cargo metadata` describes it.
#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    manifest_path: PathBuf,
    features: BTreeMap<String, Vec<String>>,
    targets: Vec<Target>,
    /// The manifest's `[package.metadata]`.
    pub metadata: serde_json::Value,
    /// False for one with a workspace of its own, such as firmware.
    #[serde(skip)]
    pub is_member: bool,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    doctest: bool,
}

impl Package {
    /// Its folder, relative to the checkout.
    pub fn dir(&self) -> &Path {
        let dir = self.manifest_path.parent().unwrap_or(workspace());
        dir.strip_prefix(workspace()).unwrap_or(dir)
    }

    pub fn matches(&self, filter: &str) -> bool {
        self.name.contains(filter) || self.dir().to_string_lossy().contains(filter)
    }

    /// Cargo's flags that select it, with the tests and benchmarks that need more than Rust.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = vec![format!("--package={}", self.name)];
        if self.features.contains_key("cross") {
            flags.push(format!("--features={}/cross", self.name));
        }
        flags
    }

    pub fn has_doctests(&self) -> bool {
        self.is_member && self.targets.iter().any(|target| target.doctest)
    }

    pub fn benchmarks(&self) -> impl Iterator<Item = &str> {
        let targets = self.targets.iter();
        targets
            .filter(|target| target.kind == ["bench"])
            .map(|target| target.name.as_str())
    }
}

/// The workspace's members.
pub fn members() -> Result<Vec<Package>> {
    let mut members = described_by(&workspace().join("Cargo.toml"))?;
    for member in &mut members {
        member.is_member = true;
    }
    Ok(members)
}

/// The members, then every other package in the checkout.
pub fn all() -> Result<Vec<Package>> {
    let mut packages = members()?;
    let root = workspace().join("Cargo.toml");
    for manifest in files(|path| path.ends_with("Cargo.toml") && path != root)? {
        if packages.iter().all(|known| known.manifest_path != manifest) {
            packages.extend(described_by(&manifest)?);
        }
    }
    Ok(packages)
}

fn described_by(manifest: &Path) -> Result<Vec<Package>> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }
    let json = Compiler::Stable
        .cargo("metadata")?
        .flags("--no-deps --format-version=1 --manifest-path")
        .arg(manifest)
        .read()?;
    let metadata: Metadata = serde_json::from_str(&json)
        .with_context(|| format!("cannot read the metadata of {}", manifest.display()))?;
    Ok(metadata.packages)
}

/// The hand-written files that are `wanted`, sorted.
pub fn files(wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let walk = WalkDir::new(workspace()).min_depth(1).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(holds_sources) {
        let entry = entry?;
        if entry.file_type().is_file() && wanted(entry.path()) {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}

fn holds_sources(entry: &DirEntry) -> bool {
    match entry.file_name().to_str() {
        Some(".git" | "generated" | "templates" | "wip") => false,
        // A module may have this name too.
        Some("target") => !entry.path().with_file_name("Cargo.toml").exists(),
        _ => true,
    }
}
