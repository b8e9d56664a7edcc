//! Loads and stores that need no `unsafe`.
//!
//! They are Helium's instructions where the shims are linked. Any other build may lack Helium.

use super::*;

macro_rules! slices {
    ($($vector:ident: $lane:ty, $vctp:ident $load:ident $load_z:ident $store:ident $store_p:ident;)*) => {$(
        impl $vector {
            /// The number of lanes.
            pub const LANES: usize = 16 / size_of::<$lane>();

            /// Loads the first [`LANES`](Self::LANES) elements of `slice`.
            ///
            /// # Panics
            ///
            /// If it has fewer.
            #[inline(always)]
            #[must_use]
            #[track_caller]
            pub fn from_slice(slice: &[$lane]) -> Self {
                let slice = &slice[..Self::LANES];
                if cfg!(cde_shims) {
                    // SAFETY: the core has Helium, and the slice a whole vector.
                    let loaded = unsafe { crate::$load(slice.as_ptr().cast()) };
                    return Self::from_register(loaded.into_register());
                }
                Self(core::array::from_fn(|lane| slice[lane]))
            }

            /// Stores the lanes in the first [`LANES`](Self::LANES) elements of `slice`.
            ///
            /// # Panics
            ///
            /// If it has fewer.
            #[inline(always)]
            #[track_caller]
            pub fn copy_to_slice(self, slice: &mut [$lane]) {
                let slice = &mut slice[..Self::LANES];
                if cfg!(cde_shims) {
                    let value = Value::from_register(self.into_register());
                    // SAFETY: the core has Helium, and the slice a whole vector.
                    return unsafe { crate::$store(slice.as_mut_ptr().cast(), value) };
                }
                slice.copy_from_slice(&self.0);
            }

            /// Loads as many lanes as `slice` has elements for. The others are zero.
            #[inline(always)]
            #[must_use]
            pub fn load_partial(slice: &[$lane]) -> Self {
                if cfg!(cde_shims) {
                    let inside = crate::$vctp(slice.len() as u32);
                    // SAFETY: the core has Helium, and the predicate keeps to the slice.
                    let loaded = unsafe { crate::$load_z(slice.as_ptr().cast(), inside) };
                    return Self::from_register(loaded.into_register());
                }
                if let Some(&whole) = slice.first_chunk() {
                    return Self(whole);
                }
                Self(core::array::from_fn(|lane| slice.get(lane).copied().unwrap_or_default()))
            }

            /// Stores as many lanes as `slice` has elements for.
            #[inline(always)]
            pub fn store_partial(self, slice: &mut [$lane]) {
                if cfg!(cde_shims) {
                    let inside = crate::$vctp(slice.len() as u32);
                    let value = Value::from_register(self.into_register());
                    // SAFETY: the core has Helium, and the predicate keeps to the slice.
                    return unsafe { crate::$store_p(slice.as_mut_ptr().cast(), value, inside) };
                }
                if let Some(whole) = slice.first_chunk_mut() {
                    return *whole = self.0;
                }
                slice.iter_mut().zip(self.0).for_each(|(element, lane)| *element = lane);
            }
        }
    )*};
}

// Helium moves 64-bit lanes as words.
slices! {
    uint8x16_t: u8, vctp8q vld1q_u8 vld1q_z_u8 vst1q_u8 vst1q_p_u8;
    uint16x8_t: u16, vctp16q vld1q_u16 vld1q_z_u16 vst1q_u16 vst1q_p_u16;
    uint32x4_t: u32, vctp32q vld1q_u32 vld1q_z_u32 vst1q_u32 vst1q_p_u32;
    uint64x2_t: u64, vctp64q vld1q_u32 vld1q_z_u32 vst1q_u32 vst1q_p_u32;
    int8x16_t: i8, vctp8q vld1q_s8 vld1q_z_s8 vst1q_s8 vst1q_p_s8;
    int16x8_t: i16, vctp16q vld1q_s16 vld1q_z_s16 vst1q_s16 vst1q_p_s16;
    int32x4_t: i32, vctp32q vld1q_s32 vld1q_z_s32 vst1q_s32 vst1q_p_s32;
    int64x2_t: i64, vctp64q vld1q_s32 vld1q_z_s32 vst1q_s32 vst1q_p_s32;
    float16x8_t: F16, vctp16q vld1q_f16 vld1q_z_f16 vst1q_f16 vst1q_p_f16;
    float32x4_t: f32, vctp32q vld1q_f32 vld1q_z_f32 vst1q_f32 vst1q_p_f32;
}
