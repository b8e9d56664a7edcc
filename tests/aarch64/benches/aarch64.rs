//! What dispatch costs beside clang's ifunc and the `multiversion` crate, and parsing beside libLLVM.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use intrinsics_aarch64::target::{FmvFeature, Target, Version};
use intrinsics_aarch64_tests::{clang, fmv_names, link, march, mcpu, on, oracle, program, project};
use intrinsics_harness::bench::{self, Goal, Table};
use intrinsics_harness::code::Elf;
use intrinsics_harness::{Context, Random, Result, qemu, scratch, target};

fn main() -> Result<()> {
    if bench::selected("aarch64 dispatch") {
        dispatch()?;
    }
    if bench::selected("aarch64 parsing") {
        parsing()?;
    }
    Ok(())
}

/// The instructions that one more call adds to a run, less those that a direct call adds.
fn extra_instructions(executable: &Path, function: &str, way: &str) -> Result<f64> {
    // Start-up varies from run to run, so the programs call `mark` before and after their work.
    let mark = Elf::open(executable)?.range("mark")?.start;
    let total = |function, calls| -> Result<f64> {
        let trace = qemu::trace(
            &on("neoverse-n1", executable)?.args([function, way, calls]),
            &[],
        )?;
        let work = trace.split(|&address| address == mark).nth(1);
        Ok(work.context("the program never calls `mark`")?.len() as f64)
    };
    let per_call = |function| -> Result<f64> {
        Ok((total(function, "2000")? - total(function, "1000")?) / 1000.0)
    };
    Ok(per_call(function)? - per_call("direct")?)
}

fn dispatch() -> Result<()> {
    let cargo = project("calls")
        .manifest("multiversion = \"0.9\"")
        .file("src/main.rs", fs::read(program("calls.rs"))?);
    let rust = cargo
        .write()?
        .target(target::AARCH64_LINUX)
        .release()
        .rustflags("-Crelocation-model=static")
        .build()?
        .executable("aarch64-calls")?;
    let dir = scratch("aarch64-calls-c")?;
    let (object, c) = (dir.join("calls.o"), dir.join("calls"));
    clang()?
        .flags("-O2 -c")
        .arg(program("calls.c"))
        .arg("-o")
        .arg(&object)
        .run()?;
    link(&[&object], &c)?;

    let mut table = Table::new(
        "AArch64 dispatch: instructions beyond a direct call",
        "peer",
    );
    let ifunc = extra_instructions(&c, "ifunc", "once")?;
    let once = extra_instructions(&rust, "ours", "once")?;
    let rows = [
        (
            "a call, beside clang's ifunc",
            once,
            ifunc,
            Goal::AtMost(1.0),
        ),
        (
            "a call, beside `multiversion`",
            once,
            extra_instructions(&rust, "peer", "once")?,
            Goal::None,
        ),
        (
            "in a loop, beside `multiversion`",
            extra_instructions(&rust, "ours", "loop")?,
            extra_instructions(&rust, "peer", "loop")?,
            Goal::AtMost(1.0),
        ),
        (
            "a generic call, beside clang's ifunc",
            extra_instructions(&rust, "generic", "once")?,
            ifunc,
            Goal::None,
        ),
        (
            "a method call, beside clang's ifunc",
            extra_instructions(&rust, "method", "once")?,
            ifunc,
            Goal::None,
        ),
    ];
    for (name, ours, peer, goal) in rows {
        table.row(name, "instructions", ours, peer, goal);
    }
    println!("{table}");
    Ok(())
}

fn parsing() -> Result<()> {
    let mut table = Table::new("AArch64 target parser: time for one string", "libLLVM");
    let versions = |random: &mut Random| fmv_names(random, FmvFeature::ALL).join("+");
    time(&mut table, "`-march`", "march", march, |text| {
        black_box(Target::from_march(text)).is_ok()
    })?;
    time(&mut table, "`-mcpu`", "mcpu", mcpu, |text| {
        black_box(Target::from_mcpu(text)).is_ok()
    })?;
    time(
        &mut table,
        "a version's priority and mask",
        "fmv",
        versions,
        |text| {
            black_box(
                text.parse()
                    .map(|version: Version| (version.priority(), version.features())),
            )
            .is_ok()
        },
    )?;
    println!("{table}");
    Ok(())
}

fn time(
    table: &mut Table,
    name: &str,
    question: &str,
    draw: impl Fn(&mut Random) -> String,
    parse: impl Fn(&str) -> bool,
) -> Result<()> {
    const STRINGS: usize = 2000;
    let mut random = Random::named(question);
    let texts = Vec::from_iter((0..STRINGS).map(|_| draw(&mut random)));
    let ours =
        bench::best_time(20, || assert!(texts.iter().all(|text| parse(text)))).as_nanos() as f64;

    let separator = if question == "fmv" { " " } else { "+" };
    let lines = texts
        .iter()
        .map(|text| format!("{question} {}\n", text.replace('+', separator)));
    let theirs: f64 = oracle()?
        .arg("time")
        .stdin(lines.collect::<String>())
        .read()?
        .trim()
        .parse()?;
    table.row(
        name,
        "ns",
        ours / STRINGS as f64,
        theirs / STRINGS as f64,
        Goal::Faster(1.0),
    );
    Ok(())
}
