//! `f64` arithmetic in every rounding mode.
//!
//! Each operation takes the CPU's nearest-even result, finds its error exactly, and steps to the
//! neighbour if the mode asks for that. Near overflow and underflow, where the error is not an
//! `f64`, `rustc_apfloat` takes over.

use rustc_apfloat::ieee::Double;
use rustc_apfloat::{Float, Round, StatusAnd};

use super::rounding::{Layout, rounds_outward};
use crate::{RD, RE, RNA, RU, RZ};

const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + f64::BIAS) as u64) << 52)
}

/// Whether the error terms around `value` can neither overflow nor underflow.
#[inline(always)]
fn is_moderate(value: f64) -> bool {
    const LOW: u64 = power_of_two(-900).to_bits();
    const HIGH: u64 = power_of_two(1000).to_bits();
    value.abs().to_bits().wrapping_sub(LOW) < HIGH - LOW
}

/// The nearest sum, and what it lacks (Knuth's TwoSum). An overflow makes the latter a NaN.
#[inline(always)]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let b_part = sum - a;
    (sum, (a - (sum - b_part)) + (b - b_part))
}

/// [`two_sum`], with the sign that an exact zero has in this mode.
#[inline(always)]
fn signed_two_sum(a: f64, b: f64, round: i32) -> (f64, f64) {
    if round == RD {
        let (sum, error) = two_sum(-a, -b);
        (-sum, -error)
    } else {
        two_sum(a, b)
    }
}

/// Whether the true value is further from zero than `nearest`, and whether it is closer, given
/// an `error` with the sign of their difference.
#[inline(always)]
fn sides(nearest: f64, error: f64) -> (bool, bool) {
    let outward_error = f64::from_bits(error.to_bits() ^ nearest.to_bits() & f64::SIGN);
    (outward_error > 0.0, outward_error < 0.0)
}

/// The result in a directed mode. It has no branch, because the error's sign is a coin toss.
#[inline(always)]
fn step(nearest: f64, (beyond, short): (bool, bool), round: i32) -> f64 {
    let outward = rounds_outward(round, nearest.is_sign_negative());
    f64::from_bits(nearest.to_bits() + u64::from(outward & beyond) - u64::from(!outward & short))
}

/// The result with ties away from zero, given the exact `error`.
#[inline(always)]
fn break_tie(nearest: f64, error: f64) -> f64 {
    let outer = f64::from_bits(nearest.to_bits() + 1);
    f64::from_bits(nearest.to_bits() + u64::from(outer - nearest == error + error))
}

/// The sum, with its last bit set if it is inexact, so that it rounds to a narrower format as the
/// true sum does. It must not overflow.
#[inline(always)]
pub(super) fn add_to_odd(a: f64, b: f64, round: i32) -> f64 {
    let (sum, error) = signed_two_sum(a, b, round);
    let (beyond, short) = sides(sum, error);
    f64::from_bits((sum.to_bits() - u64::from(short)) | u64::from(beyond | short))
}

#[inline(always)]
pub(super) fn add(a: f64, b: f64, round: i32) -> f64 {
    let (sum, error) = signed_two_sum(a, b, round);
    match round {
        RE => sum,
        _ if !error.is_finite() => in_software([a, b], round, |[a, b], mode| a.add_r(b, mode)),
        RNA => break_tie(sum, error),
        _ => step(sum, sides(sum, error), round),
    }
}

#[inline(always)]
pub(super) fn mul(a: f64, b: f64, round: i32) -> f64 {
    let product = a * b;
    if round == RE {
        return product;
    }
    if !(is_moderate(product) && a.is_normal() && b.is_normal()) {
        return match a == 0.0 || b == 0.0 {
            true => product,
            false => in_software([a, b], round, |[a, b], mode| a.mul_r(b, mode)),
        };
    }
    // The error has at most 53 bits, so the low 64 bits of both products are enough to find it.
    let significand = |x: f64| x.to_bits() & f64::FRACTION | 1 << 52;
    let exponent = |x: f64| (x.to_bits() >> 52) as i32 & 0x7ff;
    let dropped = exponent(product) - exponent(a) - exponent(b) + f64::BIAS + 52;
    let exact = significand(a).wrapping_mul(significand(b));
    let error = exact.wrapping_sub(significand(product) << dropped) as i64;
    match round {
        RNA => f64::from_bits(product.to_bits() + u64::from(error == 1 << (dropped - 1))),
        _ => step(product, (error > 0, error < 0), round),
    }
}

#[inline(always)]
pub(super) fn fma(a: f64, b: f64, c: f64, round: i32) -> f64 {
    if round == RE {
        return a.mul_add(b, c);
    }
    let product = a * b;
    if !(is_moderate(product) && c.abs() < power_of_two(1000)) {
        return match a == 0.0 || b == 0.0 {
            true => add(product, c, round),
            false => in_software([a, b, c], round, |[a, b, c], mode| a.mul_add_r(b, c, mode)),
        };
    }
    // The true result is exactly `head + middle + tail`.
    let (low, tail) = two_sum(c, a.mul_add(b, -product));
    let (head, middle) = two_sum(product, low);
    // Rounding the small terms to odd keeps their sum on its side of every value and midpoint
    // that matters (Boldo and Melquiond, "Emulation of FMA and correctly rounded sums").
    match add_to_odd(middle, tail, RE) {
        0.0 if head == 0.0 && round == RD => -0.0,
        rest => add(head, rest, round),
    }
}

// A quotient or a root is never a tie, unless it underflows.

#[inline(always)]
pub(super) fn div(a: f64, b: f64, round: i32) -> f64 {
    let quotient = a / b;
    match round {
        RE => quotient,
        _ if !(is_moderate(quotient) && is_moderate(a)) => {
            in_software([a, b], round, |[a, b], mode| a.div_r(b, mode))
        }
        RNA => quotient,
        _ => {
            let excess = quotient.abs().mul_add(b.abs(), -a.abs());
            step(quotient, (excess < 0.0, excess > 0.0), round)
        }
    }
}

#[inline(always)]
pub(super) fn sqrt(a: f64, round: i32) -> f64 {
    let root = a.sqrt();
    if round == RE || round == RNA {
        return root;
    }
    let scale = if a < power_of_two(-900) {
        power_of_two(100)
    } else {
        1.0
    };
    let excess = (root * scale).mul_add(root * scale, -a * scale * scale);
    step(root, (excess < 0.0, excess > 0.0), round)
}

#[cold]
#[inline(never)]
fn in_software<const N: usize>(
    operands: [f64; N],
    round: i32,
    operation: fn([Double; N], Round) -> StatusAnd<Double>,
) -> f64 {
    let mode = match round {
        RZ => Round::TowardZero,
        RU => Round::TowardPositive,
        RD => Round::TowardNegative,
        RNA => Round::NearestTiesToAway,
        _ => Round::NearestTiesToEven,
    };
    let operands = operands.map(|operand| Double::from_bits(operand.to_bits().into()));
    f64::from_bits(operation(operands, mode).value.to_bits() as u64)
}
