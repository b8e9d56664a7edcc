//! 128-byte vectors.

types!(vector: 128 bytes, 32 words; pair: 256 bytes, 64 words);

#[cfg(all(llvm_predicates, hvx_length = "128"))]
predicate_bits!(u128, ".128B");

/// What an addition or a subtraction with carry returns.
#[cfg(all(llvm_predicates, hvx_length = "128", hvx_at_least = "62"))]
#[repr(C, packed)]
pub(crate) struct SumAndCarry(pub HvxVector, pub PredicateBits);

#[path = "access.rs"]
mod access;

#[cfg(all(masks, hvx_length = "128"))]
#[path = "mask.rs"]
pub(crate) mod mask;

#[cfg(all(masks, hvx_length = "128"))]
#[path = "outlined.rs"]
pub(crate) mod outlined;
