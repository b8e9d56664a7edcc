//! Debian packages. apt keeps its lists under the tools folder, so the system's sources need no edit.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{announce, lock, tools_dir};
use crate::Cmd;
use crate::files::{create_dir, write};

/// The release whose own QEMU is too old.
const RELEASE: &str = "bookworm";

/// Which of Debian's suites a package should come from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Release,
    Backports,
}

/// Installs `packages` unless `present` says that what they provide is there already.
pub(crate) fn provide(packages: &[&str], source: Source, present: impl Fn() -> bool) -> Result<()> {
    // Checked under the lock: a package that is being unpacked looks present too early.
    let _lock = lock("apt")?;
    if present() {
        return Ok(());
    }
    let names = packages.join(" ");
    if Cmd::new("apt-get").arg("--version").run().is_err() {
        bail!("the tests need what Debian installs with\n\n    sudo apt-get install {names}\n");
    }

    let apt = Apt::new()?;
    let mut install = apt
        .command()
        .flags("install --yes --no-remove --no-install-recommends");
    let mut update_log = apt.update("")?;
    if source == Source::Backports
        && let Some(entry) = apt.backports_entry()?
    {
        update_log = apt.update(&entry)?;
        install = install
            .arg("--target-release")
            .arg(format!("{RELEASE}-backports"));
    }
    let install = install.args(packages);
    let by_hand = format!("to install {names}, run\n\n    sudo {install}\n");

    let privileged = privileged().with_context(|| by_hand.clone())?;
    announce(format_args!("{names} (apt)"));
    privileged
        .arg("DEBIAN_FRONTEND=noninteractive")
        .arg(&install.program)
        .flags("-o DPkg::Lock::Timeout=600")
        .args(&install.args)
        .run()
        .with_context(|| format!("{update_log}{by_hand}"))?;
    if !present() {
        bail!("{names} is installed, but what the tests need is too old or not first on PATH");
    }
    Ok(())
}

/// Downloads the upstream archive of the source package `package` into the empty folder `dir`.
pub(crate) fn upstream_archive(package: &str, dir: &Path) -> Result<PathBuf> {
    let _lock = lock("apt")?;
    let by_hand = || format!("the tests need Debian's source package {package}");
    let apt = Apt::new()?;
    apt.update("").with_context(by_hand)?;
    let mirror = apt.mirror(&["Label: Debian", &format!("Codename: {RELEASE}")])?;
    let mirror = mirror
        .or(apt.mirror(&["Label: Debian"])?)
        .with_context(by_hand)?;
    announce(format_args!("the sources of {package} (apt)"));
    let log = apt.update(&format!("deb-src {mirror} {RELEASE} main"))?;
    let download = apt
        .command()
        .dir(dir)
        .flags("source --download-only --only-source");
    download
        .arg(package)
        .run()
        .with_context(|| log + &by_hand())?;
    let mut files = fs::read_dir(dir)?.filter_map(|it| Some(it.ok()?.path()));
    files
        .find(|it| it.to_string_lossy().ends_with(".orig.tar.xz"))
        .with_context(by_hand)
}

pub(crate) fn installed(packages: &[&str]) -> bool {
    let query = Cmd::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}\n"]);
    query
        .args(packages)
        .read()
        .is_ok_and(|states| states.lines().all(|state| state == "installed"))
}

/// `env`, run as root without asking for a password.
fn privileged() -> Result<Cmd> {
    if Cmd::new("id").arg("-u").read()?.trim() == "0" {
        return Ok(Cmd::new("env"));
    }
    let sudo = Cmd::new("sudo").flags("--non-interactive env");
    match sudo.run() {
        Ok(_) => Ok(sudo),
        Err(_) => bail!("installing needs root, and sudo is missing or wants a password"),
    }
}

struct Apt {
    state: PathBuf,
}

impl Apt {
    fn new() -> Result<Self> {
        let state = tools_dir()?.join("apt");
        create_dir(state.join("lists/partial"))?;
        Ok(Self { state })
    }

    fn command(&self) -> Cmd {
        let state = self.state.display();
        Cmd::new("apt-get")
            .args(["-o", &format!("Dir::Etc::sourcelist={state}/sources.list")])
            .args(["-o", &format!("Dir::State::lists={state}/lists")])
    }

    /// Fetches the lists of the system's sources and of `extra`, and returns apt's complaints.
    ///
    /// They are not an error yet: the source that cannot be reached may be one that we do not need.
    fn update(&self, extra: &str) -> Result<String> {
        let system = fs::read_to_string("/etc/apt/sources.list").unwrap_or_default();
        write(
            self.state.join("sources.list"),
            format!("{system}\n{extra}\n"),
        )?;
        let no_cache = "-o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=";
        Ok(self
            .command()
            .flags(no_cache)
            .arg("update")
            .output()?
            .stderr)
    }

    /// The first of the system's sources that has these `fields`.
    fn mirror(&self, fields: &[&str]) -> Result<Option<String>> {
        let query = self.command().flags("indextargets --format $(REPO_URI)");
        Ok(query.args(fields).read()?.lines().next().map(str::to_owned))
    }

    /// The line that adds backports from the system's own mirror; `None` on any other release.
    fn backports_entry(&self) -> Result<Option<String>> {
        if self
            .mirror(&[&format!("Codename: {RELEASE}-backports")])?
            .is_some()
        {
            // The system has them already.
            return Ok(Some(String::new()));
        }
        let debian = self.mirror(&["Label: Debian", &format!("Codename: {RELEASE}")])?;
        Ok(debian.map(|mirror| format!("deb {mirror} {RELEASE}-backports main")))
    }
}
