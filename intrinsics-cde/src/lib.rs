//! Arm's Custom Datapath Extension (CDE) on stable Rust.
//!
//! A Cortex-M33, M52, M55 or M85 can carry instructions of its chip's designer. This crate has the
//! 38 intrinsics that reach them, under ACLE's names without `__arm_`. The coprocessor and the
//! immediate are const generics, and `cargo check` refuses one that is out of range.
//!
//! What an instruction computes is up to the chip, so you describe it in a [model]. On a laptop the
//! intrinsics call the model directly; with the `emulate` feature, a fault handler calls it under
//! QEMU or on a core without CDE.
//!
//! ```
//! use intrinsics_cde::{coprocessor, cx2, model};
//!
//! /// On this chip, `cx2` with immediate 5 counts bits.
//! struct Chip;
//!
//! impl model::Model for Chip {
//!     fn cx2(&mut self, n: u32, imm: u32) -> Option<u32> {
//!         (imm == 5).then(|| n.count_ones())
//!     }
//! }
//!
//! let ones = model::with_model::<0, _>(&mut Chip, || {
//!     // SAFETY: this is privileged code, and coprocessor 0 has the operation.
//!     unsafe { coprocessor::with_enabled::<0, _>(|| cx2::<0, 5>(0xf00f)) }
//! });
//! assert_eq!(ones, 8);
//! ```
//!
//! # Which intrinsic
//!
//! The digit is one more than the number of sources. With `a`, the destination is an input too.
//!
//! | Registers | Intrinsics | Bits of immediate, by digit |
//! |---|---|---|
//! | core | [`cx1`], [`cx2a`], [`cx3d`], [`cx3da`]... | 13, 9, 6 |
//! | S and D | [`vcx1_u32`], [`vcx2a_u32`], [`vcx3da_u64`]... | 11, 6, 3 |
//! | Q | [`vcx1q_u8`], [`vcx2q`], [`vcx3qa`], predicated [`vcx3qa_m`]... | 12, 7, 4 |
//!
//! A vector intrinsic takes one `_` when its result has its first operand's type:
//! `vcx2q::<0, 5, _>(v)`. [`vld1q_u8`], [`vst1q_p_u8`], [`vctp8q`] and their like bring vectors
//! from memory and back.
//!
//! # Speed
//!
//! On a core with Helium, build with `-Ctarget-cpu=cortex-m55 -Clinker-plugin-lto`. The compiler then
//! chooses every register, as it does in C.
//!
//! # Purity
//!
//! As in ACLE, these intrinsics are pure: the compiler may merge, move or drop calls. Use
//! [`volatile`] for a unit that holds state, and see [`coprocessor`] for how calls stay after the
//! write that enables them.
//!
//! # Generic callers
//!
//! Repeat the bounds from [`imm`]. To compute an immediate from generics, use [`raw`].
//!
//! ```
//! use intrinsics_cde::cx2;
//! use intrinsics_cde::imm::{Bits9, Imm};
//!
//! unsafe fn twice<const OP: u32>(n: u32) -> u32
//! where
//!     Imm<OP>: Bits9,
//! {
//!     unsafe { cx2::<0, OP>(cx2::<0, OP>(n)) }
//! }
//! ```
//!
//! # Features
//!
//! - `emulate`: the fault handler.
//! - `nightly`: LLVM's intrinsics in place of inline assembly, which gives clang's code. It needs a
//!   nightly compiler, and `-C target-feature=+cdecpN` for each coprocessor in use.

#![no_std]
#![cfg_attr(cde_llvm, feature(abi_unadjusted, link_llvm_intrinsics))]
#![cfg_attr(cde_llvm_vector, feature(repr_simd, simd_ffi))]
#![cfg_attr(cde_llvm, allow(internal_features))]

#[cfg(target_endian = "big")]
compile_error!("intrinsics-cde is for little-endian targets");

#[cfg(all(target_os = "none", not(cde_target)))]
compile_error!(
    "CDE needs Armv8-M Mainline: build for thumbv8m.main-none-eabi or -eabihf; \
     Helium needs `-Ctarget-cpu=cortex-m55` too"
);

// `gen` also copies this crate as a module, where `std` is found only by this path.
#[cfg(not(cde_target))]
extern crate std;

pub mod coprocessor;
#[cfg(feature = "emulate")]
pub mod emulate;
#[rustfmt::skip]
mod generated;
mod lowering;
pub mod model;
mod types;

pub use generated::*;
pub use types::*;
