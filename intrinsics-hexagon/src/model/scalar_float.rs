//! The scalar core's floating point, in the rounding mode that a program starts with.

use core::num::FpCategory;

use super::float::{Float, power_of_two};
use crate::generated::support::float::F64;

/// Every NaN that the scalar core makes has all its bits set.
#[inline(always)]
pub(crate) fn canonical<F: Float>(value: F) -> F {
    if value.is_nan() {
        F::from_raw(u64::MAX)
    } else {
        value
    }
}

/// What `choose` makes of two numbers, or else the one that is not NaN.
#[inline]
pub(crate) fn either<F: Float>(a: F, b: F, choose: fn(F, F) -> F) -> F {
    canonical(match (a.is_nan(), b.is_nan()) {
        (true, _) => b,
        (_, true) => a,
        _ => choose(a, b),
    })
}

/// The bit that stands for a class in the immediate of `sfclass` and `dfclass`.
#[inline]
pub(crate) fn class(category: FpCategory) -> usize {
    match category {
        FpCategory::Zero => 0,
        FpCategory::Normal => 1,
        FpCategory::Subnormal => 2,
        FpCategory::Infinite => 3,
        FpCategory::Nan => 4,
    }
}

/// The number that ten bits stand for: four of exponent, biased by 6, and six of fraction.
#[inline]
pub(crate) fn make<F: Float>(immediate: i64) -> F {
    let bits = i64::from(F::FORMAT.bias() - 6) * 64 + immediate;
    F::from_raw((bits as u64) << (F::FORMAT.fraction_bits - 6))
}

/// `addend + a * b`. If that is inexact it is the odd neighbour, which rounds as the exact sum would.
#[inline]
fn sum_rounded_to_odd(addend: f32, a: f32, b: f32) -> f64 {
    let (addend, product) = (f64::from(addend), f64::from(a) * f64::from(b));
    let sum = addend + product;
    let rounded_product = sum - addend;
    let error = (addend - (sum - rounded_product)) + (product - rounded_product);
    if !sum.is_finite() || error == 0.0 || sum.to_bits() & 1 == 1 {
        sum
    } else if error > 0.0 {
        sum.next_up()
    } else {
        sum.next_down()
    }
}

/// `addend + a * b`, rounded once.
#[inline]
pub(crate) fn fused(addend: f32, a: f32, b: f32) -> f32 {
    canonical(sum_rounded_to_odd(addend, a, b) as f32)
}

/// The same times `2^scale`. A zero addend keeps its sign when the product is zero.
#[inline]
pub(crate) fn fused_and_scaled(addend: f32, a: f32, b: f32, scale: i64) -> f32 {
    match sum_rounded_to_odd(addend, a, b) {
        0.0 if addend == 0.0 => addend,
        sum => canonical((sum * power_of_two(scale as i32)) as f32),
    }
}

/// The `:lib` form, which keeps the iterations of a division finite.
#[inline]
pub(crate) fn fused_for_library(addend: f32, a: f32, b: f32) -> f32 {
    let sum = sum_rounded_to_odd(addend, a, b);
    if addend.is_infinite() && f64::from(a) * f64::from(b) == -f64::from(addend) {
        0.0
    } else if !sum.is_finite() {
        canonical(sum as f32)
    } else if sum != 0.0 && sum.abs() < f32::MIN_POSITIVE.into() {
        subnormal_for_library(sum)
    } else {
        fused_and_scaled(addend, a, b, 0).clamp(f32::MIN, f32::MAX)
    }
}

/// What QEMU 10.0 was seen to make of a subnormal `:lib` result, which is not IEEE 754's rounding:
/// ties go away from zero, and a sum that at 24 bits would be a tie that rounds down is truncated.
#[inline]
fn subnormal_for_library(sum: f64) -> f32 {
    let truncates = sum.to_bits() % (1 << 30) == 1 << 28;
    let halves = (sum.abs() * power_of_two(150)) as u32;
    f32::from_bits((halves + u32::from(!truncates)) / 2).copysign(sum as f32)
}

#[inline]
fn scaled(value: f32, power: i32) -> f32 {
    (f64::from(value) * power_of_two(power)) as f32
}

/// A numerator and a denominator whose quotient Newton's method finds without leaving the range.
#[inline]
pub(crate) fn division_operands(numerator: f32, denominator: f32) -> [f32; 2] {
    let quotient = canonical(numerator / denominator);
    if quotient.is_nan() {
        return [quotient; 2];
    }
    let is_special = |value: f32| value == 0.0 || value.is_infinite();
    if is_special(numerator) || is_special(denominator) {
        return [quotient, 1.0];
    }
    let [above, below] = [numerator, denominator].map(|it| f32::FORMAT.exponent(it.raw()));
    let (up, down) = match above - below + 127 {
        ..=23 => (64, -64),
        231.. => (-32, 32),
        _ if above <= 25 => (64, 64),
        _ if below <= 1 => (32, 32),
        _ if below > 252 => (-32, -32),
        _ => (0, 0),
    };
    [scaled(numerator, up), scaled(denominator, down)]
}

/// The same for a square root.
#[inline]
pub(crate) fn radicand(value: f32) -> f32 {
    if value.is_nan() || value < 0.0 {
        canonical(f32::NAN)
    } else if value.is_infinite() {
        -value
    } else if f32::FORMAT.exponent(value.raw()) <= 24 {
        scaled(value, 64)
    } else {
        value
    }
}

/// `factor`, after a subnormal one of the two has taken 2^52 from a large one.
#[inline]
pub(crate) fn balanced_factor(factor: f64, other: f64) -> f64 {
    let is_large = |value: f64| value.is_normal() && f64::FORMAT.exponent(value.raw()) >= 512;
    if factor.is_subnormal() && is_large(other) {
        factor * power_of_two(52)
    } else if other.is_subnormal() && is_large(factor) {
        factor * power_of_two(-52)
    } else {
        factor
    }
}

#[inline]
fn low_word(value: f64) -> u64 {
    value.to_bits() & 0xffff_ffff
}

/// The top 21 bits of a normal number's significand.
#[inline]
fn high_significand(value: f64) -> u64 {
    1 << 20 | value.to_bits() >> 32 & 0xf_ffff
}

/// Partial products are integers, though C calls them `double`. They lack their low 32 bits, and
/// have a bit below them that says whether any of those was set.
#[inline]
pub(crate) fn low_by_low(a: f64, b: f64) -> f64 {
    let product = low_word(a) * low_word(b);
    f64::from_bits(product >> 32 << 1 | u64::from(product as u32 != 0))
}

#[inline]
pub(crate) fn low_by_high(partial: f64, a: f64, b: f64) -> f64 {
    let product = low_word(a) * high_significand(b);
    f64::from_bits(partial.to_bits().wrapping_add(product << 1))
}

#[inline]
pub(crate) fn high_by_high(partial: f64, a: f64, b: f64) -> f64 {
    if !a.is_normal() || !b.is_normal() {
        let flushed = |value: f64| {
            if value.is_subnormal() {
                0.0_f64.copysign(value)
            } else {
                value
            }
        };
        let is_special = |value: f64| value == 0.0 || !value.is_finite();
        return canonical(if is_special(a) || is_special(b) {
            a * b
        } else {
            flushed(a) * flushed(b)
        });
    }
    let high = u128::from(high_significand(a) * high_significand(b));
    let power = f64::FORMAT.last_place(a.raw()) + f64::FORMAT.last_place(b.raw()) + 31;
    let magnitude = F64.scaled((high << 33) + u128::from(partial.to_bits()), power);
    f64::from_bits((a.raw() ^ b.raw()) & f64::FORMAT.sign() | magnitude)
}
