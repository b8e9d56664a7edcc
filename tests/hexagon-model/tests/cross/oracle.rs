//! The model against clang's code under QEMU.

use std::sync::LazyLock;

use intrinsics_harness::{
    Cargo, Cmd, Compiler, Project, Result, Suite, bail, ensure, qemu, scratch, target, write,
};
use intrinsics_hexagon_model_tests::cases::{cases, is_approximate, modelled, source};
use intrinsics_hexagon_model_tests::inputs::{edge_frames, random_frames, stray_frames};
use intrinsics_hexagon_model_tests::{difference, digest, reference, run};
use intrinsics_hexagon_tests::{
    Case, Header, Implementation, Intrinsic, Kind, MEMORY_SIZE, Processor, Program, c_object,
    catalog, rust_source,
};

/// Seeded calls of each intrinsic, of which at most half are corners. Scalar ones are cheap.
const VECTOR_CALLS: usize = 2000;
const SCALAR_CALLS: usize = 6000;

/// The comparison is divided so that it can use every core.
const PARTS: usize = 8;

pub fn add(suite: &mut Suite) {
    for part in 0..PARTS {
        let name = format!(
            "the model equals clang's code, part {} of {PARTS}",
            part + 1
        );
        suite.test(name, move || compare(runnable().skip(part).step_by(PARTS)));
    }
    suite.test("the digest is that of clang's code", digest_is_fresh);
    suite.test("a wrong bit is found", wrong_bit_is_found);
    suite.test("floats agree on AArch64", floats_agree_on_aarch64);
    suite.test(
        "software mode on Hexagon equals the reference",
        software_mode,
    );
    suite.test(
        "a release build rounds addresses down and drops lanes",
        release_build_strays,
    );
}

pub fn runnable() -> impl Iterator<Item = &'static Intrinsic> {
    catalog().iter().filter(|it| it.runs_in_qemu())
}

/// What clang's code leaves of each case's frames.
pub fn under_qemu(batch: &[(Case, Vec<u8>)]) -> Result<Vec<Vec<u8>>> {
    static CLANG: LazyLock<Result<Program>> = LazyLock::new(|| {
        let cases: Vec<_> = runnable().flat_map(cases).collect();
        let object = c_object("model", &cases, Header::Clang, &Processor::QEMU, "-O1 -w")?;
        Program::link("model", &cases, &[object])
    });
    let batch: Vec<_> = batch
        .iter()
        .map(|(case, frames)| (case, &frames[..]))
        .collect();
    match &*CLANG {
        Ok(program) => program.run(&batch),
        Err(error) => bail!("{error:#}"),
    }
}

fn compare(intrinsics: impl Iterator<Item = &'static Intrinsic>) -> Result<()> {
    let mut faults = Vec::new();
    for intrinsic in intrinsics {
        let cases = cases(intrinsic);
        let calls = if intrinsic.bytes == 0 {
            SCALAR_CALLS
        } else {
            VECTOR_CALLS
        };
        let calls = calls.div_ceil(cases.len());
        let with_frames = |case| {
            let frames = [random_frames(&case, calls), edge_frames(&case, 1)].concat();
            (case, frames)
        };
        let batch: Vec<_> = cases.into_iter().map(with_frames).collect();
        let expected = under_qemu(&batch)?;
        let mut calls = batch.iter().zip(&expected);
        faults.extend(
            calls.find_map(|((case, frames), expected)| {
                difference(case, expected, &run(case, frames))
            }),
        );
        faults.extend(weakness(&batch[0].0, &expected.concat()));
    }
    ensure!(faults.is_empty(), "{}", faults.concat());
    Ok(())
}

/// Says so if the inputs give results that a wrong model could easily match.
fn weakness(case: &Case, frames: &[u8]) -> Option<String> {
    let Intrinsic {
        name,
        syntax,
        result,
        operands,
        ..
    } = case.intrinsic;
    let place = result.as_ref().map(|_| case.fields()[0].place.clone())?;
    let results = || {
        frames
            .chunks(case.frame_size())
            .map(|frame| &frame[place.clone()])
    };
    if !operands.is_empty() && results().all(|it| *it == frames[place.clone()]) {
        return Some(format!("{name} always gave the same result\n"));
    }
    if !syntax.contains("sat") {
        return None;
    }
    // Whatever the lanes' type is, a saturated one has no byte but these.
    let is_limit = |byte: &u8| [0, 0x7f, 0x80, 0xff].contains(byte);
    let telling = results()
        .filter(|bytes| !bytes.iter().all(is_limit))
        .count();
    (telling < 500).then(|| format!("only {telling} results of {name} were not saturated\n"))
}

fn digest_is_fresh() -> Result<()> {
    let samples: Vec<_> = runnable().map(digest::sample).collect();
    let mut results = under_qemu(&samples.concat())?.into_iter();
    let mut lines = Vec::new();
    for (intrinsic, sample) in runnable().zip(&samples) {
        let results: Vec<_> = results.by_ref().take(sample.len()).collect();
        lines.push(format!(
            "{} {}\n",
            intrinsic.name,
            digest::checksum(&results)
        ));
    }
    lines.sort();
    let fresh = write(scratch("hexagon-model")?.join("digest.txt"), lines.concat())?;
    let committed = digest::committed().into_iter();
    let is_fresh = committed
        .map(|(name, checksum)| format!("{name} {checksum}\n"))
        .eq(lines);
    ensure!(
        is_fresh,
        "the inputs have changed: copy {} to {}",
        fresh.display(),
        digest::PATH
    );
    Ok(())
}

/// The model of one instruction stands in for another that differs only in its rounding.
fn wrong_bit_is_found() -> Result<()> {
    let named = |name| {
        runnable()
            .filter(|it| it.name == name)
            .flat_map(cases)
            .next()
    };
    let [Some(right), Some(wrong)] = ["Q6_P_vavgh_PP_crnd", "Q6_P_vavgh_PP_rnd"].map(named) else {
        bail!("the catalog lacks `vavgh`");
    };
    let frames = random_frames(&right, 100);
    let expected = &under_qemu(&[(right.clone(), frames.clone())])?[0];
    assert!(difference(&right, expected, &run(&right, &frames)).is_none());
    assert!(difference(&right, expected, &run(&wrong, &frames)).is_some());
    Ok(())
}

/// A release build of a program that calls `cases`.
fn server(name: &str, cases: &[Case]) -> Result<Cargo> {
    let project = Project::new(&format!("hexagon-model-{name}"))
        .dependency("intrinsics-hexagon", &[])
        .file("src/main.rs", include_str!("../../programs/serve.rs"))
        .file("src/functions.rs", source(cases));
    Ok(project.write()?.release())
}

fn serve(server: Cmd, case: &Case, frames: &[u8]) -> Result<Vec<u8>> {
    let command = server.args([case.symbol(), case.frame_size().to_string()]);
    Ok(command.stdin(frames).run()?.stdout)
}

/// Architectures differ in the NaNs that they make and in how they convert, and the model must not.
fn floats_agree_on_aarch64() -> Result<()> {
    let is_float = |it: &&Intrinsic| {
        let mut operands = it.operands.iter().chain(&it.result);
        operands.any(|it| matches!(it.kind, Kind::Float(_))) || !it.in_qemu && it.bytes == 128
    };
    let floats = modelled().filter(is_float).filter(|it| !is_approximate(it));
    let cases: Vec<_> = floats.filter_map(|it| cases(it).pop()).collect();
    assert!(cases.len() > 100);
    let build = server("aarch64", &cases)?
        .target(target::AARCH64_LINUX)
        .build()?;
    let program = build.executable("hexagon-model-aarch64")?;
    let mut faults = Vec::new();
    for case in &cases {
        let frames = [random_frames(case, 100), edge_frames(case, 1)].concat();
        let found = serve(qemu::user("aarch64")?.arg(&program), case, &frames)?;
        faults.extend(difference(case, &run(case, &frames), &found));
    }
    ensure!(faults.is_empty(), "{}", faults.concat());
    Ok(())
}

/// Without its checks, the model rounds addresses down and drops lanes.
fn release_build_strays() -> Result<()> {
    let is_checked = |case: &Case| {
        case.has_memory() && case.intrinsic.bytes != 0 || case.intrinsic.name == "Q6_dczeroa_A"
    };
    let cases: Vec<_> = runnable().flat_map(cases).filter(is_checked).collect();
    assert_eq!(cases.len(), 24);
    let program = server("release", &cases)?
        .build()?
        .executable("hexagon-model-release")?;

    let mut faults = Vec::new();
    for case in cases {
        let ([frames, for_qemu], size) = (stray_frames(&case, 1000), case.frame_size());
        let found = serve(Cmd::new(&program), &case, &frames)?;
        let (mut expected, left) = (frames, under_qemu(&[(case.clone(), for_qemu)])?.concat());
        for (expected, left) in expected.chunks_mut(size).zip(left.chunks(size)) {
            expected[..MEMORY_SIZE].copy_from_slice(&left[..MEMORY_SIZE]);
        }
        faults.extend(difference(&case, &expected, &found));
    }
    ensure!(faults.is_empty(), "{}", faults.concat());
    Ok(())
}

/// A v60 has none of these instructions, and QEMU could not execute them.
fn software_mode() -> Result<()> {
    let (oracle, processor) = (reference::oracle(128), Processor::plain(60, 128));
    let (name, cases) = ("hexagon-model-software", &oracle.cases);
    let source = format!(
        "#![no_std]\n{}#[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! {{ loop {{}} }}",
        rust_source(cases)
    );
    let project = (Project::new(name).dependency("intrinsics-hexagon", &["software"]))
        .manifest("[lib]\ncrate-type = [\"staticlib\"]")
        .file("src/lib.rs", source);
    let cargo = Implementation::Rust(Compiler::V1_95).configure(project.write()?, &processor, 3);
    let rust = cargo.build()?.library(name)?;
    oracle.check(&*Program::link("software-rust", cases, &[rust])?)?;

    let flags = "-O1 -w -DINTRINSICS_HEXAGON_SOFTWARE";
    let c = c_object("software-c", cases, Header::Ours, &processor, flags)?;
    oracle.check(&*Program::link("software-c", cases, &[c])?)
}
