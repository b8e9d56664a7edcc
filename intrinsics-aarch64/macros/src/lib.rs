//! The macros of [`intrinsics-aarch64`](https://docs.rs/intrinsics-aarch64), which documents and
//! re-exports them. Depend on that crate: the code that they write needs it.

mod expand;
mod function;
#[rustfmt::skip]
mod generated;
mod group;
mod library;
mod surroundings;
mod version;

use proc_macro::TokenStream;
use syn::Error;
use syn::parse::Parser;

use crate::function::Function;
use crate::group::{Entry, Group, Kind};

/// Its arguments are versions and options; its item is a function or a method.
#[proc_macro_attribute]
pub fn target_clones(arguments: TokenStream, item: TokenStream) -> TokenStream {
    attribute(Kind::Clones, arguments, item, |entry| {
        expand::group(vec![entry])
    })
}

/// Its arguments are one version and options; its item is a function or a method.
#[proc_macro_attribute]
pub fn target_version(arguments: TokenStream, item: TokenStream) -> TokenStream {
    attribute(Kind::HandWritten, arguments, item, expand::lone_version)
}

/// Its input is any number of functions or methods, each marked with its versions.
#[proc_macro]
pub fn multiversion(input: TokenStream) -> TokenStream {
    match Group::parse_all.parse(input) {
        Ok(groups) => groups.into_iter().flat_map(expand::group).collect(),
        Err(error) => error.into_compile_error(),
    }
    .into()
}

/// Its input is one string literal and perhaps the option `crate`. Its value is a `bool`.
#[proc_macro]
pub fn cpu_supports(input: TokenStream) -> TokenStream {
    let expanded = expand::cpu_supports.parse(input);
    expanded.unwrap_or_else(Error::into_compile_error).into()
}

fn attribute(
    kind: Kind,
    arguments: TokenStream,
    item: TokenStream,
    expand: impl FnOnce(Entry) -> proc_macro2::TokenStream,
) -> TokenStream {
    let entry = syn::parse::<Function>(item.clone())
        .and_then(|function| Entry::new(kind, arguments.into(), function));
    match entry {
        Ok(entry) => expand(entry).into(),
        // Keeping the item spares its callers errors of their own.
        Err(error) => [error.into_compile_error().into(), item]
            .into_iter()
            .collect(),
    }
}
