//! 64-byte vectors.

types!(vector: 64 bytes, 16 words; pair: 128 bytes, 32 words);

#[cfg(all(llvm_predicates, hvx_length = "64"))]
predicate_bits!(u64, "");

#[path = "access.rs"]
mod access;

#[cfg(all(masks, hvx_length = "64"))]
#[path = "mask.rs"]
pub(crate) mod mask;

#[cfg(all(masks, hvx_length = "64"))]
#[path = "outlined.rs"]
pub(crate) mod outlined;
