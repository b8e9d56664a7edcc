//! Values in the pieces that `asm!` takes.

use core::mem::transmute_copy;

use crate::model::Value;

/// The `index`th 32 bits of `value`.
#[inline(always)]
pub(crate) fn word<V: Value>(value: V, index: usize) -> u32 {
    assert!(index < size_of::<V>() / 4);
    // SAFETY: the word is inside the value, which is aligned for it and has no padding.
    unsafe { (&raw const value).cast::<u32>().add(index).read() }
}

#[inline(always)]
pub(crate) fn from_words<V: Value, const N: usize>(words: [u32; N]) -> V {
    const { assert!(size_of::<V>() == 4 * N) };
    // SAFETY: the sizes agree, and any bits are a value.
    unsafe { transmute_copy(&words) }
}

/// The `index`th D register of a vector.
#[cfg(cde_fp_operands)]
#[inline(always)]
pub(crate) fn half(vector: impl crate::Vector, index: usize) -> f64 {
    halves(vector.into_register())[index]
}

#[cfg(cde_fp_operands)]
#[inline(always)]
pub(crate) fn from_halves<V: crate::Vector>(halves: [f64; 2]) -> V {
    // SAFETY: the sizes agree, and any bits are a vector.
    unsafe { transmute_copy(&halves) }
}

#[cfg(any(cde_fp_operands, target_abi = "eabihf"))]
#[inline(always)]
fn halves(vector: crate::uint8x16_t) -> [f64; 2] {
    // SAFETY: the sizes agree, and any bits are an `f64`.
    unsafe { core::mem::transmute(vector) }
}

/// With an FPU, copying vectors as doubles spares the core registers.
#[cfg(all(not(cde_fp_operands), target_abi = "eabihf"))]
#[inline(always)]
pub(crate) fn as_doubles<const N: usize>(vectors: [crate::uint8x16_t; N]) -> [[f64; 2]; N] {
    let mut staged = [[0.0; 2]; N];
    for (to, vector) in staged.iter_mut().zip(vectors) {
        [to[0], to[1]] = halves(vector);
    }
    staged
}
