//! Rust's keywords, which names must avoid or escape.

use std::borrow::Cow;

use proc_macro2::{Ident, Span};

/// No `r#` can save these.
pub(crate) const UNESCAPABLE: [&str; 5] = ["_", "crate", "self", "Self", "super"];

/// The strict and reserved keywords of edition 2024. Asking syn about each name is slow.
#[rustfmt::skip]
pub(crate) fn is_rust_keyword(name: &str) -> bool {
    matches!(
        name,
        "_" | "Self" | "abstract" | "as" | "async" | "await" | "become" | "box" | "break" | "const"
        | "continue" | "crate" | "do" | "dyn" | "else" | "enum" | "extern" | "false" | "final" | "fn"
        | "for" | "gen" | "if" | "impl" | "in" | "let" | "loop" | "macro" | "match" | "mod" | "move"
        | "mut" | "override" | "priv" | "pub" | "ref" | "return" | "self" | "static" | "struct"
        | "super" | "trait" | "true" | "try" | "type" | "typeof" | "unsafe" | "unsized" | "use"
        | "virtual" | "where" | "while" | "yield"
    )
}

/// A validated name as an identifier, raw if it is a keyword that can be escaped.
pub(crate) fn ident(name: &str) -> Ident {
    if needs_escape(name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

/// The same as text.
pub(crate) fn escaped(name: &str) -> Cow<'_, str> {
    if needs_escape(name) {
        format!("r#{name}").into()
    } else {
        name.into()
    }
}

fn needs_escape(name: &str) -> bool {
    is_rust_keyword(name) && !UNESCAPABLE.contains(&name)
}
