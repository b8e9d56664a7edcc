//! The expected results.
//!
//! A double has more than twice the precision of the other formats, so the host computes in that,
//! and rounding again is harmless. That does not hold for `fma`, nor for wide integers.

use rustc_apfloat::ieee::{BFloat, Double, Half};
use rustc_apfloat::{Float, FloatConvert};

use crate::evaluate::{Kind, Operation};

fn value(kind: Kind, bits: u64) -> f64 {
    match kind {
        Kind::Half => half::f16::from_bits(bits as u16).to_f64(),
        Kind::Brain => half::bf16::from_bits(bits as u16).to_f64(),
        Kind::Single => f32::from_bits(bits as u32).into(),
        Kind::Double => f64::from_bits(bits),
    }
}

fn encoding<F: Float>(number: F) -> u64 {
    (if number.is_nan() { F::NAN } else { number }).to_bits() as u64
}

fn nearest(kind: Kind, value: f64) -> u64 {
    let double = || Double::from_bits(value.to_bits().into());
    match kind {
        Kind::Half => encoding::<Half>(double().convert(&mut false).value),
        Kind::Brain => encoding::<BFloat>(double().convert(&mut false).value),
        Kind::Single if value.is_nan() => 0x7fc0_0000,
        Kind::Single => (value as f32).to_bits().into(),
        Kind::Double if value.is_nan() => 0x7ff8 << 48,
        Kind::Double => value.to_bits(),
    }
}

fn nearest_to_integer(kind: Kind, integer: i128) -> u64 {
    match kind {
        Kind::Half => encoding(Half::from_i128(integer).value),
        Kind::Brain => encoding(BFloat::from_i128(integer).value),
        Kind::Single => (integer as f32).to_bits().into(),
        Kind::Double => (integer as f64).to_bits(),
    }
}

fn fused<F: Float>(operands: [u64; 3]) -> u64 {
    let [a, b, c] = operands.map(|it| F::from_bits(it.into()));
    encoding(a.mul_add(b, c).value)
}

pub fn expected(kind: Kind, operation: Operation, operands: [u64; 3]) -> u64 {
    let [a, b, c] = operands.map(|it| value(kind, it));
    let result = match operation {
        Operation::Add => a + b,
        Operation::Sub => a - b,
        Operation::Mul => a * b,
        Operation::Div => a / b,
        // `f64::min` leaves zeros and signalling NaNs to the platform.
        Operation::Min | Operation::Max if a.is_nan() => b,
        Operation::Min | Operation::Max if b.is_nan() => a,
        Operation::Min => std::cmp::min_by(a, b, f64::total_cmp),
        Operation::Max => std::cmp::max_by(a, b, f64::total_cmp),
        Operation::Eq => return (a == b).into(),
        Operation::Lt => return (a < b).into(),
        Operation::Le => return (a <= b).into(),
        Operation::Fma => match kind {
            Kind::Half => return fused::<Half>(operands),
            Kind::Brain => return fused::<BFloat>(operands),
            Kind::Single => (a as f32).mul_add(b as f32, c as f32).into(),
            Kind::Double => a.mul_add(b, c),
        },
        Operation::Sqrt => a.sqrt(),
        Operation::Floor => a.floor(),
        Operation::Ceil => a.ceil(),
        Operation::Trunc => a.trunc(),
        Operation::Round => a.round(),
        Operation::RoundTiesEven => a.round_ties_even(),
        Operation::IsNan => return a.is_nan().into(),
        Operation::ToHalf => return nearest(Kind::Half, a),
        Operation::ToBrain => return nearest(Kind::Brain, a),
        Operation::ToSingle => return nearest(Kind::Single, a),
        Operation::ToDouble => return nearest(Kind::Double, a),
        Operation::ToI64 => return a as i64 as u64,
        Operation::ToU64 => return a as u64,
        Operation::OfI64 => return nearest_to_integer(kind, (operands[0] as i64).into()),
        Operation::OfU64 => return nearest_to_integer(kind, operands[0].into()),
    };
    nearest(kind, result)
}
