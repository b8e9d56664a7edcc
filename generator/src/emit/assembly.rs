//! Assembly text, which both languages spell alike but for their placeholders.

use std::fmt::Write;

use crate::model::{Asm, Encoding, Numbering, Piece, Registers, SlotId, low_bits};

/// How a language writes a template.
pub(super) trait Template {
    fn literal(&self, text: &str) -> String;
    fn slot(&self, id: SlotId, modifier: Option<&str>) -> String;
    /// The text of the immediate at this index among the operands.
    fn spelling(&self, operand: usize) -> String;
}

pub(super) fn line(asm: &Asm, pieces: &[Piece], template: &impl Template) -> String {
    let render = |piece: &Piece| match piece {
        Piece::Literal(text) => template.literal(text),
        Piece::Slot(id, modifier) => template.slot(*id, modifier.as_deref()),
        Piece::Spelling(operand) => template.spelling(*operand),
        Piece::Encoding(encoding) => {
            let directive = template.literal(&encoding.directive);
            format!("{directive} {}", word(asm, encoding, template))
        }
    };
    pieces.iter().map(render).collect()
}

/// The instruction as an expression for the assembler. The fields are added, because `|` means
/// something else to some C compilers.
pub(super) fn word(asm: &Asm, encoding: &Encoding, template: &impl Template) -> String {
    let mut fixed = encoding.fixed;
    let mut terms = String::new();
    for field in &encoding.fields {
        let slot = &asm.slots[field.slot.0];
        if let Some(pinned) = slot.pinned() {
            fixed |= field.place(pinned.number);
            continue;
        }
        let mask = low_bits(field.width);
        let (mut term, fits) = match slot.register() {
            Some(register) => (
                format!("{SLOT_SYMBOL}{}", slot.name),
                (register.class.numbers()).all(|it| it as u64 >> field.from <= mask),
            ),
            None => (template.slot(field.slot, None), false),
        };
        if field.from > 0 {
            term = format!("({term} >> {})", field.from);
        }
        if !fits {
            term = format!("({term} & {mask})");
        }
        let _ = match field.low {
            0 => write!(terms, " + {term}"),
            low => write!(terms, " + ({term} << {low})"),
        };
    }
    format!(
        "{fixed:#0digits$x}{terms}",
        digits = 2 + encoding.width.div_ceil(4) as usize
    )
}

/// With a slot's name, the symbol that has the number of its register.
const SLOT_SYMBOL: &str = ".Lreg_";

/// Symbols outlive their assembly, so those of different tables must differ.
fn table_symbol(numbering: &Numbering) -> String {
    format!(".L{:08x}_", numbering.checksum)
}

/// Gives each register's name a symbol with its number, so that the compiler can still choose.
pub(super) fn table(numbering: &Numbering) -> Vec<String> {
    let symbol = table_symbol(numbering);
    let mut lines = Vec::new();
    for Registers {
        prefix,
        indices,
        number,
    } in &numbering.names
    {
        let Some((first, last)) = *indices else {
            lines.push(format!(".set {symbol}{prefix}, {number}"));
            continue;
        };
        let indices = Vec::from_iter((first..=last).map(|index| index.to_string()));
        let offset = match number - first {
            0 => String::new(),
            offset => format!(" {offset:+}"),
        };
        lines.push(format!(".irp n, {}", indices.join(",")));
        lines.push(format!(".set {symbol}{prefix}\\n, \\n{offset}"));
        lines.push(".endr".to_owned());
    }
    lines
}

/// Looks up in the [`table`] the `register` that the compiler gave to `slot`.
pub(super) fn lookup(numbering: &Numbering, slot: &str, register: &str) -> [String; 4] {
    let symbol = table_symbol(numbering);
    [
        format!(".ifndef {symbol}{register}"),
        format!(
            ".error \"the compiler chose {register} for {slot}, and its register class does not list that name\""
        ),
        ".endif".to_owned(),
        assignment(numbering, slot, register),
    ]
}

/// The last line of a [`lookup`].
pub(super) fn assignment(numbering: &Numbering, slot: &str, register: &str) -> String {
    format!(
        ".set {SLOT_SYMBOL}{slot}, {}{register}",
        table_symbol(numbering)
    )
}
