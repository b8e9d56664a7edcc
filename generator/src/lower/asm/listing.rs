//! Reads assembly text far enough to tell what it does with each slot.
//!
//! Nothing here knows a vendor's instructions, so in doubt a register counts as written. That costs
//! a copy at worst.

use crate::lower::backend::Backend;
use crate::model::{Asm, Piece, Signature, SlotId};

/// In the text that is read, a slot is a character from here on, and a spelt operand one from the next plane.
const SLOTS: u32 = 0xf_0000;
const SPELLINGS: u32 = 0x10_0000;

/// The starts of mnemonics that only read the operand where others have their destination.
const READING: &str = "st. str stp stnp stur stlr stm vst fsw fsd fsh c.sw c.sd beq bne blt bge bgt \
    ble cbz cbnz tbz tbnz cmp cmn ccmp fcmp vcmp tst teq test push call jmp";
const READING_EXACTLY: &str = "sb sh sw sd st bx blx br blr jr";
/// Those that write their first two operands, and those that may write any.
const WRITING_TWO: &str = "ldp ldnp ldxp ldaxp ldrd ldrexd umull smull umlal smlal umaal mulx vmov";
const WRITING_ANY: &str =
    "xchg xadd cmpxchg cas swp ldadd ldclr ldset ldeor ldm pop mrc mrrc strex";

pub(super) struct Statement {
    /// In lower case. Empty for an assignment, as Hexagon writes them.
    pub mnemonic: String,
    /// Those of an assignment are its two sides.
    operands: Vec<String>,
}

/// One mention of a slot outside a comment.
pub(super) struct Use {
    pub slot: SlotId,
    pub statement: usize,
    /// The operand's place in its statement.
    pub position: usize,
    pub in_address: bool,
    pub is_written: bool,
}

pub(super) struct Listing {
    pub statements: Vec<Statement>,
    pub uses: Vec<Use>,
    /// The spelt operands outside comments, by their index.
    pub spelt: Vec<usize>,
    /// A statement may run before one that stands above it.
    pub has_label: bool,
}

impl Listing {
    pub fn new(asm: &Asm, signature: &Signature, backend: &Backend) -> Self {
        let comment = backend.architecture.map(|it| it.comment);
        let text = without_comments(&flatten(asm, signature), comment);
        let spelt = text
            .chars()
            .filter_map(|c| u32::from(c).checked_sub(SPELLINGS));
        let mut listing = Self {
            statements: Vec::new(),
            uses: Vec::new(),
            spelt: spelt.map(|index| index as usize).collect(),
            has_label: false,
        };
        for mut text in text
            .split(['\n', ';'])
            .map(|it| it.trim_start_matches(['{', ' ', '\t']))
        {
            while let Some((word, rest)) = split_prefix(text) {
                listing.has_label |= word.ends_with(':');
                text = rest.trim_start();
            }
            if !text.trim_end_matches(['}', ' ', '\t']).is_empty() {
                listing.add(Statement::new(text), asm, backend);
            }
        }
        listing
    }

    pub fn uses_of(&self, slot: SlotId) -> impl Iterator<Item = &Use> + Clone {
        self.uses.iter().filter(move |it| it.slot == slot)
    }

    fn add(&mut self, statement: Statement, asm: &Asm, backend: &Backend) {
        let start = self.uses.len();
        for (position, operand) in statement.operands.iter().enumerate() {
            let advances = statement.advances(position, backend);
            let mut add = |slot, in_address| {
                self.uses.push(Use {
                    slot,
                    statement: self.statements.len(),
                    position,
                    in_address,
                    is_written: in_address && advances,
                });
            };
            statement.each_slot(position, &mut add);
            // The text may call a pinned register by its name.
            let bare = operand.trim_start_matches('%');
            for (index, slot) in asm.slots.iter().enumerate() {
                if slot
                    .pinned()
                    .is_some_and(|it| it.name == bare || it.text == *operand)
                {
                    add(SlotId(index), false);
                }
            }
        }
        let uses = &mut self.uses[start..];
        let is_output = |position| {
            let mut here = uses.iter().filter(|it| it.position == position);
            here.any(|it| asm.slots[it.slot.0].output().is_some())
        };
        let destinations = statement.destinations(backend, is_output);
        let may_advance_base = statement.starts_with("ldm stm");
        for it in uses {
            let is_marked = may_advance_base && statement.operands[it.position].ends_with('!');
            it.is_written |= is_marked || (!it.in_address && destinations.contains(&it.position));
        }
        self.statements.push(statement);
    }
}

impl Statement {
    fn new(text: &str) -> Self {
        let sides = split_outside_brackets(text, '=');
        let is_assignment = sides.len() > 1
            && !text.starts_with('.')
            && (!sides[0].ends_with(',') && !sides[0].ends_with('#'));
        if is_assignment {
            return Self {
                mnemonic: String::new(),
                operands: vec![sides[0].clone(), sides[1..].concat()],
            };
        }
        let end = text.find(|c: char| c.is_whitespace() || c == '(' || slot(c).is_some());
        let (mnemonic, rest) = text.split_at(end.unwrap_or(text.len()));
        let letters = mnemonic.chars().filter(char::is_ascii);
        Self {
            mnemonic: letters.map(|c| c.to_ascii_lowercase()).collect(),
            operands: split_outside_brackets(rest, ','),
        }
    }

    /// Whether the mnemonic starts with one of these words.
    pub fn starts_with(&self, starts: &str) -> bool {
        let mut starts = starts.split_whitespace();
        starts.any(|start| self.mnemonic.starts_with(start))
    }

    pub fn operand_count(&self) -> usize {
        self.operands.len()
    }

    fn each_slot(&self, position: usize, found: &mut impl FnMut(SlotId, bool)) {
        let operand = &self.operands[position];
        // These take an address without brackets.
        let is_base = (position == 1 && self.starts_with("ld. st. ldx. stx. ldptr. stptr."))
            || (position == 0 && self.starts_with("ldm stm vldm vstm"));
        let mut is_address =
            vec![is_base && !self.operands.iter().any(|it| it.contains(['[', '(']))];
        for (at, c) in operand.char_indices() {
            let inside = is_address.last().copied().unwrap_or(false);
            match c {
                '[' => is_address.push(true),
                // In an assignment, brackets follow the name of any operation.
                '(' => {
                    let name = operand[..at]
                        .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                        .next();
                    let is_memory = name.is_some_and(|name| name.contains("mem"));
                    is_address.push(inside || is_memory || !self.mnemonic.is_empty());
                }
                ']' | ')' => drop(is_address.pop()),
                _ => slot(c).into_iter().for_each(|slot| found(slot, inside)),
            }
        }
    }

    /// Whether the address at `position` is written back.
    fn advances(&self, position: usize, backend: &Backend) -> bool {
        let operand = &self.operands[position];
        let has_post_index = |next: &String| match backend.architecture {
            Some(architecture) => architecture.has_post_index,
            None => next.starts_with('#'),
        };
        operand.contains("++")
            || (!self.mnemonic.is_empty()
                && (operand.contains('!')
                    || self.operands.get(position + 1).is_some_and(has_post_index)))
    }

    /// The positions of the operands that it may write.
    fn destinations(&self, backend: &Backend, is_output: impl Fn(usize) -> bool) -> Vec<usize> {
        let last = self.operands.len().saturating_sub(1);
        let count = if self.mnemonic == ".insn" {
            return Vec::from_iter(self.insn_destination());
        } else if self.starts_with(WRITING_ANY) {
            return Vec::from_iter(0..=last);
        } else if self.starts_with(".")
            || self.starts_with(READING)
            || READING_EXACTLY.split(' ').any(|it| it == self.mnemonic)
        {
            0
        } else if self.starts_with(WRITING_TWO) && last > 1 {
            2
        } else {
            1
        };
        let (leading, trailing) = (0..count, (last + 1).saturating_sub(count)..last + 1);
        match backend.has_destination_last {
            _ if self.mnemonic.is_empty() => vec![0],
            Some(true) => trailing.collect(),
            Some(false) => leading.collect(),
            None if is_output(0) => leading.collect(),
            None if is_output(last) => trailing.collect(),
            None => leading.chain(trailing).collect(),
        }
    }

    /// `.insn FORMAT opcode, ...` has its destination after the function codes.
    fn insn_destination(&self) -> Option<usize> {
        match self.operands.first()?.split_whitespace().next()? {
            "r" | "r4" | "ca" => Some(3),
            "i" | "cr" | "ci" | "ciw" | "cl" => Some(2),
            "u" | "j" | "uj" => Some(1),
            _ => None,
        }
    }
}

fn slot(c: char) -> Option<SlotId> {
    let index = u32::from(c).checked_sub(SLOTS)?;
    (u32::from(c) < SPELLINGS).then_some(SlotId(index as usize))
}

/// The lines, with a character for each placeholder.
fn flatten(asm: &Asm, signature: &Signature) -> String {
    let mark = |plane: u32, index: usize| char::from_u32(plane + u32::from(index as u16));
    let plain = |text: &str| text.replace(|c| u32::from(c) >= SLOTS, "?");
    let mut text = String::new();
    for line in &asm.lines {
        for piece in line {
            match piece {
                Piece::Literal(literal) => text.push_str(&plain(literal)),
                Piece::Slot(id, _) => text.extend(mark(SLOTS, id.0)),
                &Piece::Spelling(index) => {
                    let values = signature.operands[index].immediate().map(|it| &it.values);
                    text.extend(values.map(|it| plain(&it.spell(it.ends().1))));
                    text.extend(mark(SPELLINGS, index));
                }
                Piece::Encoding(encoding) => {
                    text.push_str(".encoding ");
                    text.extend(
                        encoding
                            .fields
                            .iter()
                            .filter_map(|it| mark(SLOTS, it.slot.0)),
                    );
                }
            }
        }
        text.push('\n');
    }
    text
}

/// `mark` is the architecture's own, if the architecture is known.
fn without_comments(text: &str, mark: Option<Option<char>>) -> String {
    let (mut code, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        let follows = |ends: &[char]| code.trim_end_matches([' ', '\t']).ends_with(ends);
        let starts_comment = match (c, mark) {
            ('/', _) => after.starts_with('/'),
            ('#', _) if code.is_empty() || follows(&['\n']) => true,
            (_, Some(mark)) => mark == Some(c),
            // Either may also start an operand.
            ('#' | '@', None) => after.starts_with(' ') && !follows(&[',', '(', '=', '[']),
            _ => false,
        };
        rest = if starts_comment {
            after.find('\n').map_or("", |end| &after[end..])
        } else if let Some(inside) = rest.strip_prefix("/*") {
            code.push(' ');
            inside.split_once("*/").map_or("", |(_, after)| after)
        } else {
            code.push(c);
            after
        };
    }
    code
}

/// A label, a predicate or a prefix such as `lock`, and what follows it.
fn split_prefix(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c: char| !c.is_alphanumeric() && !"_.@!%".contains(c));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    // `r1:0` is a pair of registers.
    if rest.starts_with(':') && !rest[1..].starts_with(|c: char| c.is_ascii_digit()) {
        return Some(text.split_at(word.len() + 1));
    }
    let is_prefix = word.starts_with('@') || ["lock", "rep", "repe", "repne"].contains(&word);
    is_prefix.then_some((word, rest))
}

fn split_outside_brackets(text: &str, separator: char) -> Vec<String> {
    let mut depth = 0;
    let parts = text.split(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == separator && depth == 0
    });
    parts.map(|part| part.trim().to_owned()).collect()
}
