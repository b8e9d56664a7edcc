//! Pieces of Rust and C with `$name` placeholders.

use std::borrow::Cow;

use crate::rust_text::{self, Span};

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
        Self::new(["$", name].concat())
    }

    /// The placeholder that is the whole snippet, if one is.
    pub fn as_placeholder(&self) -> Option<&str> {
        let (name, rest) = split_name(self.text.trim().strip_prefix('$')?);
        (!name.is_empty() && rest.is_empty()).then(|| self.resolve(name))
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.contexts(name).next().is_some()
    }

    /// The text before each mention of `name`.
    pub fn contexts(&self, name: &str) -> impl Iterator<Item = &str> {
        let dollars = self.text.match_indices('$').map(|(at, _)| at);
        dollars
            .filter(move |at| self.resolve(split_name(&self.text[at + 1..]).0) == name)
            .map(|at| &self.text[..at])
    }

    fn resolve<'a>(&'a self, name: &'a str) -> &'a str {
        self.value
            .as_deref()
            .filter(|_| name == "value")
            .unwrap_or(name)
    }

    /// Replaces the placeholders in the text, and `$$` with a dollar sign.
    pub fn to_text(&self, mut replace: impl FnMut(&str) -> String) -> String {
        let mut out = String::with_capacity(self.text.len() * 2);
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

    /// Replaces the placeholders in Rust, and drops its comments. Literals keep their text, and a
    /// `macro_rules!` its own variables.
    pub fn to_rust<'a>(&'a self, mut replace: impl FnMut(&'a str) -> Cow<'a, str>) -> String {
        let text = self.text.trim();
        let macros = rust_text::macro_definitions(text);
        let mut out = String::with_capacity(text.len() + 16);
        for (kind, range) in rust_text::spans(text) {
            let mut rest = &text[range.clone()];
            match kind {
                Span::Comment => rest = " ",
                Span::Literal | Span::Documentation => {}
                Span::Code => {
                    while let Some((before, after)) = rest.split_once('$') {
                        let at = range.end - after.len();
                        let (name, after) = rust_text::split_identifier(after.trim_start());
                        out.push_str(before);
                        if name.is_empty() || macros.iter().any(|it| it.binds(at, name)) {
                            out.extend(["$", name]);
                        } else {
                            out.push_str(&replace(self.resolve(name)));
                        }
                        rest = after;
                    }
                }
            }
            out.push_str(rest);
        }
        out
    }
}

/// Splits `text` after the letters, digits and underscores that it starts with.
pub fn split_name(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    text.split_at(end.unwrap_or(text.len()))
}
