//! Checks the snippets, so that a mistake is reported at its definition and not in the output.

use intrinsics_tablegen::Record;
use proc_macro2::TokenStream;
use quote::quote;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use syn::parse::Parser;

use super::{Context, Result, all, c_syntax};
use crate::model::{Language, Snippet};
use crate::rust_text::is_shallow;

/// syn recurses as deeply as a snippet nests, and nothing sane comes near this.
const DEEPEST_SNIPPET: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Syntax {
    Type,
    Expression,
    Block,
    Items,
    Meta,
    Predicate,
    Bound,
    UseTree,
}

/// The Rust snippets so far, each with one name for all its placeholders.
#[derive(Default)]
pub(super) struct Snippets<'r> {
    seen: FxHashSet<(Syntax, String)>,
    /// Code is most of the work, and nothing depends on its parsing, so it waits to be parsed in parallel.
    waiting: Vec<(Unparsed, Origin<'r>)>,
}

struct Unparsed {
    syntax: Syntax,
    filled: String,
    written: String,
}

struct Origin<'r> {
    record: Record<'r>,
    field: String,
    intrinsic: Option<Record<'r>>,
}

impl Unparsed {
    fn fault(&self) -> Option<String> {
        let (written, name) = (self.written.trim(), self.syntax.name());
        match lex(&self.filled, written).map(|tokens| self.syntax.parse(tokens)) {
            Ok(parsed) => parsed
                .err()
                .map(|error| format!("`{written}` is not {name}: {error}")),
            Err(message) => Some(message),
        }
    }
}

impl Syntax {
    pub(super) fn parse(self, tokens: TokenStream) -> syn::Result<()> {
        match self {
            Self::Type => syn::parse2::<syn::Type>(tokens).map(drop),
            Self::Expression => syn::parse2::<syn::Expr>(tokens).map(drop),
            Self::Block => syn::Block::parse_within.parse2(tokens).map(drop),
            Self::Items => syn::parse2::<syn::File>(tokens).map(drop),
            Self::Meta => syn::parse2::<syn::Meta>(tokens).map(drop),
            Self::Predicate => syn::parse2::<syn::WherePredicate>(tokens).map(drop),
            Self::Bound => syn::parse2::<syn::TypeParamBound>(tokens).map(drop),
            Self::UseTree => syn::parse2::<syn::ItemUse>(quote!(use #tokens;)).map(drop),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Type => "a Rust type",
            Self::Expression => "a Rust expression",
            Self::Block => "the inside of a Rust block",
            Self::Items => "a list of Rust items",
            Self::Meta => "a Rust attribute",
            Self::Predicate => "a Rust `where` predicate",
            Self::Bound => "a Rust trait",
            Self::UseTree => "what follows Rust's `use`",
        }
    }
}

/// Where a snippet stands in the definitions.
pub(super) type Place<'r, 'a> = (Record<'r>, &'a str);

impl<'r> Context<'r> {
    /// Checks that `snippet` is well formed and has only `known` placeholders.
    pub(super) fn check_snippet(
        &self,
        place: Place<'r, '_>,
        language: Language,
        syntax: Syntax,
        snippet: &Snippet,
        known: &[&str],
    ) -> Result<()> {
        let mut unknown = None;
        let mut note = |name: &str| {
            if unknown.is_none() && !known.contains(&name) {
                unknown = Some(name.to_owned());
            }
        };
        match language {
            Language::Rust => {
                let filled = snippet.to_rust(|name| {
                    note(name);
                    "placeholder".into()
                });
                self.parse_rust(place, syntax, filled, &snippet.text)?;
            }
            Language::C => {
                snippet.to_text(|name| {
                    note(name);
                    String::new()
                });
                c_syntax::check_snippet(&snippet.text).map_err(|cause| {
                    let message = format!("`{}` is not C: {cause}", snippet.text.trim());
                    self.fail(place.0, place.1, message)
                })?;
            }
        }
        unknown.map_or(Ok(()), |name| {
            let message = format!("`${name}` stands for nothing here");
            Err(self.unknown(place.0, place.1, message, &name, known))
        })
    }

    fn parse_rust(
        &self,
        (record, field): Place<'r, '_>,
        syntax: Syntax,
        filled: String,
        written: &str,
    ) -> Result<()> {
        let key = (syntax, filled);
        let mut snippets = self.snippets.borrow_mut();
        if snippets.seen.contains(&key) {
            return Ok(());
        }
        let unparsed = Unparsed {
            syntax,
            filled: key.1.clone(),
            written: written.to_owned(),
        };
        if matches!(syntax, Syntax::Block | Syntax::Expression) {
            let origin = Origin {
                record,
                field: field.to_owned(),
                intrinsic: self.intrinsic.get(),
            };
            snippets.waiting.push((unparsed, origin));
        } else if let Some(message) = unparsed.fault() {
            return Err(self.fail(record, field, message));
        }
        snippets.seen.insert(key);
        Ok(())
    }

    pub(super) fn parse_waiting_snippets(&self) {
        let (unparsed, origins): (Vec<_>, Vec<_>) =
            self.snippets.take().waiting.into_iter().unzip();
        let faults: Vec<_> = unparsed.par_iter().map(Unparsed::fault).collect();
        for (fault, origin) in faults.into_iter().zip(origins) {
            if let Some(message) = fault {
                self.intrinsic.set(origin.intrinsic);
                self.fail(origin.record, &origin.field, message);
            }
        }
    }

    /// Checks that `text` is Rust's tokens, and not too deep to parse.
    pub(super) fn lex(&self, (record, field): Place<'r, '_>, text: &str) -> Result<()> {
        let tokens = lex(text, text.trim());
        tokens
            .map(drop)
            .map_err(|message| self.fail(record, field, message))
    }

    /// Rust without placeholders.
    pub(super) fn check_rust(
        &self,
        place: Place<'r, '_>,
        syntax: Syntax,
        text: &str,
    ) -> Result<()> {
        self.check_snippet(place, Language::Rust, syntax, &Snippet::new(text), &[])
    }

    /// A list of Rust snippets, whose placeholders can be the `known` ones.
    pub(super) fn rust_list(
        &self,
        record: Record<'r>,
        field: &str,
        syntax: Syntax,
        known: &[&str],
    ) -> Result<Vec<String>> {
        let list: Vec<String> = self.get(record, field)?;
        let check = |text: &String| {
            self.check_snippet(
                (record, field),
                Language::Rust,
                syntax,
                &Snippet::new(text),
                known,
            )
        };
        all(list.iter().map(check))?;
        Ok(list)
    }
}

fn lex(text: &str, written: &str) -> std::result::Result<TokenStream, String> {
    let tokens: TokenStream = text.parse().map_err(|_| {
        format!(
            "`{written}` is not Rust: a bracket or a quote is unmatched, or a character is stray"
        )
    })?;
    // Each level takes a character.
    if text.len() < DEEPEST_SNIPPET / 4 || is_shallow(tokens.clone(), DEEPEST_SNIPPET) {
        return Ok(tokens);
    }
    Err("this snippet nests too deeply: move it into a function of the crate".to_owned())
}
