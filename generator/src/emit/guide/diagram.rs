//! Encodings as bit fields.

use crate::emit::docs::lowering_title;
use crate::model::{Asm, Body, Encoding, Intrinsic, Language, low_bits};

/// The style sheet has so many.
const COLOURS: usize = 5;
/// About so many letters fit the width of a bit.
const LETTERS_IN_A_BIT: usize = 2;

/// The instructions of some lowerings, in order.
pub(super) struct Listing {
    pub lowerings: Vec<String>,
    pub diagrams: Vec<Diagram>,
}

#[derive(PartialEq)]
pub(super) struct Diagram {
    pub width: u32,
    /// The highest first.
    pub runs: Vec<Run>,
    /// The fixed bits, and which those are.
    pub value: String,
    pub mask: String,
}

#[derive(PartialEq)]
pub(super) struct Run {
    pub high: u32,
    pub low: u32,
    pub content: Content,
}

#[derive(PartialEq)]
pub(super) enum Content {
    /// The highest first.
    Fixed(Vec<u64>),
    Field {
        label: String,
        colour: usize,
        /// The label only fits on its side.
        is_narrow: bool,
    },
}

impl Run {
    pub fn width(&self) -> u32 {
        self.high - self.low + 1
    }
}

/// One for each different list of encodings among the lowerings.
pub(super) fn listings(intrinsic: &Intrinsic) -> Vec<Listing> {
    let mut listings: Vec<Listing> = Vec::new();
    for language in Language::ALL {
        for lowering in &intrinsic.lowerings[language] {
            let Body::Asm(asm) = &lowering.body else {
                continue;
            };
            let diagrams = Vec::from_iter(asm.encodings().map(|it| diagram(asm, it)));
            let title = lowering_title(language, &lowering.backend);
            match listings.iter_mut().find(|it| it.diagrams == diagrams) {
                Some(same) if same.lowerings.contains(&title) => {}
                Some(same) => same.lowerings.push(title),
                None if diagrams.is_empty() => {}
                None => listings.push(Listing {
                    lowerings: vec![title],
                    diagrams,
                }),
            }
        }
    }
    listings
}

fn diagram(asm: &Asm, encoding: &Encoding) -> Diagram {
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
        let (name, top) = (&asm.slots[field.slot.0].name, field.from + field.width - 1);
        let label = match field.width {
            _ if encoding.held_bits(field.slot) == low_bits(field.width) => name.clone(),
            1 => format!("{name}[{top}]"),
            _ => format!("{name}[{top}:{}]", field.from),
        };
        runs.push(Run {
            high: field.low + field.width - 1,
            low: field.low,
            content: Content::Field {
                is_narrow: label.len() > field.width as usize * LETTERS_IN_A_BIT + 1,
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
