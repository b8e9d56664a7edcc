//! 128-byte vectors.

types!(128, 256);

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
