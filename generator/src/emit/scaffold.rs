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
    version: String,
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
        version: set.version.map_or("0.1.0".to_owned(), |it| it.to_string()),
        manifest: set.manifest.trim(),
    };
    let mut attributes = vec![
        quote!(doc = include_str!("generated/overview.md")),
        quote!(no_std),
    ];
    attributes.extend(llvm_features(set)?);
    for attribute in &set.crate_attributes {
        attributes.push(tokens(attribute)?);
    }
    let attributes = attributes.into_iter().map(print_attribute);
    let items = print_rust(quote! {
        #[rustfmt::skip]
        mod generated;

        pub use generated::*;
    })?;
    let library = attributes.collect::<Result<String>>()? + "\n" + &items;
    let mut manifest = manifest.render()?;
    if set.has_semantics {
        manifest = with_software_feature(&manifest)?;
    }
    let mut files = vec![
        File::new("Cargo.toml", manifest),
        File::new("src/lib.rs", library),
    ];
    if set.shim_library().is_some() {
        files.push(crate::bitcode::build_script()?);
    }
    Ok(files)
}

fn with_software_feature(manifest: &str) -> Result<String> {
    let mut manifest: toml_edit::DocumentMut = manifest.trim_end().parse()?;
    let features = manifest.entry("features").or_insert(toml_edit::table());
    if let Some(features) = features
        .as_table_mut()
        .filter(|it| !it.contains_key("software"))
    {
        let mut key = toml_edit::Key::new("software");
        key.leaf_decor_mut()
            .set_prefix("# Runs the semantics in place of the instructions.\n");
        features.insert_formatted(&key, toml_edit::value(toml_edit::Array::new()));
    }
    Ok(manifest.to_string())
}

/// An attribute of the crate, in a form that rustfmt leaves as it is.
fn print_attribute(attribute: TokenStream) -> Result<String> {
    /// rustfmt breaks up arguments that are wider, by rules that are not prettyplease's.
    const WIDTH: usize = 70;

    let printed = print_rust(quote!(#![#attribute]))?;
    let printed = printed.trim_end();
    let list = match syn::parse2(attribute)? {
        syn::Meta::List(_) => printed.split_once('(').zip(printed.rsplit_once(')')),
        _ => None,
    };
    let Some(((start, rest), (_, end))) = list else {
        return Ok(format!("{printed}\n"));
    };
    let arguments = rest.rsplit_once(')').map_or(rest, |(inside, _)| inside);
    if arguments.len() <= WIDTH && !arguments.contains('\n') {
        return Ok(format!("{printed}\n"));
    }
    let note = "// With a comment here, rustfmt keeps this layout.";
    Ok(format!(
        "{start}(\n    {note}\n    {}\n){end}\n",
        arguments.trim()
    ))
}

/// Turns on what calls of LLVM's intrinsics need, where there are any.
fn llvm_features(set: &InstructionSet) -> Result<Vec<TokenStream>> {
    let lowerings = set
        .intrinsics()
        .flat_map(|intrinsic| &intrinsic.lowerings.rust);
    let calls =
        lowerings.filter(|lowering| matches!(&lowering.body, Body::Call(call) if call.is_llvm));
    let condition = Cfg::any(calls.map(|it| it.condition.logic.clone())).simplified();
    let mut attribute = quote!(feature(abi_unadjusted, link_llvm_intrinsics));
    if condition == Cfg::NEVER {
        return Ok(Vec::new());
    }
    if condition != Cfg::ALWAYS {
        let condition = tokens(&condition.to_string())?;
        attribute = quote!(cfg_attr(#condition, #attribute));
    }
    Ok(vec![quote!(allow(internal_features)), attribute])
}
