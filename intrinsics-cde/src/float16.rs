//! Half precision, until Rust's `f16` is stable.

use core::fmt;

/// An IEEE 754 half-precision number, the lane of a [`float16x8_t`](crate::float16x8_t).
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct F16(u16);

const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7c00;
const QUIET: u16 = 0x0200;
const FRACTION: u16 = 0x03ff;
/// How many more bits of fraction an `f32` has.
const NARROWING: u32 = 13;
/// The difference of the exponents' biases, in place in an `f32`.
const REBIAS: u32 = (127 - 15) << 23;
/// 2^-24 and 2^-14.
const LEAST_SUBNORMAL: f32 = 1.0 / 16_777_216.0;
const LEAST_NORMAL: f32 = 1.0 / 16_384.0;

impl F16 {
    /// The number with this encoding.
    #[must_use]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// Its encoding.
    #[must_use]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The nearest number, with ties to even. A NaN becomes quiet.
    #[must_use]
    pub const fn from_f32(value: f32) -> Self {
        let sign = (value.to_bits() >> 16) as u16 & SIGN;
        let (size, bits) = (value.abs(), value.abs().to_bits());
        let magnitude = if size.is_nan() {
            INFINITY | QUIET | (bits >> NARROWING) as u16 & FRACTION
        } else if size >= 65536.0 {
            INFINITY
        } else if size < LEAST_NORMAL {
            // Beside a half, an `f32`'s last place is the least subnormal, so the addition rounds.
            ((size + 0.5).to_bits() - 0.5f32.to_bits()) as u16
        } else {
            let nearly_half = (1 << (NARROWING - 1)) - 1;
            ((bits - REBIAS + nearly_half + (bits >> NARROWING & 1)) >> NARROWING) as u16
        };
        Self(sign | magnitude)
    }

    /// The same number. A NaN becomes quiet.
    #[must_use]
    pub const fn to_f32(self) -> f32 {
        let size = self.0 & !SIGN;
        let widened = (size as u32) << NARROWING;
        let magnitude = match size {
            0..=FRACTION => (size as f32 * LEAST_SUBNORMAL).to_bits(),
            0x0400..INFINITY => widened + REBIAS,
            INFINITY => f32::INFINITY.to_bits(),
            _ => f32::INFINITY.to_bits() | widened | (QUIET as u32) << NARROWING,
        };
        f32::from_bits(((self.0 & SIGN) as u32) << 16 | magnitude)
    }

    /// Whether this is a NaN.
    #[must_use]
    pub const fn is_nan(self) -> bool {
        self.0 & !SIGN > INFINITY
    }
}

impl From<F16> for f32 {
    fn from(value: F16) -> Self {
        value.to_f32()
    }
}

impl From<F16> for f64 {
    fn from(value: F16) -> Self {
        value.to_f32().into()
    }
}

impl PartialEq for F16 {
    fn eq(&self, other: &Self) -> bool {
        self.to_f32() == other.to_f32()
    }
}

impl PartialOrd for F16 {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        self.to_f32().partial_cmp(&other.to_f32())
    }
}

impl fmt::Debug for F16 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_f32(), f)
    }
}

impl fmt::Display for F16 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f32(), f)
    }
}
