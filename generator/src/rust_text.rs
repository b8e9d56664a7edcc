//! Tells code from literals and comments in Rust's text, so that only the code gets changed.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Span {
    Code,
    /// A string or a character, from its first quote.
    Literal,
    Comment,
    Documentation,
}

/// The whole text, in order. What is never closed runs to its end.
pub(crate) fn spans(text: &str) -> impl Iterator<Item = (Span, Range<usize>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let candidates = text.as_bytes()[start..].iter().zip(start..);
        let next = candidates
            .filter(|(byte, _)| matches!(byte, b'"' | b'\'' | b'/'))
            .find_map(|(_, at)| Some((at, other_than_code(&text[..at], &text[at..])?)));
        let (kind, end) = match next {
            Some((at, (kind, length))) if at == start => (kind, at + length),
            Some((at, _)) => (Span::Code, at),
            None => (Span::Code, text.len()),
        };
        Some((kind, std::mem::replace(&mut start, end)..end)).filter(|(_, it)| !it.is_empty())
    })
}

/// The kind and length of the literal or comment that `rest` starts with.
fn other_than_code(before: &str, rest: &str) -> Option<(Span, usize)> {
    let comment = |marks: [&str; 2], plain: &[&str], length: Option<usize>| {
        let starts = |it: &&str| rest.starts_with(it);
        let is_documentation = marks.iter().any(starts) && !plain.iter().any(starts);
        let kind = if is_documentation {
            Span::Documentation
        } else {
            Span::Comment
        };
        Some((kind, length.unwrap_or(rest.len())))
    };
    let length = match rest.as_bytes() {
        [b'/', b'/', ..] => {
            return comment(["///", "//!"], &["////"], rest.find('\n').map(|at| at + 1));
        }
        [b'/', b'*', ..] => return comment(["/**", "/*!"], &["/***", "/**/"], nested_length(rest)),
        [b'"', ..] => match before.trim_end_matches('#') {
            start if start.ends_with('r') => {
                let end = ["\"", &before[start.len()..]].concat();
                rest[1..].find(&end).map(|at| 1 + at + end.len())
            }
            _ => quoted_length(rest),
        },
        [b'\'', b'\\', ..] => quoted_length(rest),
        // Or else a lifetime.
        [b'\'', ..] => Some(rest.char_indices().nth(2).filter(|&(_, c)| c == '\'')?.0 + 1),
        _ => return None,
    };
    Some((Span::Literal, length.unwrap_or(rest.len())))
}

/// The length of the literal that `text` starts with, whose escapes are Rust's and C's alike.
pub(crate) fn quoted_length(text: &str) -> Option<usize> {
    let (quote, mut is_escaped) = (*text.as_bytes().first()?, false);
    let last = text.bytes().skip(1).position(|byte| {
        let ends = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    Some(last? + 2)
}

fn nested_length(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}

/// Splits `text` after the identifier that it starts with, if any.
pub(crate) fn split_identifier(text: &str) -> (&str, &str) {
    let end = text.find(|c| !unicode_ident::is_xid_continue(c));
    let is_number = text.starts_with(|c: char| c.is_ascii_digit());
    text.split_at(if is_number {
        0
    } else {
        end.unwrap_or(text.len())
    })
}

/// Whether `word` stands in `text` other than as a placeholder.
pub(crate) fn has_word(text: &str, word: &str) -> bool {
    text.split(|c| c != '$' && !unicode_ident::is_xid_continue(c))
        .any(|it| it == word)
}

/// A `macro_rules!`, with the variables that its rules declare.
pub(crate) struct MacroDefinition<'a> {
    extent: Range<usize>,
    variables: Vec<&'a str>,
}

impl MacroDefinition<'_> {
    /// Whether `$name` at this offset is the macro's own.
    pub fn binds(&self, at: usize, name: &str) -> bool {
        self.extent.contains(&at) && (name == "crate" || self.variables.contains(&name))
    }
}

pub(crate) fn macro_definitions(text: &str) -> Vec<MacroDefinition<'_>> {
    const KEYWORD: &str = "macro_rules";
    const FRAGMENTS: [&str; 15] = [
        "block",
        "expr",
        "expr_2021",
        "ident",
        "item",
        "lifetime",
        "literal",
        "meta",
        "pat",
        "pat_param",
        "path",
        "stmt",
        "tt",
        "ty",
        "vis",
    ];
    let mut found = Vec::new();
    if !text.contains(KEYWORD) {
        return found;
    }
    let (mut open, mut depth) = (None::<MacroDefinition>, 0);
    let code = spans(text).filter(|(kind, _)| *kind == Span::Code);
    for at in code.flat_map(|(_, range)| range) {
        match (text.as_bytes()[at], &mut open) {
            (b'm', None) if text[at..].starts_with(KEYWORD) => {
                open = Some(MacroDefinition {
                    extent: at..text.len(),
                    variables: Vec::new(),
                });
            }
            (b'$', Some(definition)) => {
                let (name, rest) = split_identifier(text[at + 1..].trim_start());
                let kind = rest.trim_start().strip_prefix(':').unwrap_or_default();
                if FRAGMENTS.contains(&split_identifier(kind.trim_start()).0) {
                    definition.variables.push(name);
                }
            }
            (b'(' | b'[' | b'{', Some(_)) => depth += 1,
            (b')' | b']' | b'}', Some(_)) if depth > 1 => depth -= 1,
            (b')' | b']' | b'}', Some(definition)) => {
                (definition.extent.end, depth) = (at, 0);
                found.extend(open.take());
            }
            _ => {}
        }
    }
    found
}

/// Whether parsing takes at most `room` levels. Any operator may nest all that follows it in its expression.
pub(crate) fn is_shallow(tokens: TokenStream, room: usize) -> bool {
    let (mut depth, mut before_if, mut commas_nest, mut after_block) = (0, 0, false, false);
    tokens.into_iter().all(|token| {
        let punct = if let TokenTree::Punct(punct) = &token {
            Some(punct.as_char())
        } else {
            None
        };
        let starts_anew = match &token {
            // A chain of `else if` takes the parser no deeper.
            TokenTree::Ident(word) if after_block && word == "else" => {
                (depth, after_block) = (before_if, false);
                return true;
            }
            TokenTree::Ident(word) => after_block && word != "as" && word != "in",
            TokenTree::Literal(_) => after_block,
            // It may be a call of the block, or the body of an `if`.
            TokenTree::Group(_) => false,
            TokenTree::Punct(_) => after_block && punct == Some('#'),
        };
        if starts_anew || punct == Some(';') || (punct == Some(',') && !commas_nest) {
            (depth, commas_nest) = (0, false);
        }
        if matches!(&token, TokenTree::Ident(word) if word == "if" || word == "let") {
            before_if = depth;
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::model::Snippet;

    fn filled(text: &str) -> String {
        Snippet::new(text).to_rust(|name| name.to_uppercase().into())
    }

    #[test]
    fn only_placeholders_in_code_are_replaced() {
        assert_eq!(
            filled(r###"f::<'x>($a, "$a\"$a", '"', $a, r#"$a"$a"#, '\'', /* " /* */ $a */ $a)"###),
            r###"f::<'x>(A, "$a\"$a", '"', A, r#"$a"$a"#, '\'',   A)"###
        );
        assert_eq!(
            filled("macro_rules! m { ($($x:expr),*) => { $crate::f($a, $($x),*) } } m!($x)"),
            "macro_rules! m { ($($x:expr),*) => { $crate::f(A, $($x),*) } } m!(X)"
        );
    }

    proptest! {
        /// Rust's own lexer is the judge.
        #[test]
        fn text_without_placeholders_keeps_its_tokens(text in r##"(["'#r\\/*a é!\n]|//|/\*|\*/){0,12}"##) {
            let tokens = |text: &str| Some(text.parse::<proc_macro2::TokenStream>().ok()?.to_string());
            let squeezed = |text: String| text.replace(' ', "");
            let ours = filled(&text);
            if let Some(expected) = tokens(text.trim()) {
                prop_assert_eq!(tokens(&ours).map(squeezed), Some(squeezed(expected)));
            }
        }
    }
}
