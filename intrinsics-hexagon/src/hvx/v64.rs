//! 64-byte vectors.

use crate::generated::requires::Hvx64 as HasLength;
use crate::generated::v64 as q6;

types!(vector: 64 bytes, 16 words; pair: 128 bytes, 32 words);

#[cfg(all(llvm_predicates, hvx_length = "64"))]
predicate_bits!(u64, "");

#[path = "access.rs"]
mod access;
#[path = "arithmetic.rs"]
mod arithmetic;
#[path = "bits.rs"]
mod bits;
#[path = "typed.rs"]
pub(crate) mod typed;

#[cfg_attr(all(target_arch = "hexagon", hvx_length = "64"), path = "partial.rs")]
#[cfg_attr(
    not(all(target_arch = "hexagon", hvx_length = "64")),
    path = "partial_by_copy.rs"
)]
mod partial;

#[cfg(all(masks, hvx_length = "64"))]
#[path = "mask.rs"]
pub(crate) mod mask;

#[cfg(all(masks, hvx_length = "64"))]
#[path = "outlined.rs"]
pub(crate) mod outlined;
