//! The configurations that a manifest asks to have linted, beside the host's.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use intrinsics_harness::{Cargo, Compiler};
use serde::Deserialize;

use crate::packages::Package;

/// One `[[package.metadata.lint]]` table. `docs/testing.md` describes the keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Configuration {
    #[serde(skip)]
    dir: PathBuf,
    target: Option<String>,
    rust: Option<String>,
    unstable: bool,
    args: String,
    rustflags: String,
    doc: bool,
}

impl Configuration {
    pub fn all_of(packages: &[Package]) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for package in packages {
            let dir = package.dir();
            let declared = Option::<Vec<Self>>::deserialize(&package.metadata["lint"])
                .with_context(|| format!("bad [[package.metadata.lint]] in {}", dir.display()))?;
            // The workspace's own run of clippy covers only its members.
            let by_default = || Vec::from_iter((!package.is_member).then(Self::default));
            all.extend(
                declared
                    .unwrap_or_else(by_default)
                    .into_iter()
                    .map(|each| Self {
                        dir: dir.to_owned(),
                        ..each
                    }),
            );
        }
        Ok(all)
    }

    pub fn is_documented(&self) -> bool {
        self.doc
    }

    pub fn clippy(&self) -> Result<()> {
        self.cargo().clippy()
    }

    pub fn rustdoc(&self) -> Result<()> {
        self.cargo().doc()
    }

    fn cargo(&self) -> Cargo {
        let mut cargo = Cargo::new(&self.dir)
            .args(self.args.split_whitespace())
            .rustflags(&self.rustflags);
        if let Some(target) = &self.target {
            cargo = cargo.target(target);
        }
        if let Some(release) = &self.rust {
            cargo = cargo.compiler(Compiler::Release(release.clone().leak()));
        }
        if self.unstable {
            cargo.unstable()
        } else {
            cargo
        }
    }
}

impl fmt::Display for Configuration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.dir.display())?;
        let details = self.rust.iter().chain(&self.target);
        details
            .chain([&self.args, &self.rustflags])
            .filter(|detail| !detail.is_empty())
            .try_for_each(|detail| write!(f, " {detail}"))
    }
}
