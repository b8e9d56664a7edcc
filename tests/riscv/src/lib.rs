//! Imports and generates RISC-V crates, as a vendor does.

use std::fs;
use std::path::{Path, PathBuf};

use intrinsics_harness::{Cmd, Result, generator, scratch, tools, workspace, write};

/// Flags under which a header must be silent.
pub const STRICT: &str = "-Wall -Wextra -Wshadow -pedantic -Werror";

/// A file of `programs`.
pub fn program(name: &str) -> PathBuf {
    workspace().join("tests/riscv/programs").join(name)
}

/// The top file of LLVM's RISC-V target.
pub fn llvm_target() -> Result<PathBuf> {
    Ok(tools::llvm_riscv_source()?.join("lib/Target/RISCV/RISCV.td"))
}

/// The command that imports the instructions with the `predicates`, which blanks separate.
pub fn import(name: &str, predicates: &str) -> Result<Cmd> {
    let command = generator()?
        .flags("import instructions")
        .arg(llvm_target()?);
    Ok(command
        .args(["--name", name, "--predicate"])
        .flags(predicates))
}

/// The crate that `definitions` give, in a fresh scratch folder that has them as `defs.td`.
pub fn generate(name: &str, definitions: &str) -> Result<PathBuf> {
    let folder = scratch(&format!("riscv-{name}"))?;
    fs::remove_dir_all(&folder)?;
    write(folder.join("defs.td"), definitions)?;
    generator()?
        .dir(&folder)
        .flags("gen defs.td --out . --deny-warnings")
        .run()?;
    // The scratch folder lies inside this workspace.
    append(&folder.join("Cargo.toml"), "\n[workspace]\n")?;
    Ok(folder)
}

/// Adds `text` to the end of a file.
pub fn append(path: &Path, text: &str) -> Result<()> {
    write(path, fs::read_to_string(path)? + text).map(drop)
}

/// GCC and clang for a core of `xlen` bits with the standard extensions G and C, and no other.
pub fn c_compilers(xlen: u32) -> Result<[(&'static str, Cmd); 2]> {
    let abi = if xlen == 32 { "ilp32d" } else { "lp64d" };
    let flags = format!("-march=rv{xlen}gc -mabi={abi} -ffreestanding -Iinclude {STRICT}");
    let clang = tools::clang()?.arg(format!("--target=riscv{xlen}"));
    Ok([("GCC", tools::riscv_gcc()?), ("clang", clang)].map(|(name, it)| (name, it.flags(&flags))))
}
