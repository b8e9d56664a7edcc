//! A module's own items, with the fragments that intrinsics add to them.

use intrinsics_tablegen::Record;
use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Namespace;
use super::syntax::Syntax;
use super::{Context, Result, all};
use crate::keywords::escaped;
use crate::model::{Intrinsic, Operand, OperandKind, Snippet};
use crate::text::{doc_comment, markdown_line};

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
            fragments.extend(context.get::<Vec<Record>>(lowering, "fragments")?);
        }
        let mut seen = FxHashSet::default();
        fragments.retain(|&fragment| seen.insert(fragment));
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
        let field = context.field_for(fragment, "text", intrinsic.semantics.is_some())?;
        let text: &str = context.get(fragment, field)?;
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
            return Err(context.fail(fragment, field, message));
        }
        if snippet.mentions("THIS") {
            self.names
                .entry(module)
                .or_default()
                .claim(context, "method", &intrinsic.name, record);
        }
        context.lex((fragment, field), text)?;
        let mut unknown = None;
        let filled = snippet.to_rust(|name| {
            let text = placeholder(intrinsic, name);
            unknown = unknown.or(text.is_none().then_some(name));
            text.unwrap_or_default().into()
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
                field,
                format!("`${name}` stands for nothing here"),
                name,
                &known,
            ));
        }
        self.texts
            .entry((module, place))
            .or_default()
            .extend([&filled, "\n"]);
        Ok(())
    }

    /// The items of `module`, checked.
    pub fn items(&self, context: &Context<'r>, module: Record<'r>) -> Result<String> {
        let text: &str = context.get(module, "items")?;
        context.lex((module, "items"), text)?;
        let text = Snippet::new(text).to_rust(|place| {
            let mut texts = self
                .texts
                .iter()
                .filter(|(key, _)| **key == (module, place));
            let fragments = texts.next().map(|(_, text)| text.clone());
            // The built-in models may well be without an intrinsic.
            if fragments.is_none() && !module.is_a("HostModel") && !module.is_a("Unit") {
                let message = format!("no `Fragment` is for `${place}`, so it stands for nothing");
                context.warn(
                    module,
                    "items",
                    message,
                    "only a `macro_rules!` keeps its own variables",
                );
            }
            fragments.unwrap_or_default().into()
        });
        let tokens = text.parse().map_err(syn::Error::from);
        tokens
            .and_then(|it| Syntax::Items.parse(it))
            .map_err(|error| {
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

fn placeholder(intrinsic: &Intrinsic, name: &str) -> Option<String> {
    let signature = &intrinsic.signature;
    let variable = |operand: &Operand| escaped(&operand.name.to_lowercase()).into_owned();
    if let Some(operand) = signature.operand(name) {
        return Some(variable(operand));
    }
    let parameter = |operand: &Operand| match &operand.kind {
        OperandKind::Value(ty) => format!(
            "{}: {}",
            variable(operand),
            ty.spelling.rust.to_rust(Into::into)
        ),
        OperandKind::Immediate(it) => format!("{}: {}", variable(operand), it.values.rust_type()),
    };
    let operands = signature.operands.iter();
    Some(match name {
        "THIS" => escaped(&intrinsic.name).into_owned(),
        "SUMMARY" => doc_comment(&markdown_line(&intrinsic.prose.summary)),
        "ARGUMENTS" => Vec::from_iter(operands.map(variable)).join(", "),
        "PARAMETERS" => Vec::from_iter(operands.map(parameter)).join(", "),
        "SEMANTICS" => {
            let semantics = intrinsic.semantics.as_ref()?;
            let call = &semantics.rust_call;
            let call = call.to_rust(|name| placeholder(intrinsic, name).unwrap_or_default().into());
            let unsafety = if semantics.is_call_unsafe() {
                "unsafe "
            } else {
                ""
            };
            format!("{unsafety}{{ {call} }}")
        }
        "RETURNS" if signature.result.is_void() => String::new(),
        "RETURNS" => format!("-> {}", signature.result.spelling.rust.to_rust(Into::into)),
        _ => return None,
    })
}
