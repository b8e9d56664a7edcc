//! Masks, bit fields, shifts and bit counts.

use super::register::Register;

/// All ones, or zero.
#[inline(always)]
pub(crate) fn truth(condition: bool) -> i64 {
    -i64::from(condition)
}

/// The bits of `set` where `mask` has ones, and of `clear` elsewhere.
#[inline(always)]
pub(crate) fn select(mask: i64, set: i64, clear: i64) -> i64 {
    set & mask | clear & !mask
}

#[inline(always)]
pub(crate) fn bit(value: i64, n: usize) -> bool {
    value >> n & 1 != 0
}

/// The low `width` bits, from 0 to 64 of them.
#[inline(always)]
pub(crate) fn zxt(value: i64, width: i64) -> i64 {
    value & !(-1_i64).unbounded_shl(width as u32)
}

/// The low `width` bits, sign-extended.
#[inline(always)]
pub(crate) fn sxt(value: i64, width: i64) -> i64 {
    let spare = 64 - width as u32;
    value.unbounded_shl(spare).unbounded_shr(spare)
}

/// `into` with the low `width` bits of `field` at `offset`. A negative offset gives zero.
#[inline]
pub(crate) fn insert(into: i64, field: i64, width: i64, offset: i64) -> i64 {
    if offset < 0 {
        return 0;
    }
    select(zxt(-1, width) << offset, field << offset, into)
}

/// Shifts left, or arithmetically right by a negative count.
#[inline(always)]
pub(crate) fn asl(value: i64, count: i64) -> i64 {
    if count < 0 {
        value.unbounded_shr(-count as u32)
    } else {
        value.unbounded_shl(count as u32)
    }
}

/// Shifts left, or logically right by a negative count.
#[inline(always)]
pub(crate) fn lsl(value: i64, count: i64) -> i64 {
    if count < 0 {
        (value as u64).unbounded_shr(-count as u32) as i64
    } else {
        value.unbounded_shl(count as u32)
    }
}

/// The count in a lane of `width` bits: from `-width` to `width - 1`.
#[inline(always)]
pub(crate) fn signed_count(lane: i64, width: i64) -> i64 {
    (lane & (width - 1)) - (lane & width)
}

#[inline(always)]
pub(crate) fn rotate_left(value: i64, count: i64, width: i64) -> i64 {
    value << count | lsl(zxt(value, width), count - width)
}

/// `vasrinto` for one word: `value` leaves the high word, over what is left of two copies of `old`.
#[inline]
pub(crate) fn shift_into(old: i64, value: i64, count: i64) -> i64 {
    let left = -signed_count(count, 64);
    let kept = lsl(0xffff_ffff, left) & (old << 32 | old.uw(0));
    asl(value << 32, left) | kept
}

#[inline(always)]
pub(crate) fn ones(value: i64) -> i64 {
    value.count_ones().into()
}

#[inline(always)]
pub(crate) fn leading_zeros(value: i64, width: i64) -> i64 {
    i64::from(zxt(value, width).leading_zeros()) - (64 - width)
}

/// It counts the sign itself.
#[inline(always)]
pub(crate) fn leading_signs(value: i64, width: i64) -> i64 {
    leading_zeros(value ^ value >> 63, width)
}

#[inline]
pub(crate) fn trailing_zeros(value: i64, width: i64) -> i64 {
    i64::from(value.trailing_zeros()).min(width)
}

/// Bit `n` is bit `source(n)` of `value`.
#[inline]
pub(crate) fn permute_bits(value: i64, source: impl Fn(usize) -> usize) -> i64 {
    (0..64).fold(0, |all, n| all | i64::from(bit(value, source(n))) << n)
}

/// A word with all ones in each byte that is not zero in `word`.
#[inline(always)]
pub(crate) fn nonzero_bytes(word: i64) -> i64 {
    let signs = (((word & 0x7f7f_7f7f) + 0x7f7f_7f7f) | word) & 0x8080_8080;
    (signs >> 7) * 0xff
}

/// The product of two polynomials over GF(2), of 32 coefficients each.
#[inline]
pub(crate) fn carryless(a: i64, b: i64) -> i64 {
    (0..32).fold(0, |product, n| product ^ (a << n & truth(bit(b, n))))
}

/// The trailing zeros of an entry give its page size, and its top bit says that it is valid.
#[inline]
pub(crate) fn tlb_matches(entry: i64, page: i64) -> bool {
    let compared = 0x07ff_ffff & -1 << (2 * trailing_zeros(entry, 6));
    entry < 0 && (entry.w(1) ^ page) & compared == 0
}
