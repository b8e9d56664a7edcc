//! HVX's floating-point lanes.
//!
//! `f64` has more than twice their precision, so computing in it and then rounding to a lane gives
//! the correctly rounded result. A NaN is stored with every bit set but the sign.

use super::float::{Float, Format, power_of_two};
use super::register::Lane;

/// A 16-bit float with this many bits of exponent.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Float16<const EXPONENT_BITS: u32>(u16);

pub(crate) type Half = Float16<5>;
pub(crate) type Brain = Float16<8>;

impl<const EXPONENT_BITS: u32> Float16<EXPONENT_BITS> {
    const FORMAT: Format = Format {
        exponent_bits: EXPONENT_BITS,
        fraction_bits: 15 - EXPONENT_BITS,
    };
}

// SAFETY: it is a `u16`.
unsafe impl<const EXPONENT_BITS: u32> Lane for Float16<EXPONENT_BITS> {
    type Value = f64;
    type Double = i32;

    #[inline]
    fn value(self) -> f64 {
        let bits = u64::from(self.0 & 0x7fff);
        let (significand, power) = Self::FORMAT.split(bits);
        let magnitude = match bits.checked_sub(Self::FORMAT.infinity()) {
            None => significand as f64 * power_of_two(power),
            Some(0) => f64::INFINITY,
            Some(_) => f64::NAN,
        };
        magnitude.copysign(self.0.cast_signed().into())
    }

    #[inline]
    fn store(value: f64) -> Self {
        if value.is_nan() {
            return Self(0x7fff);
        }
        let (significand, power) = f64::FORMAT.split(value.to_bits());
        let sign = u16::from(value.is_sign_negative()) << 15;
        Self(sign | Self::FORMAT.round(significand.into(), power) as u16)
    }

    #[inline(always)]
    fn bits(self) -> i64 {
        self.0.into()
    }

    #[inline(always)]
    fn from_bits(bits: i64) -> Self {
        Self(bits as u16)
    }
}

// SAFETY: any 32 bits are an `f32`.
unsafe impl Lane for f32 {
    type Value = f64;
    type Double = i64;

    #[inline(always)]
    fn value(self) -> f64 {
        self.into()
    }

    #[inline(always)]
    fn store(value: f64) -> Self {
        if value.is_nan() {
            Self::from_bits(0x7fff_ffff)
        } else {
            value as Self
        }
    }

    #[inline(always)]
    fn bits(self) -> i64 {
        self.to_bits().into()
    }

    #[inline(always)]
    fn from_bits(bits: i64) -> Self {
        Self::from_bits(bits as u32)
    }
}

/// Rounds to single precision.
#[inline(always)]
pub(crate) fn single(value: f64) -> f64 {
    f64::from(value as f32)
}

/// The integer part, saturated. IEEE 754 leaves NaN open: here it is the greatest integer.
#[inline(always)]
pub(crate) fn truncate(value: f64) -> i64 {
    if value.is_nan() {
        i64::MAX
    } else {
        value as i64
    }
}
