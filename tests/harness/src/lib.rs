//! Cross compilers, QEMU and measurement for the workspace's tests.
//!
//! Asking for a tool installs it if it is missing, so a test names what it needs and nothing else.
//!
//! ```no_run
//! use intrinsics_harness::{Cargo, Suite, qemu, target, workspace};
//!
//! let mut suite = Suite::new();
//! suite.test("firmware greets", || {
//!     let firmware = Cargo::new(workspace().join("tests/mine/firmware"))
//!         .target(target::THUMB_HARD)
//!         .release()
//!         .build()?
//!         .executable("hello")?;
//!     assert_eq!(qemu::system_arm("mps3-an547", &firmware)?.read()?, "hello\n");
//!     Ok(())
//! });
//! suite.run();
//! ```
//!
//! | To | Use |
//! |---|---|
//! | build, check or lint Rust for any target | [`Cargo`], [`Compiler`], [`target`] |
//! | run `intrinsics-gen` | [`generator`] |
//! | write a throwaway crate | [`Project`], [`scratch`] |
//! | run clang, GCC, an LLVM tool or any Debian program | [`tools`], [`Cmd`] |
//! | assemble, disassemble, read a symbol | [`code`] |
//! | run under QEMU, count instructions | [`qemu`] |
//! | check that exactly the marked lines do not compile | [`reject`] |
//! | take or run the code of a page of the manual | [`manual`] |
//! | draw seeded inputs | [`Random`] |
//! | measure, and report beside a peer | [`Cmd::measure`], [`bench`](mod@bench) |

pub mod bench;
mod cargo;
mod cmd;
pub mod code;
mod diagnostic;
mod files;
mod install;
pub mod manual;
mod project;
pub mod qemu;
mod random;
pub mod reject;
mod suite;
pub mod tools;

pub use anyhow::{Context, Result, bail, ensure};

pub use crate::cargo::{Build, Cargo, generator};
pub use crate::cmd::{Cmd, Output, Usage};
pub use crate::diagnostic::{Diagnostic, Place};
pub use crate::files::{scratch, workspace, write};
pub use crate::install::rust::Compiler;
pub use crate::project::Project;
pub use crate::random::Random;
pub use crate::suite::Suite;

/// The usual Rust targets. [`Cargo::target`] takes any other too.
pub mod target {
    /// AArch64 with `std`, linked by GCC.
    pub const AARCH64_LINUX: &str = "aarch64-unknown-linux-gnu";
    /// Bare-metal AArch64.
    pub const AARCH64_NONE: &str = "aarch64-unknown-none";
    /// Bare-metal Hexagon, which `qemu-hexagon` runs given a `_start`.
    pub const HEXAGON: &str = "hexagon-unknown-none-elf";
    /// NVIDIA's PTX.
    pub const NVPTX: &str = "nvptx64-nvidia-cuda";
    /// Bare-metal 32-bit RISC-V.
    pub const RISCV32: &str = "riscv32imac-unknown-none-elf";
    /// Bare-metal 64-bit RISC-V.
    pub const RISCV64: &str = "riscv64gc-unknown-none-elf";
    /// Armv8-M Mainline with the hard-float ABI.
    pub const THUMB_HARD: &str = "thumbv8m.main-none-eabihf";
    /// Armv8-M Mainline with the soft-float ABI.
    pub const THUMB_SOFT: &str = "thumbv8m.main-none-eabi";
}
