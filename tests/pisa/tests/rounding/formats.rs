//! The float formats as this test reads them, and operands that are hard to round.

use intrinsics_harness::Random;
use intrinsics_pisa::{Bf16, F16, Float};

pub trait Format: Float {
    const NAME: &str;
    const PRECISION: u32;
    const EXPONENT_BITS: u32;
    const BITS: u32 = Self::PRECISION + Self::EXPONENT_BITS;

    fn with_bits(bits: u64) -> Self;
    /// The same value, found without the crate's conversions.
    fn exact(self) -> f64;
}

macro_rules! formats {
    ($($type:ident: $precision:literal, $exponent_bits:literal, $exact:expr;)*) => {$(
        impl Format for $type {
            const NAME: &str = stringify!($type);
            const PRECISION: u32 = $precision;
            const EXPONENT_BITS: u32 = $exponent_bits;

            fn with_bits(bits: u64) -> Self {
                Self::from_bits(bits as _)
            }

            fn exact(self) -> f64 {
                $exact(self)
            }
        }
    )*};
}

formats! {
    F16: 11, 5, half_precision;
    Bf16: 8, 8, |value: Bf16| f32::from_bits(u32::from(value.to_bits()) << 16).into();
    f32: 24, 8, f64::from;
    f64: 53, 11, f64::from;
}

fn half_precision(value: F16) -> f64 {
    let bits = u64::from(value.to_bits());
    let magnitude = match (bits >> 10 & 31, bits & 1023) {
        (31, 0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (0, fraction) => fraction as f64 / 16_777_216.0,
        (exponent, fraction) => ((1024 + fraction) << (exponent - 1)) as f64 / 16_777_216.0,
    };
    if bits >> 15 == 0 {
        magnitude
    } else {
        -magnitude
    }
}

/// Up to 64 bits, mostly in long runs, which is what makes ties and carries.
pub fn runs(random: &mut Random) -> u64 {
    let flips = random.below(5);
    let base = if flips == 4 { random.u64() } else { 0 };
    (0..flips).fold(base, |bits, _| bits ^ u64::MAX >> random.below(64))
}

fn with_exponent<T: Format>(random: &mut Random, field: i64) -> T {
    let field = field.clamp(0, (1 << T::EXPONENT_BITS) - 1) as u64;
    let fraction = runs(random) >> (65 - T::PRECISION);
    let fraction = if random.one_in(4) {
        fraction ^ random.u64() >> 61
    } else {
        fraction
    };
    let sign = u64::from(random.one_in(2)) << (T::BITS - 1);
    T::with_bits(sign | field << (T::PRECISION - 1) | fraction)
}

/// An exponent field: anywhere, or near that of 1, or near an end of some format's range.
fn exponent<T: Format>(random: &mut Random) -> i64 {
    let (bias, spread) = (
        (1 << (T::EXPONENT_BITS - 1)) - 1,
        i64::from(T::PRECISION) + 3,
    );
    let centre = match random.below(8) {
        0 => 0,
        1 => 2 * bias,
        2 => bias + random.pick(&[-140, -20, 15, 60, 127]),
        3..6 => bias,
        _ => random.range(0..=2 * bias),
    };
    centre
        + if random.one_in(2) {
            random.range(-2..=2)
        } else {
            random.range(-spread..=spread)
        }
}

/// Every value of a 16-bit format, or many of a wider one.
pub fn singles<T: Format>() -> Vec<[T; 3]> {
    if T::BITS > 16 {
        return triples();
    }
    (0..65_536).map(|bits| [T::with_bits(bits); 3]).collect()
}

/// All triples of special values, and many whose sums cancel and whose products or quotients land
/// at the ends of the range.
pub fn triples<T: Format>() -> Vec<[T; 3]> {
    let (unit, sign) = (1 << (T::PRECISION - 1), 1 << (T::BITS - 1));
    let (bias, infinite) = ((1 << (T::EXPONENT_BITS - 1)) - 1, sign - unit);
    let magnitudes = [
        0,
        1,
        unit - 1,
        unit,
        bias as u64 * unit,
        infinite - 1,
        infinite,
    ];
    let specials = || {
        magnitudes
            .into_iter()
            .flat_map(|bits| [bits, bits | sign])
            .map(T::with_bits)
    };
    let pairs = specials().flat_map(|a| specials().map(move |b| [a, b]));
    let mut all: Vec<_> = pairs
        .flat_map(|[a, b]| specials().map(move |c| [a, b, c]))
        .collect();

    let random = &mut Random::named(T::NAME);
    let spread = 2 * i64::from(T::PRECISION) + 3;
    all.extend((0..40_000).map(|_| {
        let (a, result) = (exponent::<T>(random), exponent::<T>(random));
        let near = a + random.range(-spread..=spread) / 2;
        let b = *random.pick(&[near, result + bias - a, a + bias - result, result]);
        let distance = if random.one_in(2) { 1 } else { spread };
        let c = a + b - bias + random.range(-distance..=distance);
        let c = if random.one_in(8) {
            exponent::<T>(random)
        } else {
            c
        };
        [a, b, c].map(|field| with_exponent(random, field))
    }));
    all
}
