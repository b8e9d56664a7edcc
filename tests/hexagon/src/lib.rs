//! Calls every Hexagon intrinsic, from C and from Rust, on the same inputs.
//!
//! A [`Case`] is an intrinsic with values for its immediates. It becomes a function, in either
//! language, that takes a pointer to a *frame*: a C struct with the memory that the intrinsic may
//! touch, its result and its operands. Two implementations agree if they leave the same frames.
//!
//! ```no_run
//! use intrinsics_hexagon_tests::{Case, Header, Processor, Program, c_object, catalog};
//!
//! let runnable = catalog().iter().filter(|intrinsic| intrinsic.runs_in_qemu());
//! let cases: Vec<Case> = runnable.flat_map(Case::all).collect();
//! let object = c_object("example", &cases, Header::Clang, &Processor::QEMU, "-O2")?;
//! let clang = Program::link("example", &cases, &[object])?;
//!
//! let before = cases[0].frames(100);
//! let after = clang.run(&[(&cases[0], &before)])?;
//! println!("{}", cases[0].describe(&after[0][..cases[0].frame_size()]));
//! # intrinsics_harness::Result::<()>::Ok(())
//! ```

mod case;
mod catalog;
mod implementation;
mod inputs;
pub mod nightly;
mod processor;
mod program;
mod source;

pub use crate::case::{Case, FRAME_ALIGNMENT, Field, MEMORY_SIZE};
pub use crate::catalog::{Intrinsic, Kind, Operand, Range, catalog};
pub use crate::implementation::Implementation;
pub use crate::processor::Processor;
pub use crate::program::{Program, c_object};
pub use crate::source::{Header, c_source, rust_source};
