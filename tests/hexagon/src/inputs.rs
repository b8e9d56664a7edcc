//! The frames of a case, with addresses that stay inside them.

use intrinsics_differential::{Input, Values, fill_lanes, frames};
use intrinsics_harness::Random;

use crate::{Case, Field, Kind, MEMORY_SIZE};

/// The bytes at the start of the memory that a gather or a scatter may reach.
const REGION_SIZE: usize = MEMORY_SIZE / 2;

impl Case {
    /// `calls` frames, one after another. They depend on nothing but the case.
    ///
    /// One gather or scatter in four has lanes outside its region.
    pub fn frames(&self, calls: usize) -> Vec<u8> {
        let fields = self.fields();
        let inputs = &fields[usize::from(self.intrinsic.result.is_some())..];
        let drawn: Vec<_> = inputs.iter().map(input).collect();
        let finish = |frame: &mut [u8], random: &mut Random| {
            if self.has_memory() {
                let mut memory = Addresses {
                    inputs,
                    frame,
                    random,
                };
                memory.place(&self.intrinsic.syntax, self.intrinsic.bytes);
            }
        };
        frames(&self.symbol(), self.frame_size(), &drawn, calls, finish)
    }
}

fn input(field: &Field) -> Input {
    Input {
        place: field.place.clone(),
        values: match field.operand.kind {
            Kind::Predicate | Kind::Carry => Values::Mask,
            Kind::Float(size) => Values::Floats(size),
            _ => Values::Integers,
        },
        kind: format!("{:?}", field.operand.kind),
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
