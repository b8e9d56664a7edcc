//! The tests that a crate gets of its ranges and encodings. They run on any host.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use rayon::prelude::*;

use super::names::tokens;
use crate::emit::Result;
use crate::emit::assembly::{self, Template};
use crate::file::print_rust;
use crate::keywords::ident;
use crate::model::{
    Asm, Body, Encoding, InstructionSet, Intrinsic, Module, SlotId, SlotKind, Topic, Values, cfg,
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
    ranges.chain(encodings).collect()
}

/// Doctests: both ends of each range compile, and one past either does not.
fn ranges(module: &Module, intrinsic: &Intrinsic) -> Result<Option<String>> {
    let signature = &intrinsic.signature;
    let immediates: Vec<&Values> = signature.immediates().map(|(_, it)| &it.values).collect();
    // A doctest could not name the types that a generic function needs.
    if immediates.is_empty()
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
    let (lowest, highest): (Vec<_>, Vec<_>) = immediates.iter().map(|values| values.ends()).unzip();
    doctest("", &lowest);
    doctest("", &highest);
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
        .map(|it| it.condition.rust.as_str());
    let available = tokens(&cfg::all(["doctest"].into_iter().chain(conditions)))?;
    let name = format_ident!("ranges_of_{}", intrinsic.name);
    Ok(Some(print_rust(quote! {
        #[cfg(#available)]
        #[doc = doctests!(#path, #(#doctests),*)]
        struct #name;
    })?))
}

/// The text and the number of each slot in one instruction.
struct Sample<'a>(Vec<&'a (String, i64)>);

impl Template for Sample<'_> {
    fn literal(&self, text: &str) -> String {
        text.to_owned()
    }

    fn slot(&self, id: SlotId, _: &str) -> String {
        self.0[id.0].0.clone()
    }
}

/// The host's assembler works out the very expressions that the target's gets.
fn encodings(intrinsics: &[Intrinsic], batch: usize, symbol: &str) -> TokenStream {
    let (mut lines, mut numbering) = (Vec::new(), Vec::new());
    let (mut names, mut expected) = (Vec::new(), Vec::new());
    for intrinsic in intrinsics {
        let mut words = Vec::new();
        for lowering in &intrinsic.lowerings.rust {
            let Body::Asm(asm) = &lowering.body else {
                continue;
            };
            let registers = assembly::register_numbers(asm);
            if registers != numbering {
                lines.extend_from_slice(&registers);
                numbering = registers;
            }
            let ends = ends(intrinsic, asm);
            for encoding in asm.encodings() {
                for sample in samples(&ends, encoding) {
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
        SlotKind::Register { class, .. } => match &class.pinned {
            Some(pinned) => [(); 2].map(|()| (pinned.name.clone(), pinned.number)),
            None => [
                class.names.first().map(|it| it.ends().0),
                class.names.last().map(|it| it.ends().1),
            ]
            .map(Option::unwrap_or_default),
        },
        SlotKind::Constant(_) => {
            let immediate = intrinsic
                .signature
                .operand(&slot.name)
                .and_then(|operand| operand.immediate());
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
