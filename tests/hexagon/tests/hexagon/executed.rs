//! Every intrinsic that QEMU has leaves the same frames as it does through clang's own header.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use intrinsics_harness::{Result, Suite, ensure, scratch, workspace, write};
use intrinsics_hexagon_tests::{
    Case, Header, Implementation, Processor, Program, c_object, catalog,
};

const CALLS: usize = 256;

/// The cases, their frames, and those frames as clang's code leaves them.
struct Oracle {
    cases: Vec<Case>,
    before: Vec<Vec<u8>>,
    after: Vec<Vec<u8>>,
}

static ORACLE: LazyLock<Oracle> = LazyLock::new(|| Oracle::new().expect("clang's code runs"));

pub fn add(suite: &mut Suite) {
    for level in [3, 0] {
        for implementation in Implementation::OURS {
            let name = format!("executed::{implementation} at -O{level} agrees with clang");
            suite.test(name, move || {
                let differences =
                    ORACLE.differences(&program(implementation, &ORACLE.cases, level)?)?;
                let names: Vec<_> = differences
                    .iter()
                    .map(|(case, _)| case.to_string())
                    .collect();
                let first = differences.first().map_or("", |(_, details)| details);
                ensure!(
                    names.is_empty(),
                    "these differ: {}\n{first}",
                    names.join(" ")
                );
                Ok(())
            });
        }
    }
    suite.test("executed::a planted fault is found", planted_fault);
    suite.test(
        "executed::the inputs exercise every intrinsic",
        inputs_matter,
    );
}

fn program(implementation: Implementation, cases: &[Case], level: u8) -> Result<Program> {
    let object = implementation.compile("executed", cases, &Processor::QEMU, level, true)?;
    Program::link(
        &format!("executed-{implementation}-o{level}"),
        cases,
        &[object],
    )
}

impl Oracle {
    fn new() -> Result<Self> {
        let runnable = catalog()
            .iter()
            .filter(|intrinsic| intrinsic.runs_in_qemu());
        let cases: Vec<_> = runnable.flat_map(Case::all).collect();
        let mut oracle = Self {
            before: cases.iter().map(|case| case.frames(CALLS)).collect(),
            after: Vec::new(),
            cases,
        };
        oracle.after = oracle.run(&program(Implementation::CLANG, &oracle.cases, 2)?)?;
        Ok(oracle)
    }

    fn run(&self, program: &Program) -> Result<Vec<Vec<u8>>> {
        let frames = self.before.iter().map(Vec::as_slice);
        program.run(&self.cases.iter().zip(frames).collect::<Vec<_>>())
    }

    /// Each case in which `program` differs from clang, with its first such call.
    fn differences(&self, program: &Program) -> Result<Vec<(&Case, String)>> {
        let found = self.run(program)?;
        let difference = |(index, case): (usize, _)| {
            let size = Case::frame_size(case);
            let [before, clang, ours] =
                [&self.before, &self.after, &found].map(|all| all[index].chunks(size));
            let (before, (clang, ours)) = before.zip(clang.zip(ours)).find(|(_, (a, b))| a != b)?;
            let [before, clang, ours] = [before, clang, ours].map(|frame| case.describe(frame));
            Some((
                case,
                format!("{case} on\n{before}with clang leaves\n{clang}but with ours\n{ours}"),
            ))
        };
        Ok(self
            .cases
            .iter()
            .enumerate()
            .filter_map(difference)
            .collect())
    }
}

/// A header that forgets to saturate in one place, and inverts one store's predicate.
fn planted_fault() -> Result<()> {
    let header =
        fs::read_to_string(workspace().join("intrinsics-hexagon/include/intrinsics_hexagon.h"))?
            .replace("HEXAGON_A2_subsat(", "HEXAGON_A2_sub(")
            .replace(
                "HEXAGON_V6_vS32b_nt_qpred_ai_128B(",
                "HEXAGON_V6_vS32b_nt_nqpred_ai_128B(",
            );
    write(
        scratch("hexagon/planted")?.join("intrinsics_hexagon.h"),
        header,
    )?;
    let object = c_object(
        "planted",
        &ORACLE.cases,
        Header::Ours,
        &Processor::QEMU,
        "-O0",
    )?;
    let differences = ORACLE.differences(&Program::link("planted", &ORACLE.cases, &[object])?)?;
    let names: Vec<_> = differences
        .iter()
        .map(|(case, _)| case.to_string())
        .collect();
    assert_eq!(names, ["v128::Q6_vmem_QRIV_nt", "scalar::Q6_R_sub_RR_sat"]);
    Ok(())
}

/// Agreement would mean little for an intrinsic that always gave one result, or stored nothing.
fn inputs_matter() -> Result<()> {
    let mut unexercised: BTreeSet<_> = ORACLE
        .cases
        .iter()
        .map(|case| &case.intrinsic.name)
        .collect();
    let mut first_results = std::collections::BTreeMap::new();
    for ((case, before), after) in ORACLE.cases.iter().zip(&ORACLE.before).zip(&ORACLE.after) {
        let name = &case.intrinsic.name;
        let is_exercised = if case.intrinsic.result.is_some() {
            let place = &case.fields()[0].place;
            let mut results = after
                .chunks(case.frame_size())
                .map(|frame| &frame[place.clone()]);
            results.any(|result| *first_results.entry(name).or_insert(result) != result)
        } else {
            before != after
        };
        if is_exercised {
            unexercised.remove(name);
        }
    }
    let constant_or_hint = [
        "Q6_V_vzero",
        "Q6_W_vzero",
        "Q6_dccleana_A",
        "Q6_dccleaninva_A",
        "Q6_dcfetch_A",
        "Q6_dcinva_A",
        "Q6_l2fetch_AP",
        "Q6_l2fetch_AR",
    ];
    assert_eq!(Vec::from_iter(unexercised), constant_or_hint);
    Ok(())
}
