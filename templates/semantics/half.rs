//! The 16-bit float types, until Rust's own are stable.

use core::cmp::Ordering;
use core::fmt;

use super::float;

macro_rules! half {
    ($(#[$doc:meta])* $name:ident: $format:path) => {
        $(#[$doc])*
        ///
        /// It compares and prints as its `f32` value does. The conversions are integer code that works
        /// in constants.
        #[derive(Clone, Copy, Default)]
        #[repr(transparent)]
        pub struct $name(u16);

        impl $name {
            /// The number with this encoding.
            #[inline]
            #[must_use]
            pub const fn from_bits(bits: u16) -> Self {
                Self(bits)
            }

            /// Its encoding.
            #[inline]
            #[must_use]
            pub const fn to_bits(self) -> u16 {
                self.0
            }

            /// The nearest number, with ties to even. A NaN becomes quiet, and keeps its sign and
            /// the top of its payload.
            #[inline]
            #[must_use]
            pub const fn from_f32(value: f32) -> Self {
                Self($format.convert_keeping_nan(float::F32, value.to_bits() as u64) as u16)
            }

            /// The same number, exactly. A NaN becomes quiet, and keeps its sign and its payload.
            #[inline]
            #[must_use]
            pub const fn to_f32(self) -> f32 {
                f32::from_bits(float::F32.convert_keeping_nan($format, self.0 as u64) as u32)
            }

            /// Whether this is a NaN.
            #[inline]
            #[must_use]
            pub const fn is_nan(self) -> bool {
                $format.encodes_nan(self.0 as u64)
            }
        }

        impl From<$name> for f32 {
            #[inline]
            fn from(value: $name) -> Self {
                value.to_f32()
            }
        }

        impl From<$name> for f64 {
            #[inline]
            fn from(value: $name) -> Self {
                Self::from_bits(float::F64.convert_keeping_nan($format, value.0.into()))
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $format.eq(self.0, other.0)
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                self.to_f32().partial_cmp(&other.to_f32())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.to_f32(), f)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.to_f32(), f)
            }
        }
    };
}

half! {
    /// An IEEE 754 half-precision number: 5 bits of exponent and 10 of fraction.
    F16: float::F16
}

half! {
    /// A bfloat16: 8 bits of exponent and 7 of fraction.
    Bf16: float::BF16
}
