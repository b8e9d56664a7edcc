//! Random valid definitions over real instructions compute what plain arithmetic does.
//!
//! A seed gives [cases](case) for each machine: a [definition] and a [caller]. All are generated
//! together, built by each [toolchain] and run. The host must be x86-64.

mod assembly;
mod caller;
mod case;
mod check;
mod compose;
mod definition;
mod encoding;
mod immediate;
mod instruction;
mod machine;
mod source;
mod tablegen;
mod toolchain;

use std::env;
use std::ops::Range;

use intrinsics_harness::{Cmd, Context, Result, Suite, ensure, generator};
use intrinsics_own_tests::Seeds;

use crate::case::Case;
use crate::machine::Machine;

const DEFAULT_SEEDS: Range<u64> = 0..2;

/// What the default seeds must use between them, so that no change to the composer drops one.
const CONSTRUCTS: &str = "Asm<|Encoded<|\\n$1|TypeParameter<|AnyOf<|only =|InRust<|InC<|InRegisters<|bool:|Short:|\
    In<|[Out<|EarlyOut<|InOut<\"result\"|InOut<\"out\"|Constant<|tied =|clobbers =|result =|\
    Pinned<|PinnedWhole<|PinnedHalf<|PinnedCompressed<| Compressed>|Doubled|= Half|\
    UImm<32|SImm<32|Range<|Enumeration<|Flag<|:text}|:hex}|\
    ConstPointer<| Pointer<|Type<\"&mut|Type<\"&u|usize:$p|_t:$p|ReadsMemory|WritesMemory|Volatile|csrrw|%mm0";

fn main() {
    let mut suite = Suite::new();
    suite.test(
        "composed definitions use every construct",
        uses_every_construct,
    );
    suite.test(
        "composed definitions compute what plain arithmetic does",
        computes,
    );
    suite.run();
}

fn uses_every_construct() -> Result<()> {
    let cases: Vec<_> = batches(DEFAULT_SEEDS)
        .flat_map(|(seed, machine)| Case::all(seed, machine))
        .collect();
    let text: String = cases
        .iter()
        .map(|case| tablegen::records(&case.definition))
        .collect();
    let missing: Vec<_> = CONSTRUCTS
        .split('|')
        .filter(|construct| !text.contains(construct))
        .collect();
    ensure!(missing.is_empty(), "no definition has {missing:?}");
    ensure!(
        cases.iter().any(Case::must_be_refused),
        "no call is too wide for its registers"
    );
    Ok(())
}

fn computes() -> Result<()> {
    let generator = match env::var_os("GENERATIVE_GENERATOR") {
        Some(program) => Cmd::new(program),
        None => generator()?,
    };
    let seeds = Seeds::from_env("GENERATIVE", DEFAULT_SEEDS)?;
    let faults = seeds.run(batches(seeds.range.clone()), |(seed, machine)| {
        let reports = check::check(&generator, seed, machine)
            .with_context(|| format!("seed {seed}, {machine}"))?;
        // A long run shows each fault as it is found.
        reports.iter().for_each(|report| eprintln!("{report}"));
        Ok(reports.len())
    })?;

    let (checked, failed) = (
        faults.len() * case::DEFINITIONS,
        faults.iter().sum::<usize>(),
    );
    ensure!(
        failed == 0,
        "{failed} of {checked} definitions fail; each is reported above"
    );
    println!("{checked} definitions are right");
    Ok(())
}

fn batches(seeds: Range<u64>) -> impl Iterator<Item = (u64, Machine)> {
    seeds.flat_map(|seed| Machine::ALL.map(|machine| (seed, machine)))
}
