//! The fault handler, on code that LLVM assembled.

use intrinsics_cde_tests::builds::{self, Lowering, M33, M55};
use intrinsics_harness::{Cmd, Output, Result, Suite, ensure, scratch, write};

fn assembler() -> Result<Cmd> {
    Ok(builds::clang()?.flags("-mcpu=cortex-m55+cdecp1+cdecp2 -mfloat-abi=hard"))
}

pub fn add(suite: &mut Suite) {
    // The first uses no floating-point register itself, and the second uses MVE freely.
    for (lowering, profile) in [(Lowering::SOFT, "dev"), (Lowering::HARD_M55, "release")] {
        suite.test(format!("handler::twins::{}", lowering.name), move || {
            let name = format!("twins-{}", lowering.name);
            let guest = builds::guest(&name, assembler()?, &builds::program("twins.S"))?;
            let output =
                builds::with_guest(M55, &lowering.firmware(profile, "handler")?, &guest)?.read()?;
            assert_eq!(output.lines().count(), 20, "{output}");
            Ok(())
        });
    }

    let disable_fp = "movw r1, #0xed88; movt r1, #0xe000; movs r2, #0; str r2, [r1]";
    let handed_on = [
        (
            "undefined",
            M55,
            "udf #0".to_owned(),
            "pc=guest+20 lr=0xfffffff9 cfsr=0x10000",
        ),
        (
            "hard_fault",
            M55,
            "cpsid i; udf #0".to_owned(),
            "pc=guest+22 lr=0xfffffff9 cfsr=0x10000",
        ),
        (
            "no_model",
            M55,
            "cx1 p2, r0, #0".to_owned(),
            "pc=guest+20 lr=0xfffffff9 cfsr=0x80000",
        ),
        (
            "no_model_on_m33",
            M33,
            "vcx1 p2, q0, #0".to_owned(),
            "pc=guest+20 lr=0xfffffff9 cfsr=0x80000",
        ),
        (
            "not_cde",
            M55,
            ".inst.w 0xed100100 @ ldc".to_owned(),
            "pc=guest+20 lr=0xfffffff9 cfsr=0x80000",
        ),
        // `udf` reports what the emulated copy left in r0.
        (
            "after_emulating_without_fp",
            M55,
            format!("{disable_fp}; mov r3, r0; movs r0, #0; cx2 p1, r0, r3, #0; udf #0"),
            "pc=guest+40 lr=0xfffffff9 cfsr=0x10000",
        ),
        (
            "fp_disabled",
            M55,
            format!("{disable_fp}; vcx2 p1, s0, s1, #0"),
            "pc=guest+32 lr=0xfffffff9 cfsr=0x80000",
        ),
    ];
    for (name, board, code, expected) in handed_on {
        suite.test(format!("handler::hands_on::{name}"), move || {
            let output = run(name, board, &code)?;
            assert_eq!(
                output.text(),
                format!("handed on: r0=11 r4=44 {expected}\n"),
                "{output}"
            );
            Ok(())
        });
    }

    let reported = [
        (
            "immediate",
            M55,
            "cx2 p1, r3, lr, #511",
            "the model of coprocessor 1 lacks",
        ),
        (
            "form",
            M55,
            "vcx3a p1, d8, d0, d15, #7",
            "the model of coprocessor 1 lacks",
        ),
        (
            "double_on_m33",
            M33,
            "vcx2 p1, d0, d1, #0",
            "this core lacks the registers of",
        ),
        (
            "vector_on_m33",
            M33,
            "vcx3 p1, q0, q1, q2, #0",
            "this core lacks the registers of",
        ),
    ];
    for (name, board, code, message) in reported {
        suite.test(format!("handler::reports::{name}"), move || {
            let output = run(name, board, code)?;
            let expected = format!("{message} `{code}`, at 0x10040014");
            ensure!(
                !output.status.success() && output.to_string().contains(&expected),
                "{output}"
            );
            Ok(())
        });
    }
}

/// Runs `code`, which starts 20 bytes into its guest.
fn run(name: &str, board: &str, code: &str) -> Result<Output> {
    let source = format!(
        ".section .table, \"ax\"\n.globl table\ntable: .word start, start, 0, 0\n\
         .thumb_func\nstart: movs r0, #11; movs r4, #44\n{code}\nbx lr\n"
    );
    let source = write(scratch("cde-faults")?.join(format!("{name}.s")), source)?;
    let guest = builds::guest(&format!("fault-{name}"), assembler()?.arg("-w"), &source)?;
    builds::with_guest(board, &Lowering::SOFT.firmware("dev", "handler")?, &guest)?.output()
}
