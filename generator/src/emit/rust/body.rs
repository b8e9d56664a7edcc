//! A function's body: its lowerings, each under its `cfg`.

use proc_macro2::TokenStream;
use quote::quote;

use super::asm;
use super::names::{Names, tokens};
use crate::emit::Result;
use crate::keywords::ident;
use crate::model::cfg::{self, ALWAYS};
use crate::model::{Body, Call, Lowering, Value};

pub(super) fn body(names: &Names) -> Result<TokenStream> {
    let lowerings = lowerings(names)?;
    let met = cfg::all(
        names
            .intrinsic
            .requires
            .iter()
            .map(|it| it.condition.rust.as_str()),
    );
    if met == ALWAYS {
        return Ok(lowerings);
    }
    // No call gets past the bounds there, and the lowerings may not compile.
    let met = tokens(&met)?;
    Ok(quote! {
        #[cfg(#met)] { #lowerings }
        #[cfg(not(#met))] { unreachable!() }
    })
}

fn lowerings(names: &Names) -> Result<TokenStream> {
    let lowerings = &names.intrinsic.lowerings.rust;
    let has_typed = lowerings.iter().any(|lowering| !lowering.only.is_empty());
    let mut out = TokenStream::new();
    // When a lowering that serves every type is the function's last expression.
    let mut ends = Vec::new();
    for lowering in lowerings {
        let in_force = cfg::unless(&lowering.condition, &lowering.unless);
        if in_force != ALWAYS {
            let in_force = tokens(&in_force)?;
            out.extend(quote!(#[cfg(#in_force)]));
        }
        if lowering.only.is_empty() {
            let inside = inside(names, lowering)?;
            out.extend(quote!(unsafe { #inside }));
            ends.push(if has_typed {
                in_force
            } else {
                lowering.condition.clone()
            });
        } else {
            out.extend(typed(names, lowering)?);
        }
    }
    let ended = cfg::any(ends.iter().map(String::as_str));
    if ends.is_empty() {
        out.extend(quote!(unreachable!()));
    } else if ended != ALWAYS {
        let ended = tokens(&ended)?;
        out.extend(quote!(
            #[cfg(not(#ended))]
            {
                unreachable!()
            }
        ));
    }
    Ok(out)
}

/// Returns early if the type parameters are those that `lowering` serves.
fn typed(generic: &Names, lowering: &Lowering) -> Result<TokenStream> {
    let names = Names {
        only: &lowering.only,
        ..generic.clone()
    };
    let signature = &names.intrinsic.signature;
    let tests = signature
        .parameters
        .iter()
        .zip(&lowering.only)
        .map(|(parameter, ty)| {
            let (parameter, ty) = (ident(&parameter.name), names.ty(ty)?);
            Ok(quote!(support::same::<#parameter, #ty>()))
        });
    let tests = tests.collect::<Result<Vec<_>>>()?;
    let casts = signature
        .values()
        .filter(|(_, ty)| ty.has_parameters())
        .map(|(operand, ty)| {
            let (name, ty) = (names.operand(operand), names.ty(ty)?);
            Ok(quote!(let #name: #ty = support::cast(#name);))
        });
    let casts = casts.collect::<Result<Vec<_>>>()?;
    let mut inside = inside(&names, lowering)?;
    if signature.result.has_parameters() {
        let ty = names.ty(&signature.result)?;
        inside = quote!(let result: #ty = { #inside }; support::cast(result));
    }
    Ok(quote!(if const { #(#tests)&&* } { return unsafe { #(#casts)* #inside }; }))
}

fn inside(names: &Names, lowering: &Lowering) -> Result<TokenStream> {
    match &lowering.body {
        Body::Code(body) | Body::Macro { body, .. } => names.snippet(body),
        Body::Call(it) => call(names, it),
        Body::Asm(it) => asm::block(names, it),
    }
}

fn call(names: &Names, call: &Call) -> Result<TokenStream> {
    let returns = call
        .returns
        .as_ref()
        .map(|ty| names.snippet(ty))
        .transpose()?
        .into_iter();
    let (declaration, callee) = if call.is_llvm {
        let (name, link_name, returns) = (names.fresh("llvm"), &call.callee.text, returns.clone());
        let types = call
            .arguments
            .iter()
            .flat_map(|it| &it.ty)
            .map(|ty| names.snippet(ty))
            .collect::<Result<Vec<_>>>()?;
        let abi = if call.has_rust_abi {
            "Rust"
        } else {
            "unadjusted"
        };
        let declaration = quote! {
            unsafe extern #abi {
                #[link_name = #link_name]
                fn #name(#(_: #types),*) #(-> #returns)*;
            }
        };
        (declaration, quote!(#name))
    } else {
        (quote!(), names.snippet(&call.callee)?)
    };
    let arguments = call
        .arguments
        .iter()
        .map(|it| argument(names, it))
        .collect::<Result<Vec<_>>>()?;
    let invocation = quote!(#callee(#(#arguments),*));
    let Some(result) = call
        .result
        .as_ref()
        .filter(|result| result.as_placeholder() != Some("result"))
    else {
        let end = (call.returns.is_some() && names.intrinsic.signature.result.is_void())
            .then(|| quote!(;));
        return Ok(quote!(#declaration #invocation #end));
    };
    let result = names.snippet(result)?;
    let binding = call
        .returns
        .is_some()
        .then(|| quote!(let result #(: #returns)* =));
    Ok(quote!(#declaration #binding #invocation; #result))
}

fn argument(names: &Names, value: &Value) -> Result<TokenStream> {
    let expression = names.snippet(&value.expression)?;
    // LLVM wants a constant even where nothing is optimised.
    let is_computed = value.is_constant && value.expression.as_placeholder().is_none();
    Ok(if is_computed {
        quote!(const { #expression })
    } else {
        expression
    })
}
