//! The float runtime of generated crates, run by the generator itself.

#![allow(dead_code, reason = "the half-float types use the rest of the runtime")]
#![allow(clippy::wrong_self_convention, reason = "its `self` is a format")]

include!(concat!(env!("OUT_DIR"), "/float.rs"));

use self::runtime::{Encoding, Format};
use super::FloatFormat;

macro_rules! with_format {
    ($format:expr, |$it:ident| $body:expr) => {
        match $format {
            FloatFormat::F16 => {
                let $it = runtime::F16;
                $body
            }
            FloatFormat::Bf16 => {
                let $it = runtime::BF16;
                $body
            }
            FloatFormat::F32 => {
                let $it = runtime::F32;
                $body
            }
            FloatFormat::F64 => {
                let $it = runtime::F64;
                $body
            }
        }
    };
}

/// The encoding in `to` that is nearest to `bits` in `from`.
pub(crate) fn convert(bits: u64, from: FloatFormat, to: FloatFormat) -> u64 {
    // Every format fits a double exactly, so this rounds once.
    let double = with_format!(from, |it| widen(it, bits));
    with_format!(to, |it| narrow(it, double))
}

fn widen<Bits: Encoding>(from: Format<Bits>, bits: u64) -> u64 {
    runtime::F64.convert(from, Bits::of_word(bits))
}

fn narrow<Bits: Encoding>(to: Format<Bits>, double: u64) -> u64 {
    to.convert(runtime::F64, double).into()
}

/// The runtime's function `name`, if it has one. An integer operand is given by its low bits.
pub(super) fn call(name: &str, format: FloatFormat, operands: [u64; 3]) -> Option<i128> {
    with_format!(format, |it| call_in(it, name, operands))
}

fn call_in<Bits: Encoding>(format: Format<Bits>, name: &str, operands: [u64; 3]) -> Option<i128> {
    let [a, b, c] = operands.map(Bits::of_word);
    let bits = match name {
        "add" => format.add(a, b),
        "sub" => format.sub(a, b),
        "mul" => format.mul(a, b),
        "div" => format.div(a, b),
        "fma" => format.fma(a, b, c),
        "flushing_add" => format.flushing_add(a, b),
        "flushing_mul" => format.flushing_mul(a, b),
        "flushing_fma" => format.flushing_fma(a, b, c),
        "sqrt" => format.sqrt(a),
        "min" => format.min(a, b),
        "max" => format.max(a, b),
        "floor" => format.floor(a),
        "ceil" => format.ceil(a),
        "trunc" => format.trunc(a),
        "round" => format.round(a),
        "round_ties_even" => format.round_ties_even(a),
        "of_i64" => format.of_i64(operands[0].cast_signed()),
        "of_u64" => format.of_u64(operands[0]),
        "eq" => return Some(format.eq(a, b).into()),
        "lt" => return Some(format.lt(a, b).into()),
        "le" => return Some(format.le(a, b).into()),
        "is_nan" => return Some(format.is_nan(a).into()),
        "to_i64" => return Some(format.to_i64(a).into()),
        "to_u64" => return Some(format.to_u64(a).into()),
        _ => return None,
    };
    Some(i128::from(bits.into()))
}
