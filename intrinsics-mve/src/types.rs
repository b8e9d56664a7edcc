//! ACLE's types. All but the groups of vectors are those of `intrinsics-cde`.

#![allow(non_camel_case_types)]

pub use intrinsics_cde::{
    F16, Vector, float16x8_t, float32x4_t, int8x16_t, int16x8_t, int32x4_t, int64x2_t,
    mve_pred16_t, uint8x16_t, uint16x8_t, uint32x4_t, uint64x2_t,
};

/// A half-precision float.
pub type float16_t = F16;

/// A single-precision float.
pub type float32_t = f32;

macro_rules! groups {
    ($($vector:ident: $two:ident $four:ident;)*) => {$(
        groups!($two: [$vector; 2]);
        groups!($four: [$vector; 4]);
    )*};
    ($name:ident: [$vector:ident; $count:literal]) => {
        #[doc = concat!($count, " [`", stringify!($vector), "`], for the loads and stores that interleave.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[repr(C)]
        pub struct $name {
            /// The vectors.
            pub val: [$vector; $count],
        }

        impl From<[$vector; $count]> for $name {
            #[inline(always)]
            fn from(val: [$vector; $count]) -> Self {
                Self { val }
            }
        }

        impl From<$name> for [$vector; $count] {
            #[inline(always)]
            fn from(group: $name) -> Self {
                group.val
            }
        }
    };
}

groups! {
    int8x16_t: int8x16x2_t int8x16x4_t;
    int16x8_t: int16x8x2_t int16x8x4_t;
    int32x4_t: int32x4x2_t int32x4x4_t;
    int64x2_t: int64x2x2_t int64x2x4_t;
    uint8x16_t: uint8x16x2_t uint8x16x4_t;
    uint16x8_t: uint16x8x2_t uint16x8x4_t;
    uint32x4_t: uint32x4x2_t uint32x4x4_t;
    uint64x2_t: uint64x2x2_t uint64x2x4_t;
    float16x8_t: float16x8x2_t float16x8x4_t;
    float32x4_t: float32x4x2_t float32x4x4_t;
}
