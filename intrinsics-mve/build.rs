//! Links the shims, where the core has Helium.

use std::env;

#[rustfmt::skip]
#[path = "src/generated/link.rs"]
mod link;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(mve_shims, mve_float)");
    // Stable Rust shows no `cfg(target_feature)` on Cortex-M, so `intrinsics-cde` asks the compiler.
    let helium = env::var("DEP_INTRINSICS_CDE_HELIUM").unwrap_or_default();
    if !["integer", "float"].contains(&helium.as_str()) {
        return;
    }
    if !link::link() {
        println!(
            "cargo::error=intrinsics-mve has no code for this target: build for \
             thumbv8m.main-none-eabihf or -eabi, with `-Ctarget-cpu=cortex-m55`"
        );
    }
    if helium == "float" {
        println!("cargo::rustc-cfg=mve_float");
    }
    if env::var_os("CARGO_FEATURE_ALLOW_CALLS").is_none() {
        link::warn_if_slow();
    }
}
