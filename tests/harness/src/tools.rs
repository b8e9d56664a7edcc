//! C compilers, LLVM and other programs, each installed when it is first asked for.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::Cmd;
use crate::install::apt::{self, Source};

/// The major version of LLVM and clang that is the oracle.
pub const LLVM: u32 = 22;

/// clang for C, able to link with `-fuse-ld=lld`.
pub fn clang() -> Result<Cmd> {
    clang_driver("clang")
}

/// clang for C++.
pub fn clang_cxx() -> Result<Cmd> {
    clang_driver("clang++")
}

fn clang_driver(name: &str) -> Result<Cmd> {
    _ = lld()?;
    program(&format!("{name}-{LLVM}"), &format!("clang-{LLVM}"))
}

/// LLVM's ELF linker.
pub fn lld() -> Result<Cmd> {
    program(&format!("ld.lld-{LLVM}"), &format!("lld-{LLVM}"))
}

/// One of LLVM's tools, such as `llvm-mc`, `llvm-tblgen`, `llvm-config` or `llc`.
pub fn llvm(tool: &str) -> Result<Cmd> {
    program(&format!("{tool}-{LLVM}"), &format!("llvm-{LLVM}"))
}

/// The folder that holds `llvm/`, with its `.td` and `.inc` files.
pub fn llvm_include_dir() -> Result<PathBuf> {
    include_dir_with("llvm/IR/Intrinsics.td", &format!("llvm-{LLVM}-dev"))
}

/// The folder that holds `clang/`, with its `.inc` files.
pub fn clang_include_dir() -> Result<PathBuf> {
    include_dir_with("clang/Basic/Builtins.h", &format!("libclang-{LLVM}-dev"))
}

fn include_dir_with(file: &str, package: &str) -> Result<PathBuf> {
    let dir = PathBuf::from(llvm("llvm-config")?.arg("--includedir").read()?.trim());
    apt::provide(&[package], Source::Release, || dir.join(file).exists())?;
    Ok(dir)
}

/// The folder of the headers that come with clang, such as `arm_cde.h`.
pub fn clang_headers_dir() -> Result<PathBuf> {
    Ok(PathBuf::from(clang()?.arg("-print-resource-dir").read()?.trim()).join("include"))
}

/// The host's GCC for C.
pub fn gcc() -> Result<Cmd> {
    program("gcc", "gcc")
}

/// The host's GCC for C++.
pub fn gxx() -> Result<Cmd> {
    program("g++", "g++")
}

/// GCC for C on Cortex-M, with newlib.
pub fn arm_gcc() -> Result<Cmd> {
    cross_gcc(
        "arm-none-eabi-gcc",
        &["gcc-arm-none-eabi", "libnewlib-arm-none-eabi"],
    )
}

/// GCC for C++ on Cortex-M, with newlib but no C++ library.
pub fn arm_gxx() -> Result<Cmd> {
    cross_gcc(
        "arm-none-eabi-g++",
        &["gcc-arm-none-eabi", "libnewlib-arm-none-eabi"],
    )
}

/// GCC for C on AArch64 Linux, with glibc.
pub fn aarch64_gcc() -> Result<Cmd> {
    cross_gcc(
        "aarch64-linux-gnu-gcc",
        &["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"],
    )
}

/// GCC for C on bare-metal RISC-V of either width, with no C library.
pub fn riscv_gcc() -> Result<Cmd> {
    program("riscv64-unknown-elf-gcc", "gcc-riscv64-unknown-elf")
}

fn cross_gcc(name: &str, packages: &[&str]) -> Result<Cmd> {
    // GCC prints the bare name back when it has no such file.
    let find_libc = Cmd::new(name).arg("-print-file-name=libc.a");
    let present = || find_libc.read().is_ok_and(|path| path.starts_with('/'));
    apt::provide(packages, Source::Release, present)?;
    Ok(Cmd::new(name))
}

/// The linker that puts the stack below the data, as much firmware does.
pub fn flip_link() -> Result<PathBuf> {
    crate::install::cargo::provide("flip-link", "0.1.12")
}

/// The sources of CMSIS-DSP.
pub fn cmsis_dsp() -> Result<PathBuf> {
    let checksum = "307d32298faa7c58db912851027fce35f886fec7eb1a27c4b309ce1a97f47519";
    crate::install::pypi::provide("cmsisdsp", "1.10.3", checksum)
}

/// The program `name` from `PATH`, or else from the Debian package `package`.
pub fn program(name: &str, package: &str) -> Result<Cmd> {
    let path = env::var_os("PATH").unwrap_or_default();
    let present = || env::split_paths(&path).any(|dir| dir.join(name).is_file());
    apt::provide(&[package], Source::Release, present)?;
    Ok(Cmd::new(name))
}

/// Makes sure of Debian packages that hold no program, such as `libmpfr-dev`.
pub fn debian(packages: &[&str]) -> Result<()> {
    apt::provide(packages, Source::Release, || apt::installed(packages))
}
