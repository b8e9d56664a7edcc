//! Inline assembly and instruction encodings.

use std::sync::Arc;

use super::{Cfg, Effects, Numbering, Pinned, RegisterClass, Scalar, Shape, Snippet, Value};

#[derive(Debug)]
pub struct Asm {
    pub lines: Vec<Vec<Piece>>,
    pub slots: Vec<Slot>,
    pub clobbers: Vec<String>,
    pub effects: Effects,
    pub keeps_flags: bool,
    pub uses_stack: bool,
    pub options: Vec<String>,
    /// C must escape braces.
    pub has_dialects: bool,
    pub setup: Option<Snippet>,
    /// Makes the intrinsic's result from the output slots.
    pub result: Option<Snippet>,
    /// The Rust builds whose registers are too narrow for an operand.
    pub too_narrow_if: Cfg,
}

impl Asm {
    pub fn slot_names(&self) -> Vec<&str> {
        self.slots.iter().map(|it| it.name.as_str()).collect()
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.lines.iter().flatten()
    }

    pub fn encodings(&self) -> impl Iterator<Item = &Encoding> {
        self.pieces().filter_map(|piece| match piece {
            Piece::Encoding(encoding) => Some(encoding),
            _ => None,
        })
    }

    /// Whether anything is read from its registers afterwards.
    pub fn has_output(&self) -> bool {
        self.slots.iter().any(|slot| slot.output().is_some())
    }

    pub fn snippets(&self) -> impl Iterator<Item = &Snippet> {
        let inputs = self.slots.iter().filter_map(Slot::expression);
        inputs.chain(&self.setup).chain(&self.result)
    }

    /// The slots whose registers' numbers an encoding needs, by the table that has those.
    pub fn numbered(&self) -> Vec<(&Numbering, Vec<SlotId>)> {
        let mut tables: Vec<(&Numbering, Vec<SlotId>)> = Vec::new();
        for field in self.encodings().flat_map(|encoding| &encoding.fields) {
            let class = self.slots[field.slot.0].register().map(|it| &it.class);
            let chosen = class.filter(|class| class.pinned.is_none());
            let Some(numbering) = chosen.and_then(|class| class.numbering.as_deref()) else {
                continue;
            };
            match tables.iter_mut().find(|(it, _)| it.name == numbering.name) {
                Some((_, slots)) if slots.contains(&field.slot) => {}
                Some((_, slots)) => slots.push(field.slot),
                None => tables.push((numbering, vec![field.slot])),
            }
        }
        tables
    }

    /// The operands that are spelt into the text, which then has one version for each of their values.
    pub fn spelt_operands(&self) -> Vec<usize> {
        let spelt = self.pieces().filter_map(|piece| match piece {
            &Piece::Spelling(operand) => Some(operand),
            _ => None,
        });
        spelt
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    }
}

/// An index into [`Asm::slots`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotId(pub usize);

#[derive(Debug)]
pub enum Piece {
    Literal(String),
    /// With a modifier, or with the slot's own.
    Slot(SlotId, Option<String>),
    /// The text of the immediate at this index among the operands.
    Spelling(usize),
    Encoding(Encoding),
}

#[derive(Debug)]
pub struct Slot {
    pub name: String,
    /// The template modifier, or nothing.
    pub modifier: String,
    pub kind: SlotKind,
}

#[derive(Debug)]
pub enum SlotKind {
    Constant(Constant),
    Register(RegisterSlot),
}

#[derive(Debug)]
pub struct Constant {
    pub value: Snippet,
    /// The immediate that it is, by its index among the operands, unless it is computed.
    pub immediate: Option<usize>,
    /// What the compiler must check of a computed one, so that its fields lose no bit.
    pub limits: Option<Limits>,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub min: i64,
    pub max: i64,
    /// The bits that must be clear.
    pub gaps: i64,
}

#[derive(Debug)]
pub struct RegisterSlot {
    pub class: Arc<RegisterClass>,
    pub input: Option<Value>,
    pub output: Option<Output>,
    /// It has no output, but the assembly may change it.
    pub is_scratch: bool,
    /// The type that a narrower input is extended to, and a narrower output is cut from.
    pub carrier: Option<Carrier>,
    /// The input is a `u32` that is extended as an `i32` is.
    pub extends_sign: bool,
    /// The size that C must hold the input and the output to.
    pub c_limit: Option<SizeLimit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrier {
    Bits(u32),
    /// As wide as a general register.
    Word,
    /// The same, except where C names a register by its operand's size.
    WordOrOwn,
}

impl Carrier {
    /// Whether a value of this shape travels as the carrier, and not as itself.
    pub fn carries(self, shape: Shape) -> bool {
        let own = match self {
            Self::Bits(bits) => bits,
            Self::Word | Self::WordOrOwn => 64,
        };
        let fills = shape.is_pointer_sized() || shape.bits() >= Some(own);
        shape == Shape::Scalar(Scalar::Bool) || (shape.is_integral() && !fills)
    }
}

#[derive(Clone, Debug)]
pub enum SizeLimit {
    /// A general register's.
    Word,
    /// A C expression.
    Bytes(String),
}

#[derive(Debug)]
pub struct Output {
    /// What [`Asm::result`] calls it.
    pub name: String,
    /// `None` if it is the input's.
    pub ty: Option<Snippet>,
    pub shape: Shape,
    pub early: bool,
}

impl RegisterSlot {
    /// Of the input and of the output.
    pub fn shapes(&self) -> impl Iterator<Item = Shape> + use<> {
        let input = self.input.as_ref().map(|it| it.shape);
        input
            .into_iter()
            .chain(self.output.as_ref().map(|it| it.shape))
    }

    pub fn carrier_of(&self, shape: Shape) -> Option<Carrier> {
        self.carrier.filter(|carrier| carrier.carries(shape))
    }
}

impl Slot {
    pub fn register(&self) -> Option<&RegisterSlot> {
        match &self.kind {
            SlotKind::Register(register) => Some(register),
            SlotKind::Constant(_) => None,
        }
    }

    pub fn register_mut(&mut self) -> Option<&mut RegisterSlot> {
        match &mut self.kind {
            SlotKind::Register(register) => Some(register),
            SlotKind::Constant(_) => None,
        }
    }

    pub fn constant(&self) -> Option<&Constant> {
        match &self.kind {
            SlotKind::Register(_) => None,
            SlotKind::Constant(constant) => Some(constant),
        }
    }

    pub fn output(&self) -> Option<&Output> {
        self.register()?.output.as_ref()
    }

    /// What goes in.
    pub fn expression(&self) -> Option<&Snippet> {
        match &self.kind {
            SlotKind::Register(register) => Some(&register.input.as_ref()?.expression),
            SlotKind::Constant(constant) => Some(&constant.value),
        }
    }

    pub fn pinned(&self) -> Option<&Pinned> {
        self.register()?.class.pinned.as_ref()
    }
}

#[derive(Debug)]
pub struct Encoding {
    pub directive: String,
    pub width: u32,
    /// The fixed bits, with zeros under the fields.
    pub fixed: u64,
    pub fields: Vec<Field>,
}

/// The encoding that tells an intrinsic from the others.
#[derive(Debug)]
pub struct Opcode {
    pub encoding: Encoding,
    /// What its fields' slots are called: the operands, "result", and the members of that.
    pub names: Vec<String>,
}

#[derive(Debug)]
pub struct Field {
    pub slot: SlotId,
    /// Its lowest bit in the instruction.
    pub low: u32,
    pub width: u32,
    /// Its lowest bit in the value.
    pub from: u32,
}

/// The `width` lowest bits, for a width of 1 to 64.
pub fn low_bits(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

impl Encoding {
    /// The bits that no field holds.
    pub fn fixed_mask(&self) -> u64 {
        (self.fields.iter()).fold(!u64::MAX.unbounded_shl(self.width), |mask, field| {
            mask & !field.place(-1)
        })
    }

    /// As a `Diagram` has it, with `names` for the slots. A whole field of `bare_width` has no brackets.
    pub fn diagram(&self, names: &[&str], bare_width: Option<u32>) -> String {
        let (mut words, mut top) = (Vec::new(), self.width);
        let mut fields = Vec::from_iter(&self.fields);
        fields.sort_by_key(|it| std::cmp::Reverse(it.low));
        let digits = |top: u32, low: u32| {
            String::from_iter(
                (low..top)
                    .rev()
                    .map(|bit| if self.fixed >> bit & 1 == 1 { '1' } else { '0' }),
            )
        };
        for run in fields.chunk_by(|a, b| a.slot == b.slot && a.low == b.low + b.width) {
            words.push(digits(top, run[0].low + run[0].width));
            let name = names[run[0].slot.0];
            let slices = run.iter().map(|it| match it.width {
                1 => it.from.to_string(),
                width => format!("{}:{}", it.from + width - 1, it.from),
            });
            words.push(match run {
                [only] if only.from == 0 && Some(only.width) == bare_width => name.to_owned(),
                _ => format!("{name}[{}]", Vec::from_iter(slices).join("|")),
            });
            top = run[run.len() - 1].low;
        }
        words.push(digits(top, 0));
        words.retain(|it| !it.is_empty());
        words.join(" ")
    }

    /// The bits of `slot` that its fields hold.
    pub fn held_bits(&self, slot: SlotId) -> u64 {
        let fields = self.fields.iter().filter(|field| field.slot == slot);
        fields.fold(0, |held, field| held | low_bits(field.width) << field.from)
    }
}

impl Field {
    /// What it adds to the instruction for `value`.
    pub fn place(&self, value: i64) -> u64 {
        ((value >> self.from) as u64 & low_bits(self.width)) << self.low
    }
}
