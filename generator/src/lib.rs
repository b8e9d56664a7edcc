//! Turns intrinsic definitions into Rust crates and C headers.
#![allow(dead_code)]

mod file;
mod tables;

pub use file::File;
