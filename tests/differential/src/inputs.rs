//! Edge values and seeded random values for a frame's operands.

use std::ops::Range;

use intrinsics_harness::Random;

/// The lanes of the first calls, which try every combination for three operands.
const CORNERS: [(usize, u64); 6] = [
    (1, 0),
    (1, 0xff),
    (2, 0x8000),
    (2, 0x7fff),
    (4, 0x8000_0000),
    (4, 0x7fff_ffff),
];

/// An operand in a frame.
#[derive(Clone, Debug)]
pub struct Input {
    /// Its bytes.
    pub place: Range<usize>,
    /// What is worth trying in them.
    pub values: Values,
    /// The name of its type. Operands of one kind are sometimes made nearly equal.
    pub kind: String,
}

/// What an operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// Integers of any width.
    Integers,
    /// Floats of this many bytes each.
    Floats(usize),
    /// Bytes that are all ones or all zeros.
    Mask,
}

/// `calls` frames of `size` bytes, one after another. They depend on nothing but the arguments.
///
/// `finish` sees each frame last, and can mend operands that may not take any value, such as addresses.
pub fn frames(
    seed: &str,
    size: usize,
    inputs: &[Input],
    calls: usize,
    mut finish: impl FnMut(&mut [u8], &mut Random),
) -> Vec<u8> {
    let mut random = Random::named(seed);
    let corners = CORNERS.len().pow(inputs.len().min(3) as u32).min(calls / 2);
    let mut frames = vec![0; calls * size];
    for (call, frame) in frames.chunks_mut(size).enumerate() {
        random.fill(frame);
        let mut digits = call;
        for (index, field) in inputs.iter().enumerate() {
            let corner = (call < corners).then_some(CORNERS[digits % CORNERS.len()]);
            digits /= CORNERS.len();
            draw(field, corner, frame, &mut random);
            if corner.is_none() && random.one_in(6) {
                resemble(field, &inputs[..index], frame, &mut random);
            }
        }
        finish(frame, &mut random);
    }
    frames
}

/// Fills `bytes` with lanes of `width` bytes, the lowest first.
pub fn fill_lanes(bytes: &mut [u8], width: usize, mut lane: impl FnMut() -> u64) {
    for chunk in bytes.chunks_mut(width) {
        chunk.copy_from_slice(&lane().to_le_bytes()[..chunk.len()]);
    }
}

fn draw(field: &Input, corner: Option<(usize, u64)>, frame: &mut [u8], random: &mut Random) {
    let bytes = &mut frame[field.place.clone()];
    let size = bytes.len();
    let width = (1 << random.below(4))
        .min(size)
        .min(if size > 8 { 4 } else { 8 });
    match (field.values, corner) {
        (Values::Mask, Some((_, lane))) if lane <= 0xff => bytes.fill(lane as u8),
        (Values::Mask, _) => {
            fill_lanes(bytes, width, || if random.one_in(2) { u64::MAX } else { 0 });
        }
        (Values::Floats(width), _) => fill_lanes(bytes, width, || float(width, random)),
        (_, Some((width, lane))) => fill_lanes(bytes, width, || lane),
        _ => match random.below(6) {
            0 => fill_lanes(bytes, width, || edge(width, random)),
            // Shift counts and indices, within the width and past it.
            1 => fill_lanes(bytes, width, || random.range(-70..=140) as u64),
            2 | 3 => {
                let shift = 64 - 1 - random.below(8 * width);
                fill_lanes(bytes, width, || (random.u64() as i64 >> shift) as u64);
            }
            _ => {}
        },
    }
}

/// A limit of some narrower type, a rounding tie, or a neighbour of one.
fn edge(width: usize, random: &mut Random) -> u64 {
    let bit = if random.one_in(3) {
        random.below(8 * width)
    } else {
        (8 << random.below(width.ilog2() as usize + 1)) - 1
    };
    let power = *random.pick(&[0, 1_u64 << bit, 2 << bit]);
    let near = power.wrapping_add_signed(*random.pick(&[-1, 0, 0, 1]));
    if random.one_in(2) {
        near.wrapping_neg()
    } else {
        near
    }
}

/// Zeros, subnormals, infinities and NaNs, values near one and near the integers' limits, and any.
fn float(size: usize, random: &mut Random) -> u64 {
    let (fraction_bits, top, limits): (_, _, &[i64]) = match size {
        2 => (10, 0x1f, &[7, 8, 10, 14, 15]),
        4 => (23, 0xff, &[23, 30, 31, 32, 52, 62, 63, 64]),
        _ => (52, 0x7ff, &[23, 30, 31, 32, 52, 62, 63, 64]),
    };
    let exponent = match random.below(8) {
        0 => 0,
        1 => top,
        2 => *random.pick(&[1, top - 1]),
        3 => top / 2 + random.pick(limits),
        4 => random.range(0..=top),
        _ => top / 2 + random.range(-4..=12),
    };
    let all = (1 << fraction_bits) - 1;
    let fraction = match random.below(6) {
        0 => 0,
        1 => *random.pick(&[1, all]),
        2 => random.u64() << (fraction_bits - 4),
        _ => random.u64(),
    };
    (random.u64() & 1) << (8 * size - 1) | (exponent as u64) << fraction_bits | fraction & all
}

/// Copies an earlier operand of the same kind, but for a few bytes, so that comparisons find equals.
fn resemble(field: &Input, earlier: &[Input], frame: &mut [u8], random: &mut Random) {
    let is_alike = |other: &&Input| other.kind == field.kind;
    if let Some(other) = earlier.iter().rfind(is_alike) {
        for (to, from) in field.place.clone().zip(other.place.clone()) {
            if !random.one_in(12) {
                frame[to] = frame[from];
            }
        }
    }
}
