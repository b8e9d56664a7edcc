//! An intrinsic with a value for its immediate, and its frames.

use std::fmt;
use std::ops::Range;

use intrinsics_differential::{Input, Values, describe, fill_lanes, frames};
use intrinsics_harness::Random;

use crate::{Element, Intrinsic, Kind};

/// The bytes at a frame's start that a load or a store may touch.
pub(crate) const MEMORY_SIZE: usize = 256;

/// An intrinsic with a value for its immediate.
#[derive(Clone, Debug)]
pub struct Case {
    /// What it calls.
    pub intrinsic: Intrinsic,
    /// The value, if it has an immediate.
    pub immediate: Option<i64>,
    /// The same in Rust without the intrinsic, as an expression over the operands `a0`, `a1`...
    pub operator: Option<(&'static str, String)>,
}

/// Where a frame holds the result or an operand.
pub(crate) struct Field<'a> {
    pub name: String,
    pub kind: &'a Kind,
    pub place: Range<usize>,
}

impl Case {
    /// Both ends of the immediate, and a value between them.
    pub fn all(intrinsic: &Intrinsic) -> Vec<Self> {
        let mut values = match intrinsic.immediate() {
            Some(legal) => {
                let any = *Random::named(&intrinsic.name).pick(legal);
                [legal[0], any, legal[legal.len() - 1]].map(Some).to_vec()
            }
            None => vec![None],
        };
        values.dedup();
        let case = |immediate| Self {
            intrinsic: intrinsic.clone(),
            immediate,
            operator: None,
        };
        values.into_iter().map(case).collect()
    }

    fn memory_size(&self) -> usize {
        if self.intrinsic.touches_memory() {
            MEMORY_SIZE
        } else {
            0
        }
    }

    /// The result, then the operands that are not immediates, each at a multiple of 16 bytes.
    pub(crate) fn fields(&self) -> Vec<Field<'_>> {
        let result = self
            .intrinsic
            .result
            .iter()
            .map(|it| ("result".to_owned(), it));
        let operands = (0..)
            .map(|index| format!("a{index}"))
            .zip(&self.intrinsic.operands);
        let mut start = self.memory_size();
        let field = |(name, kind): (String, _)| {
            let place = start..start + Kind::in_frame(kind)?.2;
            start = place.end.next_multiple_of(16);
            Some(Field { name, kind, place })
        };
        result.chain(operands).filter_map(field).collect()
    }

    /// The size of a lane, if those of its first operand hold addresses. A frame has their distances
    /// from its start.
    pub(crate) fn address_lanes(&self) -> Option<usize> {
        let name = &self.intrinsic.name;
        name.contains("_base")
            .then_some(if name.ends_with("64") { 8 } else { 4 })
    }

    /// `calls` frames, one after another. They depend on nothing but the case.
    pub fn frames(&self, calls: usize) -> Vec<u8> {
        use intrinsics_differential::Case;
        let fields = self.fields();
        let operands = &fields[usize::from(self.intrinsic.result.is_some())..];
        let input = |field: &Field| Input {
            place: field.place.clone(),
            values: match field.kind {
                Kind::Number(it) | Kind::Vectors(it, _) if it.letter == 'f' => {
                    Values::Floats(it.bytes)
                }
                _ => Values::Integers,
            },
            kind: format!("{:?}", field.kind),
        };
        let inputs = Vec::from_iter(operands.iter().map(input));
        frames(
            &self.symbol(),
            self.frame_size(),
            &inputs,
            calls,
            |frame, random| {
                for field in operands.iter().filter(|it| *it.kind == Kind::Predicate) {
                    fill_lanes(&mut frame[field.place.clone()], 2, || predicate(random));
                }
                self.place_addresses(operands, frame, random);
            },
        )
    }

    /// Frames for float vectors, whose results are often ties, or lie at the ends of the normal numbers.
    ///
    /// All lanes of a vector have the same number, so that no lane's slow path hides another's fault.
    pub fn rounding_frames(&self, calls: usize) -> Vec<u8> {
        use intrinsics_differential::Case;
        let (size, fraction, bias) = match self.intrinsic.name.ends_with("16") {
            true => (2, 10, 15),
            false => (4, 23, 127),
        };
        let fields = self.fields();
        frames(
            &self.symbol(),
            self.frame_size(),
            &[],
            calls,
            |frame, random| {
                // The exponent of the product of the last two operands.
                let product = *random.pick(&[0, 0, 0, -bias, 1 - bias, bias]);
                let last = random.range(-bias..=bias) / *random.pick(&[1, 8, 256]);
                let addend = product + random.range(-fraction - 3..=fraction + 3);
                for (field, exponent) in
                    fields[1..].iter().rev().zip([last, product - last, addend])
                {
                    let ones = (1 << fraction) - 1;
                    let few = (0..random.below(4))
                        .fold(0, |bits, _| bits | 1 << random.range(0..=fraction - 1));
                    let (any, short) = (random.u64(), random.u64() << (fraction / 2));
                    let digits = *random.pick(&[few, few, !few, any, short]) & ones;
                    let biased = (exponent + bias).clamp(0, 2 * bias) as u64;
                    let lane = (random.u64() & 1) << (8 * size - 1) | biased << fraction | digits;
                    fill_lanes(&mut frame[field.place.clone()], size, || lane);
                }
            },
        )
    }

    /// Keeps every access inside the frame's memory, and aligned.
    fn place_addresses(&self, operands: &[Field], frame: &mut [u8], random: &mut Random) {
        let name = &self.intrinsic.name;
        if let Some(size) = self.address_lanes() {
            let offset = self.immediate.unwrap_or(0);
            for lane in frame[operands[0].place.clone()].chunks_mut(size) {
                let target = (size * random.below(MEMORY_SIZE / size)) as i64;
                lane[..4].copy_from_slice(&((target - offset) as u32).to_le_bytes());
            }
        } else if let Some(&Kind::Address(Element { bytes, .. }, _)) =
            operands.first().map(|it| it.kind)
        {
            let base = bytes * random.below(64 / bytes);
            fill_lanes(&mut frame[operands[0].place.clone()], 4, || base as u64);
            if let Some(Kind::Vectors(lane, _)) = operands.get(1).map(|it| it.kind)
                && name.contains("_offset")
            {
                let unit = if name.contains("_shifted") { 1 } else { bytes };
                // Addresses wrap at 32 bits, so a lane that has as many can go back.
                let back = if lane.bytes >= 4 { base / bytes } else { 0 };
                let count = (MEMORY_SIZE - base) / bytes + back;
                let offset = || (unit as i64 * (random.below(count) as i64 - back as i64)) as u64;
                fill_lanes(&mut frame[operands[1].place.clone()], lane.bytes, offset);
            }
        }
    }
}

/// All, none, a tail, whole lanes of some size, or any bytes.
fn predicate(random: &mut Random) -> u64 {
    match random.below(6) {
        0 => *random.pick(&[0, 0xffff, 0xffff]),
        1 => (1 << random.below(17)) - 1,
        2 => (random.u64() & 0x5555) * 3,
        3 => (random.u64() & 0x1111) * 15,
        _ => random.u64(),
    }
}

impl intrinsics_differential::Case for Case {
    fn symbol(&self) -> String {
        let value = self.immediate.map(|it| format!("_{it}").replace('-', "m"));
        let way = self.operator.as_ref().map_or("case", |it| it.0);
        format!("{way}_{}{}", self.intrinsic.name, value.unwrap_or_default())
    }

    fn frame_size(&self) -> usize {
        self.fields()
            .last()
            .map_or(0, |it| it.place.end.next_multiple_of(16))
    }

    fn describe(&self, frame: &[u8]) -> String {
        let fields = self.fields();
        let memory = self
            .intrinsic
            .touches_memory()
            .then_some(("memory", 0..MEMORY_SIZE));
        describe(
            fields
                .iter()
                .map(|it| (&*it.name, it.place.clone()))
                .chain(memory),
            frame,
        )
    }

    fn unspecified(&self, before: &[u8]) -> Vec<usize> {
        let name = &self.intrinsic.name;
        if !name.contains("_x_") && !name.starts_with("vuninitializedq") {
            return Vec::new();
        }
        let fields = self.fields();
        let predicate = fields.iter().find(|it| *it.kind == Kind::Predicate);
        let is_on = |byte: usize| {
            predicate.is_some_and(|it| before[it.place.start + byte / 8] >> (byte % 8) & 1 != 0)
        };
        (0..16)
            .filter(|&byte| !is_on(byte))
            .map(|byte| fields[0].place.start + byte)
            .collect()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.intrinsic.name;
        match (&self.operator, self.immediate) {
            (Some((way, _)), _) => write!(f, "{way}({name})"),
            (None, Some(value)) => write!(f, "{name}::<{value}>"),
            (None, None) => f.write_str(name),
        }
    }
}
