//! What is committed is what the commands give.

use intrinsics_harness::{Cmd, Result};

fn xtask(arguments: &str) -> Result<()> {
    let xtask = Cmd::new(env!("CARGO_BIN_EXE_xtask"));
    xtask.flags(arguments).run().map(drop)
}

#[test]
fn generated_files_are_up_to_date() -> Result<()> {
    xtask("gen --check")
}

#[cfg(feature = "cross")]
#[test]
fn archives_are_what_the_shims_give() -> Result<()> {
    xtask("bitcode --check")
}

#[cfg(feature = "cross")]
#[test]
fn imported_definitions_have_the_facts_of_llvm() -> Result<()> {
    xtask("import aarch64 --check")?;
    xtask("import hexagon --check")
}
