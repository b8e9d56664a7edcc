//! `debug_assert!(condition, "a message with {names}")`.

use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, Token};

use super::{Reader, node, span};
use crate::semantics::Result;
use crate::semantics::syntax::{Form, Node, Piece};

impl Reader {
    pub(super) fn assertion(&mut self, call: &syn::Macro) -> Result<Node> {
        if !call.path.is_ident("debug_assert") {
            return Err(self.fault(&call.path, "semantics have no macro but `debug_assert!`"));
        }
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        let arguments = Vec::from_iter(arguments.into_iter().flatten());
        let [
            condition,
            Expr::Lit(ExprLit {
                lit: Lit::Str(message),
                ..
            }),
        ] = &arguments[..]
        else {
            let usage = "it is written `debug_assert!(condition, \"a message with {names}\")`";
            return Err(self.fault(call, usage));
        };
        let (pieces, names) = pieces(&message.value()).ok_or_else(|| {
            let rule =
                "a message shows a value as `{name}` or `{name:#x}`, and a brace as `{{` or `}}`";
            self.fault(message, rule)
        })?;
        let shown = names
            .into_iter()
            .map(|it| node(Form::Name(it), span(message)));
        let operands = [self.expression(condition)?].into_iter().chain(shown);
        Ok(node(
            Form::Assert(pieces.into(), operands.collect()),
            span(call),
        ))
    }
}

/// The parts of a message, and the names that it shows.
fn pieces(mut message: &str) -> Option<(Vec<Piece>, Vec<String>)> {
    let (mut pieces, mut names) = (Vec::new(), Vec::new());
    while let Some(at) = message.find(['{', '}']) {
        let (text, rest) = message.split_at(at);
        if rest.starts_with("{{") || rest.starts_with("}}") {
            pieces.push(Piece::Text(message[..=at].to_owned()));
            message = &rest[2..];
            continue;
        }
        let (inside, rest) = rest.strip_prefix('{')?.split_once('}')?;
        let (name, piece) = match inside.strip_suffix(":#x") {
            Some(name) => (name, Piece::Hexadecimal),
            None => (inside, Piece::Decimal),
        };
        names.push(super::name(&syn::parse_str(name).ok()?));
        pieces.extend([Piece::Text(text.to_owned()), piece]);
        message = rest;
    }
    pieces.push(Piece::Text(message.to_owned()));
    Some((pieces, names))
}
