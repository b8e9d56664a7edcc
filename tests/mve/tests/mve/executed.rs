//! Every intrinsic leaves the same frames as it does through clang's own header.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use intrinsics_differential::{Case as _, Oracle};
use intrinsics_harness::code::Elf;
use intrinsics_harness::{Context, Result, Suite, ensure};
use intrinsics_mve_tests::builds::{self, Configuration};
use intrinsics_mve_tests::{Case, Spelling, c_source, catalog, rust_source};

const CALLS: usize = 256;

pub static ORACLE: LazyLock<Oracle<Case>> = LazyLock::new(|| {
    let cases = catalog().iter().flat_map(Case::all).chain(operators());
    oracle("executed", cases.collect()).unwrap_or_else(|error| panic!("{error:#}"))
});

pub fn add(suite: &mut Suite) {
    suite.test(
        "executed::inlined, every intrinsic agrees with clang",
        || {
            let built = build(Configuration::RELEASE)?;
            ORACLE.check(&built.program)?;
            let elf = Elf::open(&built.path)?;
            let mut left = elf.symbols()?;
            left.retain(|it| it.starts_with("intrinsics_"));
            ensure!(left.is_empty(), "these shims were not inlined: {left:?}");
            Ok(())
        },
    );
    suite.test(
        "executed::as calls, every intrinsic agrees with clang",
        || ORACLE.check(&build(Configuration::DEBUG_CALLS)?.program),
    );
    suite.test(
        "executed::unoptimised, every intrinsic agrees with clang",
        || ORACLE.check(&build(Configuration::DEBUG)?.program),
    );
    suite.test("executed::a planted fault is found", planted_fault);
    suite.test(
        "executed::the inputs exercise every intrinsic",
        inputs_matter,
    );
}

pub fn symbols(cases: &[Case]) -> Vec<String> {
    cases.iter().map(Case::symbol).collect()
}

fn oracle(purpose: &str, cases: Vec<Case>) -> Result<Oracle<Case>> {
    let (_, clang) = builds::clang(
        purpose,
        &c_source(&cases, Spelling::default()),
        symbols(&cases),
    )?;
    Oracle::record(&clang, cases, |case| case.frames(CALLS))
}

fn build(configuration: Configuration) -> Result<builds::Built> {
    configuration.build(
        "executed",
        &rust_source(&ORACLE.cases),
        symbols(&ORACLE.cases),
    )
}

/// The operators and the methods of the vector types, each beside the intrinsic that does the same.
fn operators() -> Vec<Case> {
    let expressions = [
        ("vaddq", "operator", "a0 + a1"),
        ("vaddq", "assigning", "{ let mut a = a0; a += a1; a }"),
        ("vsubq", "operator", "a0 - a1"),
        ("vmulq", "operator", "a0 * a1"),
        ("vnegq", "operator", "-a0"),
        ("vandq", "operator", "a0 & a1"),
        ("vorrq", "operator", "a0 | a1"),
        ("veorq", "operator", "a0 ^ a1"),
        ("vmvnq", "operator", "!a0"),
        ("vshlq_n", "operator", "a0 << (IMM + 64)"),
        ("vshrq_n", "operator", "a0 >> IMM"),
        // LLVM 22 would merge each of these two into a wrong instruction, since a register holds `IMM` too.
        (
            "vcvtq_n_f32",
            "scaled",
            "{ core::hint::black_box(IMM); PLAIN(a0) * VECTOR::splat(1.0 / (1_u32 << IMM) as f32) }",
        ),
        (
            "vcvtq_n_s32",
            "scaled",
            "{ core::hint::black_box(IMM); PLAIN(a0 * float32x4_t::splat((1_u32 << IMM) as f32)) }",
        ),
        (
            "vld1q",
            "method",
            "VECTOR::from_slice(core::slice::from_raw_parts(a0, 20))",
        ),
        (
            "vst1q",
            "method",
            "a1.copy_to_slice(core::slice::from_raw_parts_mut(a0, 20))",
        ),
    ];
    let mut cases = Vec::new();
    for intrinsic in catalog() {
        let (stem, suffix) = intrinsic.name.rsplit_once('_').unwrap_or_default();
        let vector = intrinsic.result.as_ref().and_then(|it| it.rust());
        for (_, way, expression) in expressions.into_iter().filter(|it| it.0 == stem) {
            // Floats have no bit operators.
            if suffix.starts_with('f') && expression.contains(['&', '|', '^']) {
                continue;
            }
            // The operator would wrap a shift by the whole lane.
            let immediate = intrinsic.immediate().map(|legal| legal[legal.len() - 2]);
            let expression = (expression.replace("IMM", &immediate.unwrap_or(0).to_string()))
                .replace("PLAIN", &intrinsic.name.replace("_n_", "_"))
                .replace("VECTOR", vector.as_deref().unwrap_or_default());
            cases.push(Case {
                intrinsic: intrinsic.clone(),
                immediate,
                operator: Some((way, expression)),
            });
        }
    }
    cases
}

/// A wrong predication, and a wrong lane under a predicate that leaves others unspecified.
fn planted_fault() -> Result<()> {
    let names = [
        "vaddq_m_s8",
        "vaddq_x_s16",
        "vaddq_x_s32",
        "vstrwq_scatter_base_p_u32",
    ];
    let chosen = catalog().iter().filter(|it| names.contains(&&*it.name));
    let oracle = oracle("planted", chosen.flat_map(Case::all).collect())?;
    let source = rust_source(&oracle.cases)
        .replace("vaddq_m_s8(a0, a1, a2, a3)", "vaddq_m_s8(a1, a1, a2, a3)")
        .replace(
            "= vaddq_x_s16(a0, a1, a2)",
            "= vqaddq_m_s16(a0, a0, a1, a2)",
        )
        .replace("::<508>(", "::<504>(");
    let built = Configuration::RELEASE.build("planted", &source, symbols(&oracle.cases))?;
    let differences = oracle.differences(&built.program)?;
    let found = Vec::from_iter(differences.iter().map(|(case, _)| case.to_string()));
    assert_eq!(
        found,
        [
            "vaddq_m_s8",
            "vaddq_x_s16",
            "vstrwq_scatter_base_p_u32::<508>"
        ]
    );
    Ok(())
}

/// Agreement would mean little for an intrinsic that always gave one result, or stored nothing.
fn inputs_matter() -> Result<()> {
    let mut results = BTreeMap::<_, BTreeSet<_>>::new();
    for ((case, before), after) in ORACLE.cases.iter().zip(&ORACLE.before).zip(&ORACLE.after) {
        let size = case.frame_size();
        let seen = results.entry(&case.intrinsic.name).or_default();
        for (before, after) in before.chunks(size).zip(after.chunks(size)) {
            match &case.intrinsic.result {
                Some(result) => {
                    let start = if case.intrinsic.touches_memory() {
                        256
                    } else {
                        0
                    };
                    seen.insert(&after[start..][..result.in_frame().context("no result")?.2]);
                }
                None if before != after => _ = seen.insert(after),
                None => {}
            }
        }
    }
    results.retain(|name, seen| seen.len() < 2 && !name.starts_with("vuninitializedq"));
    ensure!(results.is_empty(), "these never vary: {:?}", results.keys());
    Ok(())
}
