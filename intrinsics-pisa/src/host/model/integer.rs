//! The integer and bitwise intrinsics, on scalars and on packed values.

use crate::types::bits::{Bits, IntegerLanes};
use crate::{EQ, GE, GT, I16x2, LE, LT, U16x2};

/// The number in the lane of `value` that starts at bit `shift`.
#[inline(always)]
pub(super) fn lane<T: IntegerLanes>(value: T, shift: u32) -> i128 {
    let spare = 64 - T::LANE_WIDTH;
    let top = T::to_word(value) >> shift << spare;
    match T::SIGNED {
        true => (top as i64 >> spare).into(),
        false => (top >> spare).into(),
    }
}

/// The nearest number that a lane of `T` can hold.
#[inline(always)]
pub(super) fn clamp<T: IntegerLanes>(value: i128) -> i128 {
    let limit = 1 << (T::LANE_WIDTH - u32::from(T::SIGNED));
    value.clamp(if T::SIGNED { -limit } else { 0 }, limit - 1)
}

/// Applies `operation` to each lane of the operands, and wraps its results.
#[inline(always)]
fn lanewise<T: IntegerLanes, const N: usize>(
    operands: [T; N],
    operation: impl Fn([i128; N]) -> i128,
) -> T {
    let mut word = 0;
    for index in 0..T::WIDTH / T::LANE_WIDTH {
        let shift = index * T::LANE_WIDTH;
        let result = operation(operands.map(|operand| lane(operand, shift))) as u64;
        word |= (result & u64::MAX >> (64 - T::LANE_WIDTH)) << shift;
    }
    T::from_word(word)
}

#[inline(always)]
fn clamp_if<T: IntegerLanes>(value: i128, sat: bool) -> i128 {
    if sat { clamp::<T>(value) } else { value }
}

/// `A` and `B` are the types of the bytes of `a` and of `b`.
#[inline(always)]
pub(crate) fn dp4a<A, B, T>(acc: T, a: u32, b: u32, sat: bool) -> T
where
    A: Bits + Into<i32>,
    B: Bits + Into<i32>,
    T: IntegerLanes,
{
    let product = |shift: u32| -> i32 {
        A::from_word((a >> shift).into()).into() * B::from_word((b >> shift).into()).into()
    };
    let dot = product(0) + product(8) + product(16) + product(24);
    T::from_word(clamp_if::<T>(lane(acc, 0) + i128::from(dot), sat) as u64)
}

#[inline]
pub(crate) fn smad<T: IntegerLanes>(a: T, b: T, c: T) -> T {
    lanewise([a, b, c], |[a, b, c]| a * b + c)
}

#[inline]
pub(crate) fn iadd<T: IntegerLanes>(a: T, b: T, sat: bool) -> T {
    lanewise([a, b], |[a, b]| clamp_if::<T>(a + b, sat))
}

#[inline]
pub(crate) fn isub<T: IntegerLanes>(a: T, b: T, sat: bool) -> T {
    lanewise([a, b], |[a, b]| clamp_if::<T>(a - b, sat))
}

#[inline]
pub(crate) fn smul(a: I16x2, b: I16x2) -> I16x2 {
    lanewise([a, b], |[a, b]| a * b)
}

#[inline]
pub(crate) fn min<T: IntegerLanes>(a: T, b: T) -> T {
    lanewise([a, b], |[a, b]| a.min(b))
}

#[inline]
pub(crate) fn max<T: IntegerLanes>(a: T, b: T) -> T {
    lanewise([a, b], |[a, b]| a.max(b))
}

#[inline]
pub(crate) fn shift_left<T: IntegerLanes>(a: T, counts: u32) -> T {
    lanewise([a, T::from_word(counts.into())], |[a, count]| {
        a << (count & 63)
    })
}

#[inline]
pub(crate) fn shift_right<T: IntegerLanes>(a: T, counts: u32) -> T {
    lanewise([a, T::from_word(counts.into())], |[a, count]| {
        a >> (count & 63)
    })
}

#[inline]
pub(super) fn holds<T: PartialOrd>(comparison: i32, a: T, b: T) -> bool {
    match comparison {
        EQ => a == b,
        GT => a > b,
        GE => a >= b,
        LT => a < b,
        LE => a <= b,
        _ => a != b,
    }
}

#[inline]
pub(crate) fn ucmp(comparison: i32, a: U16x2, b: U16x2) -> U16x2 {
    lanewise([a, b], |[a, b]| -i128::from(holds(comparison, a, b)))
}

/// The mask and the offset of a bit field, which ends at bit 31 at the latest.
#[inline]
fn field(width: u32, offset: u32) -> (u32, u32) {
    let offset = offset & 31;
    ((((1_u64 << (width & 63)) - 1) << offset) as u32, offset)
}

#[inline]
pub(crate) fn bfi(base: u32, insert: u32, width: u32, offset: u32) -> u32 {
    let (mask, offset) = field(width, offset);
    base & !mask | insert << offset & mask
}

#[inline]
pub(crate) fn ubfe(a: u32, width: u32, offset: u32) -> u32 {
    let (mask, offset) = field(width, offset);
    (a & mask) >> offset
}

#[inline]
pub(crate) fn sbfe(a: i32, width: u32, offset: u32) -> i32 {
    match field(width, offset) {
        (0, _) => 0,
        (mask, offset) => a << mask.leading_zeros() >> (mask.leading_zeros() + offset),
    }
}

#[inline(always)]
pub(crate) fn bfn<T: Bits>(table: u32, a: T, b: T, c: T) -> T {
    let mut result = 0;
    for row in 0..8 {
        let literal = |value, bit: u32| match row & bit {
            0 => !T::to_word(value),
            _ => T::to_word(value),
        };
        if table >> row & 1 != 0 {
            result |= literal(a, 1) & literal(b, 2) & literal(c, 4);
        }
    }
    T::from_word(result)
}
