//! HVX's floating-point lanes.
//!
//! `f64` has more than twice their precision, so computing in it and then rounding to a lane gives
//! the correctly rounded result. A NaN is stored with every bit set but the sign.

use super::register::Lane;
use crate::generated::support::float;

pub(crate) type Half = crate::generated::F16;
pub(crate) type Brain = crate::generated::Bf16;

macro_rules! half_lanes {
    ($($lane:ty: $format:path),*) => {$(
        // SAFETY: it is a transparent `u16`.
        unsafe impl Lane for $lane {
            type Value = f64;
            type Double = i32;

            #[inline]
            fn value(self) -> f64 {
                self.into()
            }

            #[inline]
            fn store(value: f64) -> Self {
                Self::from_bits(if value.is_nan() {
                    0x7fff
                } else {
                    $format.convert(float::F64, value.to_bits())
                })
            }

            #[inline(always)]
            fn bits(self) -> i64 {
                self.to_bits().into()
            }

            #[inline(always)]
            fn from_bits(bits: i64) -> Self {
                Self::from_bits(bits as u16)
            }
        }
    )*};
}

half_lanes!(Half: float::F16, Brain: float::BF16);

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
