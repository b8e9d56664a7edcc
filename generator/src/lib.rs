//! Turns intrinsic definitions into Rust crates and C headers.
#![allow(dead_code)]

mod file;
mod keywords;
mod tables;
mod text;

pub use file::File;
