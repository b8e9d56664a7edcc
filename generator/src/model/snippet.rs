//! Pieces of Rust and C with `$name` placeholders.

use proc_macro2::{Group, LexError, TokenStream, TokenTree};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Snippet {
    pub text: String,
    /// The name that `$value` stands for, in a conversion.
    value: Option<String>,
}

impl Snippet {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            value: None,
        }
    }

    /// `conversion`, applied to the placeholder `name`.
    pub fn converting(conversion: &str, name: &str) -> Self {
        Self {
            text: conversion.to_owned(),
            value: Some(name.to_owned()),
        }
    }

    pub fn placeholder(name: &str) -> Self {
        Self::new(format!("${name}"))
    }

    /// The placeholder that is the whole snippet, if one is.
    pub fn as_placeholder(&self) -> Option<&str> {
        let (name, rest) = split_name(self.text.trim().strip_prefix('$')?);
        (!name.is_empty() && rest.is_empty()).then(|| self.resolve(name))
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.text
            .split('$')
            .skip(1)
            .any(|rest| self.resolve(split_name(rest).0) == name)
    }

    fn resolve<'a>(&'a self, name: &'a str) -> &'a str {
        self.value
            .as_deref()
            .filter(|_| name == "value")
            .unwrap_or(name)
    }

    /// Replaces the placeholders in the text, and `$$` with a dollar sign.
    pub fn to_text(&self, mut replace: impl FnMut(&str) -> String) -> String {
        let mut out = String::new();
        let mut rest = self.text.as_str();
        while let Some((before, after)) = rest.split_once('$') {
            out.push_str(before);
            let (name, after) = split_name(after);
            if name.is_empty() {
                out.push('$');
                rest = after.strip_prefix('$').unwrap_or(after);
            } else {
                out.push_str(&replace(self.resolve(name)));
                rest = after;
            }
        }
        out + rest
    }

    /// Replaces the placeholders among the Rust tokens; string literals keep their text.
    pub fn to_tokens(
        &self,
        replace: &mut dyn FnMut(&str) -> TokenStream,
    ) -> Result<TokenStream, LexError> {
        if let Some(name) = self.as_placeholder() {
            return Ok(replace(name));
        }
        let tokens = self.text.parse()?;
        Ok(if self.text.contains('$') {
            self.substitute(tokens, replace)
        } else {
            tokens
        })
    }

    fn substitute(
        &self,
        tokens: TokenStream,
        replace: &mut dyn FnMut(&str) -> TokenStream,
    ) -> TokenStream {
        let mut out = TokenStream::new();
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match (&token, tokens.peek()) {
                (TokenTree::Punct(dollar), Some(TokenTree::Ident(name)))
                    if dollar.as_char() == '$' =>
                {
                    out.extend(replace(self.resolve(&name.to_string())));
                    tokens.next();
                }
                (TokenTree::Group(group), _) => {
                    let inside = self.substitute(group.stream(), replace);
                    out.extend([TokenTree::from(Group::new(group.delimiter(), inside))]);
                }
                _ => out.extend([token]),
            }
        }
        out
    }
}

/// Splits `text` after the letters, digits and underscores that it starts with.
pub fn split_name(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    text.split_at(end.unwrap_or(text.len()))
}
