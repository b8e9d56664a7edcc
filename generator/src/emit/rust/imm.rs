//! The checks of immediates: the `imm` module's bounds, and assertions where those cannot serve.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::layout::{self, INDENT, WIDTH};
use super::names::{Names, number};
use super::requires::format_string;
use super::rules;
use crate::keywords::ident;
use crate::model::{Check, Immediate, InstructionSet, Range, Values};
use crate::text::rustdoc;

/// The type that carries a value to its bound.
pub(super) fn carrier(values: &Values) -> &'static str {
    if values.is_signed() {
        "SignedImm"
    } else {
        "Imm"
    }
}

fn in_words(values: &Values) -> String {
    values.describe(|choice| format!("`{}`", choice.name))
}

/// The `where` predicates that check a function's immediates.
pub(super) fn predicates(names: &Names) -> Vec<String> {
    let immediates = names
        .intrinsic
        .signature
        .immediates()
        .filter(|_| names.module.immediates_trait.is_none());
    let predicates = immediates.filter_map(|(operand, immediate)| {
        let Check::Bound(bound) = immediate.values.check() else {
            return None;
        };
        let (carrier, name) = (carrier(&immediate.values), names.operand(operand));
        Some(format!("imm::{carrier}<{name}>: imm::{bound}"))
    });
    predicates.chain(rules::predicates(names)).collect()
}

/// The checks that no bound makes.
pub(super) fn assertions(names: &Names) -> impl Iterator<Item = String> {
    let immediates = names.intrinsic.signature.immediates();
    let ranges = immediates.filter_map(|(operand, Immediate { values, .. })| {
        match values.check() {
            Check::Type => return None,
            Check::Bound(_) if names.module.immediates_trait.is_none() => return None,
            Check::Bound(_) | Check::Assertion => {}
        }
        let name = names.operand(operand);
        let test = match *values {
            Values::Range(Range {
                min, max, step: 1, ..
            }) => format!("matches!({name}, {min}..={max})"),
            Values::Range(Range { min, max, step, .. }) => format!(
                "matches!({name}, {min}..={max}) && ({name} as i64).rem_euclid({step}) == {}",
                min.rem_euclid(step)
            ),
            _ => {
                let legal = Vec::from_iter(values.iter().map(|it| it.to_string()));
                format!("matches!({name}, {})", legal.join(" | "))
            }
        };
        let (name, function) = (operand.rust_name(), &names.intrinsic.name);
        let message = format!("`{name}` of `{function}` must be {}", in_words(values));
        Some(assertion(&test, &message))
    });
    ranges.chain(rules::assertions(names))
}

/// A statement that fails the build of a call unless `test` holds.
pub(super) fn assertion(test: &str, message: &str) -> String {
    let room = WIDTH - 2 * INDENT.len();
    let message = format!("{:?}", format_string(message));
    layout::block(
        "const",
        &layout::list("assert!(", &[test, &message], ")", room),
        room,
    ) + ";"
}

pub(super) fn module(set: &InstructionSet) -> TokenStream {
    let modules = set
        .modules
        .iter()
        .filter(|module| module.immediates_trait.is_none());
    let immediates = modules
        .flat_map(|module| module.intrinsics())
        .flat_map(|it| it.signature.immediates());
    let used = by_bound(immediates.map(|(_, it)| it));
    let mut bounds = by_bound(set.shared_bounds.iter().map(|it| &**it));
    bounds.extend(used.clone());
    // Each field that a wide one builds on slows the check of its impls, so none is a shared one.
    let traits = bounds.iter().map(|(name, values)| {
        bound(
            name,
            values,
            if used.contains_key(name) {
                &used
            } else {
                &bounds
            },
        )
    });
    let implement = (!bounds.is_empty()).then(|| {
        quote! {
            macro_rules! legal {
                ($bound:ident for $carrier:ident: $($value:literal),*) => {
                    $(#[doc(hidden)] #[diagnostic::do_not_recommend] impl $bound for $carrier<$value> {})*
                };
            }
        }
    });
    let rules = rules::traits(set);
    quote! {
        #![doc = " The bounds that check immediates."]
        #![doc = ""]
        #![doc = " A function with the immediate `N` has a bound such as `Imm<N>: Bits5`, which holds for its legal"]
        #![doc = " values alone, so a wrong one fails `cargo check`. A generic caller repeats that bound."]
        #![doc = ""]
        #![doc = " To pass a mask whose high bit is set to a signed parameter, cast it: `{ 0xffff_0000_u32 as i32 }`."]
        #![allow(non_camel_case_types, reason = "enumerations keep their defined names")]

        #[doc = " An unsigned immediate."]
        #[derive(Clone, Copy, Debug)]
        pub struct Imm<const VALUE: u32>;

        #[doc = " A signed immediate, or an enumeration's."]
        #[derive(Clone, Copy, Debug)]
        pub struct SignedImm<const VALUE: i32>;

        #implement
        #(#traits)*
        #rules
    }
}

fn by_bound<'a>(immediates: impl Iterator<Item = &'a Immediate>) -> BTreeMap<String, &'a Values> {
    let mut bounds = BTreeMap::new();
    for immediate in immediates {
        if let Check::Bound(name) = immediate.values.check() {
            bounds.entry(name).or_insert(&immediate.values);
        }
    }
    bounds
}

fn bound(name: &str, values: &Values, all: &BTreeMap<String, &Values>) -> TokenStream {
    let (bound, carrier, words) = (ident(name), ident(carrier(values)), in_words(values));
    let doc = rustdoc(&format!("Holds for [`{carrier}`] of {words}."));
    let message = format_string(&format!("this immediate must be {words}"));
    // Building on a narrower field halves the impls, and lets a narrow immediate be passed on.
    let narrower = narrower_fields(values).find_map(|name| all.get_key_value(&name));
    let inherited = narrower.map(|(narrower, _)| {
        let (narrower, ty) = (ident(narrower), ident(values.rust_type()));
        quote! {
            #[diagnostic::do_not_recommend]
            impl<const VALUE: #ty> #bound for #carrier<VALUE> where Self: #narrower {}
        }
    });
    let own = values
        .iter()
        .filter(|&value| narrower.is_none_or(|(_, narrower)| !narrower.contains(value)))
        .map(number);
    quote! {
        #doc
        #[diagnostic::on_unimplemented(message = #message, label = "not a legal value")]
        pub trait #bound {}
        #inherited
        legal!(#bound for #carrier: #(#own),*);
    }
}

/// The names of the narrower fields of the same sign and step, the widest first.
fn narrower_fields(values: &Values) -> impl Iterator<Item = String> {
    let range = match values {
        Values::Range(range) => range.field_width().map(|width| (*range, width)),
        _ => None,
    };
    range.into_iter().flat_map(|(range, width)| {
        (1..width).map(move |less| {
            let (min, count) = (range.min >> less, range.count() >> less);
            let max = min + (count - 1) * range.step;
            Range { min, max, ..range }.bound_name()
        })
    })
}
