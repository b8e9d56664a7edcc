//! The Rust attributes of an intrinsic.

use std::sync::Arc;

use intrinsics_tablegen::Record;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, Meta, Token};

use super::syntax::Syntax;
use super::{Context, Result};
use crate::model::{Attribute, Snippet};

impl<'r> Context<'r> {
    pub(super) fn attributes(&self, intrinsic: Record<'r>) -> Result<Vec<Arc<Attribute>>> {
        let texts = self.rust_list(intrinsic, "attributes", Syntax::Meta, &[])?;
        let mut known = self.known_attributes.borrow_mut();
        let attributes = texts.into_iter().map(|text| {
            let entry = known.entry(text).or_insert_with_key(|text| {
                let meta = syn::parse_str::<Meta>(text).ok();
                Arc::new(Attribute {
                    text: Snippet::new(text).to_rust(Into::into),
                    names: meta.iter().flat_map(names).collect(),
                    deprecation: meta.as_ref().and_then(deprecation),
                })
            });
            entry.clone()
        });
        Ok(attributes.collect())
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
