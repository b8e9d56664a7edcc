//! A module's own items, with the fragments that intrinsics add to them.

use intrinsics_tablegen::Record;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use rustc_hash::FxHashMap;

use super::names::Namespace;
use super::syntax::Syntax;
use super::{Context, Result, all};
use crate::keywords::ident;
use crate::model::{Intrinsic, Operand, OperandKind, Snippet};
use crate::text::{markdown_line, rustdoc};

const PLACEHOLDERS: [&str; 5] = ["THIS", "SUMMARY", "PARAMETERS", "ARGUMENTS", "RETURNS"];

/// The Rust for each place of each module.
#[derive(Default)]
pub(super) struct Fragments<'r> {
    texts: FxHashMap<(Record<'r>, &'r str), String>,
    /// The intrinsics that each module's fragments name, which two other modules may both have.
    names: FxHashMap<Record<'r>, Namespace<'r>>,
}

impl<'r> Fragments<'r> {
    pub fn add(
        &mut self,
        context: &Context<'r>,
        record: Record<'r>,
        intrinsic: &Intrinsic,
    ) -> Result<()> {
        let mut fragments = Vec::new();
        for lowering in context.get::<Vec<Record>>(record, "lowerings")? {
            for fragment in context.get::<Vec<Record>>(lowering, "fragments")? {
                if !fragments.contains(&fragment) {
                    fragments.push(fragment);
                }
            }
        }
        all(fragments
            .into_iter()
            .map(|fragment| self.add_one(context, fragment, record, intrinsic)))
        .map(drop)
    }

    fn add_one(
        &mut self,
        context: &Context<'r>,
        fragment: Record<'r>,
        record: Record<'r>,
        intrinsic: &Intrinsic,
    ) -> Result<()> {
        let (module, place): (Record, &str) = (
            context.get(fragment, "module")?,
            context.get(fragment, "place")?,
        );
        let text: &str = context.get(fragment, "text")?;
        if !self.texts.contains_key(&(module, place))
            && !Snippet::new(context.get::<&str>(module, "items")?).mentions(place)
        {
            return Err(context.fail(
                fragment,
                "place",
                format!("the module's `items` have no `${place}`"),
            ));
        }
        let signature = &intrinsic.signature;
        let is_generic = signature.is_generic_over_types();
        let snippet = Snippet::new(text);
        if is_generic
            && ["PARAMETERS", "RETURNS"]
                .iter()
                .any(|name| snippet.mentions(name))
        {
            let message = format!(
                "`{}` is generic over types, so no fragment can repeat its signature: lower it with `Call` or `Code`",
                intrinsic.name
            );
            return Err(context.fail(fragment, "text", message));
        }
        if snippet.mentions("THIS") {
            self.names
                .entry(module)
                .or_default()
                .claim(context, "method", &intrinsic.name, record);
        }
        context.lex((fragment, "text"), text)?;
        let mut unknown = None;
        let tokens = snippet.to_tokens(&mut |name| {
            placeholder(intrinsic, name).unwrap_or_else(|| {
                unknown = Some(name.to_owned());
                quote!()
            })
        });
        if let Some(name) = unknown {
            let known: Vec<_> = signature
                .operands
                .iter()
                .map(|it| it.name.as_str())
                .chain(PLACEHOLDERS)
                .collect();
            return Err(context.unknown(
                fragment,
                "text",
                format!("`${name}` stands for nothing here"),
                &name,
                &known,
            ));
        }
        self.texts
            .entry((module, place))
            .or_default()
            .extend([tokens.unwrap_or_default().to_string(), "\n".to_owned()]);
        Ok(())
    }

    /// The items of `module`, checked.
    pub fn items(&self, context: &Context<'r>, module: Record<'r>) -> Result<String> {
        let text: &str = context.get(module, "items")?;
        context.lex((module, "items"), text)?;
        let fragments = |place: &str| {
            self.texts
                .iter()
                .find(|(key, _)| **key == (module, place))
                .and_then(|(_, text)| text.parse().ok())
        };
        let tokens = Snippet::new(text)
            .to_tokens(&mut |place| fragments(place).unwrap_or_default())
            .unwrap_or_default();
        let text = tokens.to_string();
        Syntax::Items.parse(tokens).map_err(|error| {
            context.fail(
                module,
                "items",
                format!(
                    "with their fragments, these are not {}: {error}",
                    Syntax::Items.name()
                ),
            )
        })?;
        Ok(text)
    }
}

fn placeholder(intrinsic: &Intrinsic, name: &str) -> Option<TokenStream> {
    let signature = &intrinsic.signature;
    let variable = |operand: &Operand| ident(&operand.name.to_lowercase());
    if let Some(operand) = signature.operand(name) {
        return Some(variable(operand).into_token_stream());
    }
    let variables = signature.operands.iter().map(variable);
    Some(match name {
        "THIS" => ident(&intrinsic.name).into_token_stream(),
        "SUMMARY" => rustdoc(&markdown_line(&intrinsic.prose.summary)),
        "ARGUMENTS" => quote!(#(#variables),*),
        "PARAMETERS" => {
            let types = signature
                .operands
                .iter()
                .map(|operand| match &operand.kind {
                    OperandKind::Value(ty) => ty.spelling.rust.text.parse().ok(),
                    OperandKind::Immediate(immediate) => immediate.values.rust_type().parse().ok(),
                });
            let types = types.collect::<Option<Vec<TokenStream>>>()?;
            quote!(#(#variables: #types),*)
        }
        "RETURNS" if signature.result.is_void() => quote!(),
        "RETURNS" => {
            let ty: TokenStream = signature.result.spelling.rust.text.parse().ok()?;
            quote!(-> #ty)
        }
        _ => return None,
    })
}
