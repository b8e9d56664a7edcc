//! IEEE 754 arithmetic on encodings, computed with integers, so that every machine gives the same bits.
//!
//! Results round to nearest even, and keep subnormals. A NaN result is the positive quiet one with
//! no payload. Everything is inlined, because a constant format leaves little of each function.

use core::marker::PhantomData;

/// Half precision.
pub const F16: Format<u16> = Format::new(5, 10);
/// bfloat16.
pub const BF16: Format<u16> = Format::new(8, 7);
/// Single precision.
pub const F32: Format<u32> = Format::new(8, 23);
/// Double precision.
pub const F64: Format<u64> = Format::new(11, 52);

/// A binary format, whose values are encoded as `Bits`.
#[derive(Clone, Copy)]
pub struct Format<Bits> {
    exponent_bits: u32,
    fraction_bits: u32,
    /// A result that is subnormal before it is rounded is zero.
    flushes: bool,
    bits: PhantomData<Bits>,
}

/// An integer that holds the encodings of a format.
pub trait Encoding: Copy + Into<u64> {
    /// The low bits of `word`.
    fn of_word(word: u64) -> Self;
}

macro_rules! encodings {
    ($($bits:ty),*) => {$(
        impl Encoding for $bits {
            #[inline(always)]
            fn of_word(word: u64) -> Self {
                word as Self
            }
        }
    )*};
}

encodings!(u16, u32, u64);

/// `significand * 2^exponent`. An inexact one has its last bit set, well below where it is rounded.
#[derive(Clone, Copy)]
struct Finite {
    is_negative: bool,
    significand: u64,
    exponent: i32,
}

/// The same with room for the product of two doubles.
#[derive(Clone, Copy)]
struct Wide {
    is_negative: bool,
    significand: u128,
    exponent: i32,
}

#[derive(Clone, Copy)]
enum Rounding {
    Down,
    Up,
    TowardZero,
    TiesAway,
    TiesEven,
}

impl<Bits: Encoding> Format<Bits> {
    /// `a + b`.
    #[inline(always)]
    pub fn add(self, a: Bits, b: Bits) -> Bits {
        Bits::of_word(self.sum(a.into(), b.into()))
    }

    /// `a - b`.
    #[inline(always)]
    pub fn sub(self, a: Bits, b: Bits) -> Bits {
        Bits::of_word(self.sum(a.into(), b.into() ^ self.sign()))
    }

    /// `a * b`.
    #[inline(always)]
    pub fn mul(self, a: Bits, b: Bits) -> Bits {
        let (a, b) = (a.into(), b.into());
        Bits::of_word(if !self.is_finite(a) || !self.is_finite(b) {
            self.unbounded_product(a, b)
        } else if self.has_narrow_products() {
            self.encode(self.decode(a).times(self.decode(b)))
        } else {
            self.encode(Wide::product(self.decode(a), self.decode(b)).narrowed())
        })
    }

    /// `a * b + c`, rounded once.
    #[inline(always)]
    pub fn fma(self, a: Bits, b: Bits, c: Bits) -> Bits {
        let (a, b, c) = (a.into(), b.into(), c.into());
        let (x, y, z) = (self.decode(a), self.decode(b), self.decode(c));
        Bits::of_word(if !self.is_finite(a) || !self.is_finite(b) {
            self.unbounded_sum(self.unbounded_product(a, b), c)
        } else if !self.is_finite(c) {
            self.unbounded_sum(0, c)
        } else if self.has_narrow_products() {
            self.encode(x.times(y).plus(z))
        } else {
            self.encode(Wide::product(x, y).plus(z.widened()).narrowed())
        })
    }

    /// `a + b`, where what is subnormal counts as zero.
    #[inline(always)]
    pub fn flushing_add(self, a: Bits, b: Bits) -> Bits {
        self.flushing().add(self.flushed(a), self.flushed(b))
    }

    /// `a * b`, where what is subnormal counts as zero.
    #[inline(always)]
    pub fn flushing_mul(self, a: Bits, b: Bits) -> Bits {
        self.flushing().mul(self.flushed(a), self.flushed(b))
    }

    /// `a * b + c`, where what is subnormal counts as zero.
    #[inline(always)]
    pub fn flushing_fma(self, a: Bits, b: Bits, c: Bits) -> Bits {
        let (a, b, c) = (self.flushed(a), self.flushed(b), self.flushed(c));
        self.flushing().fma(a, b, c)
    }

    #[inline(always)]
    fn flushing(self) -> Self {
        let flushes = true;
        Self { flushes, ..self }
    }

    #[inline(always)]
    fn flushed(self, a: Bits) -> Bits {
        match self.field(a.into()) {
            0 => Bits::of_word(a.into() & self.sign()),
            _ => a,
        }
    }

    /// `a / b`.
    #[inline(always)]
    pub fn div(self, a: Bits, b: Bits) -> Bits {
        let (a, b) = (a.into(), b.into());
        let (x, y, sign) = (self.magnitude(a), self.magnitude(b), (a ^ b) & self.sign());
        let is_undefined = x == y && (x == 0 || x == self.infinity());
        Bits::of_word(if x.max(y) > self.infinity() || is_undefined {
            self.nan()
        } else if x == self.infinity() || y == 0 {
            sign | self.infinity()
        } else if x == 0 || y == self.infinity() {
            sign
        } else {
            self.encode(self.decode(a).over(self.decode(b), self.fraction_bits))
        })
    }

    /// The square root.
    #[inline(always)]
    pub fn sqrt(self, a: Bits) -> Bits {
        match a.into() {
            word if self.magnitude(word) == 0 || word == self.infinity() => a,
            // A NaN, or any negative number.
            word if word > self.infinity() => Bits::of_word(self.nan()),
            word => Bits::of_word(self.encode(self.decode(word).root(self.fraction_bits))),
        }
    }

    /// The lesser. A number beats a NaN, and -0 is below +0.
    #[inline(always)]
    pub fn min(self, a: Bits, b: Bits) -> Bits {
        self.choose(a, b, self.rank(a.into()) < self.rank(b.into()))
    }

    /// The greater, by the same rules.
    #[inline(always)]
    pub fn max(self, a: Bits, b: Bits) -> Bits {
        self.choose(a, b, self.rank(a.into()) > self.rank(b.into()))
    }

    /// The greatest integer that is not above `a`.
    #[inline(always)]
    pub fn floor(self, a: Bits) -> Bits {
        self.integral(a, Rounding::Down)
    }

    /// The least integer that is not below `a`.
    #[inline(always)]
    pub fn ceil(self, a: Bits) -> Bits {
        self.integral(a, Rounding::Up)
    }

    /// The integer part.
    #[inline(always)]
    pub fn trunc(self, a: Bits) -> Bits {
        self.integral(a, Rounding::TowardZero)
    }

    /// The nearest integer, with ties away from zero.
    #[inline(always)]
    pub fn round(self, a: Bits) -> Bits {
        self.integral(a, Rounding::TiesAway)
    }

    /// The nearest integer, with ties to even.
    #[inline(always)]
    pub fn round_ties_even(self, a: Bits) -> Bits {
        self.integral(a, Rounding::TiesEven)
    }

    /// `a == b`.
    #[inline(always)]
    pub fn eq(self, a: Bits, b: Bits) -> bool {
        self.le(a, b) & self.le(b, a)
    }

    /// `a < b`.
    #[inline(always)]
    pub fn lt(self, a: Bits, b: Bits) -> bool {
        self.are_ordered(a, b) & (self.signed_magnitude(a) < self.signed_magnitude(b))
    }

    /// `a <= b`.
    #[inline(always)]
    pub fn le(self, a: Bits, b: Bits) -> bool {
        self.are_ordered(a, b) & (self.signed_magnitude(a) <= self.signed_magnitude(b))
    }

    /// Whether `a` is a NaN.
    #[inline(always)]
    pub fn is_nan(self, a: Bits) -> bool {
        self.encodes_nan(a.into())
    }

    /// The value of this format that is nearest to `a`.
    #[inline(always)]
    pub fn convert<Source: Encoding>(self, from: Format<Source>, a: Source) -> Bits {
        Bits::of_word(if from.is_nan(a) {
            self.nan()
        } else {
            self.convert_keeping_nan(from, a.into())
        })
    }

    /// The value that is nearest to `integer`.
    #[inline(always)]
    pub fn of_i64(self, integer: i64) -> Bits {
        Bits::of_word(self.encode(Finite::new(integer < 0, integer.unsigned_abs(), 0)))
    }

    /// The value that is nearest to `integer`.
    #[inline(always)]
    pub fn of_u64(self, integer: u64) -> Bits {
        Bits::of_word(self.encode(Finite::new(false, integer, 0)))
    }

    /// The integer part, saturated. A NaN gives 0.
    #[inline(always)]
    pub fn to_i64(self, a: Bits) -> i64 {
        let size = self.integer_part(a.into());
        if self.is_negative(a.into()) {
            0_i64.saturating_sub_unsigned(size)
        } else {
            0_i64.saturating_add_unsigned(size)
        }
    }

    /// The integer part, saturated. A NaN gives 0.
    #[inline(always)]
    pub fn to_u64(self, a: Bits) -> u64 {
        if self.is_negative(a.into()) {
            0
        } else {
            self.integer_part(a.into())
        }
    }

    #[inline(always)]
    fn are_ordered(self, a: Bits, b: Bits) -> bool {
        !self.is_nan(a) & !self.is_nan(b)
    }

    /// Orders numbers as their values, with both zeros alike.
    #[inline(always)]
    fn signed_magnitude(self, a: Bits) -> i64 {
        self.rank(a.into()) + i64::from(self.is_negative(a.into()))
    }

    #[inline(always)]
    fn choose(self, a: Bits, b: Bits, prefers_a: bool) -> Bits {
        match (self.is_nan(a), self.is_nan(b), prefers_a) {
            (true, true, _) => Bits::of_word(self.nan()),
            (false, true, _) | (false, false, true) => a,
            _ => b,
        }
    }

    #[inline(always)]
    fn integral(self, a: Bits, rounding: Rounding) -> Bits {
        let word = a.into();
        let (size, power) = (self.magnitude(word), self.field(word) - self.bias());
        if power >= self.fraction_bits as i32 {
            return self.choose(a, a, true);
        }
        // As encodings: the integer below, the step to the next, and the middle of that step.
        let (below, step, middle) = if power < 0 {
            let one = (self.bias() as u64) << self.fraction_bits;
            (0, one, one - self.leading_one())
        } else {
            let step = self.leading_one() >> power;
            (size & !(step - 1), step, step / 2)
        };
        let rest = size - below;
        let is_outward = match rounding {
            Rounding::Down => rest != 0 && self.is_negative(word),
            Rounding::Up => rest != 0 && !self.is_negative(word),
            Rounding::TowardZero => false,
            Rounding::TiesAway => rest >= middle,
            Rounding::TiesEven => rest + u64::from(below & step != 0) > middle,
        };
        Bits::of_word((word & self.sign()) | if is_outward { below + step } else { below })
    }

    #[inline(always)]
    fn sum(self, a: u64, b: u64) -> u64 {
        if !self.is_finite(a) || !self.is_finite(b) {
            return self.unbounded_sum(a, b);
        }
        let is_swapped = self.magnitude(a) < self.magnitude(b);
        let (large, small) = if is_swapped { (b, a) } else { (a, b) };
        let room = Finite::TOP - self.fraction_bits;
        let large = self.decode(large).shifted(room);
        self.encode(large.plus_smaller(self.decode(small).shifted(room)))
    }

    /// The sum, where an operand is infinite or a NaN.
    #[inline(always)]
    fn unbounded_sum(self, a: u64, b: u64) -> u64 {
        if self.encodes_nan(a) || self.encodes_nan(b) || a ^ b == self.sign() {
            self.nan()
        } else if self.is_finite(a) {
            b
        } else {
            a
        }
    }

    /// The product, where an operand is infinite or a NaN.
    #[inline(always)]
    fn unbounded_product(self, a: u64, b: u64) -> u64 {
        let (x, y) = (self.magnitude(a), self.magnitude(b));
        if x.max(y) > self.infinity() || x.min(y) == 0 {
            self.nan()
        } else {
            ((a ^ b) & self.sign()) | self.infinity()
        }
    }

    /// Without its sign, and saturated.
    #[inline(always)]
    fn integer_part(self, word: u64) -> u64 {
        let number = self.decode(word);
        if self.encodes_nan(word) {
            0
        } else if !self.is_finite(word) || self.field(word) - self.bias() >= 64 {
            u64::MAX
        } else if number.exponent >= 0 {
            number.significand << number.exponent
        } else {
            number.significand >> number.exponent.unsigned_abs().min(63)
        }
    }
}

/// The layout, on encodings that are widened to a word. These work in constants.
impl<Bits: Copy> Format<Bits> {
    const fn new(exponent_bits: u32, fraction_bits: u32) -> Self {
        Self {
            exponent_bits,
            fraction_bits,
            flushes: false,
            bits: PhantomData,
        }
    }

    #[inline(always)]
    const fn sign(self) -> u64 {
        self.leading_one() << self.exponent_bits
    }

    #[inline(always)]
    const fn leading_one(self) -> u64 {
        1 << self.fraction_bits
    }

    #[inline(always)]
    const fn infinity(self) -> u64 {
        self.sign() - self.leading_one()
    }

    #[inline(always)]
    const fn nan(self) -> u64 {
        self.infinity() | (self.leading_one() / 2)
    }

    #[inline(always)]
    const fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    #[inline(always)]
    const fn has_narrow_products(self) -> bool {
        2 * (self.fraction_bits + 1) < Finite::TOP
    }

    #[inline(always)]
    const fn magnitude(self, word: u64) -> u64 {
        word & (self.sign() - 1)
    }

    /// The biased exponent.
    #[inline(always)]
    const fn field(self, word: u64) -> i32 {
        (self.magnitude(word) >> self.fraction_bits) as i32
    }

    #[inline(always)]
    const fn is_negative(self, word: u64) -> bool {
        word & self.sign() != 0
    }

    #[inline(always)]
    const fn is_finite(self, word: u64) -> bool {
        self.magnitude(word) < self.infinity()
    }

    #[inline(always)]
    pub(super) const fn encodes_nan(self, word: u64) -> bool {
        self.magnitude(word) > self.infinity()
    }

    /// Orders numbers as their values, with -0 below +0.
    #[inline(always)]
    const fn rank(self, word: u64) -> i64 {
        self.magnitude(word) as i64 ^ -(self.is_negative(word) as i64)
    }

    #[inline(always)]
    const fn decode(self, word: u64) -> Finite {
        // A subnormal has the least normal's exponent, and no leading one.
        let above_least = (self.field(word) as u32).saturating_sub(1);
        let significand = self.magnitude(word) - ((above_least as u64) << self.fraction_bits);
        let exponent = above_least as i32 + 1 - self.bias() - self.fraction_bits as i32;
        Finite::new(self.is_negative(word), significand, exponent)
    }

    /// The nearest value.
    #[inline(always)]
    const fn encode(self, number: Finite) -> u64 {
        let sign = number.is_negative as u64 * self.sign();
        if number.significand == 0 {
            return sign;
        }
        let number = number.normalized(63);
        let field = number.exponent + 63 + self.bias();
        let (above_least, significand) = match field {
            ..=0 if self.flushes => return sign,
            ..=0 => (0, shift_sticky(number.significand, (2 - field) as u32)),
            _ if field > 2 * self.bias() => return sign | self.infinity(),
            _ => (field as u64 - 1, shift_sticky(number.significand, 1)),
        };
        // The leading one, and any carry out of it, add to the exponent.
        let rounded = shift_to_nearest(significand, 62 - self.fraction_bits);
        sign | ((above_least << self.fraction_bits) + rounded)
    }

    /// The value that is nearest to `significand * 2^exponent`.
    #[inline(always)]
    pub(crate) const fn scaled(self, significand: u128, exponent: i32) -> u64 {
        self.encode(Wide::new(false, significand, exponent).narrowed())
    }

    /// As `convert`, but a NaN becomes quiet, and keeps its sign and the top of its payload.
    #[inline(always)]
    pub(super) const fn convert_keeping_nan(self, from: Format<impl Copy>, word: u64) -> u64 {
        let sign = from.is_negative(word) as u64 * self.sign();
        let gained = self.fraction_bits.saturating_sub(from.fraction_bits);
        let lost = from.fraction_bits.saturating_sub(self.fraction_bits);
        let rebias = ((self.bias() - from.bias()) as i64) << from.fraction_bits;
        // What is normal in both formats only needs the other bias.
        let narrowing = if rebias < 0 { rebias.unsigned_abs() } else { 0 };
        let (least, end) = (from.leading_one() + narrowing, from.infinity() - narrowing);
        // Zero wraps around to join them, which spares a branch that is hard to predict.
        let size = from.magnitude(word);
        if size.wrapping_sub(1) >= least - 1 && size < end {
            let rebiased = size.wrapping_add_signed(rebias * (size != 0) as i64);
            sign | shift_to_nearest(rebiased << gained, lost)
        } else if from.is_finite(word) {
            self.encode(from.decode(word))
        } else if from.encodes_nan(word) {
            sign | self.nan() | ((word % from.leading_one()) << gained >> lost)
        } else {
            sign | self.infinity()
        }
    }
}

/// A shift of any length, which sets the last bit if it drops a one.
#[inline(always)]
const fn shift_sticky(value: u64, length: u32) -> u64 {
    let length = if length < 63 { length } else { 63 };
    (value >> length) | (value & ((1 << length) - 1) != 0) as u64
}

/// Ties go to even. The top bit of `value` is clear.
#[inline(always)]
const fn shift_to_nearest(value: u64, length: u32) -> u64 {
    if length == 0 {
        return value;
    }
    (value + (1 << (length - 1)) - 1 + ((value >> length) & 1)) >> length
}

/// Addition, which is the same at both widths.
macro_rules! addition {
    ($($number:ident: $significand:ty),*) => {$(
        impl $number {
            /// Where the terms of a sum have their leading bit.
            const TOP: u32 = <$significand>::BITS - 3;

            #[inline(always)]
            const fn new(is_negative: bool, significand: $significand, exponent: i32) -> Self {
                Self { is_negative, significand, exponent }
            }

            /// The same number, with more zeros at the end.
            #[inline(always)]
            const fn shifted(self, length: u32) -> Self {
                Self::new(self.is_negative, self.significand << length, self.exponent - length as i32)
            }

            /// The same number, with its leading bit moved up to `top`.
            #[inline(always)]
            const fn normalized(self, top: u32) -> Self {
                self.shifted(top - (self.significand | 1).ilog2())
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                let (x, y) = (self.normalized(Self::TOP), other.normalized(Self::TOP));
                let size = |it: Self| (it.significand != 0, it.exponent, it.significand);
                let (large, small) = if size(x) < size(y) { (y, x) } else { (x, y) };
                large.plus_smaller(small)
            }

            /// Both end in zeros, so a sum that cancels many bits is exact.
            #[inline(always)]
            fn plus_smaller(self, small: Self) -> Self {
                let distance = self.exponent.abs_diff(small.exponent).min(Self::TOP + 1);
                let is_inexact = small.significand & ((1 << distance) - 1) != 0;
                let term = (small.significand >> distance) | <$significand>::from(is_inexact);
                let sum = if self.is_negative == small.is_negative {
                    self.significand + term
                } else {
                    self.significand - term
                };
                Self::new(self.is_negative & (small.is_negative | (sum != 0)), sum, self.exponent)
            }
        }
    )*};
}

addition!(Finite: u64, Wide: u128);

impl Finite {
    #[inline(always)]
    fn widened(self) -> Wide {
        Wide::new(self.is_negative, self.significand.into(), self.exponent)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self::new(
            self.is_negative != other.is_negative,
            self.significand * other.significand,
            self.exponent + other.exponent,
        )
    }

    /// Long division by a number that is not zero, in the longest digits that a word allows.
    #[inline(always)]
    fn over(self, other: Self, fraction_bits: u32) -> Self {
        let (x, y) = (
            self.normalized(fraction_bits),
            other.normalized(fraction_bits),
        );
        // The bit is set already. This shows the compiler that nothing divides by zero.
        let divisor = y.significand | (1 << fraction_bits);
        let needed = fraction_bits + 3;
        let digit = needed.min(63 - fraction_bits);
        let (mut quotient, mut rest, mut exponent) = (0, x.significand, x.exponent - y.exponent);
        for _ in 0..needed.div_ceil(digit) {
            quotient = (quotient << digit) + (rest << digit) / divisor;
            rest = (rest << digit) % divisor;
            exponent -= digit as i32;
        }
        let significand = quotient | u64::from(rest != 0);
        Self::new(x.is_negative != y.is_negative, significand, exponent)
    }

    #[inline(always)]
    fn root(self, fraction_bits: u32) -> Self {
        let square = self.widened().normalized(2 * fraction_bits + 4);
        let square = square.shifted(square.exponent as u32 % 2);
        let root = match u64::try_from(square.significand) {
            Ok(narrow) => narrow.isqrt(),
            Err(_) => square.significand.isqrt() as u64,
        };
        let is_inexact = u128::from(root).pow(2) != square.significand;
        Self::new(false, root | u64::from(is_inexact), square.exponent / 2)
    }
}

impl Wide {
    #[inline(always)]
    fn product(x: Finite, y: Finite) -> Self {
        Self::new(
            x.is_negative != y.is_negative,
            u128::from(x.significand) * u128::from(y.significand),
            x.exponent + y.exponent,
        )
    }

    #[inline(always)]
    const fn narrowed(self) -> Finite {
        let wide = self.normalized(127);
        let significand = (wide.significand >> 64) as u64 | (wide.significand as u64 != 0) as u64;
        Finite::new(self.is_negative, significand, wide.exponent + 64)
    }
}
