//! Qualcomm Hexagon scalar and HVX intrinsics.
#![no_std]
#![cfg_attr(
    target_arch = "hexagon",
    allow(internal_features),
    feature(
        abi_unadjusted,
        asm_experimental_arch,
        link_llvm_intrinsics,
        repr_simd,
        simd_ffi
    ),
    cfg_attr(not(any(llvm_predicates, feature = "asm")), feature(core_intrinsics))
)]

mod hvx;
mod lane;
mod lowering;
mod version;

pub use lane::Lane;
#[doc(hidden)]
pub use version::branches as __branches;
pub use version::{HEXAGON_ARCH, HVX_ARCH};
