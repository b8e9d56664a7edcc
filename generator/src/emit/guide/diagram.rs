//! Encodings as bit fields.

use crate::model::{Asm, Encoding, Field, Intrinsic, Language, low_bits};

/// The style sheet has so many.
const COLOURS: usize = 5;

pub(super) struct Diagram {
    pub width: u32,
    /// The highest first.
    pub runs: Vec<Run>,
    /// The fixed bits, and which those are.
    pub value: String,
    pub mask: String,
}

pub(super) struct Run {
    pub high: u32,
    pub low: u32,
    pub content: Content,
}

pub(super) enum Content {
    /// The highest first.
    Fixed(Vec<u64>),
    Field {
        label: String,
        colour: usize,
        /// The label's letters for each bit, rounded up. With too many, it stands on its side.
        density: usize,
    },
}

impl Run {
    pub fn width(&self) -> u32 {
        self.high - self.low + 1
    }
}

/// Those of the first lowering that has any. If some hold an immediate, the others only serve these, and are left out.
fn encodings(intrinsic: &Intrinsic) -> Option<(&Asm, Vec<&Encoding>)> {
    let languages = Language::ALL.into_iter();
    let mut assembly = languages.flat_map(|it| intrinsic.assembly(it));
    let asm = assembly.find(|it| it.encodings().next().is_some())?;
    let is_constant = |field: &Field| asm.slots[field.slot.0].constant().is_some();
    let (own, others): (Vec<_>, _) = asm
        .encodings()
        .partition(|it| it.fields.iter().any(is_constant));
    Some((asm, if own.is_empty() { others } else { own }))
}

pub(super) fn diagrams(intrinsic: &Intrinsic) -> Vec<Diagram> {
    let Some((asm, encodings)) = encodings(intrinsic) else {
        return Vec::new();
    };
    let names = Vec::from_iter(asm.slots.iter().map(|it| it.name.as_str()));
    encodings.iter().map(|it| diagram(it, &names)).collect()
}

/// Whether it has operands in registers, but no field for one.
pub(super) fn fixes_registers(intrinsic: &Intrinsic) -> bool {
    encodings(intrinsic).is_some_and(|(asm, encodings)| {
        let mut fields = encodings.iter().flat_map(|it| &it.fields);
        let has_registers = asm.slots.iter().any(|it| it.register().is_some());
        has_registers && fields.all(|it| asm.slots[it.slot.0].register().is_none())
    })
}

/// `names` are those of the slots.
fn diagram(encoding: &Encoding, names: &[&str]) -> Diagram {
    let mut fields = Vec::from_iter(&encoding.fields);
    fields.sort_by_key(|it| std::cmp::Reverse(it.low));
    let fixed = |low: u32, end: u32| {
        let bits = (low..end).rev().map(|bit| encoding.fixed >> bit & 1);
        (low < end).then(|| Run {
            high: end - 1,
            low,
            content: Content::Fixed(bits.collect()),
        })
    };
    let (mut runs, mut slots) = (Vec::new(), Vec::new());
    let (mut end, mut mask) = (encoding.width, low_bits(encoding.width));
    for field in fields {
        runs.extend(fixed(field.low + field.width, end));
        if !slots.contains(&field.slot) {
            slots.push(field.slot);
        }
        let (name, top) = (names[field.slot.0], field.from + field.width - 1);
        let label = match field.width {
            _ if encoding.held_bits(field.slot) == low_bits(field.width) => name.to_owned(),
            1 => format!("{name}[{top}]"),
            _ => format!("{name}[{top}:{}]", field.from),
        };
        runs.push(Run {
            high: field.low + field.width - 1,
            low: field.low,
            content: Content::Field {
                density: label.len().div_ceil(field.width as usize),
                colour: slots.iter().take_while(|&&it| it != field.slot).count() % COLOURS,
                label,
            },
        });
        mask &= !(low_bits(field.width) << field.low);
        end = field.low;
    }
    runs.extend(fixed(0, end));
    let digits = encoding.width.div_ceil(4) as usize;
    Diagram {
        width: encoding.width,
        runs,
        value: format!("0x{:0digits$x}", encoding.fixed),
        mask: format!("0x{mask:0digits$x}"),
    }
}
