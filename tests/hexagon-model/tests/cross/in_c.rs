//! The C model on this machine, against clang's code under QEMU and against the reference values.

use std::sync::LazyLock;

use intrinsics_differential::HostC;
use intrinsics_differential::{Machine, Oracle, Program};
use intrinsics_harness::{Random, Result, Suite, scratch, tools, write};
use intrinsics_hexagon_model_tests::cases::modelled;
use intrinsics_hexagon_model_tests::inputs::{edge_frames, random_frames};
use intrinsics_hexagon_model_tests::{reference, run};
use intrinsics_hexagon_tests::{Case, Header, Kind, c_source};

use crate::oracle::{runnable, under_qemu};

const CALLS: usize = 256;
/// What stands for the vectors that QEMU cannot run is Rust's model, which is slow in a debug build.
const MODEL_CALLS: usize = 24;

/// The checks are on wherever the sanitizer is, so they must accept every right call.
/// The cases themselves put a bit-reversed cursor outside its array.
const CAREFUL: &str = "-O0 -fsanitize=undefined -fno-sanitize=array-bounds -fsanitize-trap=all -DINTRINSICS_HEXAGON_CHECKS";
const CAREFUL_GCC: &str =
    "-O0 -fsanitize=undefined -fno-sanitize-recover -DINTRINSICS_HEXAGON_CHECKS";

pub fn add(suite: &mut Suite) {
    for (compiler, flags, bytes) in [
        (HostC::Gcc, "-O2", 128),
        (HostC::Clang, "-O2 -march=native -ffast-math", 128),
        (HostC::ClangCxx, CAREFUL, 128),
        (HostC::GccCxx, CAREFUL_GCC, 64),
        (HostC::Clang, "-O1", 64),
    ] {
        let name = format!("in_c::{compiler} {flags} with {bytes} bytes gives every result");
        suite.test(name, move || check(compiler, flags, bytes));
    }
}

/// In C, any vector can be a predicate, and a byte is true unless it is zero.
fn frames(case: &Case, calls: usize) -> Vec<u8> {
    let mut frames = [random_frames(case, calls), edge_frames(case, 7)].concat();
    let (mut random, fields) = (Random::named(&case.symbol()), case.fields());
    let is_predicate = |kind| matches!(kind, Kind::Predicate | Kind::Carry);
    for frame in frames.chunks_mut(case.frame_size()).step_by(3) {
        for field in fields.iter().filter(|it| is_predicate(it.operand.kind)) {
            for byte in &mut frame[field.place.clone()] {
                *byte &= 1 << random.below(8);
            }
        }
    }
    frames
}

static QEMU: LazyLock<Oracle<Case>> = LazyLock::new(|| {
    assert_eq!(runnable().count(), 1345);
    let cases = runnable().flat_map(Case::all);
    let batch = Vec::from_iter(cases.map(|case| (case.clone(), frames(&case, CALLS))));
    let after = under_qemu(&batch).expect("clang's code runs");
    let (cases, before) = batch.into_iter().unzip();
    Oracle {
        cases,
        before,
        after,
    }
});

/// The vector instructions of this length that QEMU cannot run, as Rust's model has them.
fn as_in_rust(bytes: usize) -> Oracle<Case> {
    let intrinsics = modelled().filter(|it| it.bytes == bytes && !it.runs_in_qemu());
    let cases = Vec::from_iter(intrinsics.flat_map(Case::all));
    let before = Vec::from_iter(cases.iter().map(|it| random_frames(it, MODEL_CALLS)));
    let after = Vec::from_iter(
        cases
            .iter()
            .zip(&before)
            .map(|(case, frames)| run(case, frames)),
    );
    Oracle {
        cases,
        before,
        after,
    }
}

fn check(compiler: HostC, flags: &str, bytes: usize) -> Result<()> {
    let (in_rust, qemu) = (as_in_rust(bytes), (bytes == 128).then(|| &*QEMU));
    let cases = qemu.iter().flat_map(|it| &it.cases).chain(&in_rust.cases);
    let program = program(compiler, flags, bytes, &Vec::from_iter(cases.cloned()))?;
    let oracles = [&reference::oracle(bytes), &in_rust];
    oracles
        .into_iter()
        .chain(qemu)
        .try_for_each(|it| it.check(&program))
}

fn program(compiler: HostC, flags: &str, bytes: usize, cases: &[Case]) -> Result<Program> {
    let folder = scratch(&format!("hexagon-model/c-{compiler}-{bytes}"))?;
    let mut source =
        c_source(cases, Header::Ours).replace("\"intrinsics_hexagon.h\"", "<hexagon_types.h>");
    if compiler.is_cxx() {
        source = source.replace("\nvoid ", "\nextern \"C\" void ");
    }
    let (source, object) = (
        write(folder.join("cases.c"), source)?,
        folder.join("cases.o"),
    );
    let build = compiler.command("intrinsics-hexagon")?.flags(flags);
    (build.clone().flags("-Wall -Wextra -Werror -c"))
        .arg(format!("-D__HVX_LENGTH__={bytes}"))
        .arg(source)
        .arg("-o")
        .arg(&object)
        .run()?;
    let machine = Machine {
        linker: build,
        ..Machine::native(tools::gcc()?)
    };
    machine.link(&folder, cases.iter().map(Case::symbol).collect(), &[object])
}
