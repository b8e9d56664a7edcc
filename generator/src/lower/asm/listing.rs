//! Reads assembly text far enough to tell what it does with each slot.

use super::statement::{MENTIONS, SPELLINGS, Statement, mention};
use crate::lower::backend::Backend;
use crate::model::{Asm, Encoding, Piece, Signature, SlotId};

/// One mention of a slot outside a comment.
pub(super) struct Use {
    pub slot: SlotId,
    /// Its own, or else its slot's.
    pub modifier: Option<char>,
    pub statement: usize,
    /// The operand's place in its statement.
    pub position: usize,
    pub in_address: bool,
    pub is_written: bool,
}

#[derive(Default)]
pub(super) struct Listing {
    pub statements: Vec<Statement>,
    pub uses: Vec<Use>,
    /// The spelt operands outside comments, by their index.
    pub spelt: Vec<usize>,
    /// A statement may run before one that stands above it.
    pub has_label: bool,
    /// It writes a register that it spells out, and that is no clobber.
    pub writes_unlisted: bool,
    /// Each placeholder's slot and modifier.
    mentions: Vec<(SlotId, Option<char>)>,
}

impl Listing {
    pub fn new(asm: &Asm, signature: &Signature, backend: &Backend) -> Self {
        let mut listing = Self::default();
        let text = listing.flatten(asm, signature, backend);
        let text = without_comments(&text, backend.architecture.map(|it| it.comment));
        let spelt = text
            .chars()
            .filter_map(|c| u32::from(c).checked_sub(SPELLINGS));
        listing.spelt = spelt.map(|index| index as usize).collect();
        for mut text in text.split(['\n', ';']) {
            text = text.trim_start_matches(['{', ' ', '\t']);
            while let Some((word, rest)) = split_prefix(text) {
                listing.has_label |= word.ends_with(':');
                text = rest.trim_start_matches(['{', ' ', '\t']);
            }
            if !text.is_empty() && !text.starts_with('}') {
                listing.add(Statement::new(text), asm, backend);
            }
        }
        listing
    }

    pub fn uses_of(&self, slot: SlotId) -> impl Iterator<Item = &Use> + Clone {
        self.uses.iter().filter(move |it| it.slot == slot)
    }

    pub fn uses_in(&self, statement: usize) -> impl Iterator<Item = &Use> + Clone {
        self.uses.iter().filter(move |it| it.statement == statement)
    }

    /// Whether two operands are the same register.
    pub fn are_same(&self, one: &str, other: &str) -> bool {
        let slot = |operand: &str| Some(self.mentions[mention(operand.parse().ok()?)?].0);
        one == other || slot(one).is_some_and(|it| Some(it) == slot(other))
    }

    fn add(&mut self, statement: Statement, asm: &Asm, backend: &Backend) {
        let start = self.uses.len();
        for (position, operand) in statement.operands.iter().enumerate() {
            let advances = statement.advances(position, backend);
            let mut add = |(slot, modifier), in_address| {
                self.uses.push(Use {
                    slot,
                    modifier,
                    statement: self.statements.len(),
                    position,
                    in_address,
                    is_written: in_address && advances,
                });
            };
            statement.each_mention(position, |index, in_address| {
                add(self.mentions[index], in_address)
            });
            // The text may call a pinned register by its name.
            let bare = operand.trim_start_matches('%');
            for (index, slot) in asm.slots.iter().enumerate() {
                if slot
                    .pinned()
                    .is_some_and(|it| it.name == bare || it.text == *operand)
                {
                    add((SlotId(index), None), false);
                }
            }
        }
        let uses = &mut self.uses[start..];
        let is_output = |position| {
            let mut here = uses.iter().filter(|it| it.position == position);
            here.any(|it| asm.slots[it.slot.0].output().is_some())
        };
        for position in statement.destinations(backend, is_output) {
            let name = statement.register_at(position);
            self.writes_unlisted |= uses.iter().all(|it| it.position != position)
                && name.is_some_and(|name| !asm.clobbers.iter().any(|it| it == name));
            for it in uses.iter_mut().filter(|it| it.position == position) {
                it.is_written |= !it.in_address;
            }
        }
        self.statements.push(statement);
    }

    /// The lines, with a character for each placeholder.
    fn flatten(&mut self, asm: &Asm, signature: &Signature, backend: &Backend) -> String {
        let mark = |plane: u32, index: usize| char::from_u32(plane + u32::from(index as u16));
        let plain = |text: &str| text.replace(|c| u32::from(c) >= MENTIONS, "?");
        let mut note = |id: SlotId, modifier: Option<&String>| {
            let modifier = modifier.unwrap_or(&asm.slots[id.0].modifier);
            self.mentions.push((id, modifier.chars().next()));
            mark(MENTIONS, self.mentions.len() - 1)
        };
        let mut text = String::new();
        for line in &asm.lines {
            for piece in line {
                match piece {
                    Piece::Literal(literal) => text.push_str(&plain(literal)),
                    Piece::Slot(id, modifier) => text.extend(note(*id, modifier.as_ref())),
                    &Piece::Spelling(index) => {
                        let values = signature.operands[index].immediate().map(|it| &it.values);
                        text.extend(values.map(|it| plain(&it.spell(it.ends().1))));
                        text.extend(mark(SPELLINGS, index));
                    }
                    Piece::Encoding(encoding) => {
                        let (directive, operands) = as_statement(asm, encoding, backend);
                        text.push_str(&directive);
                        for operand in operands {
                            text.push(',');
                            text.extend(operand.into_iter().filter_map(|id| note(id, None)));
                        }
                    }
                }
            }
            text.push('\n');
        }
        text
    }
}

/// An encoding's start and operands. RISC-V has its destination and its base in the same bits in every format.
fn as_statement(asm: &Asm, encoding: &Encoding, backend: &Backend) -> (String, Vec<Vec<SlotId>>) {
    let slots = |is_wanted: &dyn Fn(u32) -> bool| {
        let fields = encoding.fields.iter().filter(|it| is_wanted(it.low));
        Vec::from_iter(fields.map(|it| it.slot))
    };
    let (destination, base) = (slots(&|low| low == 7), slots(&|low| low == 15));
    let others = slots(&|low| low != 7 && low != 15);
    let mut sources = base
        .iter()
        .chain(&others)
        .filter(|it| !destination.contains(it));
    let is_standard = backend.architecture.is_some_and(|it| it.name == "riscv")
        && encoding.width == 32
        && encoding.fields.iter().all(|it| it.low >= 7)
        && sources.all(|it| asm.slots[it.0].output().is_none());
    if !is_standard {
        return (".encoding 0".to_owned(), vec![slots(&|_| true)]);
    }
    (
        format!(".insn i {:#04x}, 0", encoding.fixed & 0x7f),
        vec![destination, base, others],
    )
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
