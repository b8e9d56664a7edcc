//! The checks of rules between immediates: a bound on their tuple, or else an assertion.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::imm::{assertion, carrier};
use super::names::{Names, number};
use super::requires::format_string;
use crate::combinations::product;
use crate::keywords::ident;
use crate::model::{InstructionSet, Intrinsic, Module, Operand, Rule, Term, Values, WORDS};
use crate::text::rustdoc;

fn bound<'a>(module: &Module, rule: &'a Rule) -> Option<&'a str> {
    rule.bound
        .as_deref()
        .filter(|_| module.immediates_trait.is_none())
}

fn immediates<'a>(intrinsic: &'a Intrinsic, rule: &Rule) -> Vec<(&'a Operand, &'a Values)> {
    let all = Vec::from_iter(intrinsic.signature.immediates());
    Vec::from_iter(
        rule.immediates
            .iter()
            .map(|&index| (all[index].0, &all[index].1.values)),
    )
}

pub(super) fn predicates(names: &Names) -> impl Iterator<Item = String> {
    names.intrinsic.rules.iter().filter_map(|rule| {
        let bound = bound(names.module, rule)?;
        let carriers = immediates(names.intrinsic, rule).into_iter();
        let carriers = carriers
            .map(|(operand, it)| format!("imm::{}<{}>", carrier(it), names.operand(operand)));
        let close = if rule.immediates.len() == 1 {
            ",)"
        } else {
            ")"
        };
        Some(format!(
            "({}{close}: imm::{bound}",
            Vec::from_iter(carriers).join(", ")
        ))
    })
}

pub(super) fn assertions(names: &Names) -> impl Iterator<Item = String> {
    let rules = names.intrinsic.rules.iter();
    rules
        .filter(|it| bound(names.module, it).is_none())
        .map(|rule| {
            let operands = immediates(names.intrinsic, rule);
            let test = rule.test.spell(&|term| match *term {
                Term::Immediate(index) => format!("({} as i64)", names.operand(operands[index].0)),
                Term::Word => "(usize::BITS as i64)".to_owned(),
                _ => format!("{}i64", term.value(&[], 0)),
            });
            let message = format!(
                "the immediates of `{}` must have `{}`",
                names.intrinsic.name, rule.text
            );
            assertion(&test, &message)
        })
}

/// The values that one trait holds for, by their carriers. Each has the widths of `usize` that allow it.
type Allowed = BTreeMap<(Vec<&'static str>, Vec<u32>), BTreeSet<Vec<i64>>>;

/// The traits of the `imm` module.
pub(super) fn traits(set: &InstructionSet) -> TokenStream {
    let mut bounds: BTreeMap<&str, (&str, Allowed)> = BTreeMap::new();
    let mut done: Vec<(&str, Vec<&Values>)> = Vec::new();
    for module in &set.modules {
        for intrinsic in module.intrinsics().filter(|it| it.is_in_rust()) {
            for rule in &intrinsic.rules {
                let values = Vec::from_iter(immediates(intrinsic, rule).into_iter().map(|it| it.1));
                let Some(name) =
                    bound(module, rule).filter(|&it| !done.contains(&(it, values.clone())))
                else {
                    continue;
                };
                let allowed = &mut bounds.entry(name).or_insert((&rule.text, Allowed::new())).1;
                let carriers = Vec::from_iter(values.iter().map(|it| carrier(it)));
                for choice in product(values.iter().map(|it| it.iter().collect())) {
                    let words = Vec::from_iter(
                        WORDS
                            .into_iter()
                            .filter(|&it| rule.test.value(&choice, it) != 0),
                    );
                    if !words.is_empty() {
                        allowed
                            .entry((carriers.clone(), words))
                            .or_default()
                            .insert(choice);
                    }
                }
                done.push((name, values));
            }
        }
    }
    if bounds.is_empty() {
        return quote!();
    }
    let traits = bounds
        .iter()
        .map(|(name, (text, allowed))| item(name, text, allowed));
    quote! {
        macro_rules! allow {
            ($bound:ident for $carriers:tt: $($values:tt),*) => { $(allow!($bound, $carriers, $values);)* };
            ($bound:ident, ($($carrier:ident),*), ($($value:literal),*)) => {
                #[doc(hidden)] #[diagnostic::do_not_recommend] impl $bound for ($($carrier<$value>,)*) {}
            };
        }
        #(#traits)*
    }
}

fn item(name: &str, text: &str, allowed: &Allowed) -> TokenStream {
    let bound = ident(name);
    let doc = rustdoc(&format!(
        "Holds for a tuple of immediates that have `{text}`, in the order of that text."
    ));
    let message = format_string(&format!("the immediates must have `{text}`"));
    let impls = allowed.iter().map(|((carriers, words), choices)| {
        let carriers = carriers.iter().map(|it| ident(it));
        let only = (words.len() < WORDS.len()).then(|| words[0].to_string()).into_iter();
        let choices = choices.iter().map(|choice| {
            let values = choice.iter().map(|&it| number(it));
            quote!((#(#values),*))
        });
        quote!(#(#[cfg(target_pointer_width = #only)])* allow!(#bound for (#(#carriers),*): #(#choices),*);)
    });
    quote! {
        #doc
        #[diagnostic::on_unimplemented(message = #message, label = "against the rule")]
        pub trait #bound {}
        #(#impls)*
    }
}
