//! Calls every Helium intrinsic, from C and from Rust, on the same inputs.
//!
//! The names and types come from clang's `arm_mve.h`, so Rust that calls them checks our signatures.

pub mod builds;
mod case;
mod catalog;
pub mod cmsis;
pub mod kernels;
mod source;

pub use crate::case::Case;
pub use crate::catalog::{Element, Intrinsic, Kind, catalog, defined};
pub use crate::source::{Spelling, c_call, c_source, rust_source};
