//! Checks the cases of one seed on one machine, and finds the definition that each failure is due to.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use intrinsics_harness::{Cmd, Result, scratch, write};
use intrinsics_own_tests::first_lines;

use crate::case::Case;
use crate::machine::{Language, Machine};
use crate::toolchain::{Generated, Outcome, Toolchain};
use crate::{source, tablegen};

/// What went wrong, by the names of the guilty definitions: as a rule, one.
#[derive(Default)]
struct Faults(BTreeMap<Vec<String>, Vec<String>>);

impl Faults {
    fn add(&mut self, guilty: &[&Case], fault: String) {
        let names = guilty.iter().map(|case| case.definition.name.clone());
        self.0.entry(names.collect()).or_default().push(fault);
    }
}

/// A report on each guilty definition.
pub fn check(generator: &Cmd, seed: u64, machine: Machine) -> Result<Vec<String>> {
    let cases = Case::all(seed, machine);
    let folder = scratch(&format!("generative/{seed}-{machine}"))?;
    fs::remove_dir_all(&folder)?;
    let mut generated = Generated::new(generator.clone(), folder.join("build"));
    let mut faults = Faults::default();

    let mut accepted: Vec<_> = cases.iter().collect();
    for (guilty, errors) in narrow(&accepted, &mut |cases| generated.generate(cases))? {
        accepted.retain(|case| {
            guilty
                .iter()
                .all(|it| it.definition.name != case.definition.name)
        });
        faults.add(
            &guilty,
            format!("the generator refuses it:\n{}", first_lines(&errors, 12)),
        );
    }
    let toolchains = Toolchain::all(machine)?;
    for toolchain in &toolchains {
        let failures = narrow(&accepted, &mut |cases| {
            build_and_run(&mut generated, toolchain, cases, &mut faults)
        })?;
        for (guilty, errors) in failures {
            faults.add(
                &guilty,
                format!(
                    "{toolchain}: the build fails:\n{}",
                    first_lines(&errors, 12)
                ),
            );
        }
    }
    let too_wide: Vec<_> = accepted
        .into_iter()
        .filter(|case| case.must_be_refused())
        .collect();
    if !too_wide.is_empty() {
        check_refusals(&mut generated, &toolchains, &too_wide, &mut faults)?;
    }

    fs::remove_dir_all(if faults.0.is_empty() {
        &folder
    } else {
        &generated.folder
    })?;
    let report = |(names, faults): (Vec<String>, Vec<String>)| {
        let guilty: Vec<_> = cases
            .iter()
            .filter(|case| names.contains(&case.definition.name))
            .collect();
        let kept = folder.join(&names[0]);
        keep(&kept, &guilty)?;
        let records = Vec::from_iter(
            guilty
                .iter()
                .map(|case| tablegen::records(&case.definition)),
        );
        Ok(format!(
            "seed {seed}, {machine}, {} (kept in {}):\n\n{}\n\n{}\n",
            names.join(" with "),
            kept.display(),
            records.join("\n"),
            faults.join("\n"),
        ))
    };
    faults.0.into_iter().map(report).collect()
}

/// The smallest groups of `cases` on which `attempt` fails, with its errors. It succeeds on the rest.
fn narrow<'a>(
    cases: &[&'a Case],
    attempt: &mut impl FnMut(&[&'a Case]) -> Result<Outcome>,
) -> Result<Vec<(Vec<&'a Case>, String)>> {
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    let Err(errors) = attempt(cases)? else {
        return Ok(Vec::new());
    };
    let mut failures = Vec::new();
    if cases.len() > 1 {
        // Halving takes many builds, so it is for errors that name no definition.
        let (named, others): (Vec<&Case>, Vec<&Case>) = cases
            .iter()
            .partition(|case| errors.contains(&case.definition.name));
        let parts: Vec<_> = if named.is_empty() {
            cases.chunks(cases.len().div_ceil(2)).collect()
        } else {
            named.chunks(1).chain([&others[..]]).collect()
        };
        for part in parts {
            failures.extend(narrow(part, attempt)?);
        }
    }
    if failures.is_empty() {
        failures.push((cases.to_vec(), errors));
    }
    Ok(failures)
}

/// The crate has all of `cases`, also those that this program must not call.
fn build_and_run(
    generated: &mut Generated,
    toolchain: &Toolchain,
    cases: &[&Case],
    faults: &mut Faults,
) -> Result<Outcome> {
    let is_called = |case: &&Case| toolchain.can_call(case) && !case.must_be_refused();
    let called: Vec<_> = cases.iter().copied().filter(is_called).collect();
    let mut outcome = generated.generate(cases)?;
    if outcome.is_ok() {
        outcome = toolchain.build(&generated.folder, &called)?;
    }
    if outcome.is_ok() {
        run(&generated.folder, toolchain, 0, &called, faults);
    }
    Ok(outcome)
}

fn run(folder: &Path, toolchain: &Toolchain, first: usize, cases: &[&Case], faults: &mut Faults) {
    match toolchain.run(folder, first, cases) {
        Ok(traces) => {
            let mut traces = traces.into_iter();
            for case in cases {
                let own: Vec<_> = traces.by_ref().take(case.runs.len()).collect();
                if let Some(difference) = first_difference(case, &own) {
                    faults.add(&[case], format!("{toolchain}: {difference}"));
                }
            }
        }
        Err(crash) => {
            let count = |faults: &Faults| faults.0.values().flatten().count();
            let before = count(faults);
            if cases.len() > 1 {
                let (left, right) = cases.split_at(cases.len() / 2);
                run(folder, toolchain, first, left, faults);
                run(folder, toolchain, first + left.len(), right, faults);
            }
            if count(faults) == before {
                assert!(!cases.is_empty(), "{toolchain}: with no caller, {crash}");
                faults.add(cases, format!("{toolchain}: {crash}"));
            }
        }
    }
}

fn first_difference(case: &Case, traces: &[Vec<u64>]) -> Option<String> {
    case.runs.iter().zip(traces).find_map(|(inputs, actual)| {
        let expected = case.caller.trace(&case.definition, inputs);
        if expected.len() != actual.len() {
            return Some(format!(
                "the trace has {} words, expected {}",
                actual.len(),
                expected.len()
            ));
        }
        let (expected, actual) = expected
            .iter()
            .zip(actual)
            .find(|(it, actual)| it.value != **actual)?;
        Some(format!(
            "{} is {actual:#x}, expected {:#x}",
            expected.meaning, expected.value
        ))
    })
}

/// Each caller must fail to build. That it builds for RV64 shows that its width is the reason.
fn check_refusals(
    generated: &mut Generated,
    toolchains: &[Toolchain],
    cases: &[&Case],
    faults: &mut Faults,
) -> Result<()> {
    let controls = Toolchain::all(Machine::Rv64)?;
    for case in cases.chunks(1) {
        if let Err(errors) = generated.generate(case)? {
            faults.add(case, format!("the generator refuses it alone:\n{errors}"));
            continue;
        }
        for (toolchain, control) in toolchains
            .iter()
            .zip(&controls)
            .filter(|(it, _)| it.can_call(case[0]))
        {
            if toolchain.build(&generated.folder, case)?.is_ok() {
                faults.add(
                    case,
                    format!("{toolchain}: a call with 64 bits in one register is not refused"),
                );
            } else if let Err(errors) = control.build(&generated.folder, case)? {
                faults.add(
                    case,
                    format!(
                        "{control}: the build for RV64 fails:\n{}",
                        first_lines(&errors, 12)
                    ),
                );
            }
        }
    }
    Ok(())
}

fn keep(folder: &Path, guilty: &[&Case]) -> Result<()> {
    write(
        folder.join("composed.td"),
        tablegen::file(guilty.iter().map(|case| &case.definition)),
    )?;
    write(
        folder.join("callers.rs"),
        source::callers(guilty, Language::Rust),
    )?;
    write(
        folder.join("callers.c"),
        source::callers(guilty, Language::C),
    )?;
    Ok(())
}
