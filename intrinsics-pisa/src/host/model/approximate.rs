//! The approximate float intrinsics.
//!
//! Each is computed in `f64` and rounded to nearest, well within the specification's bounds. The
//! `libm` crate gives the same bits on every host, which the system's library would not.

use std::f64::consts::{LN_2, LOG2_E, LOG10_2};

use super::float::{fmul, lanewise};
use super::scalar::{self, narrow, widen, with_nan_rule};
use crate::RE;
use crate::types::bits::FloatLanes;
use crate::types::format::Format;

#[inline]
fn through_f64<T: FloatLanes>(a: T, round: i32, function: fn(f64) -> f64) -> T {
    lanewise([a], |[a]| {
        with_nan_rule(narrow(function(widen(a)), round), [a])
    })
}

#[inline]
pub(crate) fn frcp<T: FloatLanes>(a: T) -> T {
    through_f64(a, RE, f64::recip)
}

#[inline]
pub(crate) fn frsqrt<T: FloatLanes>(a: T) -> T {
    through_f64(a, RE, |x| {
        let estimate = x.sqrt().recip();
        if !estimate.is_normal() {
            return estimate;
        }
        // Two roundings can miss by 1.5 ULP, so take one Newton step on the exact residual.
        let root = x * estimate;
        let residual = (-root).mul_add(estimate, 1.0) - x.mul_add(estimate, -root) * estimate;
        (estimate / 2.0).mul_add(residual, estimate)
    })
}

#[inline]
pub(crate) fn fsqrt_fast<T: FloatLanes>(a: T) -> T {
    through_f64(a, RE, f64::sqrt)
}

#[inline]
pub(crate) fn fdiv_fast<T: Format>(a: T, b: T) -> T {
    scalar::div(a, b, RE)
}

#[inline]
pub(crate) fn sin_rnd<T: FloatLanes>(a: T, round: i32) -> T {
    through_f64(a, round, libm::sin)
}

#[inline]
pub(crate) fn cos_rnd<T: FloatLanes>(a: T, round: i32) -> T {
    through_f64(a, round, libm::cos)
}

#[inline]
pub(crate) fn tanh_rnd<T: FloatLanes>(a: T, round: i32) -> T {
    through_f64(a, round, libm::tanh)
}

#[inline]
pub(crate) fn exp2_rnd<T: FloatLanes>(a: T, round: i32) -> T {
    through_f64(a, round, libm::exp2)
}

#[inline]
pub(crate) fn log2_rnd<T: FloatLanes>(a: T, round: i32) -> T {
    through_f64(a, round, libm::log2)
}

// The rest have no instruction. They round at each step, as the device's sequences do.

#[inline]
fn scale<T: FloatLanes>(a: T, factor: f64, round: i32) -> T {
    lanewise([a], |[a]| scalar::mul(a, narrow(factor, RE), round))
}

#[inline]
pub(crate) fn exp_rnd<T: FloatLanes>(a: T, round: i32) -> T {
    exp2_rnd(scale(a, LOG2_E, round), round)
}

#[inline]
pub(crate) fn log_rnd<T: FloatLanes>(a: T, round: i32) -> T {
    scale(log2_rnd(a, round), LN_2, round)
}

#[inline]
pub(crate) fn log10_rnd<T: FloatLanes>(a: T, round: i32) -> T {
    scale(log2_rnd(a, round), LOG10_2, round)
}

#[inline]
pub(crate) fn pow_rnd<T: FloatLanes>(a: T, b: T, round: i32) -> T {
    exp2_rnd(fmul(b, log2_rnd(a, round), round, false), round)
}
