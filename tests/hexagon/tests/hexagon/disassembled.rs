//! What QEMU cannot execute compiles to the same instructions, on the same operands, as with clang.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use intrinsics_harness::code::{self, Instruction};
use intrinsics_harness::{Result, Suite, ensure, scratch, workspace, write};
use intrinsics_hexagon_tests::{
    Case, Header, Implementation, Intrinsic, Processor, c_object, catalog,
};
use regex_lite::Regex;

use crate::dataflow;

pub fn add(suite: &mut Suite) {
    for bytes in [64, 128] {
        for implementation in Implementation::OURS {
            let name = format!(
                "disassembled::{implementation} with {bytes}-byte vectors agrees with clang"
            );
            suite.test(name, move || {
                let processor = Processor::full(81, bytes);
                let cases = cases(&processor);
                compare("disassembled", implementation, &cases, &processor)?;
                // Unoptimised code reaches other parts of LLVM, which must at least take it.
                implementation.compile("disassembled", &cases, &processor, 0, false)?;
                Ok(())
            });
        }
    }
    suite.test("disassembled::a planted fault is found", planted_fault);
}

/// QEMU ignores the length of a gather's or a scatter's region.
fn has_region(intrinsic: &Intrinsic) -> bool {
    intrinsic.bytes != 0 && intrinsic.syntax.contains("Mu2")
}

fn cases(processor: &Processor) -> Vec<Case> {
    let wanted = |it: &&Intrinsic| processor.has(it) && (!it.runs_in_qemu() || has_region(it));
    catalog()
        .iter()
        .filter(wanted)
        .flat_map(Case::all)
        .collect()
}

type Listing = BTreeMap<String, Vec<Instruction>>;

pub fn listing(object: &Path, processor: &Processor) -> Result<Listing> {
    let version = processor.version;
    let hvx = if processor.bytes == 0 {
        String::new()
    } else {
        format!(",+hvxv{version},+hvx-qfloat,+hvx-ieee-fp")
    };
    code::disassemble(
        object,
        &format!("--mcpu=hexagonv{version} --mattr=+audio{hvx}"),
    )
}

/// Compiles the cases, and compares those that QEMU cannot execute with clang's.
pub fn compare(
    purpose: &str,
    implementation: Implementation,
    cases: &[Case],
    processor: &Processor,
) -> Result<()> {
    let purpose_of_clang = format!("{purpose}-beside-{implementation}");
    let clang = Implementation::CLANG.compile(&purpose_of_clang, cases, processor, 3, false)?;
    let ours = implementation.compile(purpose, cases, processor, 3, false)?;
    let has_masks = matches!(implementation, Implementation::Rust(_));
    let differences = differences(cases, processor, [&clang, &ours], has_masks)?;
    let details: Vec<_> = differences
        .iter()
        .map(|(_, details)| details.as_str())
        .collect();
    ensure!(
        details.is_empty(),
        "{} differ:\n{}",
        details.len(),
        details[..details.len().min(20)].join("\n")
    );
    Ok(())
}

fn differences<'a>(
    cases: &'a [Case],
    processor: &Processor,
    [clang, ours]: [&Path; 2],
    has_masks: bool,
) -> Result<Vec<(&'a Case, String)>> {
    let (clang, ours) = (listing(clang, processor)?, listing(ours, processor)?);
    let mut differences = Vec::new();
    for case in cases
        .iter()
        .filter(|case| !case.intrinsic.runs_in_qemu() || case.intrinsic.bytes != 0)
    {
        let (clang, ours) = (&clang[&case.symbol()], &ours[&case.symbol()]);
        let mut expected = dataflow::effects(clang, processor.bytes);
        let is_understood = !expected.is_empty() && !expected.concat().contains("unknown");
        ensure!(
            is_understood,
            "clang's {case} is not understood: {expected:?}"
        );
        let mut found = dataflow::effects(ours, processor.bytes);
        if has_masks && case.intrinsic.has_predicate() {
            if !case.intrinsic.in_qemu {
                found = Vec::from_iter(found.iter().map(|it| accumulated_in_comparison(it)));
            } else if case.intrinsic.result.is_some() {
                // Generic operations need not come out as clang's instructions.
                continue;
            } else if !has_region(case.intrinsic) {
                // A store must stay one predicated store, but may compute its predicate in any way.
                for effect in expected.iter_mut().chain(&mut found) {
                    *effect = CONDITION.replace(effect, "if ").into_owned();
                }
            }
        }
        if found != expected {
            differences.push((
                case,
                format!("{case}\n  clang: {expected:?}\n  ours:  {found:?}"),
            ));
        }
    }
    Ok(differences)
}

static CONDITION: LazyLock<Regex> = LazyLock::new(|| dataflow::regex(r"^if \S+ "));

/// Rust 1.95 and 1.96 combine the mask of a floating-point comparison with another afterwards, or select
/// between that other and a constant.
fn accumulated_in_comparison(effect: &str) -> String {
    static COMBINED: LazyLock<Vec<(char, Regex)>> = LazyLock::new(|| {
        let (comparison, old) = (r"(?<new>vcmp\S+)", r"(?<old>vmem\(@\d+\))");
        let new = format!(r"vand\({comparison},#-0x1\)");
        let mut forms = vec![
            ('&', format!(r"vmux\({comparison},{old},vxor\(\?,\?\)\)$")),
            ('|', format!(r"vmux\({comparison},vsplat\(#-0x1\),{old}\)$")),
        ];
        for (sign, how) in [('&', "and"), ('|', "or"), ('^', "xor")] {
            forms.push((sign, format!(r"v{how}\({new},{old}\)$")));
            forms.push((sign, format!(r"v{how}\({old},{new}\)$")));
        }
        let compiled = |(sign, form): (_, String)| (sign, dataflow::regex(&form));
        forms.into_iter().map(compiled).collect()
    });
    let mut forms = COMBINED.iter();
    let Some((sign, found)) = forms.find_map(|(sign, it)| Some((sign, it.captures(effect)?)))
    else {
        return effect.to_owned();
    };
    let (old, new) = (&found["old"], &found["new"]);
    let as_clang = format!("vand([vand({old},#-0x1) {sign}= {new}],#-0x1)");
    effect.replace(&found[0], &as_clang)
}

/// A header whose subtraction has its operands the wrong way round.
fn planted_fault() -> Result<()> {
    let header =
        fs::read_to_string(workspace().join("intrinsics-hexagon/include/intrinsics_hexagon.h"))?;
    let swap = "#define __builtin_HEXAGON_V6_vsub_qf32_128B(u, v) __builtin_HEXAGON_V6_vsub_qf32_128B(v, u)\n";
    write(
        scratch("hexagon/swapped")?.join("intrinsics_hexagon.h"),
        header + swap,
    )?;
    let processor = Processor::full(81, 128);
    let cases = cases(&processor);
    let clang = c_object("unswapped", &cases, Header::Clang, &processor, "-O3")?;
    let ours = c_object("swapped", &cases, Header::Ours, &processor, "-O3")?;
    let differences = differences(&cases, &processor, [&clang, &ours], false)?;
    let names: Vec<_> = differences
        .iter()
        .map(|(case, _)| case.to_string())
        .collect();
    assert_eq!(names, ["v128::Q6_Vqf32_vsub_Vqf32Vqf32"]);
    Ok(())
}
