//! Arm Helium, the M-profile Vector Extension, on stable Rust.
//!
//! ```
//! use intrinsics_mve::*;
//!
//! /// Adds `b` to `a`. The last vector may be short.
//! fn add(a: &mut [i16], b: &[i16]) {
//!     let b = &b[..a.len()];
//!     let mut done = 0;
//!     while done < a.len() {
//!         let sum = int16x8_t::load_partial(&a[done..]) + int16x8_t::load_partial(&b[done..]);
//!         sum.store_partial(&mut a[done..]);
//!         done += int16x8_t::LANES;
//!     }
//! }
//!
//! let mut numbers = [1; 11];
//! add(&mut numbers, &[2; 11]);
//! assert_eq!(numbers, [3; 11]);
//! ```
//!
//! Build for a Cortex-M52, M55 or M85 with these lines in `.cargo/config.toml`. The second flag lets
//! the linker inline each intrinsic. Without it the results are the same, and each is a call.
//!
//! ```toml
//! [target.thumbv8m.main-none-eabihf]
//! rustflags = ["-Ctarget-cpu=cortex-m55", "-Clinker-plugin-lto"]
//! ```
//!
//! On a PC the same functions compute what the instructions do, so a kernel runs in `cargo test`.
//!
//! # Names
//!
//! The functions have ACLE's explicit names, and take their operands in its order. An immediate is a
//! const generic, as in `vshrq_n_s16::<3>(x)`, and `cargo check` refuses a wrong one. A function that
//! touches no memory is safe.
//!
//! | In a name | Meaning |
//! |---|---|
//! | `_s8` to `_f32` | the type of the lanes |
//! | `_n`, `_r` | an operand is one number, or an immediate |
//! | `_m` | predicated; the other bytes come from the first operand |
//! | `_x` | predicated; the other bytes have no particular value |
//! | `_z` | a predicated load; the other lanes are zero |
//! | `_p` | a predicated store or reduction; the other lanes take no part |
//! | `_wb` | it advances an operand, which is `&mut` |
//!
//! A predicate, [`mve_pred16_t`], has a bit for each byte. [`vctp16q`] and the comparisons make one.
//!
//! # Generic callers
//!
//! Repeat the bounds from [`imm`].
//!
//! ```
//! use intrinsics_mve::imm::{Imm, Range1To16};
//! use intrinsics_mve::{int16x8_t, vshrq_n_s16};
//!
//! fn twice<const BY: u32>(x: int16x8_t) -> int16x8_t
//! where
//!     Imm<BY>: Range1To16,
//! {
//!     vshrq_n_s16::<BY>(vshrq_n_s16::<BY>(x))
//! }
//! ```
//!
//! # With CDE
//!
//! Every name that this crate and `intrinsics-cde` both have is the same item, so a program can
//! import all of both.

#![no_std]

mod addresses;
#[rustfmt::skip]
mod generated;
mod types;

pub use addresses::{expose, forget_exposed};
// `intrinsics-cde` has another module of this name.
#[allow(hidden_glob_reexports, unused_imports)]
use generated::requires;
pub use generated::{requires as needs, *};
pub use types::*;
