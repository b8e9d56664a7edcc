//! The files that are written once and then belong to the crate's owner.

use askama::Template;
use proc_macro2::TokenStream;
use quote::quote;

use super::Result;
use super::rust::tokens;
use crate::File;
use crate::file::print_rust;
use crate::model::{Body, Cfg, InstructionSet};

#[derive(Template)]
#[template(path = "scaffold/Cargo.toml.txt")]
struct Manifest<'a> {
    package: &'a str,
    description: String,
    manifest: &'a str,
}

pub(crate) fn files(set: &InstructionSet) -> Result<Vec<File>> {
    let summary = set
        .root()
        .prose
        .summary
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let manifest = Manifest {
        package: &set.package,
        description: toml_edit::Value::from(summary).to_string(),
        manifest: set.manifest.trim(),
    };
    let attributes = set
        .crate_attributes
        .iter()
        .map(|it| tokens(it))
        .collect::<Result<Vec<_>>>()?;
    let llvm = llvm_features(set)?;
    let library = quote! {
        #![doc = include_str!("generated/overview.md")]
        #![no_std]
        #llvm
        #(#![#attributes])*

        #[rustfmt::skip]
        mod generated;

        pub use generated::*;
    };
    Ok(vec![
        File::new("Cargo.toml", manifest.render()?),
        File::new("src/lib.rs", print_rust(library)?),
    ])
}

/// Turns on what calls of LLVM's intrinsics need, where there are any.
fn llvm_features(set: &InstructionSet) -> Result<TokenStream> {
    let lowerings = set
        .intrinsics()
        .flat_map(|intrinsic| &intrinsic.lowerings.rust);
    let calls =
        lowerings.filter(|lowering| matches!(&lowering.body, Body::Call(call) if call.is_llvm));
    let condition = Cfg::any(calls.map(|it| it.condition.logic.clone())).simplified();
    let mut attribute = quote!(feature(abi_unadjusted, link_llvm_intrinsics));
    if condition == Cfg::NEVER {
        return Ok(quote!());
    }
    if condition != Cfg::ALWAYS {
        let condition = tokens(&condition.to_string())?;
        attribute = quote!(cfg_attr(#condition, #attribute));
    }
    Ok(quote!(#![allow(internal_features)] #![#attribute]))
}
