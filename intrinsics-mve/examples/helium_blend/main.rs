//! Blends RGB565 pixels with Helium and a custom instruction, and checks the result against plain Rust.
//!
//! From the root of the repository:
//!
//! ```text
//! cargo run --release -p intrinsics-mve --example helium_blend --config intrinsics-mve/examples/qemu.toml
//! ```

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
mod check;
#[path = "../common/mod.rs"]
mod common;
#[cfg(target_os = "none")]
mod kernel;

#[cfg(not(target_os = "none"))]
use common::main;
