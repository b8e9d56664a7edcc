//! The frames that the model is tried on: the shared random ones, and more edges.

use intrinsics_harness::Random;
use intrinsics_hexagon_tests::{Case, Field, Kind};

use crate::{field, number, set};

/// Both signs of zero, one, the least and greatest subnormal and normal numbers, infinity, and a
/// quiet and a signalling NaN, in a format with `fraction` bits of `width`.
pub fn special_floats(width: u32, fraction: u32) -> Vec<u64> {
    let (sign, unit) = (1 << (width - 1), 1 << fraction);
    let infinity = sign - unit;
    let one = sign / 2 - unit;
    let quiet = infinity + unit / 2;
    [
        0,
        one,
        1,
        unit - 1,
        unit,
        infinity - 1,
        infinity,
        quiet,
        infinity + 1,
    ]
    .into_iter()
    .flat_map(|bits| [bits, bits | sign])
    .collect()
}

/// What to repeat over a field when its lanes have `width` bytes.
fn edges(field: &Field, width: usize) -> (usize, Vec<u64>) {
    let width = width.min(field.place.len());
    let least = 1 << (8 * width - 1);
    match field.operand.kind {
        Kind::Float(4) => (4, special_floats(32, 23)),
        Kind::Float(_) => (8, special_floats(64, 52)),
        Kind::Predicate | Kind::Carry => (1, vec![0, 0xff]),
        _ => (width, vec![0, 1, u64::MAX, least, least - 1]),
    }
}

/// Every `stride`th combination of 0, ±1 and the limits, for each lane width, or of special floats.
pub fn edge_frames(case: &Case, stride: usize) -> Vec<u8> {
    let mut inputs = case.fields();
    inputs.retain(|field| field.operand.name != "result");
    let has_float = inputs
        .iter()
        .any(|it| matches!(it.operand.kind, Kind::Float(_)));
    let widths: &[usize] = match case.intrinsic.bytes {
        _ if case.has_memory() => &[],
        _ if has_float => &[1],
        0 => &[1, 2, 4, 8],
        _ => &[1, 2, 4],
    };
    let mut frames = Vec::new();
    for &width in widths {
        let choices: Vec<_> = inputs.iter().map(|field| edges(field, width)).collect();
        let combinations = choices.iter().map(|(_, values)| values.len()).product();
        for mut digits in (0..combinations).step_by(stride) {
            let mut frame = vec![0; case.frame_size()];
            for (field, (width, values)) in inputs.iter().zip(&choices) {
                let lane = &values[digits % values.len()].to_le_bytes()[..*width];
                frame[field.place.clone()].copy_from_slice(&lane.repeat(field.place.len() / width));
                digits /= values.len();
            }
            frames.extend(frame);
        }
    }
    frames
}

/// `calls` seeded frames that a debug build accepts.
pub fn random_frames(case: &Case, calls: usize) -> Vec<u8> {
    let mut frames = case.frames(calls);
    let mut random = Random::named(&case.symbol());
    let modifier = field(case, "mu").map(|field| field.place);
    let offsets = offsets(case);
    let high_words = field(case, "vu").filter(|_| case.intrinsic.syntax.contains("vsatdw"));
    for frame in frames.chunks_mut(case.frame_size()) {
        // Any others saturate `vsatdw`.
        if let Some(field) = high_words.as_ref().filter(|_| random.one_in(2)) {
            for word in frame[field.place.clone()].chunks_mut(4) {
                set(word, random.range(-1..=0) as u64);
            }
        }
        match (modifier.clone(), &offsets) {
            (Some(last), Some((offsets, width))) => {
                let length = number(&frame[last]) + 1;
                for offset in frame[offsets.place.clone()].chunks_mut(*width) {
                    set(offset, number(offset) % length);
                }
            }
            // Any step and length, and the older form, as far as a frame's alignment allows.
            (Some(modifier), None) if random.one_in(3) => {
                let form = if random.one_in(2) {
                    0
                } else {
                    random.below(14) as u64
                };
                let length = (random.u64() & 0xffff) >> random.below(16);
                set(
                    &mut frame[modifier],
                    random.u64() & 0xf0fe_0000 | form << 24 | length,
                );
            }
            _ => {}
        }
    }
    frames
}

/// Frames that a debug build refuses: misaligned addresses, and offsets outside the region.
///
/// QEMU takes no notice of where a region ends, and does not round a gather's destination down. So it
/// gets the second list, in which that is done and the predicate, if there is one, drops those lanes.
pub fn stray_frames(case: &Case, calls: usize) -> [Vec<u8>; 2] {
    let mut random = Random::named(&case.symbol());
    let mut lists = [Vec::new(), Vec::new()];
    for frame in random_frames(case, calls).chunks_mut(case.frame_size()) {
        for Field { operand, place } in case.fields() {
            let most = match operand.kind {
                Kind::Address if operand.rust.ends_with("HvxVector") => 127,
                Kind::Address if case.intrinsic.bytes == 0 => 31,
                _ if ["mu", "rt"].contains(&operand.name.as_str()) => 3,
                _ => continue,
            };
            let moved = number(&frame[place.clone()]) + random.range(0..=most) as u64;
            set(&mut frame[place], moved);
        }
        let mut for_qemu = frame.to_vec();
        if let Some(destination) = field(case, "rs").filter(|_| case.intrinsic.bytes != 0) {
            set(
                &mut for_qemu[destination.place.clone()],
                number(&frame[destination.place]) & !127,
            );
        }
        if let (Some((offsets, width)), Some(last)) = (offsets(case), field(case, "mu")) {
            let (last, predicate) = (number(&frame[last.place]), field(case, "qs"));
            let lanes = offsets.place.len() / width;
            let size = case.intrinsic.bytes / lanes;
            for i in 0..lanes {
                // A pair has the offsets of the even lanes, and then those of the odd ones.
                let is_pair = offsets.operand.kind == Kind::VectorPair;
                let start = offsets.place.start
                    + width
                        * if is_pair {
                            i / 2 + i % 2 * lanes / 2
                        } else {
                            i
                        };
                // The region's length is rounded up to a lane.
                let last = last | (size as u64 - 1);
                let first_outside = last + 2 - size as u64;
                let mut offset = random.below(first_outside as usize) as u64;
                set(&mut for_qemu[start..][..width], offset);
                if let Some(predicate) = predicate.as_ref().filter(|_| random.one_in(4)) {
                    let any = (random.u32() | 0x1000).into();
                    offset = *random.pick(&[first_outside, last + 1, any, u64::MAX]);
                    for_qemu[predicate.place.start + size * i..][..size].fill(0);
                }
                set(&mut frame[start..][..width], offset);
            }
        }
        lists[0].extend(&*frame);
        lists[1].extend(for_qemu);
    }
    lists
}

/// A scatter's or a gather's offsets, and the size of one.
fn offsets(case: &Case) -> Option<(Field, usize)> {
    let offsets = field(case, "vv")
        .or(field(case, "vvv"))
        .filter(|_| case.has_memory())?;
    Some((
        offsets,
        if case.intrinsic.syntax.contains("32.w)") {
            4
        } else {
            2
        },
    ))
}
