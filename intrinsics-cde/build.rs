//! Chooses the lowerings. Stable Rust shows no `cfg(target_feature)` on Cortex-M, so this asks the
//! compiler what it can do.

#[rustfmt::skip]
#[path = "src/generated/link.rs"]
mod link;

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

/// Compiles only where `asm!` takes S and D registers.
const FP_OPERANDS: &str = r#"#![no_std]
#[unsafe(no_mangle)]
pub unsafe fn probe(s: u32, d: u64) {
    unsafe { core::arch::asm!("@ {} {}", in(sreg) s, in(dreg_low16) d) }
}"#;

/// Its assembly and its LLVM IR state the target's features.
const ANY_FUNCTION: &str = "#![no_std]\n#[unsafe(no_mangle)]\npub fn probe() {}";

/// Public for a build script that has this one as a module.
pub fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=source={}", variable("CARGO_MANIFEST_DIR"));
    let target = variable("TARGET");
    let is_target = target.contains("v8m.main") || target.contains("v8.1m.main");
    let fp_operands = is_target && compile(FP_OPERANDS, "metadata").is_some();

    let llvm = is_target && env::var_os("CARGO_FEATURE_NIGHTLY").is_some();
    // With `-Zbuild-std`, cargo does not lend its `core` to a build script.
    if is_target && !fp_operands && compile(ANY_FUNCTION, "metadata").is_none() {
        let level = if llvm { "error" } else { "warning" };
        println!(
            "cargo::{level}=cannot ask rustc which registers this build has, so only the slowest \
             lowering is open to it; run `rustup target add {target}`"
        );
    }
    let emit = |is_needed: bool, kind| {
        let text = is_needed.then(|| compile(ANY_FUNCTION, kind));
        text.flatten().unwrap_or_default()
    };
    let (assembly, ir) = (emit(is_target, "asm"), emit(llvm, "llvm-ir"));
    // 48 is Tag_MVE_arch.
    let has_mve = |level| assembly.contains(&format!("\t.eabi_attribute\t48, {level}"));
    let helium = match (has_mve(1), has_mve(2)) {
        (_, true) => "float",
        (true, _) => "integer",
        _ => "none",
    };
    // `intrinsics-mve` reads this.
    println!("cargo::metadata=helium={helium}");

    set("cde_target", is_target);
    set("cde_fp_operands", fp_operands);
    set("cde_llvm", llvm);
    // A copy of this crate that is a module of another has that crate's manifest.
    let root = PathBuf::from(variable("CARGO_MANIFEST_DIR"));
    let copy = Some(root.join("bundled/intrinsics-cde")).filter(|it| it.exists());
    set(
        "cde_shims",
        helium != "none" && link::link_from(&copy.unwrap_or(root)),
    );
    let software = env::var_os("CARGO_FEATURE_SOFTWARE_HELIUM").is_some();
    set("cde_software_helium", software);
    set("cde_helium_float", helium == "float");
    set("cde_llvm_single", llvm && assembly.contains("\t.fpu\t"));
    set("cde_llvm_double", llvm && fp_operands);
    set("cde_llvm_vector", llvm && helium != "none");
    for cp in 0..8 {
        // The last mention of a feature wins.
        let last = |sign| ir.rfind(&format!("{sign}cdecp{cp}"));
        set(&format!("cde_cp{cp}"), last('+') > last('-'));
    }
}

fn set(name: &str, on: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if on {
        println!("cargo::rustc-cfg={name}");
    }
}

/// What the compiler makes of `source` with the flags of this build, unless it refuses.
fn compile(source: &str, kind: &str) -> Option<String> {
    let out = PathBuf::from(variable("OUT_DIR"));
    let (input, output) = (out.join("probe.rs"), out.join("probe.out"));
    fs::write(&input, source).expect("cannot write to OUT_DIR");
    let flags = variable("CARGO_ENCODED_RUSTFLAGS");
    let status = Command::new(variable("RUSTC"))
        .args(["--edition=2024", "--crate-type=lib", "--cap-lints=allow"])
        .args(["--target", &variable("TARGET"), "--emit", kind, "-o"])
        .args([&output, &input])
        .args(flags.split('\x1f').filter(|flag| !flag.is_empty()))
        .stderr(Stdio::null())
        .status()
        .expect("cannot run rustc");
    let bytes = status.success().then(|| fs::read(output))?;
    Some(String::from_utf8_lossy(&bytes.expect("rustc wrote nothing")).into_owned())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("cargo did not set {name}"))
}
