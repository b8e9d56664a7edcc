//! The checks of immediates: the `imm` module's bounds, and assertions where those cannot serve.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::names::{Names, number};
use super::requires::format_string;
use crate::keywords::ident;
use crate::model::{Check, InstructionSet, Values};
use crate::text::rustdoc;

/// The type that carries a value to its bound.
fn carrier(values: &Values) -> Ident {
    ident(if values.is_signed() {
        "SignedImm"
    } else {
        "Imm"
    })
}

fn in_words(values: &Values) -> String {
    values.describe(|choice| format!("`{}`", choice.name))
}

/// The `where` predicates that check a function's immediates.
pub(super) fn predicates(names: &Names) -> Vec<TokenStream> {
    let immediates = names
        .intrinsic
        .signature
        .immediates()
        .filter(|_| names.module.immediates_trait.is_none());
    let predicates = immediates.filter_map(|(operand, immediate)| {
        let Check::Bound(bound) = immediate.values.check() else {
            return None;
        };
        let (carrier, name, bound) = (
            carrier(&immediate.values),
            names.operand(operand),
            ident(&bound),
        );
        Some(quote!(imm::#carrier<#name>: imm::#bound))
    });
    predicates.collect()
}

/// The checks that no bound makes.
pub(super) fn assertions(names: &Names) -> TokenStream {
    let assertions = names
        .intrinsic
        .signature
        .immediates()
        .filter_map(|(operand, immediate)| {
            let values = &immediate.values;
            match values.check() {
                Check::Type => return None,
                Check::Bound(_) if names.module.immediates_trait.is_none() => return None,
                Check::Bound(_) | Check::Assertion => {}
            }
            let name = names.operand(operand);
            let test = match values {
                Values::Range(range) => {
                    let (min, max, step, remainder) = (
                        number(range.min),
                        number(range.max),
                        number(range.step),
                        number(range.min.rem_euclid(range.step)),
                    );
                    let aligned = (range.step > 1)
                        .then(|| quote!(&& (#name as i64).rem_euclid(#step) == #remainder));
                    quote!(matches!(#name, #min..=#max) #aligned)
                }
                _ => {
                    let legal = values.iter().map(number);
                    quote!(matches!(#name, #(#legal)|*))
                }
            };
            let message = format!(
                "`{}` of `{}` must be {}",
                operand.rust_name(),
                names.intrinsic.name,
                in_words(values)
            );
            Some(quote!(const { assert!(#test, #message) };))
        });
    assertions.collect()
}

pub(super) fn module(set: &InstructionSet) -> TokenStream {
    let modules = set
        .modules
        .iter()
        .filter(|module| module.immediates_trait.is_none());
    let mut bounds = BTreeMap::new();
    for (_, immediate) in modules
        .flat_map(|module| module.intrinsics())
        .flat_map(|it| it.signature.immediates())
    {
        if let Check::Bound(name) = immediate.values.check() {
            bounds.entry(name).or_insert(&immediate.values);
        }
    }
    let traits = bounds
        .iter()
        .map(|(name, values)| bound(name, values, &bounds));
    let implement = (!bounds.is_empty()).then(|| {
        quote! {
            macro_rules! legal {
                ($bound:ident for $carrier:ident: $($value:literal),*) => {
                    $(#[doc(hidden)] #[diagnostic::do_not_recommend] impl $bound for $carrier<$value> {})*
                };
            }
        }
    });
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
    }
}

fn bound(name: &str, values: &Values, all: &BTreeMap<String, &Values>) -> TokenStream {
    let (bound, carrier, words) = (ident(name), carrier(values), in_words(values));
    let doc = rustdoc(&format!("Holds for [`{carrier}`] of {words}."));
    let message = format_string(&format!("this immediate must be {words}"));
    // Building on a narrower field halves the impls, and lets a narrow immediate be passed on.
    let narrower = all
        .iter()
        .filter(|(_, other)| is_narrower_field(other, values))
        .max_by_key(|(_, other)| other.count());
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

fn is_narrower_field(narrow: &Values, wide: &Values) -> bool {
    let (Values::Range(narrow), Values::Range(wide)) = (narrow, wide) else {
        return false;
    };
    let widths = narrow.field_width().zip(wide.field_width());
    (narrow.signed, narrow.step) == (wide.signed, wide.step)
        && widths.is_some_and(|(narrow, wide)| narrow < wide)
}
