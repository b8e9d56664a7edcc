//! Saturation, rounding, sums and complex numbers.

use super::bits::{bit, sxt, truth, zxt};
use super::register::{Integer, Register, lanes};

#[inline(always)]
pub(crate) fn sat<L: Integer>(value: i64) -> i64 {
    value.clamp(L::MIN, L::MAX)
}

#[inline(always)]
pub(crate) fn wrap<L: Integer>(value: i64) -> i64 {
    L::store(value).value()
}

/// Saturates to a sign and `bits` bits.
#[inline]
pub(crate) fn clip(value: i64, bits: i64) -> i64 {
    value.clamp(-1 << bits, !(-1 << bits))
}

/// Sign extension keeps the unsigned order of 32-bit values too.
#[inline(always)]
pub(crate) fn unsigned(value: i64) -> u64 {
    value.cast_unsigned()
}

#[inline(always)]
pub(crate) fn negate_if(negate: bool, value: i64) -> i64 {
    if negate { -value } else { value }
}

#[derive(Clone, Copy)]
pub(crate) enum Rounding {
    Down,
    /// To nearest, and ties up.
    Up,
    /// To nearest, and ties to even.
    Even,
}

/// What to add before a shift right by `count`, for it to round down or up.
#[inline(always)]
pub(crate) fn half(count: i64, rounding: Rounding) -> i64 {
    match rounding {
        Rounding::Down => 0,
        Rounding::Up | Rounding::Even => 1 << count >> 1,
    }
}

/// Shifts right by 0 to 63.
#[inline(always)]
pub(crate) fn shr(value: i64, count: i64, rounding: Rounding) -> i64 {
    if let Rounding::Even = rounding {
        let (down, rest) = (value >> count, zxt(value, count));
        return down + i64::from(count > 0 && rest > (1 << (count - 1)) - (down & 1));
    }
    (value + half(count, rounding)) >> count
}

/// The sum of `term(0)` to `term(terms - 1)`, modulo 2^64.
#[inline(always)]
pub(crate) fn sum(terms: usize, term: impl Fn(usize) -> i64) -> i64 {
    (0..terms).fold(0, |sum, n| sum.wrapping_add(term(n)))
}

/// For each word, the sum of the four products of its `A` bytes in `a` and its `B` bytes in `b`.
///
/// Kernels spend their time here, and every host can multiply 16-bit lanes, which hold each product.
#[inline(always)]
pub(crate) fn byte_dots<A: Integer, B: Integer, V: Register>(a: V, b: impl Register) -> V {
    let b = lanes::<i32, V>(|i| b.w(i));
    let (mut even, mut odd, mut sums) = (a, a, a);
    let byte = |half: i16, is_signed: bool| {
        if is_signed {
            half >> 8
        } else {
            half >> 8 & 0xff
        }
    };
    let product = |a, b| byte(a, A::MIN < 0).wrapping_mul(byte(b, B::MIN < 0));
    for (i, (&a, &b)) in a.all::<i16>().iter().zip(b.all::<i16>()).enumerate() {
        (even.all_mut()[i], odd.all_mut()[i]) = (product(a << 8, b << 8), product(a, b));
    }
    let high = |word: i32| {
        if A::MIN + B::MIN < 0 {
            word >> 16
        } else {
            word >> 16 & 0xffff
        }
    };
    for (i, (&even, &odd)) in even.all::<i32>().iter().zip(odd.all::<i32>()).enumerate() {
        sums.all_mut()[i] = high(even << 16) + high(even) + high(odd << 16) + high(odd);
    }
    sums
}

/// The best of the low lane of `best` and the lanes of `candidates`, below its address.
#[inline]
pub(crate) fn search<L: Integer>(
    best: i64,
    candidates: i64,
    address: i64,
    beats: fn(&i64, &i64) -> bool,
) -> i64 {
    let (mut value, mut place) = (best.lane::<L>(0), best.w(1));
    for (n, candidate) in candidates.all::<L>().iter().enumerate() {
        if beats(&candidate.value(), &value) {
            (value, place) = (candidate.value(), address | (n * size_of::<L>()) as i64);
        }
    }
    place << 32 | zxt(value, 32)
}

/// Adds the words of `a`, those of `b` XOR `invert` and `carries`, which gets the new carries.
#[inline]
pub(crate) fn with_carry<V: Register, Q: Register>(a: V, b: V, carries: &mut Q, invert: i64) -> V {
    let old = *carries;
    let total = |i| a.uw(i) + zxt(b.w(i) ^ invert, 32) + (old.w(i) & 1);
    *carries = lanes::<i32, _>(|i| truth(bit(total(i), 32)));
    lanes::<i32, _>(total)
}

/// For each lane, how many bytes of `mask` up to its end are true.
#[inline]
pub(crate) fn prefix_sums<L: Integer, V: Register>(mask: impl Register) -> V {
    let mut total = 0;
    lanes::<L, _>(|i| {
        total += sum(size_of::<L>(), |n| mask.b(size_of::<L>() * i + n) & 1);
        total
    })
}

#[inline]
fn exact_complex<A: Integer, B: Integer>(a: i64, b: i64, conjugate: bool) -> [i128; 2] {
    let [a_re, a_im] = [a.lane::<A>(0), a.lane::<A>(1)].map(i128::from);
    let [b_re, b_im] = [b.lane::<B>(0), negate_if(conjugate, b.lane::<B>(1))].map(i128::from);
    [a_re * b_re - a_im * b_im, a_re * b_im + a_im * b_re]
}

/// The real and imaginary parts, modulo 2^64, of the product of the low two lanes of `a` and `b`.
#[inline]
pub(crate) fn complex<A: Integer, B: Integer>(a: i64, b: i64, conjugate: bool) -> [i64; 2] {
    exact_complex::<A, B>(a, b, conjugate).map(|part| part as i64)
}

/// The same for Q31 numbers, whose product needs 65 bits before it is scaled back.
#[inline]
pub(crate) fn complex_q31(a: i64, b: i64, conjugate: bool, rounding: Rounding) -> [i64; 2] {
    exact_complex::<i32, i32>(a, b, conjugate)
        .map(|part| ((part + i128::from(half(31, rounding))) >> 31) as i64)
}

/// The complex number in the low two lanes, times what the low two bits of `control` choose.
#[inline]
pub(crate) fn turn<L: Integer>(number: i64, control: i64) -> [i64; 2] {
    let (re, im) = (number.lane::<L>(0), number.lane::<L>(1));
    [[re, im], [im, -re], [-im, re], [-re, -im]][(control & 3) as usize]
}

/// One output of `v6mpy`: a tile of eight pixels, in two lines of four, under two lines of three
/// weights. `phase` and `k` place the weights. Each word of them has their top two bits in its top byte.
#[inline]
pub(crate) fn six_taps(
    pixel: impl Fn(usize) -> i64,
    weights: [i64; 2],
    phase: usize,
    k: usize,
    vertical: bool,
) -> i64 {
    sum(8, |n| {
        let (line, tap) = if vertical {
            (n / 2 % 2, (n / 4 * 2 + n % 2 + phase / 2).wrapping_sub(1))
        } else {
            (n % 2, (3 - n / 2).wrapping_sub(phase / 2))
        };
        match weights.get((line + 1).wrapping_sub(k + phase % 2)) {
            Some(word) if tap < 3 => {
                pixel(n) * sxt(word.ub(tap) | word.ub(3) >> (2 * tap) << 8, 10)
            }
            _ => 0,
        }
    })
}
