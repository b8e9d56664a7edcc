//! Every prefix of LLVM's `Intrinsics.td`, with LLVM's verifier as the judge of each signature.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use intrinsics_gen::import::{Llvm, Reader};
use intrinsics_harness::{Compiler, Result, Suite, ensure, target, tools};

use crate::callers::{self, Function};
use crate::{INTRINSICS, caller, generate, here};

pub fn add(suite: &mut Suite) {
    suite.test(
        "prefixes::each_intrinsic_is_imported_or_listed",
        each_is_accounted_for,
    );
    suite.test("prefixes::llvm_accepts_every_call", every_call_verifies);
    suite.test("prefixes::llvm_accepts_derived_types", derived_types_verify);
    suite.test(
        "prefixes::llvm_accepts_generic_overloads",
        generic_overloads_verify,
    );
}

fn reader() -> Result<Reader> {
    Ok(Reader::new()
        .include_dir(tools::llvm_include_dir()?)
        .file(INTRINSICS))
}

static LLVM: LazyLock<Llvm> = LazyLock::new(|| reader().unwrap().read().unwrap());

fn each_is_accounted_for() -> Result<()> {
    let (mut imported, mut names) = (0, BTreeSet::new());
    for prefix in LLVM.prefixes() {
        let import = LLVM.import(prefix)?;
        let functions = callers::read(&import.definitions)?;
        assert_eq!(functions.len(), import.imported);
        assert_eq!(import.imported + import.left_out.len(), import.total);
        for left_out in &import.left_out {
            let line = format!("// {}: {}\n", left_out.name, left_out.reasons.join("; "));
            assert!(
                !left_out.reasons.is_empty() && import.definitions.contains(&line),
                "{line}"
            );
        }
        imported += import.imported;
        names.extend(functions.into_iter().map(|function| function.llvm_name));
        names.extend(import.left_out.into_iter().map(|left_out| left_out.name));
    }

    let dir = tools::llvm_include_dir()?;
    let tblgen = tools::llvm("llvm-tblgen")?.flags("--print-enums --class=Intrinsic -I");
    let records = tblgen.arg(&dir).arg(dir.join(INTRINSICS)).read()?;
    assert_eq!(names.len(), records.matches(", ").count());
    let manual = std::fs::read_to_string(here("../../docs/import.md"))?.replace(',', "");
    let claim = format!("{imported} of the {}", names.len());
    ensure!(manual.contains(&claim), "the manual should say {claim}");
    Ok(())
}

/// The verifier asks more of a call of these than its signature: a collector, a stack slot and the like.
const NEED_CONTEXT: [&str; 5] = [
    "llvm.gcread",
    "llvm.gcroot",
    "llvm.gcwrite",
    "llvm.init.trampoline",
    "llvm.stackprotector",
];

fn every_call_verifies() -> Result<()> {
    let mut failures = String::new();
    for prefix in LLVM.prefixes() {
        let definitions = LLVM.import(prefix)?.definitions;
        let mut functions = callers::read(&definitions)?;
        functions.retain(|function| !NEED_CONTEXT.contains(&function.llvm_name.as_str()));
        if let Err(error) = verify(&format!("plain-{prefix}"), &definitions, &functions) {
            failures += &format!("prefix {prefix:?}: {error:#}\n");
        }
    }
    ensure!(failures.is_empty(), "{failures}");
    Ok(())
}

/// Verifies the functions that `overlay` gives, which must be those with these names in LLVM.
fn verify_overloads(prefix: &str, overlay: &str, expected: &[&str]) -> Result<()> {
    let llvm = reader()?
        .overlay(here(&format!("overlays/{overlay}.td")))
        .read()?;
    let definitions = llvm.import(prefix)?.definitions;
    let plain = callers::read(&LLVM.import(prefix)?.definitions)?;
    let mut functions = callers::read(&definitions)?;
    functions.retain(|function| {
        plain
            .iter()
            .all(|known| known.llvm_name != function.llvm_name)
    });
    let names: BTreeSet<_> = functions
        .iter()
        .map(|function| function.llvm_name.as_str())
        .collect();
    assert_eq!(names, expected.iter().copied().collect());
    verify(overlay, &definitions, &functions)
}

fn derived_types_verify() -> Result<()> {
    let expected = [
        "llvm.aarch64.neon.addhn.v8i8",
        "llvm.aarch64.neon.ld3.v4i32.p0",
        "llvm.aarch64.neon.smull.v4i32",
        "llvm.aarch64.sve.dup.x.v4f32",
        "llvm.aarch64.sve.fmlalb.lane.v4f32",
        "llvm.aarch64.sve.fmlalb.v4f32",
        "llvm.aarch64.sve.ftsmul.x.v2f64",
        "llvm.aarch64.sve.sdot.v2i64",
    ];
    verify_overloads("aarch64", "rules", &expected)
}

fn generic_overloads_verify() -> Result<()> {
    let expected = [
        "llvm.ctpop.i128",
        "llvm.ctpop.i8",
        "llvm.ctpop.v3i32",
        "llvm.fabs.f128",
        "llvm.memcpy.p0.p0.i64",
        "llvm.sadd.with.overflow.i32",
        "llvm.vector.interleave2.v8i32",
    ];
    verify_overloads("", "generic", &expected)
}

/// Compiles a call of each function to unoptimised IR, and has `opt` check it.
///
/// Rust 1.95 lets any target name any intrinsic, and RISC-V passes vectors of any width.
fn verify(name: &str, definitions: &str, functions: &[Function]) -> Result<()> {
    let imported = generate(name, definitions)?;
    let cargo = caller(name, &imported, callers::rust(functions))?
        .compiler(Compiler::V1_95)
        .target(target::RISCV64)
        .rustflags("-Ctarget-feature=+v,+zvl65536b -Cdebuginfo=0")
        // No pass and no instruction selection, which only the intrinsics' own target can do.
        .rustflags("-Cno-prepopulate-passes -Clinker-plugin-lto");
    let opt = tools::llvm("opt")?.flags("-passes=verify -S");
    let ir = opt.arg(cargo.emit("llvm-ir")?).read()?;

    // `opt` takes any name, marks those that it does not know, and corrects a wrong suffix.
    ensure!(
        !ir.contains("; Unknown intrinsic"),
        "LLVM does not know one of {name}'s intrinsics"
    );
    let declarations = ir.lines().filter(|line| line.starts_with("declare "));
    let declared: BTreeSet<_> = declarations
        .filter_map(|line| {
            line.split(['@', '('])
                .find(|part| part.starts_with("llvm."))
        })
        .collect();
    let mut missing: Vec<_> = functions
        .iter()
        .map(|function| function.llvm_name.as_str())
        .collect();
    missing.retain(|name| !declared.contains(name));
    // LLVM still declares these, but replaces them with ordinary operations as it reads them.
    missing.retain(|name| !name.starts_with("llvm.x86.avx512.broadcastm"));
    ensure!(missing.is_empty(), "the IR does not call {missing:?}");
    Ok(())
}
