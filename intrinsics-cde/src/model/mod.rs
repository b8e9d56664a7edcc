//! What a chip's custom instructions compute, in Rust.
//!
//! Implement [`Model`] once. On the host the intrinsics call it, so that firmware logic runs
//! in `cargo test`. On the target, the fault handler of the `emulate` feature calls it; without that
//! handler the hardware runs the instructions, and models are never called.
//!
//! ```
//! use intrinsics_cde::{model, volatile};
//!
//! /// `cx2` with immediate 0 adds to a running total.
//! struct Adder {
//!     total: u32,
//! }
//!
//! impl model::Model for Adder {
//!     fn cx2(&mut self, n: u32, imm: u32) -> Option<u32> {
//!         (imm == 0).then(|| {
//!             self.total += n;
//!             self.total
//!         })
//!     }
//! }
//!
//! let mut adder = Adder { total: 0 };
//! model::with_model::<3, _>(&mut adder, || {
//!     for n in [20, 20, 2] {
//!         // SAFETY: coprocessor 3 has the operation.
//!         unsafe { volatile::cx2::<3, 0>(n) };
//!     }
//! });
//! assert_eq!(adder.total, 42);
//! ```
//!
//! On the host each thread has its own models, so tests can run in parallel. On the target there is
//! one set, which interrupt handlers share.

#[cfg(all(cde_target, feature = "emulate"))]
mod copies;
#[cfg(any(not(cde_target), feature = "emulate"))]
mod disassembly;
mod operation;
mod slots;
mod value;

#[cfg(all(cde_target, feature = "emulate"))]
pub(crate) use copies::is_present;
#[cfg(feature = "emulate")]
pub(crate) use operation::Bank;
pub use operation::{Form, Model, Operation};
#[cfg(any(not(cde_target), feature = "emulate"))]
pub(crate) use slots::{Failure, run};
pub use slots::{install_model, is_host_without_model, with_model};
pub(crate) use value::Sealed;
pub use value::Value;
