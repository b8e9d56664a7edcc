//! Assembly text, which both languages spell alike but for their placeholders.

use std::fmt::Write;

use crate::model::{Asm, Encoding, Piece, Registers, Signature, SlotId, low_bits};

/// How a language writes a template.
pub(super) trait Template {
    fn literal(&self, text: &str) -> String;
    fn slot(&self, id: SlotId, modifier: &str) -> String;
}

/// Values of the immediates that are spelt into the text, by their index among the operands.
pub(super) type Spelling = Vec<(usize, i64)>;

/// One for each version of the text.
pub(super) fn spellings(asm: &Asm, signature: &Signature) -> Vec<Spelling> {
    crate::combinations::product(asm.spelt_operands().into_iter().map(|index| {
        let values = signature.operands[index]
            .immediate()
            .into_iter()
            .flat_map(|it| it.values.iter());
        values.map(|value| (index, value)).collect()
    }))
}

pub(super) fn lines(
    asm: &Asm,
    signature: &Signature,
    spelling: &Spelling,
    template: &impl Template,
) -> Vec<String> {
    let render = |piece: &Piece| match piece {
        Piece::Literal(text) => template.literal(text),
        Piece::Slot(id, modifier) => {
            template.slot(*id, modifier.as_ref().unwrap_or(&asm.slots[id.0].modifier))
        }
        Piece::Spelling(index) => {
            let value = spelling.iter().find(|(operand, _)| operand == index);
            let text = signature.operands[*index].immediate().zip(value);
            template.literal(
                &text
                    .map(|(immediate, &(_, value))| immediate.values.spell(value))
                    .unwrap_or_default(),
            )
        }
        Piece::Encoding(encoding) => {
            format!(
                "{} {}",
                template.literal(&encoding.directive),
                word(asm, encoding, template)
            )
        }
    };
    let mut lines = register_numbers(asm);
    lines.extend(
        asm.lines
            .iter()
            .map(|line| line.iter().map(render).collect()),
    );
    if lines.is_empty() {
        lines.push(String::new());
    }
    lines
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
        let mut term = template.slot(field.slot, &slot.modifier);
        if slot.class().is_some() {
            term.insert_str(0, ".Lr_");
        }
        if field.from > 0 {
            term = format!("({term} >> {})", field.from);
        }
        term = format!("({term} & {})", low_bits(field.width));
        if field.low > 0 {
            term = format!("({term} << {})", field.low);
        }
        let _ = write!(terms, " + {term}");
    }
    format!(
        "{fixed:#0digits$x}{terms}",
        digits = 2 + encoding.width.div_ceil(4) as usize
    )
}

/// Gives each register's name a symbol with its number, so that the compiler can still choose.
pub(super) fn register_numbers(asm: &Asm) -> Vec<String> {
    let slots = asm
        .encodings()
        .flat_map(|encoding| &encoding.fields)
        .map(|field| &asm.slots[field.slot.0]);
    let mut seen: Vec<&Registers> = Vec::new();
    let mut lines = Vec::new();
    for names in slots
        .filter(|slot| slot.pinned().is_none())
        .filter_map(|slot| slot.class())
        .flat_map(|class| &class.names)
    {
        if seen.contains(&names) {
            continue;
        }
        seen.push(names);
        let Registers {
            prefix,
            indices,
            number,
        } = names;
        let Some((first, last)) = *indices else {
            lines.push(format!(".set .Lr_{prefix}, {number}"));
            continue;
        };
        let mut repeat = format!(".irp n, {first}");
        for index in first + 1..=last {
            let _ = write!(repeat, ",{index}");
        }
        let offset = if *number == first {
            String::new()
        } else {
            format!(" {:+}", number - first)
        };
        lines.push(repeat);
        lines.push(format!(".set .Lr_{prefix}\\n, \\n{offset}"));
        lines.push(".endr".to_owned());
    }
    lines
}
