//! Predicate instructions for Rust 1.95 and 1.96, as generic operations on masks.
//!
//! Those compilers cannot hand a predicate to LLVM's intrinsics, but from these LLVM finds its way
//! back to predicate registers.
#![allow(dead_code, reason = "which are used depends on the version of HVX")]

use core::intrinsics::simd::{
    SimdAlign, simd_add, simd_and, simd_eq, simd_gt, simd_masked_store, simd_or, simd_splat,
    simd_sub, simd_xor,
};
use core::intrinsics::transmute_unchecked;

use super::{BYTES, HvxVector, HvxVectorPair, HvxVectorPred};

/// `BYTES` bytes of integer lanes, in which any bits are a value.
pub(crate) trait Lanes: Sized {}

impl Lanes for HvxVector {}
impl Lanes for HvxVectorPred {}

#[repr(simd)]
pub(crate) struct View<Lane, const COUNT: usize>([Lane; COUNT]);

macro_rules! views {
    ($($view:ident: $lane:ty),*) => {$(
        pub(crate) type $view = View<$lane, { BYTES / size_of::<$lane>() }>;

        impl Lanes for $view {}
    )*};
}

// Named after the lanes in Qualcomm's syntax.
views!(B: i8, Ub: u8, H: i16, Uh: u16, W: i32, Uw: u32);

#[inline(always)]
fn cast<To: Lanes>(from: impl Lanes) -> To {
    // SAFETY: both are `BYTES` bytes of integers.
    unsafe { transmute_unchecked(from) }
}

macro_rules! lanewise {
    ($($name:ident: $operation:ident),*) => {$(
        #[inline(always)]
        pub(crate) fn $name<As: Lanes, Result: Lanes>(a: impl Lanes, b: impl Lanes) -> Result {
            // SAFETY: the operands and the result are the same vector of integers.
            let result: As = unsafe { $operation(cast::<As>(a), cast(b)) };
            cast(result)
        }
    )*};
}

lanewise!(equal: simd_eq, greater: simd_gt, add: simd_add, subtract: simd_sub);

macro_rules! bitwise {
    ($($name:ident: $operation:ident),*) => {$(
        #[inline(always)]
        pub(crate) fn $name<T: Lanes>(a: T, b: T) -> T {
            // SAFETY: the operands are vectors of integers.
            unsafe { $operation(a, b) }
        }
    )*};
}

bitwise!(and: simd_and, or: simd_or, xor: simd_xor);

#[inline(always)]
pub(crate) fn not(mask: HvxVectorPred) -> HvxVectorPred {
    xor(mask, HvxVectorPred([-1; BYTES / 4]))
}

#[inline(always)]
pub(crate) fn splat(word: i32) -> HvxVector {
    // SAFETY: the lanes are words.
    unsafe { simd_splat(word) }
}

/// The bytes of `vector` where `mask` is true, and zero elsewhere.
#[inline(always)]
pub(crate) fn keep(mask: HvxVectorPred, vector: HvxVector) -> HvxVector {
    and(cast(mask), vector)
}

#[inline(always)]
pub(crate) fn select(mask: HvxVectorPred, yes: HvxVector, no: HvxVector) -> HvxVector {
    or(keep(mask, yes), keep(not(mask), no))
}

#[inline(always)]
pub(crate) fn swap(mask: HvxVectorPred, a: HvxVector, b: HvxVector) -> HvxVectorPair {
    [select(mask, a, b), select(mask, b, a)].into()
}

/// True for each byte that shares a bit with its byte of `word`.
#[inline(always)]
pub(crate) fn any_bit(vector: HvxVector, word: i32) -> HvxVectorPred {
    greater::<Ub, _>(and(vector, splat(word)), HvxVector::ZERO)
}

/// True for the first `length` bytes, of which a whole vector's are taken as none.
#[inline(always)]
pub(crate) fn first(length: i32) -> HvxVectorPred {
    before(length as usize % BYTES)
}

/// True for the first `length` bytes, of which none are taken as a whole vector's.
#[inline(always)]
pub(crate) fn first_or_all(length: i32) -> HvxVectorPred {
    before(length.wrapping_sub(1) as usize % BYTES + 1)
}

#[inline(always)]
fn before(end: usize) -> HvxVectorPred {
    const INDICES: Ub = {
        let (mut indices, mut index) = ([0; BYTES], 0);
        while index < BYTES {
            indices[index] = index as u8;
            index += 1;
        }
        View(indices)
    };
    greater::<Ub, _>(splat(i32::from_le_bytes([end as u8; 4])), INDICES)
}

/// # Safety
///
/// `address` must be aligned, and valid for writing the bytes that `mask` selects.
#[inline(always)]
pub(crate) unsafe fn store(mask: HvxVectorPred, address: *mut HvxVector, vector: HvxVector) {
    // SAFETY: the caller's promise; and each lane of a mask is 0 or -1.
    unsafe {
        simd_masked_store::<B, _, B, { SimdAlign::Vector }>(
            cast(mask),
            address.cast::<i8>(),
            cast(vector),
        );
    }
}
