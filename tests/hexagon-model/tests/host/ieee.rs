//! HVX's IEEE 754 lanes against LLVM's APFloat, which works out each in quadruple precision.
//!
//! Where HVX has rules of its own for NaN, the reference values check them, and this draws none.

use intrinsics_harness::Random;
use intrinsics_hexagon_model_tests::cases::{cases, modelled};
use intrinsics_hexagon_model_tests::inputs::special_floats;
use intrinsics_hexagon_model_tests::{number, run, set};
use intrinsics_hexagon_tests::{Case, Field, Kind};
use rustc_apfloat::ieee::{BFloat, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

const CALLS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lane {
    Half,
    Brain,
    Single,
    Signed(usize),
    Unsigned(usize),
}

fn convert<From: FloatConvert<To>, To: Float>(value: From) -> To {
    value.convert(&mut false).value
}

/// An inexact sum keeps a last bit that is set, so that a tiny term still decides a lane's tie.
fn sum_to_odd(a: Quad, b: Quad) -> Quad {
    let sum = a.add_r(b, Round::TowardZero);
    Quad::from_bits(sum.value.to_bits() | u128::from(sum.status.contains(Status::INEXACT)))
}

impl Lane {
    /// The type that `syntax` gives to the register `name`, such as "vu" or "vdd".
    fn of(syntax: &str, name: &str) -> Option<Self> {
        let syntax = syntax.to_lowercase();
        let suffix = syntax.split_once(&format!("{name}32."))?.1;
        Some(
            match suffix.split(|it: char| !it.is_alphanumeric()).next()? {
                "hf" => Self::Half,
                "bf" => Self::Brain,
                "sf" => Self::Single,
                "b" => Self::Signed(1),
                "h" => Self::Signed(2),
                "w" => Self::Signed(4),
                "ub" => Self::Unsigned(1),
                "uh" => Self::Unsigned(2),
                other => panic!("no lane is called `{other}`"),
            },
        )
    }

    fn size(self) -> usize {
        match self {
            Self::Half | Self::Brain => 2,
            Self::Single => 4,
            Self::Signed(size) | Self::Unsigned(size) => size,
        }
    }

    fn read(self, bytes: &[u8]) -> Quad {
        let (bits, spare) = (u128::from(number(bytes)), 128 - 8 * bytes.len());
        match self {
            Self::Half => convert(Half::from_bits(bits)),
            Self::Brain => convert(BFloat::from_bits(bits)),
            Self::Single => convert(Single::from_bits(bits)),
            Self::Signed(_) => Quad::from_i128((bits as i128) << spare >> spare).value,
            Self::Unsigned(_) => Quad::from_u128(bits).value,
        }
    }

    /// What a lane keeps of `value`. IEEE 754 leaves an integer's NaN open; the manual settles it.
    fn round(self, value: Quad, to_integer: Round) -> Quad {
        let saturated = |least: i128, most: i128| {
            let integer = value.to_i128_r(128, to_integer, &mut false).value;
            Quad::from_i128(if value.is_nan() {
                most
            } else {
                integer.clamp(least, most)
            })
            .value
        };
        match self {
            Self::Half => convert(convert::<_, Half>(value)),
            Self::Brain => convert(convert::<_, BFloat>(value)),
            Self::Single => convert(convert::<_, Single>(value)),
            Self::Signed(size) => saturated(-1 << (8 * size - 1), (1 << (8 * size - 1)) - 1),
            Self::Unsigned(size) => saturated(0, (1 << (8 * size)) - 1),
        }
    }

    /// A special value, any bits, or a number near one with few bits or all.
    fn draw(self, random: &mut Random) -> u64 {
        let (width, fraction) = match self {
            Self::Half => (16, 10),
            Self::Brain => (16, 7),
            Self::Single => (32, 23),
            _ => return (random.u64() as i64 >> random.range(32..=63)) as u64,
        };
        let specials = special_floats(width, fraction);
        let near_one =
            specials[2].wrapping_add_signed(random.range(-12 << fraction..=15 << fraction));
        let sign = specials[random.below(2)];
        match random.below(5) {
            0 => *random.pick(&specials),
            1 => random.u64(),
            2 => sign | near_one & u64::MAX << random.below(fraction as usize + 1),
            _ => sign | near_one,
        }
    }
}

fn interleave<T: Copy>(even: &[T], odd: &[T], run: usize) -> Vec<T> {
    let pairs = even.chunks(run).zip(odd.chunks(run));
    pairs.flat_map(|(even, odd)| [even, odd].concat()).collect()
}

/// An operand's values in their logical order. Bytes alternate in twos, and other lanes singly.
fn values(frame: &[u8], field: &Field, lane: Lane, run: usize) -> Vec<Quad> {
    let bytes = &frame[field.place.clone()];
    let lanes: Vec<_> = bytes.chunks(lane.size()).map(|it| lane.read(it)).collect();
    match field.operand.kind {
        Kind::VectorPair => interleave(&lanes[..lanes.len() / 2], &lanes[lanes.len() / 2..], run),
        _ => lanes,
    }
}

fn check(case: &Case, frame: &mut [u8], random: &mut Random) {
    let syntax = case.intrinsic.syntax.as_str();
    let (target, operation) = syntax.split_once('=').expect("it assigns");
    let mnemonic = operation
        .split_once('(')
        .map_or("", |(mnemonic, _)| mnemonic);
    let fields = case.fields();
    let (result, inputs) = fields.split_first().expect("it has a result");
    let accumulator = inputs.iter().find(|it| it.operand.name.ends_with('x'));
    let lane = |field: &Field| Lane::of(syntax, &field.operand.name);
    let typed = || {
        inputs
            .iter()
            .filter_map(|field| Some((field, lane(field)?)))
    };
    let has_own_nans =
        ["vcmp.gt", "vmax", "vmin", ""].contains(&mnemonic) && !syntax.contains(".bf=");
    for (field, lane) in typed() {
        for bytes in frame[field.place.clone()].chunks_mut(lane.size()) {
            set(bytes, lane.draw(random));
            if has_own_nans && lane.read(bytes).is_nan() {
                bytes.fill(0);
            }
        }
    }

    let after = run(case, frame);
    let has_bytes = syntax.contains(".b") && !syntax.contains(".bf") || syntax.contains(".ub");
    let run = if has_bytes && mnemonic == "vcvt" {
        2
    } else {
        1
    };
    let sources = typed().filter(|(field, _)| !field.operand.name.ends_with('x'));
    let sources: Vec<_> = sources
        .map(|(field, lane)| values(frame, field, lane, run))
        .collect();
    let (a, b) = (&sources[0], &sources[sources.len() - 1]);
    let each = |apply: fn(Quad, Quad) -> Quad| {
        a.iter()
            .zip(b)
            .map(|(a, b)| apply(*a, *b))
            .collect::<Vec<_>>()
    };

    if let Some(relation) = mnemonic.strip_prefix("vcmp.") {
        for (n, found) in after[result.place.clone()].iter().enumerate() {
            let (a, b) = (a[n * a.len() / 128], b[n * a.len() / 128]);
            let holds = if relation == "eq" { a == b } else { a > b };
            let old = accumulator.is_some_and(|field| frame[field.place.start + n] != 0);
            let expected = if target.ends_with('&') {
                old & holds
            } else if target.ends_with('|') {
                old | holds
            } else {
                old ^ holds
            };
            assert_eq!(
                *found,
                0xff * u8::from(expected),
                "{case}, byte {n}: {a} and {b}"
            );
        }
        return;
    }

    let mut exact = match mnemonic {
        "vadd" => each(|a, b| (a + b).value),
        "vsub" => each(|a, b| (a - b).value),
        "vmpy" => each(|a, b| (a * b).value),
        "vdmpy" => (each(|a, b| (a * b).value).chunks(2))
            .map(|two| (two[0] + two[1]).value)
            .collect(),
        "vmax" | "vfmax" => each(Quad::maximum),
        "vmin" | "vfmin" => each(Quad::minimum),
        "vabs" => each(|a, _| a.abs()),
        "vfneg" => each(|a, _| -a),
        "vcvt" | "vcvt2" if sources.len() == 2 => interleave(a, b, run),
        "vcvt" | "vcvt2" | "vfmv" | "" => a.clone(),
        other => panic!("{case}: this test does not know `{other}`"),
    };
    let lane = Lane::of(
        syntax,
        &target[..target.find("32").expect("a register")].to_lowercase(),
    );
    let lane = lane.expect("the result has lanes");
    if let Some(field) = accumulator {
        for (new, old) in exact.iter_mut().zip(values(frame, field, lane, run)) {
            *new = sum_to_odd(old, *new);
        }
    }
    let truncates = mnemonic.is_empty() && !syntax.ends_with(":rnd");
    let rounding = if truncates {
        Round::TowardZero
    } else {
        Round::NearestTiesToEven
    };
    let found = values(&after, result, lane, run);
    assert_eq!(found.len(), exact.len(), "{case}");
    for (n, (found, exact)) in found.into_iter().zip(exact).enumerate() {
        let expected = lane.round(exact, rounding);
        let agrees = found.bitwise_eq(expected) || found.is_nan() && expected.is_nan();
        assert!(
            agrees,
            "{case}, lane {n}: {found} where {exact} rounds to {expected}"
        );
    }
}

#[test]
fn every_floating_point_lane_is_correctly_rounded() {
    let floats: Vec<_> = modelled()
        .filter(|it| !it.in_qemu && it.bytes == 128)
        .filter(|it| {
            ![".qf", ".f8", "vilog2"]
                .iter()
                .any(|mark| it.syntax.contains(mark))
        })
        .collect();
    assert_eq!(floats.len(), 72);
    for case in floats.into_iter().flat_map(cases) {
        let mut random = Random::named(&case.symbol());
        for frame in case.frames(CALLS).chunks_mut(case.frame_size()) {
            check(&case, frame, &mut random);
        }
    }
}
