//! The standard library for a cross target.
//!
//! Building it needs unstable flags. Doing that once, into a sysroot, lets the builds under test go
//! without them, as a user's do after `rustup target add`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::rust::Toolchain;
use super::{announce, lock, tools_dir};
use crate::files::{create_dir, write};

/// The flags with which `toolchain` finds the standard library of `target`.
pub(crate) fn flags(toolchain: &Toolchain, target: &str) -> Result<Vec<String>> {
    let name = format!("{}-{target}", toolchain.id());
    let _lock = lock(&name)?;
    let sysroot = tools_dir()?.join("sysroots").join(name);
    if !sysroot.is_dir() {
        // rustup has no library for a tier 3 target, and may be unable to download any.
        if toolchain.has_target(target) || toolchain.rustup_add("target", target).is_ok() {
            return Ok(Vec::new());
        }
        build(toolchain, target, &sysroot)
            .with_context(|| format!("cannot build the standard library for {target}"))?;
    }
    Ok(vec![format!("--sysroot={}", sysroot.display())])
}

fn build(toolchain: &Toolchain, target: &str, sysroot: &Path) -> Result<()> {
    let sources = toolchain.sources()?;
    announce(format_args!(
        "{target} for Rust {} (built from source)",
        toolchain.id()
    ));
    let work = tempfile::tempdir_in(tools_dir()?)?;
    let work = work.path();
    let manifest = "[package]\nname = \"sysroot\"\nedition = \"2024\"\n[workspace]\n";
    write(work.join("Cargo.toml"), manifest)?;
    write(work.join("src/lib.rs"), "#![no_std]\n")?;

    let crates = if target.contains("-linux-") {
        "-Zbuild-std=std,panic_abort,test"
    } else {
        "-Zbuild-std=core,alloc -Zbuild-std-features=compiler-builtins-mem"
    };
    let messages = toolchain
        .command("cargo")?
        .flags("build --release --message-format=json-render-diagnostics --target-dir=target")
        .args(["--target", target])
        .flags(crates)
        .dir(work)
        .env("RUSTC_BOOTSTRAP", "1")
        // Link-time optimisation needs the bitcode.
        .env("RUSTFLAGS", "-Cembed-bitcode=yes")
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", sources)
        .read()?;

    let staged = work.join("sysroot");
    let lib = create_dir(staged.join("lib/rustlib").join(target).join("lib"))?;
    let built_for_target = work.join("target").join(target);
    for line in messages.lines() {
        let message: Value = serde_json::from_str(line)?;
        if message["target"]["name"] == "sysroot" {
            continue;
        }
        let files = message["filenames"].as_array().into_iter().flatten();
        for file in files.filter_map(Value::as_str).map(Path::new) {
            if file.starts_with(&built_for_target) {
                fs::copy(
                    file,
                    lib.join(file.file_name().context("an artefact has no name")?),
                )?;
            }
        }
    }
    create_dir(tools_dir()?.join("sysroots"))?;
    Ok(fs::rename(staged, sysroot)?)
}
