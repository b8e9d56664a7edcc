//! Picks the device lowering on a PISA target. `--cfg pisa_device` picks it on a stand-in.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(pisa_device)");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "pisa") {
        println!("cargo::rustc-cfg=pisa_device");
    }
}
