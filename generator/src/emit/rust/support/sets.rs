//! The sealed traits of the type sets, and what lets a generic function choose by type.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::Result;
use crate::emit::rust::defined_imports;
use crate::emit::rust::names::{number, tokens};
use crate::emit::rust::requires::format_string;
use crate::keywords::ident;
use crate::model::{InstructionSet, Language, Shape, TypeSet};
use crate::text::{alternatives, markdown_line, rustdoc};

pub(super) fn items(set: &InstructionSet, has_generic_registers: bool) -> Result<TokenStream> {
    let registers = has_generic_registers.then(generic_registers);
    if set.type_sets.is_empty() {
        let allow = quote!(#![allow(dead_code, reason = "what is used depends on the back end")]);
        return Ok(registers.map(|it| quote!(#allow #it)).unwrap_or_default());
    }
    let mut seen = rustc_hash::FxHashSet::default();
    let types = set.type_sets.iter().flat_map(|it| &it.types);
    let mut members = Vec::from_iter(types.map(|ty| ty.spelling.rust.text.as_str()));
    members.retain(|&member| seen.insert(member));
    let ids = (0..members.len() as i64).map(number);
    let members = members
        .into_iter()
        .map(tokens)
        .collect::<Result<Vec<_>>>()?;
    let traits = set
        .type_sets
        .iter()
        .map(|it| type_set(it, has_generic_registers))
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

        #registers
        #(#traits)*
    })
}

/// Lets assembly take an integer whose type the call chooses.
fn generic_registers() -> TokenStream {
    let integers = [
        "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
    ];
    let integers = integers.map(ident);
    quote! {
        #[doc(hidden)]
        pub trait IntegerOperand {
            fn extend_operand(value: Self) -> u64;
            fn narrow_operand(bits: u64) -> Self;
        }

        #(
            #[allow(clippy::unnecessary_cast)]
            impl IntegerOperand for #integers {
                #[inline(always)]
                fn extend_operand(value: Self) -> u64 { value as u64 }
                #[inline(always)]
                fn narrow_operand(bits: u64) -> Self { bits as Self }
            }
        )*

        impl IntegerOperand for bool {
            #[inline(always)]
            fn extend_operand(value: Self) -> u64 { value.into() }
            #[inline(always)]
            fn narrow_operand(bits: u64) -> Self { bits as u8 != 0 }
        }

        #[inline(always)]
        pub fn to_register<R: IntegerOperand, T: IntegerOperand>(value: T) -> R {
            const { assert!(size_of::<T>() <= size_of::<R>(), "an operand is wider than its register") };
            R::narrow_operand(T::extend_operand(value))
        }

        #[inline(always)]
        pub fn from_register<R: IntegerOperand, T: IntegerOperand>(register: R) -> T {
            const { assert!(size_of::<T>() <= size_of::<R>(), "the result is wider than its register") };
            T::narrow_operand(R::extend_operand(register))
        }
    }
}

fn type_set(set: &TypeSet, has_generic_registers: bool) -> Result<TokenStream> {
    let name = ident(&set.name);
    let spellings = || set.types.iter().map(|ty| ty.spelling.rust.text.as_str());
    let list = alternatives(spellings().map(|ty| format!("`{ty}`")));
    let doc =
        rustdoc(format!("{}\n\nSealed: it is {list}.", markdown_line(&set.summary)).trim_start());
    let message = format!("`{{Self}}` is not {}", format_string(&list));
    let supertraits = set
        .supertraits
        .iter()
        .map(|it| tokens(it))
        .collect::<Result<Vec<_>>>()?;
    let is_operand = has_generic_registers && set.shape(Language::Rust) == Shape::AnyInteger;
    let operand = is_operand.then(|| quote!(+ IntegerOperand));
    let members = spellings().map(tokens).collect::<Result<Vec<_>>>()?;
    Ok(quote! {
        #doc
        #[diagnostic::on_unimplemented(message = #message)]
        pub trait #name: Sealed + Copy #operand #(+ #supertraits)* {}
        #(impl #name for #members {})*
    })
}
