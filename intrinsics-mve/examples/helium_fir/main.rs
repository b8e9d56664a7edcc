//! Filters a Q15 signal, and checks the result against plain Rust.
//!
//! From the root of the repository:
//!
//! ```text
//! cargo run --release -p intrinsics-mve --example helium_fir --config intrinsics-mve/examples/qemu.toml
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
