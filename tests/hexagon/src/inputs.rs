//! Edge values and seeded random values for a case's operands.

use intrinsics_harness::Random;

use crate::{Case, Field, Kind, MEMORY_SIZE};

/// The lanes of the first calls, which try every combination for three operands.
const CORNERS: [(usize, u64); 6] = [
    (1, 0),
    (1, 0xff),
    (2, 0x8000),
    (2, 0x7fff),
    (4, 0x8000_0000),
    (4, 0x7fff_ffff),
];

/// The bytes at the start of the memory that a gather or a scatter may reach.
const REGION_SIZE: usize = MEMORY_SIZE / 2;

impl Case {
    /// `calls` frames, one after another. They depend on nothing but the case.
    ///
    /// One gather or scatter in four has lanes outside its region.
    pub fn frames(&self, calls: usize) -> Vec<u8> {
        let mut random = Random::named(&self.symbol());
        let fields = self.fields();
        let inputs = &fields[usize::from(self.intrinsic.result.is_some())..];
        let corners = CORNERS.len().pow(inputs.len().min(3) as u32).min(calls / 2);
        let mut frames = vec![0; calls * self.frame_size()];
        for (call, frame) in frames.chunks_mut(self.frame_size()).enumerate() {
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
            if self.has_memory() {
                let mut memory = Addresses {
                    inputs,
                    frame,
                    random: &mut random,
                };
                memory.place(&self.intrinsic.syntax, self.intrinsic.bytes);
            }
        }
        frames
    }
}

fn fill_lanes(bytes: &mut [u8], width: usize, mut lane: impl FnMut() -> u64) {
    for chunk in bytes.chunks_mut(width) {
        chunk.copy_from_slice(&lane().to_le_bytes()[..chunk.len()]);
    }
}

fn draw(field: &Field, corner: Option<(usize, u64)>, frame: &mut [u8], random: &mut Random) {
    let bytes = &mut frame[field.place.clone()];
    let size = bytes.len();
    let width = (1 << random.below(4))
        .min(size)
        .min(if size > 8 { 4 } else { 8 });
    match (field.operand.kind, corner) {
        (Kind::Predicate | Kind::Carry, Some((_, lane))) if lane <= 0xff => bytes.fill(lane as u8),
        (Kind::Predicate | Kind::Carry, _) => {
            fill_lanes(bytes, width, || if random.one_in(2) { u64::MAX } else { 0 });
        }
        (Kind::Float(_), _) => fill_lanes(bytes, size, || float(size, random)),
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
    let (fraction_bits, top) = if size == 4 { (23, 0xff) } else { (52, 0x7ff) };
    let exponent = match random.below(8) {
        0 => 0,
        1 => top,
        2 => *random.pick(&[1, top - 1]),
        3 => top / 2 + random.pick(&[23, 30, 31, 32, 52, 62, 63, 64]),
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
fn resemble(field: &Field, earlier: &[Field], frame: &mut [u8], random: &mut Random) {
    let is_alike = |other: &&Field| other.operand.kind == field.operand.kind;
    if let Some(other) = earlier.iter().rfind(is_alike) {
        for (to, from) in field.place.clone().zip(other.place.clone()) {
            if !random.one_in(12) {
                frame[to] = frame[from];
            }
        }
    }
}

/// Gives the operands that make up an address values that stay inside the frame's memory.
struct Addresses<'a> {
    inputs: &'a [Field],
    frame: &'a mut [u8],
    random: &'a mut Random,
}

impl Addresses<'_> {
    fn place(&mut self, syntax: &str, vector: usize) {
        let sizes = [("memd", 8), ("memw", 4), ("memh", 2), ("memuh", 2)];
        let size = sizes.iter().find(|(name, _)| syntax.contains(name));
        let size = size.map_or(1, |(_, size)| *size);
        if syntax.contains(":circ") {
            self.circular(size);
        } else if syntax.contains(":brev") {
            self.reversed(size);
        } else if syntax.contains("vgather") || syntax.contains("vscatter") {
            self.region(syntax, vector);
        } else {
            let unit = vector.max(32);
            for name in ["rs", "rt"] {
                let offset = unit * self.random.below(MEMORY_SIZE / unit);
                self.set(name, offset);
            }
        }
    }

    fn circular(&mut self, size: usize) {
        // The longest step is 64 bytes, which must be less than the buffer's length.
        let alignment = *self.random.pick(&[128, 256]);
        let count = self
            .random
            .range((72 / size) as i64..=(alignment / size) as i64) as usize;
        let is_update = self.field("bufsize").is_some();
        let start = if is_update {
            alignment
        } else {
            8 * self.random.below(64)
        };
        let any = self.random.below(count);
        let cursor = start + size * self.random.pick(&[0, count - 1, any]);
        let step = self.random.range(-8..=7) as usize & 0x7ff;
        self.set("rx", cursor);
        self.set("base", start);
        self.set(
            "mu",
            (step >> 7) << 28 | (step & 0x7f) << 17 | (count * size),
        );
        self.set("ptr", cursor);
        self.set("bufsize", count);
        self.set("k", (alignment / size).ilog2() as usize);
    }

    fn reversed(&mut self, size: usize) {
        let log2_count = 1 + self.random.below(6);
        let offset = size * self.random.below(1 << log2_count);
        self.set("ptr", (offset as u16).reverse_bits().into());
        self.set("log2bufsize", log2_count);
    }

    fn region(&mut self, syntax: &str, vector: usize) {
        let (start, length) = (
            vector * self.random.below(2),
            vector * (1 + self.random.below(3)),
        );
        self.set("rt", start);
        self.set("mu", length - 1);
        self.set("rs", REGION_SIZE + vector);
        let reach = if self.random.one_in(4) {
            length + vector
        } else {
            length
        };
        let element = if syntax.contains(").w") { 4 } else { 2 };
        let width = if syntax.contains("32.w)") { 4 } else { 2 };
        let offsets = self.field("vv").or(self.field("vvv"));
        let place = offsets.expect("it has offsets").place.clone();
        let offset = || (element * self.random.below(reach / element)) as u64;
        fill_lanes(&mut self.frame[place], width, offset);
    }

    fn field(&self, name: &str) -> Option<&Field> {
        self.inputs.iter().find(|field| field.operand.name == name)
    }

    /// Sets an operand, if the intrinsic has it.
    fn set(&mut self, name: &str, value: usize) {
        if let Some(place) = self.field(name).map(|field| field.place.clone()) {
            fill_lanes(&mut self.frame[place], 4, || value as u64);
        }
    }
}
