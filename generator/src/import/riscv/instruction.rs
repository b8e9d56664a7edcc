//! One instruction on its way from a vendor's file to a definition. Types and classes are TableGen.

use crate::model::{Encoding, Field, SlotId};

pub(super) struct Instruction {
    pub name: String,
    /// Ends the name if another instruction has the same.
    pub suffix: String,
    pub syntax: String,
    pub topic: String,
    /// The extensions that it needs, in words.
    pub extension: String,
    /// In the order of its assembly, with the results among them.
    pub operands: Vec<Operand>,
    /// Each slot is the index of an operand.
    pub encoding: Encoding,
    pub effects: String,
    pub requires: Vec<String>,
    pub shares_opcode: bool,
    /// Why it cannot be imported.
    pub obstacles: Vec<String>,
    pub is_amended: bool,
    pub additions: Additions,
}

/// What only an overlay can say.
#[derive(Default)]
pub(super) struct Additions {
    pub semantics: String,
    pub rules: Vec<String>,
    pub distinct: Vec<Vec<String>>,
    /// Further classes to derive from.
    pub classes: Vec<String>,
    /// Further fields, with their values.
    pub fields: Vec<(&'static str, String)>,
}

#[derive(Clone)]
pub(super) struct Operand {
    pub name: String,
    pub role: Role,
    /// Its type or its legal values. The error says why that is unknown, until an overlay supplies it.
    pub kind: Result<String, String>,
    /// Its registers, if those are not its type's.
    pub class: Option<String>,
    pub is_nonzero: bool,
    /// It is written before the inputs are read.
    pub is_early: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Immediate,
    In,
    Out,
    /// A result overwrites it.
    InOut,
    /// It is written back through a reference.
    Updated,
}

impl Operand {
    pub fn new(name: &str, role: Role, kind: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            role,
            kind: Ok(kind.into()),
            class: None,
            is_nonzero: false,
            is_early: false,
        }
    }

    pub fn is_result(&self) -> bool {
        matches!(self.role, Role::Out | Role::InOut)
    }
}

/// An immediate with the bits below `top`, of which the lowest `shift` are zero.
pub(super) fn immediate(is_signed: bool, top: u32, shift: u32) -> String {
    let (class, width) = (
        if is_signed { "SImm" } else { "UImm" },
        top.saturating_sub(shift),
    );
    match shift {
        0 => format!("{class}<{width}>"),
        _ => format!("{class}<{width}, {shift}>"),
    }
}

/// One bit of an encoding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bit {
    Fixed(bool),
    /// An operand's index, and a bit of that.
    Of(usize, u32),
}

/// `bits` start with the lowest. There are at most 64.
pub(super) fn encoding(bits: &[Bit]) -> Encoding {
    let (mut fixed, mut fields) = (0, Vec::<Field>::new());
    for (low, &bit) in (0..).zip(bits) {
        match (bit, fields.last_mut()) {
            (Bit::Fixed(is_set), _) => fixed |= u64::from(is_set) << low,
            (Bit::Of(slot, from), Some(last))
                if (last.slot.0, last.low + last.width, last.from + last.width)
                    == (slot, low, from) =>
            {
                last.width += 1;
            }
            (Bit::Of(slot, from), _) => fields.push(Field {
                slot: SlotId(slot),
                low,
                width: 1,
                from,
            }),
        }
    }
    Encoding {
        directive: String::new(),
        width: bits.len() as u32,
        fixed,
        fields,
    }
}

pub(super) const BRANCH: &str = "it is a branch, a call or a return";

/// The standard's instructions that are no intrinsic whatever a file says: width, mask, value and reason.
const NO_INTRINSICS: [(u32, u64, u64, &str); 11] = [
    (32, 0x7f, 0x63, BRANCH),
    (32, 0x77, 0x67, BRANCH),
    (32, 0x8fff_ffff, 0x0020_0073, BRANCH),
    (32, 0xffff_ffff, 0x7b20_0073, BRANCH),
    (32, 0x7f, 0x17, "its result depends on where it stands"),
    (
        32,
        0x7f,
        0x57,
        "it uses the vector registers or their length, which are the compiler's",
    ),
    (16, 0xe07f, 0x8002, BRANCH),
    (16, 0xe003, 0xa001, BRANCH),
    (16, 0xc003, 0xc001, BRANCH),
    (16, 0xfc03, 0xa002, BRANCH),
    (16, 0xef83, 0x6101, "it changes the stack pointer"),
];

impl Instruction {
    pub fn new(mnemonic: &str, syntax: String, operands: Vec<Operand>, encoding: Encoding) -> Self {
        Self {
            name: super::identifier(mnemonic),
            suffix: String::new(),
            syntax,
            topic: String::new(),
            extension: String::new(),
            operands,
            requires: Vec::from_iter((encoding.width == 16).then(|| "Compressed".to_owned())),
            encoding,
            effects: "Pure".to_owned(),
            shares_opcode: false,
            obstacles: Vec::new(),
            is_amended: false,
            additions: Additions::default(),
        }
    }

    /// Gives the operands at these indices their new names, in the syntax too.
    pub fn rename(&mut self, names: &[(usize, &str)]) {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_.".contains(c);
        let (mnemonic, rest) = self
            .syntax
            .split_at(self.syntax.find(' ').unwrap_or(self.syntax.len()));
        let pieces = rest.split_inclusive(|c| !is_in_name(c)).map(|piece| {
            let word = piece.trim_end_matches(|c| !is_in_name(c));
            let new = names.iter().find(|it| self.operands[it.0].name == word);
            [new.map_or(word, |it| it.1), &piece[word.len()..]].concat()
        });
        self.syntax = mnemonic.to_owned() + &String::from_iter(pieces);
        for &(index, name) in names {
            self.operands[index].name = name.to_owned();
        }
    }

    /// The low seven bits, unless it is compressed.
    pub fn major_opcode(&self) -> Option<u64> {
        (self.encoding.width == 32 && self.encoding.fixed_mask() & 0x7f == 0x7f)
            .then_some(self.encoding.fixed & 0x7f)
    }

    /// Adds those that an overlay could have removed, and those that the encoding shows.
    pub fn find_obstacles(&mut self) {
        let (fixed, own_mask) = (self.encoding.fixed, self.encoding.fixed_mask());
        // With register zero, the bits of `c.jalr` are `c.ebreak`.
        let is_jump = |mask: u64| mask != 0xe07f || own_mask & 0xf80 == 0 || fixed & 0xf80 != 0;
        let known = NO_INTRINSICS.iter().find(|&&(width, mask, value, _)| {
            width == self.encoding.width
                && own_mask & mask == mask
                && fixed & mask == value
                && is_jump(mask)
        });
        self.obstacles.extend(known.map(|it| it.3.to_owned()));
        if self.obstacles.is_empty() {
            let unknown = self.operands.iter().filter_map(|it| it.kind.as_ref().err());
            self.obstacles
                .extend(unknown.map(|it| format!("{it}: give it in an overlay's `types`")));
        }
        let has_output = self
            .operands
            .iter()
            .any(|it| it.is_result() || it.role == Role::Updated);
        if self.obstacles.is_empty()
            && !has_output
            && ["Pure", "Effects<>"].contains(&self.effects.as_str())
        {
            let reason =
                "it has neither a result nor an effect that is stated: give an overlay's `effects`";
            self.obstacles.push(reason.to_owned());
        }
        let mut seen = rustc_hash::FxHashSet::default();
        self.obstacles.retain(|it| seen.insert(it.clone()));
    }
}
