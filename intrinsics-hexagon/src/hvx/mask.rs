//! Predicate instructions for Rust 1.95 and 1.96, as generic operations on masks.
//!
//! Those compilers cannot hand a predicate to LLVM's intrinsics, but from these LLVM finds its way
//! back to predicate registers. But its optimiser also rewrites what it understands, and can arrive at
//! what its back end aborts on, such as a choice between predicates. So all that it may see is `and`
//! and `or` of comparisons that it knows nothing about. [`disguise`] hides the rest.
#![allow(dead_code, reason = "which are used depends on the version of HVX")]

use core::intrinsics::simd::{
    SimdAlign, simd_add, simd_and, simd_eq, simd_gt, simd_masked_load, simd_masked_store, simd_or,
    simd_shuffle, simd_splat, simd_sub, simd_xor,
};
use core::intrinsics::transmute_unchecked;

use super::{BYTES, HvxVector, HvxVectorPair, HvxVectorPred, q6};
use crate::lowering::barrier;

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

/// The same two vectors, as values of which LLVM knows nothing, and that differ from any other pair's.
///
/// They are the halves of a pair, which LLVM keeps opaque until it allocates registers. That takes no
/// instruction.
#[inline(always)]
fn disguise_both<As: Lanes>(a: impl Lanes, b: impl Lanes) -> [As; 2] {
    const IN_ORDER: View<u32, { BYTES / 2 }> = {
        let (mut words, mut index) = ([0; BYTES / 2], 0);
        while index < words.len() {
            words[index] = index as u32;
            index += 1;
        }
        View(words)
    };
    // SAFETY: a pair has the words of two vectors.
    let pair: HvxVectorPair = unsafe { simd_shuffle(cast::<W>(a), cast::<W>(b), IN_ORDER) };
    [cast(q6::Q6_V_lo_W(pair)), cast(q6::Q6_V_hi_W(pair))]
}

#[inline(always)]
fn disguise<T: Lanes + Copy>(value: T) -> T {
    let [value, _] = disguise_both(value, value);
    value
}

macro_rules! comparisons {
    ($($name:ident: $operation:ident),*) => {$(
        #[inline(always)]
        pub(crate) fn $name<As: Lanes>(a: impl Lanes, b: impl Lanes) -> HvxVectorPred {
            let [a, b] = disguise_both::<As>(a, b);
            // SAFETY: the operands and the result are the same vector of integers.
            cast::<HvxVectorPred>(unsafe { $operation::<As, As>(a, b) })
        }
    )*};
}

comparisons!(equal: simd_eq, greater: simd_gt);

/// LLVM has float vectors only of 128 bytes. Their `>` is one `vcmp.gt`, and with disguised operands it
/// can neither fold that by IEEE 754's rules nor merge it with another.
macro_rules! float_comparisons {
    ($($name:ident: $lane:ty, $mask:ty;)*) => {$(
        #[inline(always)]
        pub(crate) fn $name(a: HvxVector, b: HvxVector) -> HvxVectorPred {
            if BYTES != 128 {
                return super::outlined::$name(a, b);
            }
            type Floats = View<$lane, { BYTES / size_of::<$lane>() }>;
            let [a, b] = disguise_both::<HvxVector>(a, b);
            // SAFETY: any bits make floats, and the mask has a lane for each.
            let mask: $mask = unsafe { simd_gt::<Floats, _>(transmute_unchecked(a), transmute_unchecked(b)) };
            cast(mask)
        }
    )*};
}

float_comparisons! {
    gt_hf: f16, H;
    gt_sf: f32, W;
}

macro_rules! arithmetic {
    ($($name:ident: $operation:ident),*) => {$(
        #[inline(always)]
        pub(crate) fn $name<As: Lanes>(a: HvxVector, b: HvxVector) -> HvxVector {
            // SAFETY: the operands and the result are the same vector of integers.
            cast::<HvxVector>(unsafe { $operation::<As>(cast(a), cast(b)) })
        }
    )*};
}

arithmetic!(add: simd_add, subtract: simd_sub);

macro_rules! bitwise {
    ($($visibility:vis $name:ident: $operation:ident),*) => {$(
        #[inline(always)]
        $visibility fn $name<T: Lanes>(a: T, b: T) -> T {
            // SAFETY: the operands are vectors of integers.
            unsafe { $operation(a, b) }
        }
    )*};
}

bitwise!(pub(crate) and: simd_and, pub(crate) or: simd_or, visible_xor: simd_xor);

/// A complement that LLVM sees. It must go straight to a selection or a store.
#[inline(always)]
pub(crate) fn unless(mask: HvxVectorPred) -> HvxVectorPred {
    visible_xor(mask, HvxVectorPred([-1; BYTES / 4]))
}

#[inline(always)]
pub(crate) fn not(mask: HvxVectorPred) -> HvxVectorPred {
    equal::<B>(mask, HvxVector::ZERO)
}

#[inline(always)]
pub(crate) fn and_not(a: HvxVectorPred, b: HvxVectorPred) -> HvxVectorPred {
    greater::<Ub>(a, b)
}

#[inline(always)]
pub(crate) fn xor(a: HvxVectorPred, b: HvxVectorPred) -> HvxVectorPred {
    let [a, b] = disguise_both(a, b);
    visible_xor(a, b)
}

#[inline(always)]
pub(crate) fn splat(word: i32) -> HvxVector {
    // SAFETY: the lanes are words.
    unsafe { simd_splat(word) }
}

/// The bytes of `vector` where `mask` is true, and zero elsewhere.
#[inline(always)]
pub(crate) fn keep(mask: HvxVectorPred, vector: HvxVector) -> HvxVector {
    and(cast(mask), disguise(vector))
}

#[inline(always)]
pub(crate) fn select(mask: HvxVectorPred, yes: HvxVector, no: HvxVector) -> HvxVector {
    // As one pair they could be a comparison's, and LLVM would take a float maximum in its place.
    or(keep(mask, yes), keep(unless(mask), no))
}

#[inline(always)]
pub(crate) fn swap(mask: HvxVectorPred, a: HvxVector, b: HvxVector) -> HvxVectorPair {
    [select(mask, a, b), select(mask, b, a)].into()
}

/// True for each byte that shares a bit with its byte of `word`.
#[inline(always)]
pub(crate) fn any_bit(vector: HvxVector, word: i32) -> HvxVectorPred {
    greater::<Ub>(and(vector, splat(word)), HvxVector::ZERO)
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
    greater::<Ub>(
        splat(i32::from_le_bytes([end as u8; 4])),
        HvxVector::INDICES,
    )
}

/// Runs masked accesses. LLVM's scheduler takes each to reach a whole vector, and so to miss any smaller
/// variable.
#[inline(always)]
pub(crate) fn fenced<T>(access: impl FnOnce() -> T) -> T {
    barrier();
    let result = access();
    barrier();
    result
}

/// The bytes at `address` that `mask` selects, and those of `others` elsewhere.
///
/// # Safety
///
/// `address` must be aligned, and valid for reading those bytes. The call must be [`fenced`].
#[inline(always)]
pub(crate) unsafe fn load(
    mask: HvxVectorPred,
    address: *const HvxVector,
    others: HvxVector,
) -> HvxVector {
    let (mask, address, others) = (cast::<B>(mask), address.cast::<i8>(), cast::<B>(others));
    // SAFETY: the caller's promise; and each lane of a mask is 0 or -1.
    cast(unsafe { simd_masked_load::<_, _, B, { SimdAlign::Vector }>(mask, address, others) })
}

/// # Safety
///
/// `address` must be aligned, and valid for writing the bytes that `mask` selects. The call must be
/// [`fenced`].
#[inline(always)]
pub(crate) unsafe fn store(mask: HvxVectorPred, address: *mut HvxVector, vector: HvxVector) {
    let (mask, address, vector) = (cast::<B>(mask), address.cast::<i8>(), cast::<B>(vector));
    // SAFETY: the caller's promise; and each lane of a mask is 0 or -1.
    unsafe { simd_masked_store::<_, _, _, { SimdAlign::Vector }>(mask, address, vector) }
}
