//! Rust's keywords, which names must avoid or escape.

use proc_macro2::{Ident, Span};

pub(crate) fn is_rust_keyword(name: &str) -> bool {
    // syn does not know that edition 2024 reserves `gen`.
    name == "gen" || syn::parse_str::<Ident>(name).is_err()
}

/// A validated name as an identifier, raw if it is a keyword.
pub(crate) fn ident(name: &str) -> Ident {
    // Every keyword that can be escaped is short and in lower case; asking syn is slow.
    let may_be_keyword =
        (2..=8).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_lowercase());
    if may_be_keyword && is_rust_keyword(name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}
