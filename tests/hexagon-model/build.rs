//! Writes a function that calls each case, so an intrinsic without a model fails the build.

use std::path::Path;
use std::{env, fs};

#[path = "src/cases.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod cases;

fn main() {
    println!("cargo::rerun-if-changed=../../intrinsics-hexagon/defs");
    let all: Vec<_> = cases::modelled().flat_map(cases::cases).collect();
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("functions.rs"), cases::source(&all))
        .expect("OUT_DIR is writable");
}
