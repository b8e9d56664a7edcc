//! Generated programs, as they are and with one token changed.

use std::env;
use std::ops::Range;

use intrinsics_harness::{Context, Random, Result, ensure, scratch, write};
use intrinsics_tablegen::Parser;
use intrinsics_tablegen_tests::{mutate, program};

use crate::oracle::{Verdict, compare};

/// All of LLVM 22's operators, and the other constructs that accepted programs must have used.
const OPERATORS: &str = "add sub mul div not logtwo and or xor shl sra srl eq ne le lt ge gt if cond isa exists instances \
    initialized cast repr head tail size empty foreach filter foldl listconcat listflatten listsplat listremove range \
    strconcat interleave substr find subst tolower toupper match con dag getdagop setdagop getdagopname setdagopname \
    getdagarg setdagarg getdagname setdagname";
const CONSTRUCTS: &str = "class|def :|defm :|defm many|multiclass|defset|deftype|defvar|foreach each|then|else|let |assert|dump|\
    field |NAME|#define|#ifdef|#ifndef|...|[{|0b|0x";

/// `TABLEGEN_SEEDS=1000..50000` asks for a long run.
fn seeds() -> Result<Range<u64>> {
    let Ok(range) = env::var("TABLEGEN_SEEDS") else {
        return Ok(0..500);
    };
    let (first, end) = range
        .split_once("..")
        .context("TABLEGEN_SEEDS is a range such as 0..5000")?;
    Ok(first.parse()?..end.parse()?)
}

/// The verdict on each program. Those on which the two disagree are kept as files.
fn compare_all(
    name: &str,
    programs: impl Iterator<Item = (u64, String)>,
) -> Result<Vec<(Verdict, String)>> {
    let folder = scratch(&format!("tablegen-{name}"))?;
    let (mut verdicts, mut failures) = (Vec::new(), Vec::new());
    for (seed, text) in programs {
        match compare(&text) {
            Ok(verdict) => verdicts.push((verdict, text)),
            Err(error) => failures.push(format!(
                "{}: {error}",
                write(folder.join(format!("{seed}.td")), text)?.display()
            )),
        }
    }
    ensure!(
        failures.is_empty(),
        "{} disagreements:\n\n{}",
        failures.len(),
        failures.join("\n\n")
    );
    let counts = [Verdict::Accepted, Verdict::Refused, Verdict::OracleFailed]
        .map(|wanted| (wanted, having(&verdicts, wanted).count()));
    println!("{name}: {counts:?}");
    ensure!(
        counts[2].1 * 20 < verdicts.len(),
        "llvm-tblgen gave too few verdicts"
    );
    Ok(verdicts)
}

fn having(verdicts: &[(Verdict, String)], wanted: Verdict) -> impl Iterator<Item = &str> {
    verdicts
        .iter()
        .filter(move |(verdict, _)| *verdict == wanted)
        .map(|(_, text)| text.as_str())
}

pub fn generated() -> Result<()> {
    let verdicts = compare_all(
        "generated",
        seeds()?.map(|seed| (seed, program(seed, 1 + seed as usize % 2))),
    )?;
    let accepted: Vec<&str> = having(&verdicts, Verdict::Accepted).collect();
    ensure!(
        accepted.len() * 2 > verdicts.len(),
        "most programs should be valid"
    );
    // An empty name leaves two spaces.
    let accepted = Vec::from_iter(accepted.iter().map(|text| text.replace("  :", " :")));
    let is_used = |text: &str| accepted.iter().any(|program| program.contains(text));
    assert_eq!(OPERATORS.split_whitespace().count(), 56);
    for name in OPERATORS.split_whitespace() {
        ensure!(
            is_used(&format!("!{name}(")) || is_used(&format!("!{name}<")),
            "no valid program uses `!{name}`"
        );
    }
    for construct in CONSTRUCTS.split('|') {
        ensure!(is_used(construct), "no valid program uses `{construct}`");
    }
    Ok(())
}

pub fn mutated() -> Result<()> {
    let valid = seeds()?
        .map(|seed| (seed, program(seed, 1)))
        .filter(|(_, text)| Parser::new().parse_str("", text).is_ok());
    let mutants = valid.flat_map(|(seed, text)| {
        (seed * 3..seed * 3 + 3).map(move |seed| (seed, mutate(&text, &mut Random::new(seed))))
    });
    let verdicts = compare_all("mutated", mutants)?;
    for verdict in [Verdict::Accepted, Verdict::Refused] {
        ensure!(
            having(&verdicts, verdict).count() * 10 > verdicts.len(),
            "too few mutants are {verdict:?}"
        );
    }
    Ok(())
}
