//! The two 16-bit float types.

use core::cmp::Ordering;
use core::fmt;

use super::format::convert;
use crate::RE;

macro_rules! half {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It has no operators: arithmetic is [`fadd`](crate::fadd) and its kin. It compares and
        /// prints as its `f32` value does. The conversions here are integer code that works in
        /// constants; [`ftrunc`](crate::ftrunc) and [`fext`](crate::fext) are the instructions.
        #[derive(Clone, Copy, Default)]
        #[repr(transparent)]
        pub struct $name(u16);

        impl $name {
            /// The value with this bit pattern.
            #[inline]
            #[must_use]
            pub const fn from_bits(bits: u16) -> Self {
                Self(bits)
            }

            /// The value's bit pattern.
            #[inline]
            #[must_use]
            pub const fn to_bits(self) -> u16 {
                self.0
            }

            /// The nearest value, with ties to even.
            #[inline]
            #[must_use]
            pub const fn from_f32(value: f32) -> Self {
                Self(convert::<f32, Self>(value.to_bits() as u64, RE) as u16)
            }

            /// The same value, exactly. A signalling NaN becomes quiet.
            #[inline]
            #[must_use]
            pub const fn to_f32(self) -> f32 {
                f32::from_bits(convert::<Self, f32>(self.0 as u64, RE) as u32)
            }

            /// Whether this is a NaN.
            #[inline]
            #[must_use]
            pub const fn is_nan(self) -> bool {
                self.to_f32().is_nan()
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
                value.to_f32().into()
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.to_f32() == other.to_f32()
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
    /// An IEEE 754 half-precision float, PISA's `.hf`: 5 bits of exponent and 10 of fraction.
    F16
}

half! {
    /// A bfloat16, PISA's `.bf`: 8 bits of exponent and 7 of fraction.
    Bf16
}
