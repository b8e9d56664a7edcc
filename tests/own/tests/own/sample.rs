//! The frozen sample of format 1, and programs that were written against its output.

use std::path::PathBuf;

use intrinsics_harness::{Cargo, Cmd, Result, ensure, reject, workspace, write};
use intrinsics_own_tests::{generate, host_compilers, lint};

fn sample(name: &str) -> Result<PathBuf> {
    generate(
        name,
        &std::fs::read_to_string(workspace().join("generator/tests/format-1/sample.td"))?,
    )
}

pub fn rust() -> Result<()> {
    let folder = sample("sample-rust")?;
    write(
        folder.join("examples/calls.rs"),
        include_str!("programs/sample_calls.rs"),
    )?;
    let cargo = Cargo::new(folder);
    lint(&cargo)?;
    cargo.command("test")?.run()?;
    for cargo in [
        cargo.clone(),
        cargo.clone().release(),
        cargo.features("llvm").unstable(),
    ] {
        let build = cargo.args(["--examples"]).build()?.without_warnings()?;
        ensure!(Cmd::new(build.executable("calls")?).read()? == "done\n");
    }
    Ok(())
}

/// Rustdoc 1.95 loses aliases unless the generator repeats them.
pub fn search() -> Result<()> {
    let folder = sample("sample-search")?;
    let output = folder.join("target");
    let cargo = Cargo::new(folder).command("doc")?;
    cargo.arg("--target-dir").arg(&output).run()?;
    let mut names = String::new();
    for file in output.join("doc/search.index/name").read_dir()? {
        names += &std::fs::read_to_string(file?.path())?;
    }
    ensure!(names.contains("addq"), "{names}");
    Ok(())
}

pub fn c() -> Result<()> {
    let folder = sample("sample-c")?;
    write(
        folder.join("calls.c"),
        include_str!("programs/sample_calls.c"),
    )?;
    for compiler in host_compilers()? {
        for level in ["-O0", "-O2"] {
            compiler
                .clone()
                .dir(&folder)
                .arg(level)
                .flags("-Iinclude calls.c -o calls")
                .run()?;
            ensure!(Cmd::new(folder.join("calls")).read()? == "done\n");
        }
    }
    Ok(())
}

pub fn refusals() -> Result<()> {
    let folder = sample("sample-refusals")?;
    write(
        folder.join("examples/wrong.rs"),
        include_str!("programs/sample_wrong.rs"),
    )?;
    reject::rust(
        &Cargo::new(&folder).args(["--example", "wrong"]),
        "examples/wrong.rs",
    )?;
    let late = write(
        folder.join("examples/late.rs"),
        include_str!("programs/sample_late.rs"),
    )?;
    let log = Cargo::new(&folder)
        .args(["--example", "late"])
        .try_build()?
        .log();
    for message in [
        "`N` of `add` must be 0 to 127",
        "`VALUE` of `constant` must be 0 to 1048575",
    ] {
        ensure!(log.contains(message), "{} gave:\n{log}", late.display());
    }
    let file = write(
        folder.join("wrong.c"),
        include_str!("programs/sample_wrong.c"),
    )?;
    host_compilers()?
        .into_iter()
        .try_for_each(|compiler| reject::c(&compiler.arg("-I").arg(folder.join("include")), &file))
}
