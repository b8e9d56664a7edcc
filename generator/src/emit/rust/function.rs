//! One function: its documentation, attributes and signature.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::names::{Names, tokens};
use super::{body, imm};
use crate::emit::{Result, docs};
use crate::file::print_rust;
use crate::keywords::ident;
use crate::model::{Body, Intrinsic, Module, Snippet};
use crate::text::doc_comment;

pub(super) fn function(module: &Module, intrinsic: &Intrinsic) -> Result<String> {
    Ok(
        doc_comment(&docs::for_rustdoc(module, intrinsic)?)
            + &print_rust(item(module, intrinsic)?)?,
    )
}

fn item(module: &Module, intrinsic: &Intrinsic) -> Result<TokenStream> {
    let names = Names::new(module, intrinsic);
    let attributes = attributes(intrinsic)?;
    let unsafety = intrinsic.safety.is_some().then(|| quote!(unsafe));
    let name = ident(&intrinsic.name);
    let generics = generics(&names);
    let parameters = intrinsic.signature.values().map(|(operand, ty)| {
        let (name, ty) = (names.operand(operand), names.ty(ty)?);
        Ok(quote!(#name: #ty))
    });
    let parameters = parameters.collect::<Result<Vec<_>>>()?;
    let returns = names.returns()?;
    let predicates = predicates(&names)?;
    let assertions = imm::assertions(&names);
    let body = body::body(&names)?;
    Ok(quote! {
        #attributes
        pub #unsafety fn #name<#(#generics),*>(#(#parameters),*) #returns where #(#predicates),* {
            #assertions
            #body
        }
    })
}

fn attributes(intrinsic: &Intrinsic) -> Result<TokenStream> {
    let has = |word| {
        intrinsic
            .attributes
            .iter()
            .any(|attribute| attribute.contains(word))
    };
    let inline = match (has("inline"), has("target_feature")) {
        (true, _) => quote!(),
        // Rust refuses `inline(always)` there.
        (false, true) => quote!(#[inline]),
        (false, false) => quote!(#[inline(always)]),
    };
    let signature = &intrinsic.signature;
    let changes_operand = signature
        .values()
        .any(|(_, ty)| ty.spelling.rust.text.starts_with("&mut"));
    let only_returns = intrinsic.is_pure && !signature.result.is_void() && !changes_operand;
    let must_use = (only_returns && !has("must_use")).then(|| quote!(#[must_use]));
    let aliases = alias_attribute(intrinsic);
    let stated = intrinsic
        .attributes
        .iter()
        .map(|attribute| tokens(attribute))
        .collect::<Result<Vec<_>>>()?;
    // Clippy wants a `# Safety` for a safe function too, if it enables a feature.
    let safety = (has("target_feature") && intrinsic.safety.is_none())
        .then(|| quote!(#[allow(clippy::missing_safety_doc)]));
    Ok(quote!(#aliases #inline #must_use #safety #(#[#stated])*))
}

/// The other names by which rustdoc's search finds the function, if it has any.
pub(super) fn alias_attribute(intrinsic: &Intrinsic) -> Option<TokenStream> {
    let aliases = aliases(intrinsic);
    (!aliases.is_empty()).then(|| quote!(#[doc(alias(#(#aliases),*))]))
}

fn aliases(intrinsic: &Intrinsic) -> BTreeSet<&str> {
    let lowerings = &intrinsic.lowerings;
    let rust_callees = lowerings
        .rust
        .iter()
        .filter_map(|lowering| match &lowering.body {
            Body::Call(call) if call.is_llvm => Some(call),
            _ => None,
        });
    let c_callees = lowerings
        .c
        .iter()
        .filter_map(|lowering| match &lowering.body {
            Body::Call(call) => Some(call),
            _ => None,
        });
    let callees = rust_callees.chain(c_callees).map(|call| &call.callee.text);
    let all = intrinsic
        .macros
        .iter()
        .map(|it| &it.name)
        .chain(callees)
        .chain(&intrinsic.aliases);
    // Rustdoc refuses these characters, and its search could not find them.
    let is_searchable = |alias: &str| {
        !alias.is_empty()
            && !alias.contains(|c: char| "\"'$".contains(c) || (c.is_whitespace() && c != ' '))
    };
    all.map(|alias| alias.trim())
        .filter(|&alias| alias != intrinsic.name && is_searchable(alias))
        .collect()
}

fn generics(names: &Names) -> Vec<TokenStream> {
    let signature = &names.intrinsic.signature;
    let constants = signature.immediates().map(|(operand, immediate)| {
        let (name, ty) = (
            ident(&operand.rust_name()),
            ident(immediate.values.rust_type()),
        );
        quote!(const #name: #ty)
    });
    let mut generics: Vec<_> = constants.collect();
    if let Some(name) = names
        .module
        .immediates_trait
        .as_ref()
        .filter(|_| !generics.is_empty())
    {
        let (parameter, name) = (names.immediates_parameter(), ident(name));
        generics = vec![quote!(#parameter: super::#name)];
    }
    generics.extend(signature.parameters.iter().map(|parameter| {
        let (name, set) = (ident(&parameter.name), ident(&parameter.set.name));
        quote!(#name: support::#set)
    }));
    generics
}

fn predicates(names: &Names) -> Result<Vec<TokenStream>> {
    let mut predicates = imm::predicates(names);
    for bound in &names.intrinsic.bounds {
        predicates.push(names.snippet(&Snippet::new(bound))?);
    }
    predicates.extend(names.intrinsic.rust_requirements().map(|requirement| {
        let name = ident(&requirement.name);
        quote!(for<'a> requires::Build: requires::#name)
    }));
    Ok(predicates)
}
