//! Vectors as the semantics see them.

/// A vector's bytes. Any type of lane can read them.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vector<const BYTES: usize> {
    bytes: [u8; BYTES],
}

/// # Safety
///
/// `T` must have no padding.
#[inline(always)]
pub unsafe fn vector<const BYTES: usize, T>(value: T) -> Vector<BYTES> {
    const { assert!(size_of::<T>() == BYTES, "a vector has another width") };
    // SAFETY: the sizes are equal, and every byte is set.
    unsafe { core::mem::transmute_copy(&value) }
}

impl<const BYTES: usize> Vector<BYTES> {
    pub const ZERO: Self = Self { bytes: [0; BYTES] };

    const IS_IN_ORDER: () = assert!(
        cfg!(target_endian = "little"),
        "the semantics of vectors need a little-endian machine"
    );

    /// # Safety
    ///
    /// `T` must take any bits.
    #[inline(always)]
    pub unsafe fn to<T>(self) -> T {
        const { assert!(size_of::<T>() == BYTES, "a vector has another width") };
        // SAFETY: the sizes are equal, and the bits are a `T`.
        unsafe { core::mem::transmute_copy(&self) }
    }

    #[inline(always)]
    pub fn lane<T: Lane>(&self, index: u32) -> T {
        let () = Self::IS_IN_ORDER;
        T::get(&self.bytes, index as usize)
    }

    #[inline(always)]
    pub fn set_lane<T: Lane>(&mut self, index: u32, lane: T) {
        let () = Self::IS_IN_ORDER;
        lane.set(&mut self.bytes, index as usize);
    }
}

/// The generator has shown that every index is in bounds.
pub trait Lane {
    fn get(bytes: &[u8], index: usize) -> Self;
    fn set(self, bytes: &mut [u8], index: usize);
}

macro_rules! lanes {
    ($($ty:ty),*) => {$(
        impl Lane for $ty {
            #[inline(always)]
            fn get(bytes: &[u8], index: usize) -> Self {
                Self::from_le_bytes(bytes.as_chunks().0[index])
            }

            #[inline(always)]
            fn set(self, bytes: &mut [u8], index: usize) {
                bytes.as_chunks_mut().0[index] = self.to_le_bytes();
            }
        }
    )*};
}

lanes!(u8, i8, u16, i16, u32, i32, u64, i64, u128, i128);

impl<const BYTES: usize> Lane for Vector<BYTES> {
    #[inline(always)]
    fn get(bytes: &[u8], index: usize) -> Self {
        let bytes = bytes.as_chunks().0[index];
        Self { bytes }
    }

    #[inline(always)]
    fn set(self, bytes: &mut [u8], index: usize) {
        bytes.as_chunks_mut().0[index] = self.bytes;
    }
}
