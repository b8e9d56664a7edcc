//! Building Rust for any target with any compiler.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

use crate::diagnostic::render;
use crate::files::{create_dir, digest, workspace};
use crate::install::sysroot;
use crate::{Cmd, Compiler, Diagnostic, Usage, target, tools};

/// One configuration of one package. It starts as a debug build for the host by [`Compiler::Stable`].
///
/// Cargo runs in the package's folder, so it reads a `.cargo/config.toml` there; flags given here
/// add to the `rustflags` of its `[target]` tables. Builds stay warm under `target/cross`.
#[derive(Clone, Debug, Hash)]
#[must_use]
pub struct Cargo {
    dir: PathBuf,
    compiler: Compiler,
    target: Option<String>,
    profile: String,
    args: Vec<OsString>,
    rustflags: Vec<String>,
    env: Vec<(OsString, OsString)>,
    cache: Option<String>,
}

/// What a run of cargo reported.
#[derive(Debug)]
pub struct Build {
    /// Whether it succeeded.
    pub succeeded: bool,
    /// The compiler's errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// Cargo's own output, with build scripts' warnings and LLVM's aborts.
    pub stderr: String,
    artefacts: Vec<Value>,
}

/// The `intrinsics-gen` command, built from the checkout.
pub fn generator() -> Result<Cmd> {
    static BUILT: LazyLock<Result<PathBuf>> = LazyLock::new(|| {
        let build = Compiler::Stable.cargo("build")?.dir(workspace());
        // With the workspace and any one test selected, features are those of `cargo test`,
        // which has built it already.
        let selection = "--workspace --bin=intrinsics-gen --test=library";
        Build::of(build.flags(selection), &[])?
            .successful()?
            .executable("intrinsics-gen")
    });
    BUILT
        .as_ref()
        .map(Cmd::new)
        .map_err(|error| anyhow!("{error:#}"))
}

impl Cargo {
    /// The package in `dir`, which is absolute or relative to the workspace.
    pub fn new(dir: impl AsRef<Path>) -> Self {
        Self {
            dir: workspace().join(dir),
            compiler: Compiler::Stable,
            target: None,
            profile: "dev".to_owned(),
            args: Vec::new(),
            rustflags: Vec::new(),
            env: Vec::new(),
            cache: None,
        }
    }

    /// The package's folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Chooses the compiler.
    pub fn compiler(mut self, compiler: Compiler) -> Self {
        self.compiler = compiler;
        self
    }

    /// Chooses the [target].
    pub fn target(mut self, target: &str) -> Self {
        self.target = Some(target.to_owned());
        self
    }

    /// Chooses the profile: `dev`, `release` or one of the manifest's own.
    pub fn profile(mut self, profile: &str) -> Self {
        profile.clone_into(&mut self.profile);
        self
    }

    /// Chooses the `release` profile.
    pub fn release(self) -> Self {
        self.profile("release")
    }

    /// Turns on features, given as cargo's `--features` takes them.
    pub fn features(self, features: &str) -> Self {
        self.args(["--features", features])
    }

    /// Adds arguments for cargo, such as `["--bin", "fir"]` or `["--config", "profile.release.lto=true"]`.
    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.args
            .extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        self
    }

    /// Adds the words of `flags` for rustc.
    pub fn rustflags(self, flags: &str) -> Self {
        flags.split_whitespace().fold(self, Self::rustflag)
    }

    /// Adds one flag for rustc, which may hold spaces.
    pub fn rustflag(mut self, flag: impl Into<String>) -> Self {
        self.rustflags.push(flag.into());
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// Lets a stable compiler take `#![feature]`. Without this, `RUSTC_BOOTSTRAP` is unset.
    pub fn unstable(self) -> Self {
        self.env("RUSTC_BOOTSTRAP", "1")
    }

    /// Names the cache of compiled dependencies, which is otherwise the package's own.
    ///
    /// Builds that agree in cache, compiler, target, profile and environment share their dependencies
    /// and take turns; any others run in parallel. Packages in one cache need distinct names.
    pub fn cache(mut self, name: &str) -> Self {
        self.cache = Some(name.to_owned());
        self
    }

    /// `cargo build`, which must succeed.
    pub fn build(&self) -> Result<Build> {
        self.try_build()?.successful()
    }

    /// `cargo build`, which may fail.
    pub fn try_build(&self) -> Result<Build> {
        Build::of(self.command("build")?, &[])
    }

    /// `cargo check`, which may fail.
    pub fn check(&self) -> Result<Build> {
        Build::of(self.command("check")?, &[])
    }

    /// `cargo clippy`, which must have nothing to say.
    pub fn clippy(&self) -> Result<()> {
        Build::of(self.command("clippy")?, &["-Dwarnings".into()])?
            .successful()
            .map(drop)
    }

    /// `cargo doc`, which must have nothing to say.
    pub fn doc(&self) -> Result<()> {
        let doc = self.command("doc")?.arg("--no-deps");
        Build::of(doc, &[])?
            .successful()?
            .without_warnings()
            .map(drop)
    }

    /// Compiles the package's one target to a single file of `kind`: `asm`, `llvm-ir` or `obj`.
    pub fn emit(&self, kind: &str) -> Result<PathBuf> {
        let file = create_dir(self.output_dir())?.join(format!("emitted.{kind}"));
        let flags = [
            format!("--emit={kind}={}", file.display()),
            "-Ccodegen-units=1".into(),
        ];
        Build::of(self.command("rustc")?, &flags)?.successful()?;
        Ok(file)
    }

    /// What `cargo build` costs with nothing cached.
    pub fn measure_clean_build(&self) -> Result<Usage> {
        let empty = tempfile::tempdir()?;
        let build = self.command("build")?;
        build
            .env("CARGO_TARGET_DIR", empty.path())
            .env("CARGO_BUILD_BUILD_DIR", empty.path())
            .measure()
    }

    /// Any subcommand, such as `run` or `test`, in this configuration.
    pub fn command(&self, subcommand: &str) -> Result<Cmd> {
        let toolchain = self.compiler.toolchain()?;
        let mut cargo = toolchain
            .cargo(subcommand)?
            .args(["--profile", &self.profile])
            .dir(&self.dir);

        let mut rustflags = self.rustflags.clone();
        if let Some(target) = &self.target {
            let sysroot = sysroot::flags(&toolchain, target)?;
            cargo = cargo
                .args(["--target", target])
                .env("CARGO_ENCODED_RUSTDOCFLAGS", sysroot.join("\x1f"));
            rustflags.extend(sysroot);
            if target == target::AARCH64_LINUX {
                let linker = tools::aarch64_gcc()?.program;
                cargo = cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", linker);
            }
        }
        if !rustflags.is_empty() {
            // Unlike RUSTFLAGS, this adds to the `[target]` tables of the package's own configuration.
            let setting = format!("target.'cfg(all())'.rustflags={}", Value::from(rustflags));
            cargo = cargo.args(["--config", &setting]);
        }

        // Cargo tells packages apart by name and path within their workspace, so two workspaces share
        // a build folder only when asked to.
        let owner = self.cache.as_ref().map_or(self.dir.as_os_str(), OsStr::new);
        let key = digest((owner, toolchain.id(), &self.target, &self.env));
        cargo = cargo
            .args(&self.args)
            .env(
                "CARGO_BUILD_BUILD_DIR",
                workspace().join("target/cross/build").join(key),
            )
            .env("CARGO_TARGET_DIR", self.output_dir())
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_TERM_COLOR", "never");
        Ok(self
            .env
            .iter()
            .fold(cargo, |cargo, (name, value)| cargo.env(name, value)))
    }

    /// Each configuration has its own, so that a parallel test cannot replace its executables.
    fn output_dir(&self) -> PathBuf {
        workspace().join("target/cross/out").join(digest(self))
    }
}

impl Build {
    fn of(cargo: Cmd, compiler_flags: &[String]) -> Result<Self> {
        let mut cargo = cargo.arg("--message-format=json");
        if !compiler_flags.is_empty() {
            cargo = cargo.arg("--").args(compiler_flags);
        }
        let output = cargo.output()?;
        let (mut diagnostics, mut artefacts) = (Vec::new(), Vec::new());
        for line in output.text().lines().filter(|line| line.starts_with('{')) {
            let message: Value = serde_json::from_str(line)?;
            match message["reason"].as_str() {
                Some("compiler-message") => {
                    diagnostics.extend(Diagnostic::from_rustc(&message["message"]))
                }
                Some("compiler-artifact") => artefacts.push(message),
                _ => {}
            }
        }
        let succeeded = output.status.success();
        let stderr = if succeeded {
            output.stderr
        } else {
            format!("{}`{cargo}` failed", output.stderr)
        };
        Ok(Self {
            succeeded,
            diagnostics,
            stderr,
            artefacts,
        })
    }

    /// Fails unless cargo succeeded.
    pub fn successful(self) -> Result<Self> {
        ensure!(self.succeeded, "{}", self.log());
        Ok(self)
    }

    /// Fails if the compiler, cargo or a build script warned.
    pub fn without_warnings(self) -> Result<Self> {
        let cargo_warned = self.stderr.lines().any(|line| line.starts_with("warning"));
        ensure!(
            self.diagnostics.is_empty() && !cargo_warned,
            "the build warns:\n{}",
            self.log()
        );
        Ok(self)
    }

    /// All that the user would have seen.
    pub fn log(&self) -> String {
        render(&self.diagnostics) + &self.stderr
    }

    /// The binary or example called `name`.
    pub fn executable(&self, name: &str) -> Result<PathBuf> {
        let found = self
            .artefacts_of(name)
            .find_map(|artefact| artefact["executable"].as_str());
        Ok(found
            .with_context(|| format!("cargo built no executable `{name}`"))?
            .into())
    }

    /// The library of the crate `name`: its static library if it has one, else its rlib.
    pub fn library(&self, name: &str) -> Result<PathBuf> {
        let name = name.replace('-', "_");
        let lists = self
            .artefacts_of(&name)
            .filter_map(|artefact| artefact["filenames"].as_array());
        let files: Vec<_> = lists.flatten().filter_map(Value::as_str).collect();
        let found = [".a", ".rlib"]
            .iter()
            .find_map(|kind| files.iter().find(|file| file.ends_with(kind)));
        Ok(found
            .with_context(|| format!("cargo built no library `{name}`"))?
            .into())
    }

    fn artefacts_of(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.artefacts
            .iter()
            .filter(move |artefact| artefact["target"]["name"] == name)
    }
}
