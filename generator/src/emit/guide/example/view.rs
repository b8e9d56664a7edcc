//! How some bytes are shown.

use crate::model::{Lane, Layout, Scalar, Shape};
use crate::semantics::{FloatFormat, IntegerType, float};

pub(super) const BYTE: Lane = Lane::Integer(IntegerType::unsigned(8));

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    Number,
    /// Each lane is all ones or zero.
    Mask,
    /// Its bits, or groups of a few, are the lanes.
    Binary,
    Address,
    Truth,
}

#[derive(Clone, Copy)]
pub(super) struct View {
    pub bytes: usize,
    /// Of whole bytes.
    pub lane: Lane,
    pub notation: Notation,
    /// Its type is an integer, even if it has lanes.
    pub is_integer: bool,
}

/// The lanes that a vector's type has.
pub(super) fn stated_lane(shape: Shape) -> Option<Lane> {
    match shape {
        Shape::Vector { lane, .. } => match lane {
            Scalar::Integer { bits, signed } => Some(Lane::Integer(IntegerType {
                bits: bits?,
                signed,
            })),
            Scalar::Float { bits } => {
                let mut formats = FloatFormat::ALL.into_iter();
                formats.find(|it| it.bits() == bits).map(Lane::Float)
            }
            Scalar::Bool => None,
        },
        _ => None,
    }
}

impl View {
    /// `lane` is what is known of its lanes, and `word` the width of `usize`. A tuple has no view.
    pub fn of(layout: &Layout, lane: Option<Lane>, word: u32) -> Option<Self> {
        let unsigned = |bits| Lane::Integer(IntegerType::unsigned(bits));
        let (bits, own, notation) = match *layout {
            Layout::Void | Layout::Tuple(_) => return None,
            Layout::Bool => (8, BYTE, Notation::Truth),
            Layout::Pointer(_) => (word, unsigned(word), Notation::Address),
            Layout::Float(format) => (format.bits(), Lane::Float(format), Notation::Number),
            Layout::Integer(ty) => (ty.bits, Lane::Integer(ty), Notation::Number),
            Layout::Word { signed } => {
                let ty = IntegerType { bits: word, signed };
                (word, Lane::Integer(ty), Notation::Number)
            }
            Layout::Vector { bits } => (bits, BYTE, Notation::Number),
        };
        let is_integer = matches!(layout, Layout::Integer(_) | Layout::Word { .. });
        let has_lanes = is_integer || matches!(layout, Layout::Vector { .. });
        let (lane, notation) = match lane.filter(|it| has_lanes && bits.is_multiple_of(it.bits())) {
            Some(lane) if lane.bits() < 8 => (own, Notation::Binary),
            lane => (lane.unwrap_or(own), notation),
        };
        Some(Self {
            bytes: bits as usize / 8,
            lane,
            notation,
            is_integer,
        })
    }

    pub fn lane_bytes(&self) -> usize {
        self.lane.bits() as usize / 8
    }

    pub fn count(&self) -> usize {
        self.bytes / self.lane_bytes()
    }

    pub fn lane_name(&self) -> String {
        match (self.lane, self.notation) {
            (_, Notation::Address) => "address".to_owned(),
            (Lane::Bool, _) | (_, Notation::Truth) => "bool".to_owned(),
            (Lane::Integer(ty), _) => ty.to_string(),
            (Lane::Float(format), _) => format.name().to_owned(),
        }
    }

    /// The bits of each lane.
    pub fn lanes<'a>(&self, bytes: &'a [u8]) -> impl Iterator<Item = u128> + use<'a> {
        let join = |bits, &byte| bits << 8 | u128::from(byte);
        let lanes = bytes.chunks_exact(self.lane_bytes());
        lanes.map(move |it| it.iter().rev().fold(0, join))
    }

    pub fn print(&self, bits: u128) -> String {
        let unused = u128::BITS - self.lane.bits();
        match (self.notation, self.lane) {
            (Notation::Address, _) => format!("{bits:#x}"),
            (Notation::Truth, _) => (bits != 0).to_string(),
            (Notation::Binary, _) => {
                let groups = (0..self.lane.bits() / 4).rev();
                let groups = groups.map(|it| format!("{:04b}", bits >> (4 * it) & 0xf));
                format!("0b{}", Vec::from_iter(groups).join("_"))
            }
            (_, Lane::Float(format)) => print_float(bits as u64, format),
            (_, Lane::Integer(ty)) if ty.signed => {
                ((bits << unused).cast_signed() >> unused).to_string()
            }
            _ => bits.to_string(),
        }
    }
}

/// The value of `format` that is nearest to `value`.
pub(super) fn encode(value: f64, format: FloatFormat) -> u64 {
    float::convert(value.to_bits(), FloatFormat::F64, format)
}

/// The fewest digits that tell it from its neighbours, but all of a whole number that is not huge.
fn print_float(bits: u64, format: FloatFormat) -> String {
    const MOST_DIGITS: usize = 17;
    let value = f64::from_bits(float::convert(bits, format, FloatFormat::F64));
    if value.is_nan() {
        return "NaN".to_owned();
    }
    let rounded = (0..MOST_DIGITS).filter_map(|digits| format!("{value:.digits$e}").parse().ok());
    let is_whole = value.fract() == 0.0 && value.abs() < 1e12;
    let shortest = rounded
        .into_iter()
        .find(|&it| !is_whole && encode(it, format) == bits);
    format!("{:?}", shortest.unwrap_or(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_have_the_fewest_digits_that_are_right() {
        for (bits, format, expected) in [
            (0x2e66, FloatFormat::F16, "0.1"),
            (0x3c01, FloatFormat::F16, "1.001"),
            (0x7bff, FloatFormat::F16, "65504.0"),
            (0x8000, FloatFormat::F16, "-0.0"),
            (0xff80, FloatFormat::Bf16, "-inf"),
            (0x3f80_0001, FloatFormat::F32, "1.0000001"),
            (0x0000_0001, FloatFormat::F32, "1e-45"),
        ] {
            assert_eq!(print_float(bits, format), expected);
        }
    }
}
