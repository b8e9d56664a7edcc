//! RISC-V: `riscv.td`, the importers and releases. LLVM's disassembler and QEMU are the judges.

mod calls;
mod decoded;
mod errors;
mod imported;
mod operands;
mod releases;

use intrinsics_harness::manual::Page;
use intrinsics_harness::{Compiler, Result, Suite, qemu, target, tools};

/// Follows a page of the manual in a folder that has LLVM's sources.
fn follow(page: &str) -> Result<()> {
    tools::debian(&["gcc", "gcc-riscv64-linux-gnu", "libc6-dev-riscv64-cross"])?;
    _ = (
        qemu::user("riscv64")?,
        Compiler::Stable.rustc_for(target::RISCV64)?,
    );
    let home = tempfile::tempdir()?;
    std::os::unix::fs::symlink(tools::llvm_riscv_source()?, home.path().join("llvm"))?;
    Page::read(page)?.follow_in(home.path())
}

fn main() {
    let mut suite = Suite::new();
    for page in [
        "riscv",
        "operands",
        "riscv-import",
        "riscv-example",
        "releases",
    ] {
        suite.test(format!("docs/{page}.md runs as written"), move || {
            follow(&format!("docs/{page}.md"))
        });
    }
    imported::add(&mut suite);
    operands::add(&mut suite);
    errors::add(&mut suite);
    releases::add(&mut suite);
    suite.run();
}
