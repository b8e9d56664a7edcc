//! The generic parameters of the `impl` or trait around a function.
//!
//! A macro is given its function alone, in which `Elem` may be a type or a parameter of an `impl`. No
//! one expansion suits both, so this reads the source file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::{fs, iter, mem};

/// The names of those parameters, a lifetime with its quote. It is `None` where the file does not
/// tell, as when another macro places the function.
pub fn parameters(fn_keyword: proc_macro::Span) -> Option<Vec<String>> {
    thread_local! {
        /// The files read so far. They are known by their text, which an editor may change.
        static OUTLINES: RefCell<Vec<Outline>> = const { RefCell::new(Vec::new()) };
    }
    const MOST_KEPT: usize = 16;
    let source = fs::read_to_string(fn_keyword.local_file()?).ok()?;
    OUTLINES.with_borrow_mut(|outlines| {
        if outlines.iter().all(|it| it.source != source) {
            outlines.truncate(MOST_KEPT - 1);
            outlines.insert(0, Outline::new(source.clone()));
        }
        let outline = outlines.iter().find(|it| it.source == source)?;
        let line = *outline.lines.get(fn_keyword.line().checked_sub(1)?)?;
        let (column, _) = source[line..]
            .char_indices()
            .nth(fn_keyword.column().checked_sub(1)?)?;
        outline.functions.get(&(line + column))?.clone()
    })
}

/// What one pass over a file tells of all its functions.
struct Outline {
    source: String,
    /// The byte at which each line starts.
    lines: Vec<usize>,
    /// The parameters around each `fn`, by its byte.
    functions: BTreeMap<usize, Option<Vec<String>>>,
}

impl Outline {
    fn new(source: String) -> Self {
        let breaks = source.match_indices('\n').map(|(at, _)| at + 1);
        let lines = iter::once(0).chain(breaks).collect();
        let mut functions = BTreeMap::new();
        let (mut open, mut header) = (Vec::new(), Header::default());
        for token in tokens(&source) {
            if token == "fn" {
                let at = token.as_ptr().addr() - source.as_ptr().addr();
                functions.insert(at, parameters_within(&open));
            }
            match token {
                "(" | "[" | "{" => open.push(mem::take(&mut header)),
                ")" | "]" | "}" => {
                    header = open.pop().unwrap_or_default();
                    match token == "}" && !header.is_in_generics() {
                        true => header.0.clear(),
                        false => header.0.push("()"),
                    }
                }
                ";" => header.0.clear(),
                _ => header.0.push(token),
            }
        }
        Self {
            source,
            lines,
            functions,
        }
    }
}

/// `open` has the header of each delimiter around a function, outermost first.
fn parameters_within(open: &[Header]) -> Option<Vec<String>> {
    let is_transparent =
        |header: &&Header| matches!(header.0[..], [.., "$"] | [.., "multiversion", "!"]);
    match open
        .iter()
        .rfind(|it| !is_transparent(it))
        .map(Header::item)
    {
        Some(["impl", rest @ ..]) => declared(rest),
        Some(["trait", "$", _, rest @ ..] | ["trait", _, rest @ ..]) => declared(rest),
        Some([]) if open.iter().any(|it| it.is_macro() && !is_transparent(&it)) => None,
        _ => Some(Vec::new()),
    }
}

/// The tokens between the start of an item or a statement and an opening delimiter.
#[derive(Default)]
struct Header<'a>(Vec<&'a str>);

impl<'a> Header<'a> {
    /// Its tokens from the keyword of an item that can hold functions. There may be none.
    fn item(&self) -> &[&'a str] {
        let is_keyword = |word: &&str| matches!(*word, "impl" | "trait" | "fn" | "mod");
        &self.0[self.0.iter().position(is_keyword).unwrap_or(self.0.len())..]
    }

    fn is_macro(&self) -> bool {
        self.item().is_empty() && self.0.last() == Some(&"!") || self.0.contains(&"macro_rules")
    }

    /// Whether a block here is a const argument, and not an item's body.
    fn is_in_generics(&self) -> bool {
        let count = |bracket| self.item().iter().filter(|&&it| it == bracket).count();
        count("<") > count(">")
    }
}

/// The parameters that `header` starts with, unless a macro supplies them.
fn declared(header: &[&str]) -> Option<Vec<String>> {
    let (mut names, mut depth, mut awaits_name) = (Vec::new(), 0, true);
    for &token in header {
        match token {
            "$" if awaits_name || depth == 1 => return None,
            "<" => depth += 1,
            _ if depth == 0 => break,
            ">" if depth == 1 => break,
            ">" => depth -= 1,
            "," => awaits_name = depth == 1,
            "const" | "#" | "()" => {}
            name if mem::take(&mut awaits_name) => names.push(name.to_owned()),
            _ => {}
        }
    }
    Some(names)
}

/// Words, lifetimes and punctuation, without comments, strings and characters.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            if let Some(after) = after_comment(rest).or_else(|| after_literal(rest)) {
                rest = after;
                continue;
            }
            let first = rest.chars().next()?;
            let length = match first {
                '-' | '=' if rest[1..].starts_with('>') => 2,
                'r' if rest.starts_with("r#") => 2 + word_length(&rest[2..]),
                '\'' => 1 + word_length(&rest[1..]),
                _ => word_length(rest).max(first.len_utf8()),
            };
            let token;
            (token, rest) = rest.split_at(length);
            return Some(token);
        }
    })
}

fn word_length(text: &str) -> usize {
    let is_other = |it: char| !it.is_alphanumeric() && it != '_';
    text.find(is_other).unwrap_or(text.len())
}

fn after_comment(text: &str) -> Option<&str> {
    if text.starts_with("//") {
        return Some(text.split_once('\n').map_or("", |(_, after)| after));
    }
    let mut rest = text.strip_prefix("/*")?;
    // Block comments nest.
    let mut depth = 1;
    while depth > 0 {
        if let Some(after) = rest.strip_prefix("/*") {
            (rest, depth) = (after, depth + 1);
        } else if let Some(after) = rest.strip_prefix("*/") {
            (rest, depth) = (after, depth - 1);
        } else {
            rest = &rest[rest.chars().next()?.len_utf8()..];
        }
    }
    Some(rest)
}

fn after_literal(text: &str) -> Option<&str> {
    let text = text.strip_prefix(['b', 'c']).unwrap_or(text);
    if let Some(raw) = text.strip_prefix('r') {
        let quoted = raw.trim_start_matches('#');
        let contents = quoted.strip_prefix('"')?;
        let end = format!("\"{}", &raw[..raw.len() - quoted.len()]);
        return Some(contents.split_once(&end)?.1);
    }
    let mut characters = text.chars();
    let quote = characters.next().filter(|it| matches!(it, '"' | '\''))?;
    let mut ahead = characters.clone();
    let is_lifetime = quote == '\'' && ahead.next()? != '\\' && ahead.next() != Some('\'');
    if is_lifetime {
        return None;
    }
    loop {
        match characters.next()? {
            '\\' => _ = characters.next(),
            end if end == quote => return Some(characters.as_str()),
            _ => {}
        }
    }
}
