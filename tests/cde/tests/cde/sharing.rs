//! Crates that each have a copy of `intrinsics-cde`, in one program with that crate itself.

use std::fs;
use std::path::PathBuf;

use intrinsics_cde_tests::builds::{self, Lowering, M55};
use intrinsics_harness::{Cmd, Project, Result, Suite, ensure, generator, qemu, scratch, write};

pub fn add(suite: &mut Suite) {
    suite.test("sharing::copies share a program", copies_share_a_program);
    suite.test(
        "sharing::a manifest that depends on its copy",
        copy_as_a_package,
    );
}

/// The template's crate, after `edit` has changed its definitions.
pub fn template(name: &str, files: &[(&str, &str)], edit: fn(String) -> String) -> Result<PathBuf> {
    let dir = scratch("cde-sharing")?.join(name);
    _ = fs::remove_dir_all(&dir);
    generator()?
        .arg("new")
        .arg(&dir)
        .flags("--template cde")
        .run()?;
    let file = dir.join(format!("defs/{name}.td"));
    write(&file, edit(fs::read_to_string(&file)?))?;
    for (path, text) in files {
        write(dir.join(path), text)?;
    }
    generator()?
        .arg("gen")
        .arg(file)
        .arg("--out")
        .arg(&dir)
        .run()?;
    Ok(dir)
}

fn copies_share_a_program() -> Result<()> {
    let audio = template("audio", &[], |text| text)?;
    let video = template("video", &[], |text| text.replace("cx2, 5>", "cx2, 6>"))?;
    let cargo = Project::new("cde-sharing-program")
        .dependency(audio, &["emulate"])
        .dependency(video, &["emulate"])
        .dependency("intrinsics-cde", &[])
        .dependency("tests/cde/firmware", &[])
        .manifest("[profile.release]\nlto = true")
        .file("src/main.rs", fs::read(builds::program("sharing.rs"))?)
        .file("build.rs", builds::BUILD_SCRIPT)
        .write()?
        .cache("cde");
    let program = "cde-sharing-program";
    let llvm = Lowering::LLVM_M55
        .apply(cargo.clone())
        .features("audio/nightly");
    let soft = Lowering::SOFT.apply(cargo.clone());
    for run in [
        Cmd::new(cargo.build()?.without_warnings()?.executable(program)?),
        qemu::system_arm(M55, &soft.build()?.without_warnings()?.executable(program)?)?,
        qemu::system_arm(M55, &llvm.release().build()?.executable(program)?)?,
    ] {
        assert_eq!(run.read()?, "8 108 42 [5, 5, 5, 5, 5, 5, 5, 5]\n");
    }
    Ok(())
}

/// The owner's files are those of the first release, whose copy was always a package.
fn copy_as_a_package() -> Result<()> {
    let manifest = r#"[package]
name = "kept"
description = "Custom Arm instructions."
version = "0.1.0"
edition = "2024"
rust-version = "1.95"

[dependencies]
intrinsics-cde = { path = "bundled/intrinsics-cde" }

[features]
emulate = ["intrinsics-cde/emulate"]
nightly = ["intrinsics-cde/nightly"]
"#;
    let library = r#"#![doc = include_str!("generated/overview.md")] #![no_std]
#[rustfmt::skip]
mod generated;

pub use generated::*;
"#;
    let files = [("Cargo.toml", manifest), ("src/lib.rs", library)];
    let dir = template("kept", &files, |text| text)?;
    for (path, text) in files {
        ensure!(fs::read_to_string(dir.join(path))? == text);
    }
    let same_type = "//! A user.\npub const X: kept::F16 = intrinsics_cde::F16::from_bits(0);";
    let cargo = Project::new("cde-sharing-kept")
        .dependency(&dir, &["emulate"])
        .dependency(dir.join("bundled/intrinsics-cde"), &[])
        .file("src/lib.rs", same_type)
        .write()?;
    cargo.cache("cde").check()?.without_warnings()?;
    Ok(())
}
