//! Values as bit patterns. Users cannot name these traits, which seals those built on them.

use super::format::Format;
use super::{Bf16, Bf16x2, F16, F16x2, I8x4, I16x2, U16x2};

/// A value of at most 64 bits, for which every pattern is valid.
pub trait Bits: Copy + Send + Sync + 'static {
    #[doc(hidden)]
    const WIDTH: u32 = size_of::<Self>() as u32 * 8;

    /// The pattern, extended with zeros.
    #[doc(hidden)]
    fn to_word(value: Self) -> u64;

    /// The value that the low bits of `word` spell.
    #[doc(hidden)]
    fn from_word(word: u64) -> Self;
}

/// One integer, or several side by side.
pub trait IntegerLanes: Bits {
    #[doc(hidden)]
    const SIGNED: bool;
    #[doc(hidden)]
    const LANE_WIDTH: u32;
}

/// One float, or several side by side.
pub trait FloatLanes: Bits {
    #[doc(hidden)]
    type Lane: Format;
}

macro_rules! integers {
    ($($type:ty: $unsigned:ty),*) => {$(
        impl Bits for $type {
            #[inline(always)]
            fn to_word(value: Self) -> u64 {
                value as $unsigned as u64
            }

            #[inline(always)]
            fn from_word(word: u64) -> Self {
                word as Self
            }
        }
    )*};
}

macro_rules! wrappers {
    ($($type:ty),*) => {$(
        impl Bits for $type {
            #[inline(always)]
            fn to_word(value: Self) -> u64 {
                value.to_bits().into()
            }

            #[inline(always)]
            fn from_word(word: u64) -> Self {
                Self::from_bits(word as _)
            }
        }
    )*};
}

macro_rules! integer_lanes {
    ($($type:ty: $lane:ty),*) => {$(
        impl IntegerLanes for $type {
            const SIGNED: bool = <$lane>::MIN != 0;
            const LANE_WIDTH: u32 = <$lane>::BITS;
        }
    )*};
}

macro_rules! float_lanes {
    ($($type:ty: $lane:ty),*) => {$(
        impl FloatLanes for $type {
            type Lane = $lane;
        }
    )*};
}

integers!(u8: u8, u16: u16, u32: u32, u64: u64, i8: u8, i16: u16, i32: u32, i64: u64);
wrappers!(F16, Bf16, f32, f64, F16x2, Bf16x2, I8x4, I16x2, U16x2);
integer_lanes!(u8: u8, u16: u16, u32: u32, u64: u64, i8: i8, i16: i16, i32: i32, i64: i64);
integer_lanes!(I8x4: i8, I16x2: i16, U16x2: u16);
float_lanes!(F16: F16, Bf16: Bf16, f32: f32, f64: f64, F16x2: F16, Bf16x2: Bf16);
