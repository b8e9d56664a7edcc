//! 128-byte vectors.

types!(vector: 128 bytes, 32 words; pair: 256 bytes, 64 words);

#[cfg(all(llvm_predicates, not(feature = "asm")))]
predicate_bits!(u128, "_128B");

#[path = "access.rs"]
mod access;

#[cfg(all(target_arch = "hexagon", not(any(llvm_predicates, feature = "asm"))))]
#[path = "mask.rs"]
pub(crate) mod mask;

#[cfg(all(target_arch = "hexagon", not(any(llvm_predicates, feature = "asm"))))]
#[path = "outlined.rs"]
pub(crate) mod outlined;
