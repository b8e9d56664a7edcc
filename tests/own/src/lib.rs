//! Generates crates outside the workspace, as a user does.

mod seeds;

use std::fs;
use std::path::PathBuf;

use intrinsics_harness::{Cargo, Cmd, Result, generator, scratch, tools, write};

pub use crate::seeds::Seeds;

/// Flags under which a header must be silent.
pub const STRICT: &str = "-Wall -Wextra -Wshadow -pedantic -Werror";

/// For QEMU's `-cpu`: those of `tests/verify/programs/real.td`.
pub const RISCV_EXTENSIONS: &str = "zbb=on,zbc=on,zbs=on,zksh=on,xtheadba=on,xtheadbb=on,xtheadbs=on,xtheadcondmov=on,xtheadmac=on,xtheadmemidx=on";

/// GCC for RV64 Linux, with glibc.
pub fn riscv_linux_gcc() -> Result<Cmd> {
    tools::debian(&["gcc-riscv64-linux-gnu", "libc6-dev-riscv64-cross"])?;
    Ok(Cmd::new("riscv64-linux-gnu-gcc"))
}

/// The crate that `definitions` give, in a fresh scratch folder.
pub fn generate(name: &str, definitions: &str) -> Result<PathBuf> {
    let folder = scratch(&format!("own-{name}"))?;
    fs::remove_dir_all(&folder)?;
    let file = write(folder.join("defs/own.td"), definitions)?;
    generator()?
        .arg("gen")
        .arg(file)
        .arg("--out")
        .arg(&folder)
        .run()?;
    // The scratch folder lies inside this workspace.
    let manifest = folder.join("Cargo.toml");
    write(
        &manifest,
        fs::read_to_string(&manifest)? + "\n[workspace]\n",
    )?;
    Ok(folder)
}

/// Fails unless clippy and rustdoc have nothing to say about the crate or its tests.
pub fn lint(cargo: &Cargo) -> Result<()> {
    cargo.clone().args(["--all-targets"]).clippy()?;
    cargo.doc()
}

/// GCC and clang for the host, each for C11 and for C++11.
pub fn host_compilers() -> Result<[Cmd; 4]> {
    let (c, cxx) = ("-std=c11", "-std=c++11 -xc++");
    Ok([
        tools::gcc()?.flags(c),
        tools::clang()?.flags(c),
        tools::gxx()?.flags(cxx),
        tools::clang_cxx()?.flags(cxx),
    ]
    .map(|it| it.flags(STRICT)))
}

/// The start of a tool's long complaint.
pub fn first_lines(text: &str, count: usize) -> String {
    Vec::from_iter(text.lines().take(count)).join("\n")
}
