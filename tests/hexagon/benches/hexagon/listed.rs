//! Packets that are counted in the disassembly, because QEMU has no HVX floating point.

use std::fs;
use std::path::Path;

use intrinsics_harness::bench::{Goal, Table};
use intrinsics_harness::{Context, Result, code};
use intrinsics_hexagon_tests::{Implementation, Processor, nightly};

use crate::{compile_for, program, title};

/// What some code's disassembly has.
pub struct Listed {
    pub packets: f64,
    calls: f64,
}

impl Listed {
    fn lines(object: &Path, symbol: &str) -> Result<Vec<code::Instruction>> {
        let flags = "--mcpu=hexagonv73 --mattr=+hvxv73,+hvx-qfloat";
        code::disassemble_function(object, flags, symbol)
    }

    fn count(lines: &[code::Instruction], text: &str) -> f64 {
        lines.iter().filter(|line| line.text.contains(text)).count() as f64
    }

    fn whole(object: &Path, symbol: &str) -> Result<Self> {
        let lines = Self::lines(object, symbol)?;
        Ok(Self {
            packets: Self::count(&lines, "}"),
            calls: Self::count(&lines, "call"),
        })
    }

    /// The longest hardware loop, for each vector that it stores, since it may be unrolled.
    pub fn per_vector(object: &Path, symbol: &str) -> Result<Self> {
        let lines = Self::lines(object, symbol)?;
        let body = |setup: &code::Instruction| {
            let start = setup
                .text
                .split_once("loop0(0x")?
                .1
                .split([',', ' '])
                .next()?;
            let start = u64::from_str_radix(start, 16).ok()?;
            let rest = &lines[lines.iter().position(|line| line.address == start)?..];
            Some(
                &rest[..=rest
                    .iter()
                    .position(|line| line.text.contains("endloop0"))?],
            )
        };
        let body = lines.iter().filter_map(body).max_by_key(|body| body.len());
        let body = body.with_context(|| format!("{symbol} has no hardware loop"))?;
        let is_store = |line: &&code::Instruction| {
            let (to, _) = line.text.split_once(" = ").unwrap_or_default();
            to.contains("vmem(") && !to.contains("r29") && !to.contains("r30")
        };
        let vectors = body.iter().filter(is_store).count() as f64;
        Ok(Self {
            packets: Self::count(body, "}") / vectors,
            calls: Self::count(&lines, "call"),
        })
    }
}

pub fn packets(processor: &Processor) -> Result<Table> {
    const TAIL: &str = "#[unsafe(no_mangle)] unsafe extern \"C\" fn rust_tail(to: *mut u8, length: usize, vector: &V) {
        vector.store_partial(unsafe { core::slice::from_raw_parts_mut(to, length) })
    }";
    let mut table = Table::new(
        &format!(
            "Hexagon: packets in the disassembly, on v{}",
            processor.version
        ),
        "clang -O2",
    );
    let clang = compile_for(processor, "hexagon-counted", "counted.c", "")?;
    let exp = fs::read_to_string(program("exp.rs"))?;
    for implementation in Implementation::OURS {
        let name = format!("hexagon-counted-{implementation}");
        let (object, most) = match implementation {
            Implementation::Nightly => (nightly::object(&name, &exp, processor, 3)?, 1.02),
            Implementation::Rust(_) => {
                let source = format!("#![no_std]\n{exp}{TAIL}");
                let cargo = implementation
                    .project(&name)
                    .file("src/lib.rs", source)
                    .write()?;
                (
                    implementation.configure(cargo, processor, 3).emit("obj")?,
                    1.1,
                )
            }
            Implementation::Asm | Implementation::C(_) => continue,
        };
        let title = title(implementation)?;
        let mut rows = |kernel: &str, ours: Listed, clang: Listed, most| {
            let row = format!("{kernel}, {title}");
            table.row(
                &row,
                "packets",
                ours.packets,
                clang.packets,
                Goal::AtMost(most),
            );
            table.limit(&row, "calls", ours.calls, 0.0);
        };
        let (ours, peer) = (
            Listed::per_vector(&object, "rust_exp")?,
            Listed::per_vector(&clang, "c_exp")?,
        );
        rows("exp, for each vector", ours, peer, most);
        // The stand-in for `core` has no slices.
        if implementation != Implementation::Nightly {
            let (ours, peer) = (
                Listed::whole(&object, "rust_tail")?,
                Listed::whole(&clang, "c_tail")?,
            );
            rows("tail store", ours, peer, 1.2);
        }
    }
    Ok(table)
}
