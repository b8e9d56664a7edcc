//! Write a kernel for PISA, Intel's virtual instruction set for GPUs. Then run and check it on the CPU.
//!
//! A kernel is a plain function. Here each work-group reverses its part of a buffer:
//!
//! ```
//! use intrinsics_pisa::host::Launch;
//! use intrinsics_pisa::*;
//!
//! fn reverse(data: Global<u32>, tile: Shared<u32>) {
//!     let (place, local) = (global_id_x(), local_id_x());
//!     tile.store_at(local, data.load_at(place));
//!     workgroup_barrier();
//!     data.store_at(place, tile.load_at(local_size_x() - 1 - local));
//! }
//!
//! let mut numbers = [0, 1, 2, 3, 4, 5];
//! let data = Global::new(&mut numbers);
//! let mut launch = Launch::new([6], [4]);
//! let tile = launch.shared(4);
//! launch.run(|| reverse(data, tile))?;
//! assert_eq!(numbers, [3, 2, 1, 0, 5, 4]);
//! # Ok::<(), host::Error>(())
//! ```
//!
//! Take out the barrier, and a debug build names the work-item and the line that read too early.
//! The [`host`] module describes those checks.
//!
//! # Intrinsics
//!
//! They have LLVM's names without `int_pisa_`. Immediates, such as a rounding mode, are const generics.
//! The types come after them. Arithmetic needs no launch:
//!
//! ```
//! use intrinsics_pisa::{F16, RD, RU, fdiv_rnd, ftrunc};
//!
//! let (low, high) = (fdiv_rnd::<RD, _>(1.0_f32, 3.0), fdiv_rnd::<RU, _>(1.0_f32, 3.0));
//! assert_eq!(low.next_up(), high);
//!
//! let largest: F16 = ftrunc::<RU, true, _, _>(1e9_f32); // `true` saturates
//! assert_eq!((largest / F16::from_f32(2.0)).to_f32(), 32752.0);
//! ```
//!
//! What PISA does not have fails `cargo check`, such as a directed mode on an approximation:
//!
//! ```compile_fail,E0277
//! intrinsics_pisa::sin_rnd::<{ intrinsics_pisa::RU }, _>(1.0_f32);
//! ```
//!
//! # On the device
//!
//! For a PISA target the crate is `no_std` and has no dependencies. It lowers to `llvm.pisa.*` and
//! inline assembly.
//!
//! **A PISA compiler exists, but none has been released, and none has assembled this code.** It is
//! checked on a stand-in target, against LLVM's proposed declarations and the specification's syntax.
//!
//! # Where to look
//!
//! | For | See |
//! |---|---|
//! | memory | [`Slice`], as [`Global`], [`Constant`], [`Shared`], [`Private`] or [`Generic`] |
//! | structs and vectors in memory | [`element!`], [`Pointer::fields`], [`Slice::as_chunks`] |
//! | position | [`global_id_x`], [`local_id_x`], [`group_id_x`], [`lane_id`] |
//! | floats | [`fadd`], [`fma`], [`fdiv_rnd`], [`sin_rnd`], [`fptosi_rnd`], [`F16`], [`F16x2`] |
//! | integers | [`dp4a_ss`], [`bfn`], [`ubfe`], [`I8x4`] |
//! | sub-groups | [`shfl`], [`ired`], [`fred`], [`converge`] |
//! | synchronisation | [`workgroup_barrier`], [`fence`], [`iatom_add`], [`fatom_add`] |

#![cfg_attr(pisa_device, no_std)]
#![cfg_attr(pisa_device, allow(internal_features))]
#![cfg_attr(
    pisa_device,
    feature(abi_unadjusted, asm_experimental_arch, f16, link_llvm_intrinsics)
)]

#[cfg(pisa_device)]
mod device;
#[rustfmt::skip]
mod generated;
#[cfg(not(pisa_device))]
pub mod host;
mod memory;
mod types;

#[cfg(pisa_device)]
use device as platform;
pub use generated::*;
#[cfg(not(pisa_device))]
use host as platform;
pub use memory::{Constant, Generic, Global, Pointer, Private, Shared, Slice, space};
pub use memory::{Element, ElementIndex, ElementStruct};
pub use types::{Bf16x2, F16x2, I8x4, I16x2, U16x2, WiderThan};

/// Runs `body`, a branch or a loop in which lanes part, and brings them together at its end.
///
/// The host executor cannot see a kernel's branches. It gets most right by itself, and reports
/// [`AmbiguousReconvergence`](host::ErrorKind::AmbiguousReconvergence) where it needs this. On the
/// device it only calls `body`.
///
/// ```
/// use intrinsics_pisa::{activemask, converge, host::Launch, lane_id};
///
/// Launch::new([32], [32]).run(|| {
///     for turn in 0..2 {
///         converge(|| {
///             if lane_id() / 16 == turn {
///                 assert_eq!(activemask(), 0xffff << (16 * turn));
///             }
///         });
///     }
/// })?;
/// # Ok::<(), intrinsics_pisa::host::Error>(())
/// ```
#[inline(always)]
#[track_caller]
pub fn converge<R>(body: impl FnOnce() -> R) -> R {
    platform::converge(body)
}
