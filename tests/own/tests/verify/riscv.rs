//! Real instructions, of which QEMU is the judge.

use std::time::{Duration, Instant};

use intrinsics_harness::{Cmd, Compiler, Result, qemu, target};
use intrinsics_own_tests::{RISCV_EXTENSIONS, STRICT, riscv_linux_gcc};

use crate::command::{Report, number, verify_with};

/// How many `real.td` has.
pub const REAL: usize = 56;

fn on_rv64(definitions: &str, cpu: &str) -> Result<Cmd> {
    let cc = riscv_linux_gcc()?.flags("-O1 -static").flags(STRICT);
    verify_with(definitions, &cc, qemu::user("riscv64")?.args(["-cpu", cpu]))
}

fn with_extensions(definitions: &str) -> Result<Cmd> {
    on_rv64(definitions, &format!("rv64,{RISCV_EXTENSIONS}"))
}

pub fn real() -> Result<()> {
    let report = Report::of(with_extensions("real.td")?, 0)?;
    assert_eq!(report.with_status("passed").len(), REAL, "{:#}", report.0);
    for check in report.checks() {
        assert!(
            check["inputs"].as_u64() > Some(10_000) && check["skipped"] == 0,
            "{check}"
        );
    }
    Ok(())
}

pub fn rust() -> Result<()> {
    let rustc = Compiler::Stable.rustc_for(target::RISCV64)?.to_string();
    let command = with_extensions("real.td")?
        .args(["--rustc", &rustc])
        .flags("--inputs 200");
    let report = Report::of(command, 0)?;
    let in_rust = report
        .checks()
        .filter(|it| it["language"] == "Rust" && it["status"] == "passed");
    assert_eq!(in_rust.count(), REAL, "{:#}", report.0);
    Ok(())
}

pub fn slips() -> Result<()> {
    let report = Report::of(with_extensions("slips.td")?, 1)?;
    assert_eq!(report.with_status("passed"), ["sound"]);
    assert_eq!(
        report
            .checks()
            .filter(|it| it["failure"] == "difference")
            .count(),
        16,
        "{:#}",
        report.0
    );
    // The index's upper half leads the instruction out of the buffer.
    report.assert_reason("signed_index", "segmentation fault");

    const LOWEST: u128 = 1 << 63;
    let only_inputs: [(_, &[_], _, _); 6] = [
        ("clz_of_zero", &[("a", 0)], 64, 63),
        (
            "saturating_division",
            &[("a", LOWEST), ("b", u64::MAX.into())],
            LOWEST,
            LOWEST - 1,
        ),
        ("one_value", &[("a", 0x0123_4567_89ab_cdef)], 32, 0),
        (
            "one_pair",
            &[("a", 0xdead_beef), ("b", 0x1234_5678_9abc)],
            0xdead_beef,
            0x1234_5678_9abc,
        ),
        (
            "one_triple",
            &[("c", 111_111), ("a", 222_222), ("b", 333_333)],
            111_111 + 222_222 * 333_333,
            0,
        ),
        ("off_by_one", &[("a", 1999)], 0, 1),
    ];
    for (name, operands, instruction, semantics) in only_inputs {
        let check = report.check(name);
        for &(operand, value) in operands {
            assert_eq!(number(&check["operands"][operand]), value, "{check}");
        }
        let results = ["instruction", "semantics"].map(|side| number(&check[side]["result"]));
        assert_eq!(results, [instruction, semantics], "{check}");
    }
    for (name, value) in [
        ("one_count", 37),
        ("one_value_and_constant", -1234),
        ("lowest_constant", -2048),
    ] {
        assert_eq!(report.check(name)["immediates"]["n"], value);
    }
    let memory = report.check("one_loaded_value")["memory"].as_object();
    assert_eq!(
        Vec::from_iter(memory.into_iter().flat_map(|it| it.values().map(number))),
        [0x600d_f00d]
    );
    Ok(())
}

pub fn illegal() -> Result<()> {
    let command = on_rv64("real.td", "sifive-u54")?;
    let start = Instant::now();
    let report = Report::of(command, 1)?;
    assert!(start.elapsed() < Duration::from_secs(60));
    assert_eq!(report.with_status("passed"), ["sw", "xori"]);
    let illegal = report
        .checks()
        .filter(|it| it["reason"] == "illegal instruction");
    assert_eq!(illegal.count(), REAL - 2);
    Ok(())
}
