//! Typed lanes, operators and partial accesses on the device.

use std::fs;

use intrinsics_harness::{Compiler, Result, Suite, qemu, workspace};
use intrinsics_hexagon_tests::{Implementation, Processor};

use crate::dataflow::regex;
use crate::disassembled::listing;
use crate::frames::program;

const RUST: Implementation = Implementation::Rust(Compiler::V1_95);

pub fn add(suite: &mut Suite) {
    for (implementation, processor, level) in [
        (RUST, Processor::QEMU, 0),
        (RUST, Processor::QEMU, 3),
        (RUST, Processor::plain(60, 128), 3),
        (Implementation::Asm, Processor::QEMU, 3),
    ] {
        let name =
            format!("lanes::{implementation} at -O{level} on {processor} agrees with plain Rust");
        suite.test(name, move || executed(implementation, &processor, level));
    }
    suite.test("lanes::they compile for 64 bytes", || {
        let source = format!(
            "use intrinsics_hexagon::v64::*;\npub mod checks {{ {} }}",
            crate_file("tests/lanes/checks.rs")?.replace("pub fn", "#[unsafe(no_mangle)] pub fn")
        );
        RUST.archive("hexagon-lanes-64", &source, &Processor::full(81, 64), 3)?;
        Ok(())
    });
    for processor in [Processor::plain(68, 128), Processor::full(81, 128)] {
        let name = format!("lanes::floats keep their instructions on {processor}");
        suite.test(name, move || floats(&processor));
    }
}

fn crate_file(path: &str) -> Result<String> {
    let path = workspace().join("intrinsics-hexagon").join(path);
    Ok(fs::read_to_string(path)?)
}

fn executed(implementation: Implementation, processor: &Processor, level: u8) -> Result<()> {
    let name = format!("hexagon-lanes-{implementation}-{processor}-o{level}");
    let project = (implementation.project(&name))
        .file("src/main.rs", program("lanes.rs")?)
        .file("src/checks.rs", crate_file("tests/lanes/checks.rs")?)
        .file("src/runtime.rs", crate_file("examples/runtime/mod.rs")?);
    let cargo = implementation.configure(project.write()?, processor, level);
    let qemu = qemu::user("hexagon")?.flags("-cpu v73");
    let output = qemu.arg(cargo.build()?.executable(&name)?).output()?;
    assert_eq!(output.text(), "right\n");
    assert_eq!(output.status.code(), None, "the last load must fault");
    Ok(())
}

/// QEMU has no HVX floating point, so this lists the instructions that have float operands.
fn floats(processor: &Processor) -> Result<()> {
    let name = format!("hexagon-floats-{processor}");
    let source = format!("#![no_std]\n{}", program("floats.rs")?);
    let project = RUST.project(&name).file("src/lib.rs", source);
    let object = RUST.configure(project.write()?, processor, 3).emit("obj")?;
    let functions = listing(&object, processor)?;
    let register = regex(r"\b[vq]\d+|[{}\s|&]");
    for (lane, qfloat) in [("sf", "qf32"), ("hf", "qf16")] {
        let comparisons = |count| vec![format!("=vcmp.gt(.{lane},.{lane})"); count];
        let arithmetic = |operation: &str| match format!("={operation}(.{lane},.{lane})") {
            call if processor.ieee_fp => vec![format!(".{lane}{call}")],
            call => vec![format!(".{qfloat}{call}"), format!(".{lane}=.{qfloat}")],
        };
        for (function, expected) in [
            ("above_nan", comparisons(1)),
            ("constants", comparisons(1)),
            ("larger", comparisons(1)),
            ("not_larger", comparisons(1)),
            ("unequal", comparisons(2)),
            ("either_above", comparisons(2)),
            ("both_above", comparisons(2)),
            ("sum", arithmetic("vadd")),
            ("difference", arithmetic("vsub")),
            ("product", arithmetic("vmpy")),
        ] {
            let lines = functions[&format!("{function}_{lane}")].iter();
            let found: Vec<_> = (lines.flat_map(|line| line.text.split(';')))
                .filter(|text| text.contains(&format!(".{lane}")) || text.contains("call"))
                .map(|text| register.replace_all(text, "").into_owned())
                .collect();
            assert_eq!(found, expected, "{function}_{lane}");
        }
    }
    Ok(())
}
