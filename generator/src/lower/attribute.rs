//! The Rust attributes of an intrinsic, and of the crate.

use std::sync::Arc;

use intrinsics_tablegen::Record;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, Meta, Token};

use super::syntax::{Place, Syntax};
use super::{Context, Result, all, condition};
use crate::model::{Attribute, Both, Snippet};

impl<'r> Context<'r> {
    pub(super) fn attributes(&self, intrinsic: Record<'r>) -> Result<Vec<Arc<Attribute>>> {
        let texts = self.rust_list(intrinsic, "attributes", Syntax::Meta, &[])?;
        all(texts.into_iter().map(|text| {
            if let Some(known) = self.known_attributes.borrow().get(&text) {
                return Ok(known.clone());
            }
            let meta = self.checked_attribute((intrinsic, "attributes"), &text)?;
            let attribute = Arc::new(Attribute {
                text: Snippet::new(&text).to_rust(Into::into),
                names: names(&meta),
                deprecation: deprecation(&meta).map(|note| Both {
                    rust: note.clone(),
                    c: note,
                }),
            });
            self.known_attributes
                .borrow_mut()
                .insert(text, attribute.clone());
            Ok(attribute)
        }))
    }

    pub(super) fn crate_attributes(&self, root: Record<'r>) -> Result<Vec<String>> {
        let texts = self.rust_list(root, "crate_attributes", Syntax::Meta, &[])?;
        all(texts
            .iter()
            .map(|text| self.checked_attribute((root, "crate_attributes"), text)))?;
        Ok(texts)
    }

    /// An attribute, whose predicate is checked if it is `cfg` or `cfg_attr`.
    fn checked_attribute(&self, place: Place<'r, '_>, text: &str) -> Result<Meta> {
        let first_argument = |input: ParseStream| {
            condition::predicate(input)?;
            input.parse::<proc_macro2::TokenStream>().map(drop)
        };
        let meta = syn::parse_str::<Meta>(text).and_then(|meta| {
            if ["cfg", "cfg_attr"]
                .iter()
                .any(|name| meta.path().is_ident(name))
            {
                meta.require_list()?.parse_args_with(first_argument)?;
            }
            Ok(meta)
        });
        meta.map_err(|error| {
            self.fail(
                place.0,
                place.1,
                format!("`{text}` is not a Rust attribute: {error}"),
            )
        })
    }
}

fn arguments(meta: &Meta) -> impl Iterator<Item = Meta> + use<> {
    let list = meta.require_list().ok();
    list.and_then(|it| {
        it.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
            .ok()
    })
    .into_iter()
    .flatten()
}

fn names(meta: &Meta) -> Vec<String> {
    match meta.path().get_ident() {
        Some(name) if name == "cfg_attr" => {
            arguments(meta).skip(1).flat_map(|it| names(&it)).collect()
        }
        name => Vec::from_iter(name.map(ToString::to_string)),
    }
}

fn deprecation(meta: &Meta) -> Option<String> {
    let text = |meta: &Meta| match &meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Some(text.value()),
        _ => None,
    };
    let note = || text(&arguments(meta).find(|it| it.path().is_ident("note"))?);
    let is_deprecated = meta.path().is_ident("deprecated");
    is_deprecated.then(|| text(meta).or_else(note).unwrap_or_default())
}
