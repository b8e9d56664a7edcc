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

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, thread};

use intrinsics_harness::{Cmd, Context, Result, Suite, ensure, generator};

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
    let (limit, start) = (time_limit()?, Instant::now());
    let in_time = |_: &_| limit.is_none_or(|limit| start.elapsed() < limit);
    let queue = Mutex::new(batches(seeds(limit.is_some())?).take_while(in_time));
    let next = || queue.lock().expect("taking a batch does not panic").next();
    let work = || -> Result<Vec<usize>> {
        let mut faults = Vec::new();
        while let Some((seed, machine)) = next() {
            let reports = check::check(&generator, seed, machine)
                .with_context(|| format!("seed {seed}, {machine}"))?;
            // A long run shows each fault as it is found.
            reports.iter().for_each(|report| eprintln!("{report}"));
            faults.push(reports.len());
        }
        Ok(faults)
    };
    let workers = thread::available_parallelism()?.get();
    let faults = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        let results = workers
            .into_iter()
            .map(|worker| worker.join().expect("a worker panicked"));
        results.collect::<Result<Vec<_>>>()
    })?
    .concat();

    let (checked, failed) = (
        faults.len() * case::DEFINITIONS,
        faults.iter().sum::<usize>(),
    );
    ensure!(checked > 0, "no seed was run");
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

/// `GENERATIVE_SEEDS=100..200` chooses the seeds. With a time limit, the range may be open.
fn seeds(has_time_limit: bool) -> Result<Range<u64>> {
    let Ok(range) = env::var("GENERATIVE_SEEDS") else {
        return Ok(if has_time_limit {
            0..u64::MAX
        } else {
            DEFAULT_SEEDS
        });
    };
    let parsed = range.split_once("..").and_then(|(first, end)| {
        let end = if end.is_empty() && has_time_limit {
            u64::MAX
        } else {
            end.parse().ok()?
        };
        Some(first.parse().ok()?..end)
    });
    parsed.context("GENERATIVE_SEEDS is a range such as 10..20, or 10.. with GENERATIVE_MINUTES")
}

/// After `GENERATIVE_MINUTES`, no further batch starts.
fn time_limit() -> Result<Option<Duration>> {
    let minutes = env::var("GENERATIVE_MINUTES")
        .ok()
        .map(|minutes| minutes.parse::<u32>());
    let minutes = minutes
        .transpose()
        .context("GENERATIVE_MINUTES is a whole number")?;
    Ok(minutes.map(|minutes| Duration::from_secs(60) * minutes))
}
