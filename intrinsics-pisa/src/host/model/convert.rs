//! Conversions between floats and integers.

use super::float::{lanewise, round_to_integer};
use super::integer::{clamp, lane};
use super::rounding::{Layout, convert, encode};
use super::scalar::widen;
use crate::RE;
use crate::types::bits::{Bits, FloatLanes, IntegerLanes};
use crate::types::format::Format;

/// `.dsat` in a conversion: an infinity becomes the finite value next to it.
#[inline]
fn keep_finite<T: Format>(word: u64, enabled: bool) -> T {
    T::from_word(word - u64::from(enabled && word & !T::SIGN == T::INFINITE))
}

#[inline]
pub(crate) fn float_to_integer<T: Format, I: IntegerLanes>(a: T, round: i32) -> I {
    // The cast saturates, and makes 0 of a NaN.
    I::from_word(clamp::<I>(round_to_integer(widen(a), round) as i128) as u64)
}

#[inline]
pub(crate) fn pf2i<T: FloatLanes, I: IntegerLanes>(a: T, round: i32) -> I {
    lanewise([a], |[a]| I::to_word(float_to_integer(a, round)) as u16)
}

#[inline]
pub(crate) fn integer_to_float<I: IntegerLanes, T: Format>(a: I, round: i32, sat: bool) -> T {
    let value = lane(a, 0);
    keep_finite(
        encode::<T>(value < 0, value.unsigned_abs() as u64, 0, round),
        sat,
    )
}

#[inline]
pub(crate) fn ftrunc<From: Format, To: Format>(a: From, round: i32, sat: bool) -> To {
    let word = From::to_word(a);
    // The specification's table makes a subnormal source zero, where IEEE 754 would round it.
    let is_subnormal = word & From::INFINITE == 0;
    let word = if is_subnormal {
        word & From::SIGN
    } else {
        word
    };
    keep_finite(convert::<From, To>(word, round), sat)
}

#[inline]
pub(crate) fn ftrunc2<T: FloatLanes>(low: f32, high: f32, round: i32, sat: bool) -> T {
    let half = |value| T::Lane::to_word(ftrunc(value, round, sat));
    T::from_word(half(low) | half(high) << 16)
}

#[inline]
pub(crate) fn fext<From: Format, To: Format>(a: From) -> To {
    To::from_word(convert::<From, To>(From::to_word(a), RE))
}
