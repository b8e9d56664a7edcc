//! Turns intrinsic definitions into Rust crates and C headers.
