//! The vocabulary of the host model.
//!
//! `defs/model/` says what each instruction computes, as an expression over these functions.
//! Integers are exact `i64` values until a lane or a register stores their low bits, and float
//! lanes are `f64`.

// A host that stands for an early CPU compiles only some of the expressions.
#![cfg_attr(
    not(all(hvx_at_least = "81", hvx_ieee_fp, hexagon_audio)),
    allow(dead_code, unused_imports)
)]

mod arithmetic;
mod bits;
mod float;
mod memory;
mod narrow_float;
mod permute;
mod register;
mod scalar_float;

pub(crate) use self::arithmetic::Rounding::*;
pub(crate) use self::arithmetic::*;
pub(crate) use self::bits::*;
pub(crate) use self::float::*;
pub(crate) use self::memory::*;
pub(crate) use self::narrow_float::*;
pub(crate) use self::permute::*;
pub(crate) use self::register::*;
pub(crate) use self::scalar_float::*;

#[cfg(target_endian = "big")]
compile_error!("the host model needs a little-endian target, as Hexagon is");
