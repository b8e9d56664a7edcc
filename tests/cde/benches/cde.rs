//! Instructions that QEMU executes for each iteration of a kernel, beside clang's.

use std::collections::BTreeMap;
use std::path::Path;

use intrinsics_cde_tests::builds::{self, Lowering, M55};
use intrinsics_harness::bench::{self, Goal, Table};
use intrinsics_harness::code::{self, Instruction};
use intrinsics_harness::{Cargo, Cmd, Context, Result, ensure, qemu, target};

/// A symbol and a title, and the most that Rust's own assembly may take without flags and for an M55.
type Kernel = (&'static str, &'static str, Option<[f64; 2]>);

const MIXED: [Kernel; 2] = [
    ("fade_in", "example: fade in 8 pixels", None),
    (
        "predicated_loop",
        "a loop with `vctp` in every iteration",
        None,
    ),
];

const KERNELS: [Kernel; 6] = [
    (
        "vector_loop",
        "d[i] = vcx3qa(d[i], a[i], b[i])",
        Some([25.0, 14.0]),
    ),
    (
        "one_accumulator",
        "s = cx3da(s, a[i], b[i])",
        Some([5.0, 5.0]),
    ),
    (
        "two_accumulators",
        "the same with two accumulators",
        Some([14.0, 14.0]),
    ),
    ("chain", "load, three vcx2q, store", Some([17.0, 5.0])),
    ("blend", "example: blend 8 pixels", None),
    ("count_ones", "example: count ones", None),
];

/// The firmware calls each kernel twice, the second time for this many more iterations.
const MORE_ITERATIONS: f64 = 16.0;

fn main() -> Result<()> {
    if bench::selected("cde-kernels") {
        let all = [
            ("stable, no flags, soft-float", Lowering::SOFT),
            ("stable, no flags, hard-float", Lowering::HARD),
            ("stable, Cortex-M55", Lowering::HARD_M55),
            ("stable, Cortex-M55, inlined shims", Lowering::INLINED),
            ("nightly, Cortex-M55", Lowering::LLVM_M55),
        ];
        kernels("kernels", &KERNELS, &all)?;
    }
    if bench::selected("cde-mixed") {
        kernels(
            "mixed",
            &MIXED,
            &[("mixed with Helium, stable", Lowering::INLINED)],
        )?;
    }
    if bench::selected("cde-build") {
        let mut table = Table::new("intrinsics-cde: a clean build", "");
        for (name, cargo) in [
            (
                "for the target",
                Cargo::new("intrinsics-cde").target(target::THUMB_HARD),
            ),
            ("for the host", Cargo::new("intrinsics-cde")),
        ] {
            let runs = (0..3)
                .map(|_| cargo.measure_clean_build())
                .collect::<Result<Vec<_>>>()?;
            let best = runs.iter().min_by_key(|run| run.wall).context("no run")?;
            table.limit(name, "s", best.wall.as_secs_f64(), 4.0);
            table.limit(
                &format!("{name}, CPU time"),
                "s",
                best.cpu.as_secs_f64(),
                4.0,
            );
        }
        println!("{table}");
    }
    Ok(())
}

fn kernels(program: &str, kernels: &[Kernel], lowerings: &[(&str, Lowering)]) -> Result<()> {
    let build = |lowering: Lowering| {
        let cargo = lowering.apply(builds::firmware()).release();
        let mut cargo = cargo.rustflag("-Cllvm-args=-unroll-runtime=false");
        if lowering.is_inlined {
            // The linker is the one to optimise.
            cargo = cargo
                .rustflag("-Clink-arg=-mllvm=-unroll-runtime=false")
                .features("intrinsics-mve");
        }
        cargo.args(["--bin", program]).build()?.executable(program)
    };
    let clang =
        builds::clang()?.flags("-mcpu=cortex-m55+cdecp0 -mfloat-abi=hard -O2 -fno-unroll-loops");
    let guest = builds::guest(program, clang, &builds::program(&format!("{program}.c")))?;
    let run = builds::with_guest(M55, &build(lowerings[0].1)?, &guest)?;
    let (results, clang) = (run.read()?, costs(kernels, &run, &guest)?);

    for &(title, lowering) in lowerings {
        let firmware = build(lowering)?;
        let run = qemu::system_arm(M55, &firmware)?;
        ensure!(
            run.read()? == results,
            "{title} computes other results than clang"
        );
        let mut table = Table::new(
            &format!("CDE, {title}: instructions per iteration"),
            "clang -O2",
        );
        for ((&(_, name, most), ours), &peer) in kernels
            .iter()
            .zip(costs(kernels, &run, &firmware)?)
            .zip(&clang)
        {
            let goal = match most {
                _ if lowering.is_llvm => Goal::AtMost(1.0),
                _ if lowering.is_inlined => Goal::AtMost(1.2),
                Some(most) => Goal::AtMost(most[usize::from(lowering.is_m55)] / peer),
                None => Goal::None,
            };
            table.row(name, "", ours, peer, goal);
        }
        println!("{table}");
    }
    Ok(())
}

/// The cost of each kernel of `image`, leaving out the fault handler.
fn costs(all: &[Kernel], run: &Cmd, image: &Path) -> Result<Vec<f64>> {
    let functions = code::disassemble(image, &format!("{} --demangle", builds::llvm_flags()))?;
    // The example's kernels are functions of their own.
    let code_of = |kernel: &str| -> Result<&Vec<Instruction>> {
        let inner = functions
            .iter()
            .find(|(name, _)| name.contains(&format!("example::{kernel}")));
        inner
            .map(|(_, code)| code)
            .or(functions.get(kernel))
            .with_context(|| format!("no `{kernel}`"))
    };
    let kernels = all
        .iter()
        .map(|(kernel, ..)| code_of(kernel))
        .collect::<Result<Vec<_>>>()?;
    let ranges: Vec<_> = kernels
        .iter()
        .map(|code| code[0].address..code[code.len() - 1].address + 2)
        .collect();
    let trace = qemu::trace(run, &ranges)?;

    let cost = |(code, (kernel, ..)): (&Vec<Instruction>, (&str, _, _))| {
        let text: BTreeMap<_, _> = code.iter().map(|it| (it.address, &it.text)).collect();
        let executed: Vec<_> = trace
            .iter()
            .filter(|address| text.contains_key(address))
            .collect();
        let second = executed
            .iter()
            .rposition(|&&address| address == code[0].address);
        let (short, long) =
            executed.split_at(second.with_context(|| format!("`{kernel}` never ran"))?);
        if kernel != "chain" {
            return Ok((long.len() - short.len()) as f64 / MORE_ITERATIONS);
        }
        // It has no loop, so its cost is its body, without what enters and leaves the function.
        let is_frame = |text: &str| {
            ["push", "pop", "bx lr", "mov r7, sp", "add r7, sp"]
                .iter()
                .any(|it| text.starts_with(it))
        };
        Ok(long
            .iter()
            .filter(|address| !is_frame(text[address]))
            .count() as f64)
    };
    kernels
        .into_iter()
        .zip(all.iter().copied())
        .map(cost)
        .collect()
}
