//! 128-byte vectors.

use crate::generated::requires::Hvx128 as HasLength;
use crate::generated::v128 as q6;

types!(vector: 128 bytes, 32 words; pair: 256 bytes, 64 words);

#[cfg(all(llvm_predicates, hvx_length = "128"))]
predicate_bits!(u128, ".128B");

/// What an addition or a subtraction with carry returns.
#[cfg(all(llvm_predicates, hvx_length = "128", hvx_at_least = "62"))]
#[repr(C, packed)]
pub(crate) struct SumAndCarry(pub HvxVector, pub PredicateBits);

#[path = "access.rs"]
mod access;
#[path = "arithmetic.rs"]
mod arithmetic;
#[path = "bits.rs"]
mod bits;
#[path = "typed.rs"]
pub(crate) mod typed;

#[cfg_attr(all(target_arch = "hexagon", hvx_length = "128"), path = "partial.rs")]
#[cfg_attr(
    not(all(target_arch = "hexagon", hvx_length = "128")),
    path = "partial_by_copy.rs"
)]
mod partial;

#[cfg(all(masks, hvx_length = "128"))]
#[path = "mask.rs"]
pub(crate) mod mask;

#[cfg(all(masks, hvx_length = "128"))]
#[path = "outlined.rs"]
pub(crate) mod outlined;
