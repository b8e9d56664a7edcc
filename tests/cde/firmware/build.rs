//! Writes the cases in Rust, and chooses the linker script.

#![allow(dead_code)]

use std::{env, fs, path::Path};

#[path = "../src/acle.rs"]
mod acle;
#[path = "../src/cases.rs"]
mod cases;
#[path = "../src/mix.rs"]
mod mix;

fn main() {
    println!("cargo::rerun-if-changed=link.x");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-check-cfg=cfg(inlined)");
    if env::var("CARGO_ENCODED_RUSTFLAGS")
        .unwrap()
        .contains("linker-plugin-lto")
    {
        println!("cargo::rustc-cfg=inlined");
    }
    let out = env::var("OUT_DIR").unwrap();
    fs::write(Path::new(&out).join("cases.rs"), cases::rust()).unwrap();
    if env::var("CARGO_CFG_TARGET_OS").unwrap() == "none" {
        println!("cargo::rustc-link-arg=-Tlink.x");
        // Only these aliases of the same memory can be made Non-secure.
        println!("cargo::rustc-link-arg-bin=faults=-Ttext=0");
        println!("cargo::rustc-link-arg-bin=faults=-Tdata=0x20000000");
    }
}
