//! Blends RGB565 pixels with Helium and a custom instruction, and checks the result against plain Rust.
//!
//! From the root of the repository:
//!
//! ```text
//! cargo run --release -p intrinsics-mve --example helium_blend --config intrinsics-mve/examples/qemu.toml
//! ```
//!
//! Without `--config`, it runs on your PC.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod check;
#[path = "../common/mod.rs"]
mod common;
mod kernel;

#[cfg(not(target_os = "none"))]
use common::main;
