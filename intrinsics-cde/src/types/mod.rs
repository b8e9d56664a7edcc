//! MVE's vectors, under ACLE's names.

#![allow(non_camel_case_types)]

mod operators;
mod slices;

use core::mem::transmute;

use crate::F16;
use crate::model::{Sealed, Value};

/// A predicate: one bit for each byte of a vector, the lowest for the first.
pub type mve_pred16_t = u16;

macro_rules! vectors {
    ($($name:ident: [$lane:ty; $lanes:literal] $(+ $more:ident)*;)*) => {$(
        #[doc = concat!("A vector of ", $lanes, " `", stringify!($lane), "` lanes.")]
        ///
        /// Its operators work lane by lane. Integers wrap, and so does the count of a shift. Floats
        /// are Helium's: an `f32` that is subnormal counts as zero, and there is one NaN.
        #[derive(Clone, Copy, Debug, Default, PartialEq $(, $more)*)]
        // As in the Arm ABI. With less, each load would go through the stack.
        #[repr(C, align(8))]
        pub struct $name([$lane; $lanes]);

        impl $name {
            /// The vector with these lanes.
            #[inline(always)]
            #[must_use]
            pub const fn from_array(lanes: [$lane; $lanes]) -> Self {
                Self(lanes)
            }

            /// The vector with `lane` in every lane.
            #[inline(always)]
            #[must_use]
            pub const fn splat(lane: $lane) -> Self {
                Self([lane; $lanes])
            }

            /// Its lanes.
            #[inline(always)]
            #[must_use]
            pub const fn to_array(self) -> [$lane; $lanes] {
                self.0
            }
        }

        impl From<[$lane; $lanes]> for $name {
            #[inline(always)]
            fn from(lanes: [$lane; $lanes]) -> Self {
                Self(lanes)
            }
        }

        impl From<$name> for [$lane; $lanes] {
            #[inline(always)]
            fn from(vector: $name) -> Self {
                vector.0
            }
        }

        impl Sealed for $name {}

        impl Value for $name {
            type Register = uint8x16_t;

            #[inline(always)]
            fn into_register(self) -> uint8x16_t {
                // SAFETY: a vector has no padding.
                uint8x16_t(unsafe { transmute::<Self, [u8; 16]>(self) })
            }

            #[inline(always)]
            fn from_register(register: uint8x16_t) -> Self {
                // SAFETY: any bits are a vector.
                unsafe { transmute::<[u8; 16], Self>(register.0) }
            }

            #[inline]
            fn to_u128(self) -> u128 {
                u128::from_le_bytes(self.into_register().0)
            }

            #[inline]
            fn from_u128(bits: u128) -> Self {
                Self::from_register(uint8x16_t(bits.to_le_bytes()))
            }
        }
    )*};
}

vectors! {
    uint8x16_t: [u8; 16] + Eq + Hash;
    uint16x8_t: [u16; 8] + Eq + Hash;
    uint32x4_t: [u32; 4] + Eq + Hash;
    uint64x2_t: [u64; 2] + Eq + Hash;
    int8x16_t: [i8; 16] + Eq + Hash;
    int16x8_t: [i16; 8] + Eq + Hash;
    int32x4_t: [i32; 4] + Eq + Hash;
    int64x2_t: [i64; 2] + Eq + Hash;
    float16x8_t: [F16; 8];
    float32x4_t: [f32; 4];
}
