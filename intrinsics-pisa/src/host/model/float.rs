//! The exact float intrinsics, on scalars and on packed values.

use super::integer::holds;
use super::rounding::convert;
use super::scalar::{self, Extreme, narrow, saturate, widen, with_nan_rule};
use crate::types::bits::{Bits, FloatLanes};
use crate::types::format::{Format, one};
use crate::{RD, RE, RNA, RU, U16x2};

/// Applies `operation` to each lane of the operands. Its results are as wide as those lanes.
#[inline(always)]
pub(super) fn lanewise<T: FloatLanes, R: Bits, U: Bits, const N: usize>(
    operands: [T; N],
    operation: impl Fn([T::Lane; N]) -> R,
) -> U {
    let mut word = R::to_word(operation(lanes_at(operands, 0)));
    if T::WIDTH != T::Lane::WIDTH {
        word |= R::to_word(operation(lanes_at(operands, 16))) << 16;
    }
    U::from_word(word)
}

#[inline(always)]
fn lanes_at<T: FloatLanes, const N: usize>(operands: [T; N], shift: u32) -> [T::Lane; N] {
    let mut lanes = [Bits::from_word(0); N];
    for index in 0..N {
        lanes[index] = Bits::from_word(T::to_word(operands[index]) >> shift);
    }
    lanes
}

#[inline(always)]
pub(crate) fn fabs<T: FloatLanes>(a: T) -> T {
    lanewise([a], |[a]| scalar::abs(a))
}

#[inline(always)]
pub(crate) fn fneg<T: FloatLanes>(a: T) -> T {
    lanewise([a], |[a]| scalar::negate(a))
}

#[inline(always)]
pub(crate) fn fadd<T: FloatLanes>(a: T, b: T, round: i32, sat: bool) -> T {
    lanewise(
        [a, b],
        #[inline(always)]
        |[a, b]| saturate(scalar::add(a, b, round), sat),
    )
}

#[inline(always)]
pub(crate) fn fsub<T: FloatLanes>(a: T, b: T, round: i32, sat: bool) -> T {
    lanewise(
        [a, b],
        #[inline(always)]
        |[a, b]| saturate(scalar::sub(a, b, round), sat),
    )
}

#[inline(always)]
pub(crate) fn fmul<T: FloatLanes>(a: T, b: T, round: i32, sat: bool) -> T {
    lanewise(
        [a, b],
        #[inline(always)]
        |[a, b]| saturate(scalar::mul(a, b, round), sat),
    )
}

#[inline(always)]
pub(crate) fn fma<T: FloatLanes>(a: T, b: T, c: T, round: i32, sat: bool) -> T {
    lanewise(
        [a, b, c],
        #[inline(always)]
        |[a, b, c]| saturate(scalar::fma(a, b, c, round), sat),
    )
}

#[inline]
pub(crate) fn fmul_full<T: Format>(a: T, b: T, round: i32, sat: bool) -> f32 {
    let extend = |value| f32::from_word(convert::<T, f32>(T::to_word(value), RE));
    fmul(extend(a), extend(b), round, sat)
}

#[inline(always)]
pub(crate) fn fdiv_rnd<T: Format>(a: T, b: T, round: i32) -> T {
    scalar::div(a, b, round)
}

#[inline(always)]
pub(crate) fn frcp_rnd<T: Format>(a: T, round: i32) -> T {
    scalar::div(one(), a, round)
}

#[inline(always)]
pub(crate) fn fsqrt_rnd<T: Format>(a: T, round: i32) -> T {
    scalar::sqrt(a, round)
}

#[inline]
pub(super) fn round_to_integer(value: f64, round: i32) -> f64 {
    match round {
        RE => value.round_ties_even(),
        RU => value.ceil(),
        RD => value.floor(),
        RNA => value.round(),
        _ => value.trunc(),
    }
}

#[inline]
pub(crate) fn frnd_rnd<T: Format>(a: T, round: i32) -> T {
    with_nan_rule(narrow(round_to_integer(widen(a), round), RE), [a])
}

#[inline]
pub(crate) fn frc(a: f32) -> f32 {
    // Rounding down would make the fraction of an integer -0.
    with_nan_rule(scalar::sub(a, a.floor(), RD).abs(), [a])
}

#[inline]
pub(crate) fn fmin<T: FloatLanes>(a: T, b: T, nanp: bool) -> T {
    lanewise([a, b], |[a, b]| scalar::extreme(Extreme::Least, a, b, nanp))
}

#[inline]
pub(crate) fn fmax<T: FloatLanes>(a: T, b: T, nanp: bool) -> T {
    lanewise([a, b], |[a, b]| {
        scalar::extreme(Extreme::Greatest, a, b, nanp)
    })
}

#[inline]
pub(crate) fn fmin_sat<T: FloatLanes>(a: T, b: T, nanp: bool) -> T {
    lanewise([fmin(a, b, nanp)], |[least]| saturate(least, true))
}

#[inline]
pub(crate) fn fmax_sat<T: FloatLanes>(a: T, b: T, nanp: bool) -> T {
    lanewise([fmax(a, b, nanp)], |[greatest]| saturate(greatest, true))
}

#[inline]
pub(crate) fn fcmp<T: FloatLanes>(comparison: i32, a: T, b: T) -> U16x2 {
    lanewise([a, b], |[a, b]| -i16::from(holds(comparison, a, b)))
}
