//! The sealed traits of the type sets, and what lets a generic function choose by type.

use proc_macro2::TokenStream;
use quote::quote;

use super::defined_imports;
use super::names::{number, tokens};
use crate::emit::Result;
use crate::keywords::ident;
use crate::model::{InstructionSet, TypeSet};
use crate::text::{alternatives, markdown_line, rustdoc};

pub(super) fn module(set: &InstructionSet) -> Result<TokenStream> {
    if set.type_sets.is_empty() {
        return Ok(quote!());
    }
    let mut members: Vec<&str> = Vec::new();
    for ty in set.type_sets.iter().flat_map(|it| &it.types) {
        if !members.contains(&ty.spelling.rust.text.as_str()) {
            members.push(&ty.spelling.rust.text);
        }
    }
    let ids = (0..members.len() as i64).map(number);
    let members = members
        .into_iter()
        .map(tokens)
        .collect::<Result<Vec<_>>>()?;
    let traits = set
        .type_sets
        .iter()
        .map(|it| type_set(it))
        .collect::<Result<Vec<_>>>()?;
    let imports = defined_imports(set, set.root())?;
    Ok(quote! {
        #![allow(dead_code, unused_imports, reason = "what is used depends on the back end")]
        #![allow(non_camel_case_types, reason = "type sets keep their defined names")]
        #![allow(clippy::undocumented_unsafe_blocks, reason = "`cast` states its contract")]

        #imports

        pub trait Sealed {
            #[doc(hidden)]
            const TYPE_ID: u32;
        }

        #(impl Sealed for #members { const TYPE_ID: u32 = #ids; })*

        pub const fn same<A: Sealed, B: Sealed>() -> bool {
            A::TYPE_ID == B::TYPE_ID
        }

        #[doc = " # Safety"]
        #[doc = ""]
        #[doc = " `A` and `B` must be one type."]
        #[inline(always)]
        pub unsafe fn cast<A, B>(value: A) -> B {
            unsafe { core::mem::transmute_copy(&core::mem::ManuallyDrop::new(value)) }
        }

        #(#traits)*
    })
}

fn type_set(set: &TypeSet) -> Result<TokenStream> {
    let name = ident(&set.name);
    let spellings = || set.types.iter().map(|ty| ty.spelling.rust.text.as_str());
    let list = alternatives(spellings().map(|ty| format!("`{ty}`")));
    let doc =
        rustdoc(format!("{}\n\nSealed: it is {list}.", markdown_line(&set.summary)).trim_start());
    let message = format!(
        "`{{Self}}` is not {}",
        super::requires::format_string(&list)
    );
    let supertraits = set
        .supertraits
        .iter()
        .map(|it| tokens(it))
        .collect::<Result<Vec<_>>>()?;
    let members = spellings().map(tokens).collect::<Result<Vec<_>>>()?;
    Ok(quote! {
        #doc
        #[diagnostic::on_unimplemented(message = #message)]
        pub trait #name: Sealed + Copy #(+ #supertraits)* {}
        #(impl #name for #members {})*
    })
}
