//! Inline assembly and instruction encodings.

use std::sync::Arc;

use super::{Both, Effects, Snippet, Value};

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
}

impl Asm {
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.lines.iter().flatten()
    }

    pub fn encodings(&self) -> impl Iterator<Item = &Encoding> {
        self.pieces().filter_map(|piece| match piece {
            Piece::Encoding(encoding) => Some(encoding),
            _ => None,
        })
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
    Constant(Snippet),
    Register {
        class: Arc<RegisterClass>,
        input: Option<Value>,
        output: Option<Output>,
    },
}

#[derive(Debug)]
pub struct Output {
    /// What [`Asm::result`] calls it.
    pub name: String,
    /// `None` if it is the input's.
    pub ty: Option<Snippet>,
    pub early: bool,
}

impl Slot {
    pub fn class(&self) -> Option<&RegisterClass> {
        match &self.kind {
            SlotKind::Register { class, .. } => Some(class),
            SlotKind::Constant(_) => None,
        }
    }

    pub fn output(&self) -> Option<&Output> {
        match &self.kind {
            SlotKind::Register { output, .. } => output.as_ref(),
            SlotKind::Constant(_) => None,
        }
    }

    /// What goes in.
    pub fn expression(&self) -> Option<&Snippet> {
        match &self.kind {
            SlotKind::Register { input, .. } => input.as_ref().map(|input| &input.expression),
            SlotKind::Constant(value) => Some(value),
        }
    }

    pub fn pinned(&self) -> Option<&Pinned> {
        self.class()?.pinned.as_ref()
    }
}

#[derive(Debug)]
pub struct RegisterClass {
    pub constraint: Both<String>,
    pub modifier: Both<String>,
    /// A C expression for the most bytes that an operand may have.
    pub c_size: Option<String>,
    pub names: Vec<Registers>,
    pub pinned: Option<Pinned>,
}

impl RegisterClass {
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        let chosen = self.names.iter().flat_map(|names| {
            let more = names.indices.map_or(0, |(first, last)| last - first);
            names.number..=names.number + more
        });
        chosen.chain(self.pinned.as_ref().map(|pinned| pinned.number))
    }
}

#[derive(Debug)]
pub struct Pinned {
    pub name: String,
    /// What stands for it in Rust's templates.
    pub text: String,
    pub number: i64,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Registers {
    pub prefix: String,
    /// The first and last number after the prefix, unless that is the whole name.
    pub indices: Option<(i64, i64)>,
    pub number: i64,
}

impl Registers {
    /// The name and number of the first and of the last.
    pub fn ends(&self) -> ((String, i64), (String, i64)) {
        let Self { prefix, number, .. } = self;
        match self.indices {
            Some((first, last)) => (
                (format!("{prefix}{first}"), *number),
                (format!("{prefix}{last}"), number + last - first),
            ),
            None => ((prefix.clone(), *number), (prefix.clone(), *number)),
        }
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

impl Field {
    /// What it adds to the instruction for `value`.
    pub fn place(&self, value: i64) -> u64 {
        ((value >> self.from) as u64 & low_bits(self.width)) << self.low
    }
}
