//! The `requires` module: bounds that hold where the build has what an intrinsic needs.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::body::cfg_attribute;
use super::names::tokens;
use crate::emit::Result;
use crate::keywords::ident;
use crate::model::{Cfg, InstructionSet, Intrinsic};
use crate::text::{markdown_line, rustdoc};

/// A format string that prints `text`.
pub(super) fn format_string(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

pub(super) fn module(set: &InstructionSet) -> Result<TokenStream> {
    let requirements = set.intrinsics().flat_map(Intrinsic::rust_requirements);
    let requirements: BTreeMap<_, _> = requirements.map(|it| (&it.name, it)).collect();
    let traits = requirements.into_values().map(|requirement| {
        let name = ident(&requirement.name);
        let condition = requirement.rust_if.as_ref().filter(|&it| *it != Cfg::NEVER);
        let cfg = condition.map(|it| tokens(&cfg_attribute(it))).transpose()?.into_iter();
        let doc = rustdoc(&markdown_line(&format!("Holds in a build with {}.", requirement.needs)));
        let message = format_string(&format!("this intrinsic needs {}", requirement.needs));
        Ok(quote! {
            #doc
            #[diagnostic::on_unimplemented(message = #message, label = "not available in this build")]
            pub trait #name {}
            #(#cfg impl #name for Build {})*
        })
    });
    let traits = traits.collect::<Result<Vec<_>>>()?;
    Ok(quote! {
        #![doc = " What intrinsics need of the build."]
        #![doc = ""]
        #![doc = " A call fails `cargo check` unless [`Build`] has the traits that the function names."]
        #![allow(non_camel_case_types, reason = "requirements keep their defined names")]

        #[doc = " The target, features and options that this crate is built with."]
        #[derive(Clone, Copy, Debug)]
        pub struct Build;

        #(#traits)*
    })
}
