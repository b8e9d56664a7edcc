//! What a module holds beside its functions: defined items, and the trait for its immediates.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::Result;
use crate::keywords::ident;
use crate::model::Module;
use crate::text::rustdoc;

pub(super) fn items(module: &Module) -> Result<TokenStream> {
    let mut out = module
        .immediates_trait
        .as_ref()
        .filter(|name| !is_exported(module, name))
        .map(|name| immediates_trait(module, name))
        .unwrap_or_default();
    out.extend(super::tokens(&module.items)?);
    Ok(out)
}

fn is_exported(module: &Module, name: &str) -> bool {
    let mut last_parts = module.exports.iter().flat_map(|it| it.rsplit("::").next());
    last_parts.any(|last| last.trim() == name)
}

fn immediates_trait(module: &Module, name: &str) -> TokenStream {
    let immediates = module
        .intrinsics()
        .flat_map(|intrinsic| intrinsic.signature.immediates());
    let types: BTreeMap<_, _> = immediates
        .map(|(operand, it)| (operand.rust_name(), it.values.rust_type()))
        .collect();
    let constants = types.into_iter().map(|(name, ty)| {
        let doc = rustdoc(&format!(
            "The value of each function's `{name}`, whose documentation gives the legal ones."
        ));
        let (name, ty) = (ident(&name), ident(ty));
        quote!(#doc const #name: #ty;)
    });
    let name = ident(name);
    quote! {
        #[doc = " The immediates of this module's functions, which can be computed from a wrapper's generics."]
        pub trait #name {
            #(#constants)*
        }
    }
}
