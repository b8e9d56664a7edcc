//! Checks the snippets, so that a mistake is reported at its definition and not in the output.

use intrinsics_tablegen::Record;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use rustc_hash::FxHashMap;
use syn::parse::Parser;

use super::{Context, Result, all};
use crate::model::{Language, Snippet};

/// syn recurses as deeply as a snippet nests, and nothing sane comes near this.
const DEEPEST_SNIPPET: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Syntax {
    Type,
    Expression,
    Block,
    Items,
    Meta,
    Cfg,
    Predicate,
    Bound,
    UseTree,
}

/// The placeholders of the Rust snippets that have parsed.
pub(super) type Memo = FxHashMap<(Syntax, Snippet), Vec<String>>;

impl Syntax {
    pub(super) fn parse(self, tokens: TokenStream) -> syn::Result<()> {
        match self {
            Self::Type => syn::parse2::<syn::Type>(tokens).map(drop),
            Self::Expression => syn::parse2::<syn::Expr>(tokens).map(drop),
            Self::Block => syn::Block::parse_within.parse2(tokens).map(drop),
            Self::Items => syn::parse2::<syn::File>(tokens).map(drop),
            Self::Cfg if syn::parse2::<syn::LitBool>(tokens.clone()).is_ok() => Ok(()),
            Self::Meta | Self::Cfg => syn::parse2::<syn::Meta>(tokens).map(drop),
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
            Self::Cfg => "a `cfg` predicate",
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
        let mut used = Vec::new();
        match language {
            Language::Rust => used = self.parse_rust(place, syntax, snippet)?,
            Language::C if snippet.text.lines().any(has_line_comment) => {
                let message =
                    "a C snippet becomes part of a macro, so its comments must be `/* */`";
                return Err(self.fail(place.0, place.1, message.to_owned()));
            }
            Language::C => drop(snippet.to_text(|name| {
                used.push(name.to_owned());
                String::new()
            })),
        }
        match used.iter().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(self.unknown(
                place.0,
                place.1,
                format!("`${name}` stands for nothing here"),
                name,
                known,
            )),
            None => Ok(()),
        }
    }

    fn parse_rust(
        &self,
        (record, field): Place<'r, '_>,
        syntax: Syntax,
        snippet: &Snippet,
    ) -> Result<Vec<String>> {
        let key = (syntax, snippet.clone());
        if let Some(used) = self.valid_syntax.borrow().get(&key) {
            return Ok(used.clone());
        }
        self.lex((record, field), &snippet.text)?;
        let mut used = Vec::new();
        let tokens = snippet.to_tokens(&mut |name| {
            used.push(name.to_owned());
            quote!(placeholder)
        });
        if let Err(error) = tokens
            .map_err(syn::Error::from)
            .and_then(|tokens| syntax.parse(tokens))
        {
            let message = format!(
                "`{}` is not {}: {error}",
                snippet.text.trim(),
                syntax.name()
            );
            return Err(self.fail(record, field, message));
        }
        self.valid_syntax.borrow_mut().insert(key, used.clone());
        Ok(used)
    }

    /// Checks that `text` is Rust's tokens, and not too deep to parse.
    pub(super) fn lex(&self, (record, field): Place<'r, '_>, text: &str) -> Result<()> {
        let message = match text
            .parse()
            .map(|tokens| is_shallow(tokens, DEEPEST_SNIPPET))
        {
            Ok(true) => return Ok(()),
            Ok(false) => {
                "this snippet nests too deeply: move it into a function of the crate".to_owned()
            }
            Err(_) => format!(
                "`{}` is not Rust: a bracket or a quote is unmatched, or a character is stray",
                text.trim()
            ),
        };
        Err(self.fail(record, field, message))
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

    /// The `cfg` predicate or `#if` condition in `field`, if it is set.
    pub(super) fn condition(
        &self,
        record: Record<'r>,
        field: &str,
        language: Language,
    ) -> Result<Option<String>> {
        let Some(text) = self.get::<Option<&str>>(record, field)?.map(str::trim) else {
            return Ok(None);
        };
        if language == Language::Rust && !text.is_empty() {
            self.check_rust((record, field), Syntax::Cfg, text)?;
        }
        Ok(Some(
            text.lines().map(str::trim).collect::<Vec<_>>().join(" "),
        ))
    }
}

/// Whether parsing takes at most `room` levels. Any operator may nest all that follows it in its expression.
fn is_shallow(tokens: TokenStream, room: usize) -> bool {
    let (mut depth, mut commas_nest, mut after_block) = (0, false, false);
    tokens.into_iter().all(|token| {
        let punct = if let TokenTree::Punct(punct) = &token {
            Some(punct.as_char())
        } else {
            None
        };
        let starts_anew = after_block && punct.is_none_or(|c| c == '#');
        if starts_anew || punct == Some(';') || (punct == Some(',') && !commas_nest) {
            (depth, commas_nest) = (0, false);
        }
        commas_nest |= matches!(punct, Some('<' | '|'));
        depth += 1;
        after_block =
            matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        match token {
            TokenTree::Group(group) => room
                .checked_sub(depth + 4)
                .is_some_and(|room| is_shallow(group.stream(), room)),
            _ => depth <= room,
        }
    })
}

fn has_line_comment(line: &str) -> bool {
    line.split('"')
        .step_by(2)
        .any(|outside_strings| outside_strings.contains("//"))
}
