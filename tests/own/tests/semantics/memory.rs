//! Loads, stores and the operand type `f16`, called as a user calls them.

use std::path::PathBuf;

use intrinsics_harness::{Cargo, Cmd, Compiler, Result, ensure, tools, write};
use intrinsics_own_tests::{generate, lint};

fn generated(name: &str) -> Result<PathBuf> {
    generate(name, include_str!("programs/memory.td"))
}

pub fn rust() -> Result<()> {
    let folder = generated("semantics-memory-rust")?;
    let cargo = Cargo::new(&folder);
    lint(&cargo)?;
    Compiler::Stable
        .cargo("fmt")?
        .dir(&folder)
        .flags("--all --check")
        .run()?;
    write(
        folder.join("src/main.rs"),
        include_str!("programs/memory.rs"),
    )?;
    for profile in ["dev", "release"] {
        let build = cargo.clone().profile(profile).build()?.without_warnings()?;
        let program = Cmd::new(build.executable("memory")?);
        match profile {
            "dev" => stops_at_mistake(&program, "src/main.rs:")?,
            _ => drop(program.run()?),
        }
    }
    Ok(())
}

pub fn c() -> Result<()> {
    let folder = generated("semantics-memory-c")?;
    write(folder.join("main.c"), include_str!("programs/memory.c"))?;
    let (c, cxx) = ("-std=c11", "-std=c++17 -xc++");
    let report = "-fsanitize=address,undefined -fno-sanitize-recover=all";
    let trap = "-fsanitize=undefined -fsanitize-trap=undefined";
    for compiler in [
        tools::gcc()?.flags(c).flags(report),
        tools::gxx()?.flags(cxx).flags(report).arg("-O2"),
        tools::clang()?.flags(c).arg("-O3"),
        tools::clang_cxx()?.flags(cxx).flags(trap),
    ] {
        // `_Float16` is an extension, so there is no `-pedantic`.
        (compiler.dir(&folder))
            .flags("-Wall -Wextra -Wshadow -Werror -Iinclude main.c -o main")
            .run()?;
        // The leak checker needs `ptrace`, which a container may forbid.
        Cmd::new(folder.join("main"))
            .env("ASAN_OPTIONS", "detect_leaks=0")
            .run()?;
    }
    let checked =
        tools::gcc()?.flags("-DINTRINSICS_MEMORY_CHECKS -Wall -Werror -Iinclude main.c -o main");
    checked.dir(&folder).run()?;
    stops_at_mistake(&Cmd::new(folder.join("main")), "main.c:")
}

/// Each program ends with a call whose assertion fails.
fn stops_at_mistake(program: &Cmd, place: &str) -> Result<()> {
    let output = program.output()?;
    let is_named =
        output.stderr.contains(place) && output.stderr.contains("100% {wrong}: \"0x2\" and -5");
    ensure!(!output.status.success() && is_named, "{}", output.stderr);
    Ok(())
}
