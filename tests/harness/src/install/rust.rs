//! Rust compilers and their parts: from rustup where it can download, else from conda-forge.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;
use std::{env, fmt, fs};

use anyhow::{Context, Result, bail};

use super::{announce, lock, sysroot, tools_dir};
use crate::Cmd;
use crate::files::remove_dir;

/// A Rust compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compiler {
    /// The one that builds the workspace.
    Stable,
    /// A release by its full number, such as `"1.96.0"`.
    Release(&'static str),
    /// The installed nightly, or else today's.
    ///
    /// Only rustup has its `core`. Where rustup cannot download, it compiles `#![no_core]` alone.
    Nightly,
}

impl Compiler {
    /// The oldest release that the crates support.
    pub const V1_95: Self = Self::Release("1.95.0");
    /// The first release with Hexagon's vector registers in `asm!`.
    pub const V1_96: Self = Self::Release("1.96.0");

    /// `rustc` itself, with no cross `core`: enough for the host and for `#![no_core]`.
    pub fn rustc(self) -> Result<Cmd> {
        self.toolchain()?.command("rustc")
    }

    /// `rustc --target`, able to find that target's `core`.
    pub fn rustc_for(self, target: &str) -> Result<Cmd> {
        let toolchain = self.toolchain()?;
        let flags = sysroot::flags(&toolchain, target)?;
        Ok(toolchain
            .command("rustc")?
            .args(["--target", target])
            .args(flags))
    }

    /// `rustfmt`.
    pub fn rustfmt(self) -> Result<Cmd> {
        let toolchain = self.toolchain()?;
        toolchain.provide("rustfmt", "rustfmt")?;
        toolchain.command("rustfmt")
    }

    /// `cargo <subcommand>` as it is, without the caches and cross libraries of [`Cargo`](crate::Cargo).
    pub fn cargo(self, subcommand: &str) -> Result<Cmd> {
        self.toolchain()?.cargo(subcommand)
    }

    /// The 95 of 1.95.0.
    pub fn minor_version(self) -> Result<u32> {
        let release = self.toolchain()?.release;
        let minor = release
            .split('.')
            .nth(1)
            .and_then(|minor| minor.parse().ok());
        minor.with_context(|| format!("rustc calls itself {release}"))
    }

    pub(crate) fn toolchain(self) -> Result<Toolchain> {
        // Finding one takes several runs of rustup.
        static FOUND: LazyLock<Mutex<HashMap<Compiler, Toolchain>>> = LazyLock::new(Mutex::default);
        let found = || FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(toolchain) = found().get(&self) {
            return Ok(toolchain.clone());
        }
        let toolchain = match self {
            Self::Stable => Toolchain::of(Cmd::new("rustc"))?,
            Self::Release(release) => match Self::Stable.toolchain()? {
                stable if stable.release == release => stable,
                stable => Toolchain::install(release, &stable.host)?,
            },
            Self::Nightly => Toolchain::install("nightly", &Self::Stable.toolchain()?.host)?,
        };
        found().insert(self, toolchain.clone());
        Ok(toolchain)
    }
}

impl fmt::Display for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stable => "stable",
            Self::Release(release) => release,
            Self::Nightly => "nightly",
        })
    }
}

/// A compiler that is on the disk.
#[derive(Clone)]
pub(crate) struct Toolchain {
    root: PathBuf,
    host: String,
    release: String,
    commit: String,
}

impl Toolchain {
    fn of(rustc: Cmd) -> Result<Self> {
        let version = rustc.clone().arg("-vV").read()?;
        let field = |name: &str| {
            let value = version.lines().find_map(|line| line.strip_prefix(name));
            value
                .map(str::to_owned)
                .with_context(|| format!("no `{name}` in:\n{version}"))
        };
        Ok(Self {
            root: rustc.flags("--print sysroot").read()?.trim().into(),
            host: field("host: ")?,
            release: field("release: ")?,
            commit: field("commit-hash: ")?.chars().take(9).collect(),
        })
    }

    fn install(name: &str, host: &str) -> Result<Self> {
        let _lock = lock(&format!("rust-{name}"))?;
        let private_home = tools_dir()?.join("rustup");
        let conda = format!("rust-{name}");
        let users = Cmd::new("rustup").env("RUSTUP_AUTO_INSTALL", "0");
        let ours = users.clone().env("RUSTUP_HOME", &private_home);
        let find = || {
            let places = [
                users.clone().args(["run", name, "rustc"]),
                ours.clone().args(["run", name, "rustc"]),
                Cmd::new(tools_dir()?.join(&conda).join("bin/rustc")),
            ];
            let found = places.into_iter().find_map(|rustc| Self::of(rustc).ok());
            found.with_context(|| format!("Rust {name} does not run"))
        };
        if let Ok(toolchain) = find() {
            return Ok(toolchain);
        }

        let install = format!("toolchain install {name} --profile minimal --component clippy");
        let what = format!("Rust {name}");
        let Err(refusal) = download(&what, ours.clone().flags(&install).arg("--no-self-update"))
        else {
            return find();
        };
        let by_hand = format!("{refusal:#}\nto install {what}, run\n\n    rustup {install}\n");
        if name == "nightly" {
            bail!(by_hand);
        }
        let packages = [format!("rust={name}"), format!("rust-std-{host}={name}")];
        conda_forge(&conda, &packages).context(by_hand)?;
        find()
    }

    /// Names this build of the compiler in folder names.
    pub(crate) fn id(&self) -> String {
        format!("{}-{}", self.release, self.commit)
    }

    /// One of the toolchain's programs, cut off from the settings of the build that runs the tests.
    pub(crate) fn command(&self, program: &str) -> Result<Cmd> {
        let bin = self.root.join("bin");
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(
            [bin.clone()]
                .into_iter()
                .chain(env::split_paths(&inherited)),
        )?;
        let command = Cmd::new(bin.join(program))
            .env("PATH", path)
            .env("CARGO", bin.join("cargo"))
            .env("RUSTC", bin.join("rustc"))
            .env("RUSTDOC", bin.join("rustdoc"));
        let settings = [
            "CARGO_BUILD_TARGET",
            "CARGO_ENCODED_RUSTFLAGS",
            "RUSTC_BOOTSTRAP",
            "RUSTDOCFLAGS",
            "RUSTFLAGS",
        ];
        Ok(settings.into_iter().fold(command, Cmd::env_remove))
    }

    pub(crate) fn cargo(&self, subcommand: &str) -> Result<Cmd> {
        let program = if subcommand == "clippy" {
            self.provide("clippy", "cargo-clippy")?;
            // Not through cargo, which may find rustup's proxy and so another compiler's clippy.
            "cargo-clippy"
        } else {
            "cargo"
        };
        Ok(self.command(program)?.arg(subcommand))
    }

    /// Makes sure of a program that rustup's minimal profile lacks.
    fn provide(&self, component: &str, program: &str) -> Result<()> {
        let _lock = lock(&format!("{component}-{}", self.id()))?;
        if !self
            .root
            .join("bin")
            .join(program)
            .with_extension(env::consts::EXE_EXTENSION)
            .exists()
        {
            self.rustup_add("component", component)?;
        }
        Ok(())
    }

    pub(super) fn has_target(&self, target: &str) -> bool {
        self.root
            .join("lib/rustlib")
            .join(target)
            .join("lib")
            .is_dir()
    }

    /// The `library` folder of the standard library's sources.
    pub(super) fn sources(&self) -> Result<PathBuf> {
        const LIBRARY: &str = "lib/rustlib/src/rust/library";
        let _lock = lock(&format!("rust-src-{}", self.id()))?;
        let conda = format!("rust-src-{}", self.release);
        let (own, fetched) = (
            self.root.join(LIBRARY),
            tools_dir()?.join(&conda).join(LIBRARY),
        );
        if !own.is_dir()
            && !fetched.is_dir()
            && let Err(refusal) = self.rustup_add("component", "rust-src")
        {
            if self.release.contains('-') {
                // conda-forge has only releases.
                return Err(refusal);
            }
            conda_forge(&conda, &[format!("rust-src={}", self.release)])
                .context(format!("{refusal:#}"))?;
        }
        Ok(if own.is_dir() { own } else { fetched })
    }

    /// `rustup <kind> add <name>` for this toolchain.
    pub(super) fn rustup_add(&self, kind: &str, name: &str) -> Result<()> {
        let what = format!("{name} for Rust {}", self.release);
        let (home, toolchain) = self.place_in_rustup().with_context(|| {
            format!(
                "to install {what}, use rustup's compiler and run\n\n    rustup {kind} add {name}\n"
            )
        })?;
        let add = Cmd::new("rustup")
            .args([kind, "add", name, "--toolchain"])
            .arg(toolchain);
        let by_hand = format!(
            "to install {what}, run\n\n    RUSTUP_HOME={} {add}\n",
            home.display()
        );
        download(&what, add.env("RUSTUP_HOME", home)).context(by_hand)
    }

    /// The rustup home that holds this toolchain, and its name there.
    fn place_in_rustup(&self) -> Option<(&Path, &Path)> {
        let toolchains = self
            .root
            .parent()
            .filter(|dir| dir.ends_with("toolchains"))?;
        Some((
            toolchains.parent()?,
            self.root.strip_prefix(toolchains).ok()?,
        ))
    }
}

/// Runs rustup, which has no lock of its own.
fn download(what: &str, rustup: Cmd) -> Result<()> {
    let _lock = lock("rustup")?;
    announce(format_args!("{what} (rustup)"));
    rustup.timeout(Duration::from_secs(900)).run()?;
    Ok(())
}

/// Unpacks conda-forge's `packages` into `folder` of the tools folder, wholly or not at all.
fn conda_forge(folder: &str, packages: &[String]) -> Result<()> {
    let _lock = lock("conda")?;
    let tools = tools_dir()?;
    let partial = tools.join("conda-partial");
    remove_dir(&partial)?;
    announce(format_args!("{} (conda-forge)", packages.join(" ")));
    Cmd::new("micromamba")
        .flags("create --yes --quiet --no-deps --override-channels --channel conda-forge --prefix")
        .arg(&partial)
        .args(packages)
        .env("MAMBA_ROOT_PREFIX", tools.join("conda"))
        .run()?;
    remove_dir(&tools.join(folder))?;
    Ok(fs::rename(partial, tools.join(folder))?)
}
