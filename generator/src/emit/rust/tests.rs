//! The tests that a crate gets of its ranges and encodings. They run on any host.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use rayon::prelude::*;

use super::names::tokens;
use crate::combinations::product;
use crate::emit::Result;
use crate::emit::assembly::{self, Template};
use crate::file::print_rust;
use crate::keywords::ident;
use crate::model::{
    Asm, Cfg, Encoding, InstructionSet, Intrinsic, Language, Module, SlotId, SlotKind, Topic,
    Values, WORDS,
};

pub(super) fn index(set: &InstructionSet) -> TokenStream {
    let modules = set.modules.iter().map(|module| {
        let (name, topics) = (
            ident(super::directory(module)),
            module.topics.iter().map(|it| ident(&it.name)),
        );
        quote!(mod #name { #(mod #topics;)* })
    });
    quote! {
        #![allow(non_snake_case, non_camel_case_types, dead_code, clippy::module_inception, reason = "tests are named after their intrinsics")]
        #![allow(clippy::undocumented_unsafe_blocks, reason = "each test defines the table that it reads")]

        // The crate's owner may rename it.
        #[allow(unused_macros)]
        macro_rules! doctests {
            ($path:literal, $(($kind:literal, $values:literal)),*) => {
                concat!($("```", $kind, "\nstd::hint::black_box(r#", env!("CARGO_CRATE_NAME"), "::", $path, "::<", $values, "> as *const ());\n```\n"),*)
            };
        }

        #(#modules)*
    }
}

/// The items of a topic's file.
pub(super) fn topic(module: &Module, topic: &Topic) -> Result<Vec<String>> {
    let ranges = topic
        .intrinsics
        .par_iter()
        .filter_map(|it| ranges(module, it).transpose());
    let batches = topic.intrinsics.par_chunks(100).enumerate();
    let encodings = batches.map(|(index, batch)| {
        let symbol = format!(
            "intrinsics.{}.{}.{index}",
            super::directory(module),
            topic.name
        );
        Ok(print_rust(encodings(batch, index, &symbol))?)
    });
    let items: Vec<String> = ranges.chain(encodings).collect::<Result<_>>()?;
    Ok(items.into_iter().filter(|item| !item.is_empty()).collect())
}

/// Doctests: both ends of each range compile, and one past either does not.
fn ranges(module: &Module, intrinsic: &Intrinsic) -> Result<Option<String>> {
    let signature = &intrinsic.signature;
    let immediates: Vec<&Values> = signature.immediates().map(|(_, it)| &it.values).collect();
    // A doctest could not name the types that a generic function needs.
    if immediates.is_empty()
        || !intrinsic.is_in_rust()
        || signature.is_generic_over_types()
        || module.immediates_trait.is_some()
    {
        return Ok(None);
    }
    let path = [
        (!module.is_root).then_some(&module.name),
        Some(&intrinsic.name),
    ];
    let path = Vec::from_iter(
        path.into_iter()
            .flatten()
            .map(|part| ident(part).to_string()),
    )
    .join("::");
    let mut doctests = Vec::new();
    // Taking the address makes rustc evaluate the function's assertions too.
    let mut doctest = |kind: &str, values: &[i64]| {
        let values = immediates
            .iter()
            .zip(values)
            .map(|(legal, &value)| match legal {
                Values::Flag { .. } => (value != 0).to_string(),
                _ => value.to_string(),
            });
        let values = Vec::from_iter(values).join(", ");
        doctests.push(quote!((#kind, #values)));
    };
    let Some(Examples {
        lowest,
        highest,
        against_rules,
    }) = examples(intrinsic, &immediates)
    else {
        return Ok(None);
    };
    doctest("", &lowest);
    doctest("", &highest);
    if let Some(values) = against_rules {
        doctest("compile_fail", &values);
    }
    for (index, values) in immediates
        .iter()
        .enumerate()
        .filter(|(_, values)| !matches!(values, Values::Flag { .. }))
    {
        let (min, max) = values.ends();
        let between = (!values.contains(min + 1) && min < max).then_some(min + 1);
        for illegal in [min - 1, max + 1].into_iter().chain(between) {
            let mut values = lowest.clone();
            values[index] = illegal;
            doctest("compile_fail", &values);
        }
    }
    let conditions = intrinsic
        .rust_requirements()
        .flat_map(|it| it.rust_if.clone());
    let available = Cfg::all(conditions.chain([Cfg::setting("doctest", None)]));
    if available == Cfg::NEVER {
        return Ok(None);
    }
    let available = tokens(&available.to_string())?;
    let name = format_ident!("ranges_of_{}", intrinsic.name);
    Ok(Some(print_rust(quote! {
        #[cfg(#available)]
        #[doc = doctests!(#path, #(#doctests),*)]
        struct #name;
    })?))
}

/// Values of an intrinsic's immediates, which mean the same whatever `usize` is.
struct Examples {
    lowest: Vec<i64>,
    highest: Vec<i64>,
    against_rules: Option<Vec<i64>>,
}

/// `None` if the rules allow none of the few that are tried.
fn examples(intrinsic: &Intrinsic, immediates: &[&Values]) -> Option<Examples> {
    const MOST_IMMEDIATES: usize = 6;
    if intrinsic.rules.is_empty() {
        let (lowest, highest) = immediates.iter().map(|values| values.ends()).unzip();
        return Some(Examples {
            lowest,
            highest,
            against_rules: None,
        });
    }
    let tried = (immediates.len() <= MOST_IMMEDIATES).then(|| {
        product(
            immediates
                .iter()
                .map(|it| Vec::from_iter(it.iter().take(3).chain([it.ends().1]))),
        )
    })?;
    let verdicts = |values: &[i64]| WORDS.map(|word| intrinsic.allows(values, word));
    let mut legal = tried.iter().filter(|it| verdicts(it) == [true; 2]);
    Some(Examples {
        lowest: legal.clone().next()?.clone(),
        highest: legal.next_back()?.clone(),
        against_rules: tried.iter().find(|it| verdicts(it) == [false; 2]).cloned(),
    })
}

/// The text and the number of each slot in one instruction.
struct Sample<'a>(Vec<&'a (String, i64)>);

impl Template for Sample<'_> {
    fn literal(&self, text: &str) -> String {
        text.to_owned()
    }

    fn slot(&self, id: SlotId, _: Option<&str>) -> String {
        self.0[id.0].0.clone()
    }

    fn spelling(&self, _: usize) -> String {
        String::new()
    }
}

/// The host's assembler works out the very expressions that the target's gets.
fn encodings(intrinsics: &[Intrinsic], batch: usize, symbol: &str) -> TokenStream {
    let (mut lines, mut tables) = (Vec::new(), Vec::new());
    let (mut names, mut expected) = (Vec::new(), Vec::new());
    for intrinsic in intrinsics {
        let mut words = Vec::new();
        for asm in intrinsic.assembly(Language::Rust) {
            let numbered = asm.numbered();
            for (numbering, _) in &numbered {
                if !tables.contains(&numbering.checksum) {
                    tables.push(numbering.checksum);
                    lines.extend(assembly::table(numbering));
                }
            }
            let ends = ends(intrinsic, asm);
            for encoding in asm.encodings() {
                for sample in samples(&ends, encoding) {
                    for (numbering, slots) in &numbered {
                        lines.extend(slots.iter().map(|id| {
                            let (slot, register) = (&asm.slots[id.0].name, &sample.0[id.0].0);
                            assembly::assignment(numbering, slot, register)
                        }));
                    }
                    lines.push(format!(".quad {}", assembly::word(asm, encoding, &sample)));
                    let word = encoding.fields.iter().fold(encoding.fixed, |word, field| {
                        word | field.place(sample.0[field.slot.0].1)
                    });
                    words.extend(format!("{word:#x}").parse::<Literal>());
                }
            }
        }
        if !words.is_empty() {
            names.push(&intrinsic.name);
            expected.push(words);
        }
    }
    if expected.is_empty() {
        return quote!();
    }
    let name = format_ident!("encodings_{batch}");
    let count = Literal::usize_unsuffixed(expected.iter().map(Vec::len).sum());
    quote! {
        #[cfg(test)]
        mod #name {
            unsafe extern "C" {
                #[link_name = #symbol]
                static WORDS: [u64; #count];
            }

            core::arch::global_asm!(".data", ".balign 8", ".globl {0}", "{0}:", #(#lines,)* ".text", sym WORDS);

            #[test]
            fn assemble_to_their_fields() {
                let expected: &[(&str, &[u64])] = &[#((#names, &[#(#expected),*])),*];
                let mut assembled: &[u64] = unsafe { &WORDS };
                for &(name, words) in expected {
                    assert_eq!(assembled.split_off(..words.len()), Some(words), "{name}");
                }
            }
        }
    }
}

/// The first and the last value of each slot.
fn ends(intrinsic: &Intrinsic, asm: &Asm) -> Vec<[(String, i64); 2]> {
    let ends = asm.slots.iter().map(|slot| match &slot.kind {
        SlotKind::Register(register) => {
            let pinned = register
                .class
                .pinned
                .iter()
                .map(|it| (it.name.clone(), it.number));
            let names = register.class.numbering.iter().flat_map(|it| &it.names);
            let mut names = names.flat_map(|it| it.iter()).chain(pinned);
            let last = names.next_back().unwrap_or_default();
            let first = names.next().filter(|_| slot.pinned().is_none());
            [first.unwrap_or_else(|| last.clone()), last]
        }
        SlotKind::Constant(constant) => {
            let operands = &intrinsic.signature.operands;
            let immediate = constant.immediate.and_then(|it| operands[it].immediate());
            <[i64; 2]>::from(immediate.map_or((0, 1), |it| it.values.ends()))
                .map(|value| (value.to_string(), value))
        }
    });
    ends.collect()
}

/// Every slot at its first value, and then each in turn at its last.
fn samples<'a>(
    ends: &'a [[(String, i64); 2]],
    encoding: &Encoding,
) -> impl Iterator<Item = Sample<'a>> {
    let sample = |varied| {
        Sample(
            ends.iter()
                .enumerate()
                .map(|(index, ends)| &ends[usize::from(Some(index) == varied)])
                .collect(),
        )
    };
    let encoded =
        (0..ends.len()).filter(|&index| encoding.fields.iter().any(|field| field.slot.0 == index));
    [None].into_iter().chain(encoded.map(Some)).map(sample)
}
