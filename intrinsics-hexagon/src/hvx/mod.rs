//! HVX's types, and what its functions need beside LLVM's intrinsics.
//!
//! `v64` and `v128` each compile the other files of this folder for their own length.
#![allow(clippy::duplicate_mod)]

#[macro_use]
mod operator;
#[macro_use]
mod types;

pub(crate) mod v128;
pub(crate) mod v64;
