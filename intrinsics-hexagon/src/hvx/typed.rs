//! A vector that knows the type of its lanes.

use core::marker::PhantomData;
use core::{fmt, slice};

use super::{BYTES, HasLength, HvxVector};
use crate::Lane;
use crate::requires::Build;

/// A vector whose lanes have the type `T`, so that it has operators.
///
/// ```
/// use intrinsics_hexagon::v128::*;
///
/// let samples = HvxLanes::<i16>::load_partial(&[300, -20, 5]);
/// let louder = (samples * HvxLanes::splat(3) >> 1).max(HvxLanes::splat(0));
/// assert_eq!(louder.to_array()[..4], [450, 0, 7, 0]);
/// assert_eq!(louder.reduce_sum(), 457);
///
/// // Intrinsics take and give plain vectors.
/// let bits: HvxLanes<u16> = Q6_Vh_vpopcount_Vh(louder.into()).into();
/// assert_eq!(bits.reduce_max(), 4);
/// ```
///
/// Integers wrap, and a shift counts modulo the lane's width.
///
/// `f32` and [`F16`](crate::F16) have `+`, `-` and `*` from HVX v68. Those are the IEEE instructions in a build
/// with `+hvx-ieee-fp`. Otherwise they compute in qfloat and convert back, so that the last bit may
/// differ and infinity is not kept. Floats are ordered by sign and magnitude: a NaN lies beyond the
/// infinity of its sign.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct HvxLanes<T: Lane>(HvxVector, PhantomData<T>);

impl<T: Lane> HvxLanes<T> {
    /// The number of its lanes.
    pub const COUNT: usize = BYTES / size_of::<T>();

    /// The same bits, as lanes.
    #[inline(always)]
    #[must_use]
    pub const fn new(vector: HvxVector) -> Self {
        Self(vector, PhantomData)
    }

    /// The same bits, for an intrinsic.
    #[inline(always)]
    #[must_use]
    pub const fn vector(self) -> HvxVector {
        self.0
    }

    /// Every lane is `lane`.
    #[inline(always)]
    #[must_use]
    pub fn splat(lane: T) -> Self
    where
        for<'a> Build: HasLength,
    {
        Self::new(HvxVector::splat(lane))
    }

    /// Like [`HvxVector::from_array`].
    #[inline(always)]
    #[must_use]
    pub const fn from_array<const N: usize>(lanes: [T; N]) -> Self
    where
        HvxVector: From<[T; N]>,
    {
        Self::new(HvxVector::from_array(lanes))
    }

    /// Its lanes, the lowest first.
    #[inline(always)]
    #[must_use]
    pub const fn to_array<const N: usize>(self) -> [T; N]
    where
        HvxVector: From<[T; N]>,
    {
        self.0.to_array()
    }

    /// Like [`HvxVector::load`].
    ///
    /// # Panics
    ///
    /// If `lanes` has fewer than [`COUNT`](Self::COUNT).
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn load(lanes: &[T]) -> Self {
        Self::new(HvxVector::load(lanes))
    }

    /// Like [`HvxVector::store`].
    ///
    /// # Panics
    ///
    /// If `lanes` has fewer than [`COUNT`](Self::COUNT).
    #[inline(always)]
    #[track_caller]
    pub fn store(self, lanes: &mut [T]) {
        self.0.store(lanes);
    }

    /// Like [`HvxVector::load_partial`].
    #[inline(always)]
    #[must_use]
    pub fn load_partial(lanes: &[T]) -> Self {
        Self::new(HvxVector::load_partial(lanes))
    }

    /// Like [`HvxVector::store_partial`].
    #[inline(always)]
    pub fn store_partial(self, lanes: &mut [T]) {
        self.0.store_partial(lanes);
    }

    #[inline(always)]
    pub(super) fn lanes(&self) -> &[T] {
        HvxVector::lanes(slice::from_ref(&self.0))
    }
}

impl<T: Lane> From<HvxVector> for HvxLanes<T> {
    #[inline(always)]
    fn from(vector: HvxVector) -> Self {
        Self::new(vector)
    }
}

impl<T: Lane> From<HvxLanes<T>> for HvxVector {
    #[inline(always)]
    fn from(lanes: HvxLanes<T>) -> Self {
        lanes.0
    }
}

/// Every bit is zero.
impl<T: Lane> Default for HvxLanes<T> {
    #[inline(always)]
    fn default() -> Self {
        Self::new(HvxVector::ZERO)
    }
}

impl<T: Lane + PartialEq> PartialEq for HvxLanes<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.lanes() == other.lanes()
    }
}

impl<T: Lane + fmt::Debug> fmt::Debug for HvxLanes<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lanes().fmt(f)
    }
}
