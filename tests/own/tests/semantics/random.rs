//! Random expressions give what the interpreter does, and stay in the ranges that the generator claims.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::{Range, RangeInclusive};

use intrinsics_harness::{Cargo, Context, Random, Result, bail, ensure, generator, write};
use intrinsics_own_tests::{Seeds, first_lines, generate};
use num_bigint::BigInt;

use crate::case::{self, Call, Case, POINTER_BITS, Run, Type};
use crate::compose::{CONSTANTS, Composed, compose};
use crate::expression::{Expression, Int};
use crate::interpreter::{Interpreter, Width, ones};
use crate::{inputs, toolchain};

const DEFAULT_SEEDS: Range<u64> = 0..2;
/// For each seed. Checking a range takes no compiler, so far more are composed than built.
const COMPOSED: usize = 1000;
const BUILT: usize = 200;
const INPUTS: usize = 80;

/// What the built cases of the default seeds must use between them.
const CONSTRUCTS: &str = " + ; - ; * ; / ; % ; & ; | ; ^ ; << ; >> ; == ; != ; < ; <= ; > ; >= ; && ; || ;!(;-(;\
    as u128;as usize;as i33;sat::<;min(;max(;abs(;clamp(;.min(;else if;match ;..=;let (;: [u8;::BITS;::MIN;::MAX;\
    count_ones;leading_zeros;trailing_zeros;reverse_bits;swap_bytes;rotate_left;rotate_right;\
    lane::<bool>;lane::<i4>;lanes::<bool;, 8>(|;sum(;fold::<;<T>(;: vector;HALF;LEFT;\
    :$W;:$N;:$E;\"|;Tuple<;Bytes:;Halves:;Triple:;isize:;bool:;UImm<32>;SImm<;Side:;Flag<";

/// The causes for which the generator may refuse what the composer gives.
const RANGE_ERRORS: [&str; 2] = ["can be", "128 bits"];

#[derive(Default)]
struct Tally {
    refused: usize,
    ranges: usize,
    /// The records of the cases that were built.
    built: Vec<String>,
    /// How many of those have more than one outcome.
    varied: usize,
    faults: usize,
}

pub fn agree() -> Result<()> {
    let seeds = Seeds::from_env("SEMANTICS", DEFAULT_SEEDS)?;
    let tallies = seeds.run(seeds.range.clone(), |seed| {
        check(seed).with_context(|| format!("seed {seed}"))
    })?;
    let total = |count: fn(&Tally) -> usize| tallies.iter().map(count).sum::<usize>();
    let (composed, refused) = (tallies.len() * COMPOSED, total(|it| it.refused));
    let (built, varied) = (total(|it| it.built.len()), total(|it| it.varied));
    println!(
        "{composed} expressions: {refused} refused, {} ranges checked, {built} built, of which {varied} vary",
        total(|it| it.ranges)
    );
    let faults = total(|it| it.faults);
    ensure!(faults == 0, "{faults} faults are reported above");
    ensure!(refused * 10 < composed, "a tenth or more are refused");
    ensure!(varied * 5 > built * 4, "a fifth or more are constant");
    if seeds.range == DEFAULT_SEEDS {
        let is_used =
            |it: &&str| (tallies.iter().flat_map(|it| &it.built)).any(|text| text.contains(it));
        let missing = Vec::from_iter(CONSTRUCTS.split(';').filter(|it| !is_used(it)));
        ensure!(missing.is_empty(), "no case that is built has {missing:?}");
    }
    Ok(())
}

fn check(seed: u64) -> Result<Tally> {
    let random = &mut Random::new(seed);
    let all = Vec::from_iter((0..COMPOSED).map(|index| compose(format!("case{index}"), random)));
    let mut errors = errors(&all)?;
    let (mut tally, mut faults, mut cases) = (Tally::default(), Vec::new(), Vec::new());
    for (index, mut composed) in all.into_iter().enumerate() {
        let range = match verdict(&composed, errors.remove(&index)) {
            Ok(Verdict::Refused) => {
                tally.refused += 1;
                continue;
            }
            Ok(Verdict::Accepted) if cases.len() == BUILT => continue,
            Ok(Verdict::Accepted) => None,
            Ok(Verdict::Within(range)) => Some(range),
            Err(fault) => {
                faults.push(format!("{fault}\n{}", describe(&composed).records()));
                continue;
            }
        };
        let mut outcome = Ok(());
        if let Some(range) = range {
            tally.ranges += 1;
            outcome = check_range(&composed, &range, random);
            give_result(&mut composed, &range);
        }
        if outcome.is_ok() && cases.len() < BUILT {
            // A constant tests little but the checker, so most of those make way.
            outcome = with_calls(&composed, random)
                .map(|case| cases.extend((varies(&case) || random.one_in(4)).then_some(case)));
        }
        if let Err(fault) = outcome {
            faults.push(format!(
                "it is accepted, but {fault}\n{}",
                describe(&composed).records()
            ));
        }
    }

    let folder = generate(&format!("semantics-{seed}"), &case::file(&cases))?;
    faults.extend(toolchain::check(&folder, &cases)?);
    faults.extend(
        Cargo::new(&folder)
            .clippy()
            .err()
            .map(|it| first_lines(&it.to_string(), 60)),
    );
    for fault in &faults {
        eprintln!("seed {seed} (kept in {}): {fault}\n", folder.display());
    }
    if faults.is_empty() {
        fs::remove_dir_all(&folder)?;
    }

    Ok(Tally {
        built: cases.iter().map(Case::records).collect(),
        varied: cases.iter().filter(|it| varies(it)).count(),
        faults: faults.len(),
        ..tally
    })
}

fn varies(case: &Case) -> bool {
    let runs = case.calls.iter().flat_map(|call| &call.runs);
    BTreeSet::from_iter(runs.map(|run| &run.expected)).len() > 1
}

/// The generator's first complaint about each definition, by its index.
fn errors(all: &[Composed]) -> Result<BTreeMap<usize, String>> {
    let folder = tempfile::tempdir()?;
    let cases = Vec::from_iter(all.iter().map(describe));
    write(folder.path().join("all.td"), case::file(&cases))?;
    let output = generator()?
        .dir(folder.path())
        .flags("list all.td")
        .output()?;
    ensure!(matches!(output.status.code(), Some(0 | 1)), "{output}");
    let (mut errors, mut message) = (BTreeMap::new(), None);
    for line in output.stderr.lines() {
        if let Some(text) = line.strip_prefix("error: ") {
            message = Some(text.to_owned());
        } else if let Some((_, place)) = line.split_once("--> all.td:")
            && let Some(message) = message.take()
        {
            let line: usize = place.split(':').next().unwrap_or(place).parse()?;
            let index = line.checked_sub(case::PREAMBLE.lines().count() + 1);
            let index = index.with_context(|| format!("in the preamble: {message}"))?;
            errors.entry(index).or_insert(message);
        }
    }
    Ok(errors)
}

enum Verdict {
    Accepted,
    Refused,
    /// What the generator claims of a body that has no type yet.
    Within(RangeInclusive<BigInt>),
}

/// A body without a type was offered as a `u8`, so that the error gives its range.
fn verdict(composed: &Composed, error: Option<String>) -> Result<Verdict> {
    let is_open = composed.signature.results.is_empty();
    let Some(error) = error else {
        return Ok(match is_open {
            true => Verdict::Within(0.into()..=255.into()),
            false => Verdict::Accepted,
        });
    };
    let claim = error
        .strip_prefix("the result ")
        .and_then(|it| it.split_once(','));
    if let Some((claim, _)) = claim.filter(|_| is_open) {
        let ends = Vec::from_iter(claim.split(' ').filter_map(|it| it.parse::<BigInt>().ok()));
        let (low, high) = ends
            .first()
            .zip(ends.last())
            .with_context(|| format!("no range in: {error}"))?;
        return Ok(Verdict::Within(low.clone()..=high.clone()));
    }
    if !RANGE_ERRORS.iter().any(|cause| error.contains(cause)) {
        bail!("it is refused: {error}");
    }
    Ok(Verdict::Refused)
}

fn check_range(
    composed: &Composed,
    range: &RangeInclusive<BigInt>,
    random: &mut Random,
) -> Result<()> {
    for operands in operands(composed, random) {
        let immediates = immediates(composed, random);
        let value = evaluate(composed, &operands, &immediates, 64)?.remove(0);
        ensure!(
            range.contains(&value),
            "on {operands:x?} and {immediates:?} it is {value}, outside {range:?}"
        );
    }
    Ok(())
}

/// The narrowest type that holds `range`, with no cast; or else both halves of 128 bits.
fn give_result(composed: &mut Composed, range: &RangeInclusive<BigInt>) {
    let mut widths = [8, 16, 32, 64]
        .into_iter()
        .flat_map(|bits| [false, true].map(|signed| Width { bits, signed }));
    let narrowest = widths.find(|it| it.holds(range.start()) && it.holds(range.end()));
    if let Some(Width { bits, signed }) = narrowest {
        composed.signature.results = vec![Type::Int(Int::Sized { bits, signed })];
        return;
    }
    let (half, whole) = (Int::unsigned(64), || Expression::Name("whole"));
    let high = whole().binary(">>", Expression::number(64));
    let halves = Expression::Tuple(vec![whole().cast(half), high.cast(half)]);
    let body = std::mem::replace(&mut composed.body, whole());
    composed.body = body.bind("whole", halves);
    composed.signature.results = vec![Type::Int(half); 2];
}

/// The case, with no calls yet.
fn describe(composed: &Composed) -> Case {
    let (mut signature, mut text) = (composed.signature.clone(), composed.body.statements());
    if signature.results.is_empty() {
        // Otherwise the error would be about one branch.
        text = format!("let whole = {}; whole", composed.body);
        signature.results.push(Type::Int(Int::unsigned(8)));
    }
    let mut names = Vec::from_iter(composed.named_type.map(|of| format!("{of}:$W")));
    names.extend(
        composed
            .named_values
            .iter()
            .map(|(name, value)| match *name {
                "N" => format!("{value}:$N"),
                _ => format!("\"{value}\":${name}"),
            }),
    );
    let (closures, functions): (Vec<_>, Vec<_>) =
        composed.functions.iter().partition(|it| it.is_closure);
    names.extend(closures.iter().map(|it| format!("\"{it}\":${}", it.name)));
    Case {
        name: composed.name.clone(),
        signature,
        text,
        names,
        functions: Vec::from_iter(functions.iter().map(ToString::to_string)).join(" "),
        calls: Vec::new(),
    }
}

fn with_calls(composed: &Composed, random: &mut Random) -> Result<Case> {
    let mut case = describe(composed);
    let depends_on_machine = case.records().contains("size");
    for immediates in BTreeSet::from([(); 2].map(|()| immediates(composed, random))) {
        let run = |operands: Vec<u128>| {
            let expect = |pointer_bits| results(composed, &operands, &immediates, pointer_bits);
            let wide = expect(POINTER_BITS[1])?;
            let narrow = match depends_on_machine {
                true => expect(POINTER_BITS[0])?,
                false => wide.clone(),
            };
            let expected = [narrow, wide];
            Ok(Run { operands, expected })
        };
        let runs = operands(composed, random)
            .into_iter()
            .map(run)
            .collect::<Result<_>>()?;
        let spell = |(&(name, ..), &value): (&crate::compose::Immediate, &i64)| match name {
            "flag" => (value == 1).to_string(),
            _ => value.to_string(),
        };
        let immediates = composed
            .immediates
            .iter()
            .zip(&immediates)
            .map(spell)
            .collect();
        case.calls.push(Call { immediates, runs });
    }
    Ok(case)
}

fn operands(composed: &Composed, random: &mut Random) -> Vec<Vec<u128>> {
    let types = Vec::from_iter(composed.signature.operands.iter().map(|(_, of)| *of));
    inputs::operands(&types, &composed.landmarks, INPUTS, random)
}

fn immediates(composed: &Composed, random: &mut Random) -> Vec<i64> {
    (composed.immediates.iter())
        .map(|(_, _, values)| *random.pick(values))
        .collect()
}

fn width(of: Type, pointer_bits: u32) -> Width {
    Width {
        bits: of.bits(pointer_bits),
        signed: matches!(
            of,
            Type::Int(Int::Sized { signed: true, .. } | Int::Pointer { signed: true })
        ),
    }
}

/// The bits of each result, which must fit its type unless lanes fill it.
fn results(
    composed: &Composed,
    operands: &[u128],
    immediates: &[i64],
    pointer_bits: u32,
) -> Result<Vec<u128>> {
    let values = evaluate(composed, operands, immediates, pointer_bits)?;
    let members = match &composed.body {
        Expression::Tuple(members) => &members[..],
        body => std::slice::from_ref(body),
    };
    let bits = |(index, (value, &of)): (usize, (BigInt, &Type))| {
        let width = width(of, pointer_bits);
        ensure!(
            width.holds(&value) || matches!(members.get(index), Some(Expression::Lanes { .. })),
            "on {operands:x?} and {immediates:?} a result is {value}"
        );
        Ok(u128::try_from(value & ones(width.bits))?)
    };
    (values.into_iter().zip(&composed.signature.results))
        .enumerate()
        .map(bits)
        .collect()
}

fn evaluate(
    composed: &Composed,
    operands: &[u128],
    immediates: &[i64],
    pointer_bits: u32,
) -> Result<Vec<BigInt>> {
    let mut interpreter = Interpreter {
        pointer_bits,
        functions: &composed.functions,
        types: Vec::from_iter(composed.named_type.map(|of| ("W", of))),
        variables: CONSTANTS.map(|(name, value)| (name, value.into())).into(),
    };
    for (name, value) in &composed.named_values {
        let value = interpreter.values(value)?.remove(0);
        interpreter.variables.push((name, value));
    }
    let operands = (composed.signature.operands.iter().zip(operands))
        .map(|(&(name, of), &bits)| (name, width(of, pointer_bits).wrap(&bits.into())));
    let immediates = (composed.immediates.iter().zip(immediates))
        .map(|(&(name, ..), &value)| (name, value.into()));
    interpreter.variables.extend(operands.chain(immediates));
    interpreter.values(&composed.body)
}
