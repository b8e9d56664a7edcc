//! Qualcomm Hexagon's scalar and HVX intrinsics, under the `Q6_` names that C has for them.
//!
//! - [`scalar`] has the core's instructions.
//! - [`v128`] and [`v64`] have HVX's, and the vector types, for each vector length.
//!   [`HvxLanes`](v128::HvxLanes) is a vector with operators.
//! - [`target`] tells tools what compilers know about each CPU.
//!
//! ```
//! use intrinsics_hexagon::{scalar::*, v128::*};
//!
//! assert_eq!(Q6_R_add_RR_sat(i32::MAX, 1), i32::MAX);
//! assert_eq!(Q6_R_asl_RI::<3>(5), 40);
//!
//! /// Raises each of the first 128 pixels to at least `floor`.
//! fn lift(pixels: &mut [u8], floor: u8) {
//!     let (old, floor) = (HvxVector::load(pixels), HvxVector::from([floor; 128]));
//!     let is_bright: HvxVectorPred = Q6_Q_vcmp_gt_VubVub(old, floor);
//!     Q6_V_vmux_QVV(is_bright, old, floor).store(pixels);
//! }
//!
//! let mut pixels: [u8; 128] = core::array::from_fn(|n| n as u8);
//! lift(&mut pixels, 2);
//! assert_eq!(pixels[..5], [2, 2, 2, 3, 4]);
//! ```
//!
//! A name tells the result, the operation, the operands and the options: `Q6_Vh_vadd_VhVh_sat` gives a
//! vector of halfwords from two such, with saturation. `R` is a register, `P` a pair, `p` a scalar
//! predicate, `I` an immediate, `V` a vector, `W` a vector pair and `Q` a vector predicate. The search
//! box also knows each function by the names of its LLVM intrinsic and of clang's builtin.
//!
//! # What the compiler checks
//!
//! Immediates are const generics, and a wrong one fails `cargo check`. See [`imm`] to pass one on.
//!
//! ```compile_fail,E0277
//! # use intrinsics_hexagon::v128::*;
//! // error: this immediate must be 0 to 7
//! Q6_V_valign_VVI::<9>(Q6_V_vzero(), Q6_V_vzero());
//! ```
//!
//! So does an instruction that the build's CPU, HVX version or vector length lacks, and the message
//! names the flag that would add it. That is why a function is safe unless it touches memory. For one
//! source that serves several versions, there are [`cfg_hvx!`], [`HVX_ARCH`] and [`HEXAGON_ARCH`].
//!
//! # Building for Hexagon
//!
//! Hexagon is a tier 3 target, so it takes a nightly compiler or `RUSTC_BOOTSTRAP=1`. Choose the CPU in
//! cargo's `rustflags`, where this crate's build script can see it:
//!
//! ```toml
#![doc = include_str!("../examples/qemu.toml")]
//! ```
//!
//! The functions call LLVM's intrinsics, which it packs and schedules as it does C's. With the `asm`
//! feature and Rust 1.96 they are inline assembly instead: slower, but exactly the named instruction.
//!
//! On any other architecture they run a model of the instructions, as the examples on this page do.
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
    )
)]
#![cfg_attr(all(masks, hvx_at_least = "60"), feature(core_intrinsics, f16))]

#[rustfmt::skip]
mod generated;
mod hvx;
mod lane;
mod lowering;
pub mod target;
mod version;

pub use generated::{Bf16, F16, imm, requires, scalar};
pub use lane::Lane;
#[doc(hidden)]
pub use version::branches as __branches;
pub use version::{HEXAGON_ARCH, HVX_ARCH};

/// HVX intrinsics for 64-byte vectors.
pub mod v64 {
    pub use crate::generated::v64::*;
    pub use crate::hvx::v64::typed::HvxLanes;
}

/// HVX intrinsics for 128-byte vectors.
pub mod v128 {
    pub use crate::generated::v128::*;
    pub use crate::hvx::v128::typed::HvxLanes;
}
