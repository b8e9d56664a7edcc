//! Vectors to and from arrays and slices.

use core::mem::transmute;
use core::{fmt, slice};

use super::{BYTES, HvxVector, HvxVectorPair, HvxVectorPred};
use crate::Lane;

/// The bytes of some lanes.
#[inline]
fn bytes<T: Lane>(lanes: &[T]) -> &[u8] {
    // SAFETY: a lane has no padding.
    unsafe { slice::from_raw_parts(lanes.as_ptr().cast(), size_of_val(lanes)) }
}

#[inline]
fn bytes_mut<T: Lane>(lanes: &mut [T]) -> &mut [u8] {
    // SAFETY: a lane has no padding, and any bytes make one.
    unsafe { slice::from_raw_parts_mut(lanes.as_mut_ptr().cast(), size_of_val(lanes)) }
}

#[inline(always)]
#[track_caller]
fn check_length<Vector, T>(lanes: &[T]) {
    let (found, needed) = (lanes.len(), size_of::<Vector>() / size_of::<T>());
    if found < needed {
        too_short(found, needed);
    }
}

#[cold]
#[track_caller]
fn too_short(found: usize, needed: usize) -> ! {
    panic!("the slice has {found} elements, but {needed} are needed");
}

/// The hardware would round the address down without a word.
#[inline(always)]
#[track_caller]
fn check_alignment<T>(lanes: &[T]) {
    let address = lanes.as_ptr().addr();
    if !address.is_multiple_of(BYTES) {
        misaligned(address);
    }
}

#[cold]
#[track_caller]
fn misaligned(address: usize) -> ! {
    panic!("the slice at {address:#x} is not aligned to {BYTES} bytes");
}

macro_rules! access {
    ($vector:ident, $bytes:expr) => {
        impl $vector {
            /// Its size in bytes.
            pub const BYTES: usize = $bytes;

            /// Every bit is zero.
            pub const ZERO: Self = Self([0; $bytes / 4]);

            /// Reads the start of `lanes`, at any address (`vmemu`).
            ///
            /// # Panics
            ///
            /// If `lanes` is shorter than [`BYTES`](Self::BYTES) bytes.
            #[inline(always)]
            #[must_use]
            #[track_caller]
            pub fn load<T: Lane>(lanes: &[T]) -> Self {
                check_length::<Self, T>(lanes);
                // SAFETY: the slice is long enough, and any bytes make a vector.
                unsafe { lanes.as_ptr().cast::<Self>().read_unaligned() }
            }

            /// Writes over the start of `lanes`, at any address (`vmemu`).
            ///
            /// # Panics
            ///
            /// If `lanes` is shorter than [`BYTES`](Self::BYTES) bytes.
            #[inline(always)]
            #[track_caller]
            pub fn store<T: Lane>(self, lanes: &mut [T]) {
                check_length::<Self, T>(lanes);
                // SAFETY: the slice is long enough, and any bytes make a lane.
                unsafe { lanes.as_mut_ptr().cast::<Self>().write_unaligned(self) }
            }

            /// Reads the start of `lanes` with the faster aligned load (`vmem`).
            ///
            /// # Panics
            ///
            /// If `lanes` is too short, or its address is not a multiple of [`HvxVector::BYTES`].
            #[inline(always)]
            #[must_use]
            #[track_caller]
            pub fn load_aligned<T: Lane>(lanes: &[T]) -> Self {
                check_length::<Self, T>(lanes);
                check_alignment(lanes);
                // SAFETY: the slice is long enough and aligned, and any bytes make a vector.
                unsafe { transmute(lanes.as_ptr().cast::<[HvxVector; $bytes / BYTES]>().read()) }
            }

            /// Writes over the start of `lanes` with the faster aligned store (`vmem`).
            ///
            /// # Panics
            ///
            /// If `lanes` is too short, or its address is not a multiple of [`HvxVector::BYTES`].
            #[inline(always)]
            #[track_caller]
            pub fn store_aligned<T: Lane>(self, lanes: &mut [T]) {
                check_length::<Self, T>(lanes);
                check_alignment(lanes);
                let place = lanes.as_mut_ptr().cast::<[HvxVector; $bytes / BYTES]>();
                // SAFETY: the slice is long enough and aligned, and any bytes make a lane.
                unsafe { place.write(transmute::<Self, [HvxVector; $bytes / BYTES]>(self)) }
            }

            /// Reads as much of `lanes` as fits, and fills the rest with zeros: for the end of a buffer.
            #[inline]
            #[must_use]
            pub fn load_partial<T: Lane>(lanes: &[T]) -> Self {
                let length = size_of_val(lanes).min(Self::BYTES);
                let mut all = [0_u8; $bytes];
                all[..length].copy_from_slice(&bytes(lanes)[..length]);
                all.into()
            }

            /// Writes as many of its first lanes as fit in `lanes`: for the end of a buffer.
            #[inline]
            pub fn store_partial<T: Lane>(self, lanes: &mut [T]) {
                let length = size_of_val(lanes).min(Self::BYTES);
                let all = <[u8; $bytes]>::from(self);
                bytes_mut(lanes)[..length].copy_from_slice(&all[..length]);
            }

            /// The lanes of all of `vectors`. An array of vectors is the simplest aligned buffer.
            #[inline]
            #[must_use]
            pub fn lanes<T: Lane>(vectors: &[Self]) -> &[T] {
                let count = size_of_val(vectors) / size_of::<T>();
                // SAFETY: vectors are aligned for any lane, and any bytes make one.
                unsafe { slice::from_raw_parts(vectors.as_ptr().cast(), count) }
            }

            /// The lanes of all of `vectors`, to change.
            #[inline]
            #[must_use]
            pub fn lanes_mut<T: Lane>(vectors: &mut [Self]) -> &mut [T] {
                let count = size_of_val(vectors) / size_of::<T>();
                // SAFETY: vectors are aligned for any lane, and any bytes make either.
                unsafe { slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), count) }
            }

            /// Divides `lanes` into a head, as many aligned vectors as there are, and a tail.
            #[inline]
            #[must_use]
            pub fn split<T: Lane>(lanes: &[T]) -> (&[T], &[Self], &[T]) {
                // SAFETY: any bytes make a vector.
                unsafe { lanes.align_to() }
            }

            /// Like [`split`](Self::split), to change them.
            #[inline]
            #[must_use]
            pub fn split_mut<T: Lane>(lanes: &mut [T]) -> (&mut [T], &mut [Self], &mut [T]) {
                // SAFETY: any bytes make a vector or a lane.
                unsafe { lanes.align_to_mut() }
            }
        }

        impl Default for $vector {
            #[inline]
            fn default() -> Self {
                Self::ZERO
            }
        }

        impl PartialEq for $vector {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                Self::lanes::<u32>(slice::from_ref(self)) == Self::lanes::<u32>(slice::from_ref(other))
            }
        }

        impl Eq for $vector {}

        /// Shows its words, the lowest first.
        impl fmt::Debug for $vector {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let words = Self::lanes::<u32>(slice::from_ref(self));
                write!(f, "{}({words:08x?})", stringify!($vector))
            }
        }

        arrays!($vector, $bytes, u8 i8 u16 i16 u32 i32 f32);
    };
}

macro_rules! arrays {
    ($vector:ident, $bytes:expr, $($lane:ident)*) => {$(
        impl From<[$lane; $bytes / size_of::<$lane>()]> for $vector {
            #[inline(always)]
            fn from(lanes: [$lane; $bytes / size_of::<$lane>()]) -> Self {
                // SAFETY: any bytes make a vector.
                unsafe { transmute(lanes) }
            }
        }

        impl From<$vector> for [$lane; $bytes / size_of::<$lane>()] {
            #[inline(always)]
            fn from(vector: $vector) -> Self {
                // SAFETY: any bytes make a lane.
                unsafe { transmute(vector) }
            }
        }
    )*};
}

access!(HvxVector, BYTES);
access!(HvxVectorPair, 2 * BYTES);

impl HvxVector {
    /// Waits until every earlier scatter and gather has completed (`vmem(...):scatter_release`, then a load).
    ///
    /// **Verified:** executed under QEMU, where a scatter is complete at once.
    ///
    /// # Safety
    ///
    /// `marker` must be an aligned vector in VTCM that is valid for reads and writes. It keeps its value.
    #[inline(always)]
    pub unsafe fn scatter_release(marker: *mut Self)
    where
        for<'a> crate::requires::Build: crate::requires::HvxV65,
    {
        #[cfg(target_arch = "hexagon")]
        // SAFETY: the caller's promise.
        unsafe {
            core::arch::asm!("vmem({}+#0):scatter_release", in(reg) marker, options(nostack, preserves_flags));
        }
        // SAFETY: the caller's promise.
        _ = unsafe { marker.read_volatile() };
    }
}

impl From<[HvxVector; 2]> for HvxVectorPair {
    /// The low vector comes first.
    #[inline(always)]
    fn from(halves: [HvxVector; 2]) -> Self {
        // SAFETY: any bytes make a pair.
        unsafe { transmute(halves) }
    }
}

impl From<HvxVectorPair> for [HvxVector; 2] {
    /// The low vector comes first.
    #[inline(always)]
    fn from(pair: HvxVectorPair) -> Self {
        // SAFETY: any bytes make a vector.
        unsafe { transmute(pair) }
    }
}

impl From<[bool; BYTES]> for HvxVectorPred {
    #[inline]
    fn from(truths: [bool; BYTES]) -> Self {
        // SAFETY: each byte is 0 or 0xff.
        unsafe { transmute(truths.map(|truth| -i8::from(truth))) }
    }
}

impl From<HvxVectorPred> for [bool; BYTES] {
    #[inline]
    fn from(predicate: HvxVectorPred) -> Self {
        // SAFETY: a predicate has no padding.
        let mask: [u8; BYTES] = unsafe { transmute(predicate) };
        mask.map(|byte| byte != 0)
    }
}

/// False for every byte.
impl Default for HvxVectorPred {
    #[inline]
    fn default() -> Self {
        Self([0; BYTES / 4])
    }
}

impl PartialEq for HvxVectorPred {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        <[bool; BYTES]>::from(*self) == <[bool; BYTES]>::from(*other)
    }
}

impl Eq for HvxVectorPred {}

/// Shows a digit for each byte, the lowest first.
impl fmt::Debug for HvxVectorPred {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HvxVectorPred(")?;
        for truth in <[bool; BYTES]>::from(*self) {
            write!(f, "{}", u8::from(truth))?;
        }
        f.write_str(")")
    }
}
