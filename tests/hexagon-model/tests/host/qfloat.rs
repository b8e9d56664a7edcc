//! Every qfloat instruction, with a reference or without, comes close to the real numbers.

use intrinsics_harness::Random;
use intrinsics_hexagon::v128::*;
use intrinsics_hexagon_model_tests::cases::{cases, modelled};
use intrinsics_hexagon_model_tests::{number, run, set};
use intrinsics_hexagon_tests::{Case, Field, Kind};

#[derive(Clone, Copy)]
struct Format {
    size: usize,
    fraction: u32,
    is_qfloat: bool,
}

impl Format {
    /// That of the register `name`, such as "vu" or "vdd".
    fn of(syntax: &str, name: &str) -> Option<Self> {
        let suffix = syntax
            .to_lowercase()
            .split_once(&format!("{name}32."))?
            .1
            .to_owned();
        let all = [
            ("hf", 2, 10),
            ("bf", 2, 7),
            ("sf", 4, 23),
            ("qf16", 2, 10),
            ("qf32", 4, 23),
        ];
        let (name, size, fraction) = all.into_iter().find(|it| suffix.starts_with(it.0))?;
        let is_qfloat = name.starts_with('q');
        Some(Self {
            size,
            fraction,
            is_qfloat,
        })
    }

    fn exponent_bits(self) -> u32 {
        8 * self.size as u32 - 1 - self.fraction
    }

    fn bias(self) -> i64 {
        (1 << (self.exponent_bits() - 1)) - 1
    }

    /// A normalised number from 1/8 to 16, of either sign.
    fn draw(self, random: &mut Random) -> u64 {
        let exponent = (self.bias() + random.range(-3..=3)) as u64;
        let (fraction, is_negative) = (random.u64() >> (64 - self.fraction), random.one_in(2));
        if !self.is_qfloat {
            return (u64::from(is_negative) << self.exponent_bits() | exponent) << self.fraction
                | fraction;
        }
        let size = fraction | 1 << (self.fraction - 1);
        (if is_negative { !size } else { size }) << self.exponent_bits() | exponent
    }

    fn read(self, bytes: &[u8]) -> f64 {
        let spare = 64 - 8 * self.size;
        let (bits, exponents) = (
            (number(bytes) as i64) << spare >> spare,
            1 << self.exponent_bits(),
        );
        let (size, exponent) = if self.is_qfloat {
            (
                2 * (bits >> self.exponent_bits()) + 1,
                bits.rem_euclid(exponents),
            )
        } else {
            let size = bits.rem_euclid(1 << self.fraction) + (1 << self.fraction);
            (
                size * (bits >> 63 | 1),
                (bits >> self.fraction).rem_euclid(exponents),
            )
        };
        size as f64 * 2_f64.powi((exponent - self.bias() - i64::from(self.fraction)) as i32)
    }

    /// Lane `n` of an operand. A pair has the even lanes in its low vector, and a scalar repeats.
    fn lane(self, frame: &[u8], field: &Field, n: usize) -> f64 {
        let bytes = &frame[field.place.clone()];
        let at = match field.operand.kind {
            Kind::VectorPair => n % 2 * 128 + n / 2 * self.size,
            _ => n * self.size % bytes.len(),
        };
        self.read(&bytes[at..][..self.size])
    }
}

fn check(case: &Case, random: &mut Random) {
    let (syntax, fields) = (case.intrinsic.syntax.as_str(), case.fields());
    let (result, operands) = fields.split_first().expect("it has a result");
    let format = |field: &Field| Format::of(syntax, &field.operand.name).expect("it has lanes");
    let mut frame = vec![0; case.frame_size()];
    for field in operands {
        for lane in frame[field.place.clone()].chunks_mut(format(field).size) {
            set(lane, format(field).draw(random));
        }
    }
    let (after, source) = (run(case, &frame), format(&operands[0]));
    let own = Format::of(syntax, "vd").or(Format::of(syntax, "vdd"));
    for n in 0..result.place.len() / own.unwrap_or(source).size {
        let values = Vec::from_iter(operands.iter().map(|it| format(it).lane(&frame, it, n)));
        let (a, b) = (values[0], values[values.len() - 1]);
        let Some(own) = own else {
            let logarithm = &after[result.place.start + n * source.size..][..source.size];
            assert_eq!(
                f64::from(number(logarithm) as i16),
                a.abs().log2().floor(),
                "{case} of {a}"
            );
            continue;
        };
        let exact = match syntax.split(['=', '(']).nth(1) {
            Some("vadd") => a + b,
            Some("vsub") => a - b,
            Some("vmpy") => a * b,
            Some("vabs") => a.abs(),
            Some("vneg") => -a,
            _ => a,
        };
        // A sum that cancels keeps the last place of its operands.
        let scale = if syntax.contains("vmpy") {
            exact.abs()
        } else {
            a.abs() + b.abs()
        };
        let found = own.lane(&after, result, n);
        let places = (found - exact).abs() / scale * 2_f64.powi(own.fraction as i32);
        assert!(places <= 2.0, "{case} of {a} and {b} gives {found}");
    }
}

#[test]
fn every_lane_is_within_two_last_places() {
    let qfloat =
        Vec::from_iter(modelled().filter(|it| it.bytes == 128 && it.syntax.contains(".qf")));
    assert_eq!(qfloat.len(), 43);
    for case in qfloat.into_iter().flat_map(cases) {
        let mut random = Random::named(&case.symbol());
        (0..20).for_each(|_| check(&case, &mut random));
    }
}

#[test]
fn a_missing_conversion_gives_garbage() {
    let one = HvxVector::from([1_f32; 32]);
    let product = Q6_Vqf32_vmpy_VsfVsf(one, one);
    assert_eq!(
        <[u32; 32]>::from(Q6_Vsf_equals_Vqf32(product)),
        [0x3f80_0001; 32]
    );
    assert!(<[f32; 32]>::from(product)[0] >= 2.0);
}
