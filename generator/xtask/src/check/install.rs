//! The tools that most tests need, so that a machine that cannot have them hears of it at once.

use std::path::Path;

use anyhow::Result;
use intrinsics_harness::{Compiler, qemu, target, tools};

pub fn everything() -> Result<()> {
    _ = tools::clang()?;
    tools::llvm_include_dir()?;
    tools::clang_include_dir()?;
    _ = tools::gxx()?;
    _ = tools::arm_gcc()?;
    _ = qemu::user("hexagon")?;
    _ = qemu::system_arm("none", Path::new(""))?;
    for target in [
        target::AARCH64_LINUX,
        target::HEXAGON,
        target::THUMB_HARD,
        target::THUMB_SOFT,
    ] {
        _ = Compiler::Stable.rustc_for(target)?;
    }
    _ = tools::aarch64_gcc()?;
    _ = Compiler::V1_96.rustc_for(target::HEXAGON)?;
    Ok(())
}
