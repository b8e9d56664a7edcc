//! The tests that a crate gets of its ranges and encodings. They run on any host.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::imm::literal;
use super::names::tokens;
use crate::emit::Result;
use crate::emit::assembly::{self, Template};
use crate::model::{
    Asm, Body, Encoding, InstructionSet, Intrinsic, Module, SlotId, SlotKind, TypeKind, Values, cfg,
};
use crate::text::rustdoc;

pub(super) fn module(set: &InstructionSet) -> Result<TokenStream> {
    let mut out = quote! {
        #![allow(non_snake_case, non_camel_case_types, dead_code, reason = "tests are named after their intrinsics")]
        #![allow(clippy::undocumented_unsafe_blocks, reason = "each test defines the table that it reads")]
    };
    let mut names = rustc_hash::FxHashSet::default();
    for module in &set.modules {
        for intrinsic in module.intrinsics() {
            let mut name = if module.is_root {
                intrinsic.name.clone()
            } else {
                format!("{}_{}", module.name, intrinsic.name)
            };
            while !names.insert(name.clone()) {
                name.push('_');
            }
            out.extend(ranges(set, module, intrinsic, &name)?);
            out.extend(encodings(intrinsic, &name));
        }
    }
    Ok(out)
}

/// Doctests: both ends of each range compile, and one past either does not.
fn ranges(
    set: &InstructionSet,
    module: &Module,
    intrinsic: &Intrinsic,
    name: &str,
) -> Result<TokenStream> {
    let signature = &intrinsic.signature;
    let immediates: Vec<&Values> = signature.immediates().map(|(_, it)| &it.values).collect();
    // A doctest could not name the types that such a function needs.
    let is_generic = !signature.parameters.is_empty()
        || signature
            .values()
            .any(|(_, ty)| matches!(ty.kind, TypeKind::AnyOf(_)));
    if immediates.is_empty() || is_generic || module.immediates_trait.is_some() {
        return Ok(quote!());
    }
    let mut path = vec![set.package.replace('-', "_")];
    path.extend((!module.is_root).then(|| module.name.clone()));
    path.push(intrinsic.name.clone());
    let path: Vec<_> = path
        .iter()
        .map(|part| crate::keywords::ident(part).to_string())
        .collect();
    // Taking the address makes rustc evaluate the function's assertions too.
    let doctest = |kind: &str, values: &[i64]| {
        let values: Vec<_> = immediates
            .iter()
            .zip(values)
            .map(|(legal, &value)| literal(legal, value).to_string().replace(' ', ""))
            .collect();
        format!(
            "```{kind}\nstd::hint::black_box({}::<{}> as *const ());\n```\n",
            path.join("::"),
            values.join(", ")
        )
    };
    let (lowest, highest): (Vec<_>, Vec<_>) = immediates.iter().map(|values| values.ends()).unzip();
    let mut text = doctest("", &lowest) + &doctest("", &highest);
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
            text += &doctest("compile_fail", &values);
        }
    }
    let conditions = intrinsic
        .rust_requirements()
        .map(|it| it.condition.rust.as_str());
    let available = tokens(&cfg::all(["doctest"].into_iter().chain(conditions)))?;
    let (doc, name) = (rustdoc(&text), format_ident!("ranges_of_{name}"));
    Ok(quote!(#doc #[cfg(#available)] struct #name;))
}

/// The text and the number of each slot in one instruction.
struct Sample(Vec<(String, i64)>);

impl Template for Sample {
    fn literal(&self, text: &str) -> String {
        text.to_owned()
    }

    fn slot(&self, id: SlotId, _: &str) -> String {
        self.0[id.0].0.clone()
    }
}

/// The host's assembler works out the very expressions that the target's gets.
fn encodings(intrinsic: &Intrinsic, name: &str) -> TokenStream {
    let (mut lines, mut expected) = (Vec::new(), Vec::new());
    for lowering in &intrinsic.lowerings.rust {
        let Body::Asm(asm) = &lowering.body else {
            continue;
        };
        lines.extend(assembly::register_numbers(asm));
        for (encoding, sample) in asm.encodings().flat_map(|encoding| {
            samples(intrinsic, asm, encoding)
                .into_iter()
                .map(move |it| (encoding, it))
        }) {
            lines.push(format!(".quad {}", assembly::word(asm, encoding, &sample)));
            let word = encoding.fields.iter().fold(encoding.fixed, |word, field| {
                word | field.place(sample.0[field.slot.0].1)
            });
            expected.extend(format!("{word:#x}").parse::<Literal>());
        }
    }
    if expected.is_empty() {
        return quote!();
    }
    let (name, count) = (
        format_ident!("encodings_of_{name}"),
        Literal::usize_unsuffixed(expected.len()),
    );
    quote! {
        #[cfg(test)]
        mod #name {
            unsafe extern "C" {
                #[link_name = concat!("intrinsics_", stringify!(#name))]
                static WORDS: [u64; #count];
            }

            core::arch::global_asm!(".data", ".balign 8", ".globl {0}", "{0}:", #(#lines,)* ".text", sym WORDS);

            #[test]
            fn assemble_to_their_fields() {
                assert_eq!(unsafe { WORDS }, [#(#expected),*]);
            }
        }
    }
}

/// Every slot at its first value, and then each in turn at its last.
fn samples(intrinsic: &Intrinsic, asm: &Asm, encoding: &Encoding) -> Vec<Sample> {
    let ends = asm.slots.iter().map(|slot| match &slot.kind {
        SlotKind::Register { class, .. } => match &class.pinned {
            Some(pinned) => [(); 2].map(|()| (pinned.name.clone(), pinned.number)),
            None => {
                [class.registers().next(), class.registers().last()].map(Option::unwrap_or_default)
            }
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
    let ends: Vec<_> = ends.collect();
    let sample = |varied| {
        Sample(
            ends.iter()
                .enumerate()
                .map(|(index, ends)| ends[usize::from(Some(index) == varied)].clone())
                .collect(),
        )
    };
    let encoded =
        (0..ends.len()).filter(|&index| encoding.fields.iter().any(|field| field.slot.0 == index));
    [None]
        .into_iter()
        .chain(encoded.map(Some))
        .map(sample)
        .collect()
}
