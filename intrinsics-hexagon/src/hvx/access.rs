//! Vectors to and from arrays and slices.

use core::mem::{transmute, transmute_copy};
use core::{fmt, slice};

use super::{BYTES, HasLength, HvxVector, HvxVectorPair, HvxVectorPred, partial, q6};
use crate::requires::Build;
use crate::{Bf16, F16, Lane};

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

            /// Like `from`, for a constant such as a permutation's table. The lanes must fill it.
            #[inline(always)]
            #[must_use]
            pub const fn from_array<T: Lane, const N: usize>(lanes: [T; N]) -> Self
            where
                Self: From<[T; N]>,
            {
                // SAFETY: only arrays of its size convert to it, and any bytes make a vector.
                unsafe { transmute_copy(&lanes) }
            }

            /// Its lanes, the lowest first.
            #[inline(always)]
            #[must_use]
            pub const fn to_array<T: Lane, const N: usize>(self) -> [T; N]
            where
                Self: From<[T; N]>,
            {
                // SAFETY: only arrays of its size convert to it, and any bytes make a lane.
                unsafe { transmute_copy(&self) }
            }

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

        arrays!($vector, $bytes, u8 i8 u16 i16 u32 i32 f32 F16 Bf16);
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

impl HvxVectorPair {
    /// Every lane is `lane`.
    #[inline(always)]
    #[must_use]
    pub fn splat<T: Lane>(lane: T) -> Self
    where
        for<'a> Build: HasLength,
    {
        let half = HvxVector::splat(lane);
        q6::Q6_W_vcombine_VV(half, half)
    }

    /// Like [`HvxVector::load_partial`].
    #[inline]
    #[must_use]
    pub fn load_partial<T: Lane>(lanes: &[T]) -> Self {
        let (low, high) = bytes(lanes).split_at(size_of_val(lanes).min(BYTES));
        [partial::load(low), partial::load(high)].into()
    }

    /// Like [`HvxVector::store_partial`].
    #[inline]
    pub fn store_partial<T: Lane>(self, lanes: &mut [T]) {
        let middle = size_of_val(lanes).min(BYTES);
        let (low, high) = bytes_mut(lanes).split_at_mut(middle);
        let halves: [HvxVector; 2] = self.into();
        partial::store(halves[0], low);
        partial::store(halves[1], high);
    }
}

impl HvxVector {
    /// Each byte is its own index, from which permutations and predicates can be computed.
    pub const INDICES: Self = {
        let (mut indices, mut index) = ([0; BYTES], 0);
        while index < BYTES {
            indices[index] = index as u8;
            index += 1;
        }
        Self::from_array(indices)
    };

    /// Every lane is `lane` (`vsplat`). For a constant, use [`from_array`](Self::from_array).
    #[inline(always)]
    #[must_use]
    pub fn splat<T: Lane>(lane: T) -> Self
    where
        for<'a> Build: HasLength,
    {
        // SAFETY: four lanes fill at least a word, and have no padding.
        let word = unsafe { transmute_copy(&[lane; 4]) };
        match size_of::<T>() {
            #[cfg(hvx_at_least = "62")]
            1 => q6::Q6_Vb_vsplat_R(bytes(&[lane])[0].into()),
            _ => q6::Q6_V_vsplat_R(word),
        }
    }

    /// Reads as much of `lanes` as fits, and fills the rest with zeros: for the end of a buffer.
    ///
    /// The slice may have any address and length. Only aligned vectors that hold a part of it are read.
    #[inline(always)]
    #[must_use]
    pub fn load_partial<T: Lane>(lanes: &[T]) -> Self {
        partial::load(bytes(lanes))
    }

    /// Writes as many of its first lanes as fit in `lanes`: for the end of a buffer.
    ///
    /// The slice may have any address and length. Predicated stores leave every other byte alone.
    #[inline(always)]
    pub fn store_partial<T: Lane>(self, lanes: &mut [T]) {
        partial::store(self, bytes_mut(lanes));
    }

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
        for<'a> Build: crate::requires::HvxV65,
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
