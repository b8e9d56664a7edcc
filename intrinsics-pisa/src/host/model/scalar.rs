//! Correctly rounded arithmetic on one float.
//!
//! The CPU's rounding mode is never changed, which Rust forbids. A narrow format is computed in
//! `f64`, closely enough that rounding the result once more is right in every mode.

use std::hint::cold_path;

use super::double;
use super::rounding::{Layout, convert, rounds_outward};
use crate::types::format::Format;
use crate::{RE, RNA};

/// `value` exactly, unless it is a NaN.
#[inline(always)]
pub(super) fn widen<T: Format>(value: T) -> f64 {
    match T::WIDTH {
        64 => f64::from_bits(T::to_word(value)),
        32 => single(value).into(),
        _ => f64::from_bits(convert::<T, f64>(T::to_word(value), RE)),
    }
}

/// `value` rounded to `T`. The payload of a NaN is left to [`with_nan_rule`].
#[inline(always)]
pub(super) fn narrow<T: Format>(value: f64, round: i32) -> T {
    T::from_word(match (T::WIDTH, round) {
        (64, _) => value.to_bits(),
        (32, RE) => (value as f32).to_bits().into(),
        (16, _) | (_, RNA) => convert::<f64, T>(value.to_bits(), round),
        _ => narrow_directed(value, round).into(),
    })
}

/// Steps from the nearest `f32` to its neighbour where that lies on the wrong side.
#[inline(always)]
fn narrow_directed(value: f64, round: i32) -> u32 {
    let nearest = value as f32;
    let (wanted, got) = (value.abs(), f64::from(nearest).abs());
    let outward = rounds_outward(round, value.is_sign_negative());
    nearest.to_bits() + u32::from(outward & (got < wanted)) - u32::from(!outward & (got > wanted))
}

#[inline(always)]
fn single<T: Format>(value: T) -> f32 {
    f32::from_bits(T::to_word(value) as u32)
}

#[inline(always)]
fn from_single<T: Format>(value: f32) -> T {
    T::from_word(value.to_bits().into())
}

#[inline(always)]
pub(super) fn is_nan<T: Format>(value: T) -> bool {
    match T::WIDTH {
        64 => widen(value).is_nan(),
        32 => single(value).is_nan(),
        _ => T::to_word(value) & !T::SIGN > T::INFINITE,
    }
}

/// The first NaN among `operands`, made quiet, or else the default NaN.
#[inline(always)]
pub(super) fn nan_from<T: Format, const N: usize>(operands: [T; N]) -> T {
    let mut chosen = T::from_word(0);
    for index in (0..N).rev() {
        if is_nan(operands[index]) {
            chosen = operands[index];
        }
    }
    T::from_word(T::to_word(chosen) | T::QUIET_NAN)
}

/// Settles which NaN `result` is, since Rust leaves that to the CPU and the optimiser.
#[inline(always)]
pub(super) fn with_nan_rule<T: Format, const N: usize>(result: T, operands: [T; N]) -> T {
    if is_nan(result) {
        cold_path();
        nan_from(operands)
    } else {
        result
    }
}

#[inline(always)]
pub(super) fn negate<T: Format>(value: T) -> T {
    match T::WIDTH {
        64 => narrow(-widen(value), RE),
        32 => from_single(-single(value)),
        _ => T::from_word(T::to_word(value) ^ T::SIGN),
    }
}

#[inline(always)]
pub(super) fn abs<T: Format>(value: T) -> T {
    let magnitude = T::from_word(T::to_word(value) & !T::SIGN);
    with_nan_rule(magnitude, [magnitude])
}

/// Whether the CPU's own instruction will do.
///
/// These CPUs pass on an operand's NaN as PISA does. Testing for one would cost as much as the
/// operation, and more once a loop is vectorised.
#[inline(always)]
fn is_native<T: Format>(round: i32) -> bool {
    cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) && T::WIDTH >= 32 && round == RE
}

#[inline(always)]
fn sum<T: Format>(a: T, b: T, round: i32) -> T {
    match T::WIDTH {
        64 => narrow(double::add(widen(a), widen(b), round), RE),
        _ => narrow(double::add_to_odd(widen(a), widen(b), round), round),
    }
}

#[inline(always)]
pub(super) fn add<T: Format>(a: T, b: T, round: i32) -> T {
    match (is_native::<T>(round), T::WIDTH) {
        (true, 32) => from_single(single(a) + single(b)),
        (true, _) => narrow(widen(a) + widen(b), RE),
        _ => with_nan_rule(sum(a, b, round), [a, b]),
    }
}

#[inline(always)]
pub(super) fn sub<T: Format>(a: T, b: T, round: i32) -> T {
    match (is_native::<T>(round), T::WIDTH) {
        (true, 32) => from_single(single(a) - single(b)),
        (true, _) => narrow(widen(a) - widen(b), RE),
        _ => with_nan_rule(sum(a, negate(b), round), [a, b]),
    }
}

#[inline(always)]
pub(super) fn mul<T: Format>(a: T, b: T, round: i32) -> T {
    let product = match (is_native::<T>(round), T::WIDTH) {
        (true, 32) => return from_single(single(a) * single(b)),
        (true, _) => return narrow(widen(a) * widen(b), RE),
        (_, 64) => narrow(double::mul(widen(a), widen(b), round), RE),
        _ => narrow(widen(a) * widen(b), round),
    };
    with_nan_rule(product, [a, b])
}

#[inline(always)]
pub(super) fn fma<T: Format>(a: T, b: T, c: T, round: i32) -> T {
    let result = match (is_native::<T>(round), T::WIDTH) {
        (true, 32) => return from_single(single(a).mul_add(single(b), single(c))),
        (true, _) => return narrow(widen(a).mul_add(widen(b), widen(c)), RE),
        (_, 64) => narrow(double::fma(widen(a), widen(b), widen(c), round), RE),
        _ => narrow(
            double::add_to_odd(widen(a) * widen(b), widen(c), round),
            round,
        ),
    };
    with_nan_rule(result, [a, b, c])
}

// An inexact quotient or root of 24-bit numbers is never within an `f64` step of a 25-bit
// number, so rounding the nearest `f64` is as good as rounding the true value.

#[inline(always)]
pub(super) fn div<T: Format>(a: T, b: T, round: i32) -> T {
    let quotient = match T::WIDTH {
        64 => double::div(widen(a), widen(b), round),
        _ => widen(a) / widen(b),
    };
    with_nan_rule(narrow(quotient, round), [a, b])
}

#[inline(always)]
pub(super) fn sqrt<T: Format>(a: T, round: i32) -> T {
    let root = match T::WIDTH {
        64 => double::sqrt(widen(a), round),
        _ => widen(a).sqrt(),
    };
    with_nan_rule(narrow(root, round), [a])
}

/// Which operand [`extreme`] picks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extreme {
    Least,
    Greatest,
}

/// IEEE 754's `minimum` and `maximum` with `propagate_nan`, and otherwise their `Number` forms.
#[inline(always)]
pub(super) fn extreme<T: Format>(which: Extreme, a: T, b: T, propagate_nan: bool) -> T {
    match (is_nan(a), is_nan(b)) {
        (false, false) => {
            let a_is_less = widen(a).total_cmp(&widen(b)).is_lt();
            if a_is_less == (which == Extreme::Least) {
                a
            } else {
                b
            }
        }
        (true, false) if !propagate_nan => b,
        (false, true) if !propagate_nan => a,
        _ => nan_from([a, b]),
    }
}

/// `.dsat` in arithmetic: clamps to 0 to 1, with +0 for a NaN and for -0.
#[inline(always)]
pub(super) fn saturate<T: Format>(value: T, enabled: bool) -> T {
    match widen(value) {
        _ if !enabled => value,
        wide if wide >= 1.0 => narrow(1.0, RE),
        wide if wide > 0.0 => value,
        _ => T::from_word(0),
    }
}
