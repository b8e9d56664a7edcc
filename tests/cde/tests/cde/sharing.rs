//! Crates that each have a copy of `intrinsics-cde`, in one program with that crate itself.

use std::fs;
use std::path::PathBuf;

use intrinsics_cde_tests::builds::{self, Lowering, M55};
use intrinsics_harness::{Cmd, Project, Result, Suite, ensure, generator, qemu, scratch, write};

pub fn add(suite: &mut Suite) {
    suite.test("sharing::copies share a program", copies_share_a_program);
    suite.test("sharing::a copy has the shims", copy_has_the_shims);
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
    let inlined = Lowering::INLINED.apply(cargo.clone()).release().build()?;
    let inlined = inlined.without_warnings()?.executable(program)?;
    for run in [
        qemu::system_arm(M55, &inlined)?,
        Cmd::new(cargo.build()?.without_warnings()?.executable(program)?),
        qemu::system_arm(M55, &soft.build()?.without_warnings()?.executable(program)?)?,
        qemu::system_arm(M55, &llvm.release().build()?.executable(program)?)?,
    ] {
        assert_eq!(run.read()?, "8 108 42 [5, 5, 5, 5, 5, 5, 5, 5]\n");
    }
    Ok(())
}

/// Only a shim lets the compiler make a hardware loop around a CDE instruction.
fn copy_has_the_shims() -> Result<()> {
    let dir = template("counter", &[], |text| text)?;
    let source = r#"#![no_std] #![no_main]
        #[unsafe(no_mangle)]
        unsafe fn _start(words: &[u32]) -> u32 {
            words.iter().fold(0, |all, &word| all ^ unsafe { counter::popcount(word) })
        }
        #[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }"#;
    let project = Project::new("cde-sharing-shims").dependency(&dir, &[]);
    let cargo = Lowering::INLINED.apply(project.file("src/main.rs", source).write()?);
    let program = cargo.release().build()?.executable("cde-sharing-shims")?;
    let code = &crate::results::disassemble(&program)?["_start"];
    let has = |start| code.iter().any(|it| it.text.starts_with(start));
    ensure!(has("cx2 ") && has("le "), "{code:#?}");

    // The archive is the generator's to check and to mend, like any other file of the copy.
    let archive =
        "bundled/intrinsics-cde/bitcode/thumbv8m.main-none-eabi/libintrinsics_cde_bitcode.a";
    write(dir.join(archive), "!<arch>\n")?;
    let generate = generator()?.dir(&dir).flags("gen defs/counter.td --out .");
    let check = generate.clone().arg("--check");
    ensure!(check.output()?.text().contains(archive));
    generate.run()?;
    check.run().map(drop)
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
