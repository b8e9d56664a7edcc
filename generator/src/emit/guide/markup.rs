//! Text with code in it, and code with its words coloured.

use askama::Template;

use crate::text::{runs, visible};

const KEYWORDS: [&str; 14] = [
    "as", "const", "else", "fn", "for", "if", "impl", "in", "let", "match", "mut", "unsafe", "use",
    "with",
];

#[derive(Template)]
#[template(path = "guide/markup.html")]
pub(super) struct Markup {
    runs: Vec<(Style, String)>,
}

/// Its template has escaped the text.
impl askama::filters::HtmlSafe for Markup {}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    Code,
    Keyword,
    Number,
    Comment,
    Name,
}

impl Markup {
    /// As in the reference, a line break counts only in a paragraph that is indented somewhere.
    pub fn prose(text: &str) -> Self {
        let text = visible(text.trim_matches(['\r', '\n']));
        let paragraphs = text.split("\n\n").map(|it| match it.contains("\n ") {
            true => it.to_owned(),
            false => it.replace('\n', " "),
        });
        let text = Vec::from_iter(paragraphs).join("\n\n");
        let style = |is_code| if is_code { Style::Code } else { Style::Plain };
        let runs = runs(&text).into_iter();
        Self {
            runs: Vec::from_iter(runs.map(|(is_code, run)| (style(is_code), run.to_owned()))),
        }
    }

    /// Rust, C or semantics, in which `names` stand out.
    pub fn code(text: &str, names: &[&str]) -> Self {
        let text = visible(&textwrap::dedent(text));
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let (mut runs, mut rest) = (Vec::<(Style, String)>::new(), text.trim());
        while let Some(first) = rest.chars().next() {
            let length = match first {
                '/' if rest.starts_with("//") => rest.find('\n'),
                _ if is_in_word(first) => rest.find(|c| !is_in_word(c)),
                _ => Some(first.len_utf8()),
            };
            let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
            let style = match first {
                '/' if token.len() > 1 => Style::Comment,
                '0'..='9' => Style::Number,
                _ if names.contains(&token) => Style::Name,
                _ if KEYWORDS.contains(&token) => Style::Keyword,
                _ => Style::Plain,
            };
            match runs.last_mut().filter(|it| it.0 == style) {
                Some((_, run)) => run.push_str(token),
                None => runs.push((style, token.to_owned())),
            }
            rest = after;
        }
        Self { runs }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }
}
