//! Keeps users' text as text in Markdown, rustdoc, C and HTML.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::quote;

/// Markdown that shows `text` as written, with its backtick spans as code.
pub(crate) fn markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 8);
    let mut previous = "";
    for (index, line) in text.trim_matches(['\r', '\n']).lines().enumerate() {
        let line = line.trim_end();
        let content = line.trim_start_matches([' ', '\t']);
        let indent = &line[..line.len() - content.len()];
        if index > 0 {
            // Indentation means that the line breaks around it matter.
            let laid_out = !indent.is_empty() || previous.starts_with([' ', '\t']);
            if laid_out && !previous.is_empty() && !line.is_empty() {
                out.push('\\');
            }
            out.push('\n');
        }
        for blank in indent.chars() {
            out.push_str(&"&nbsp;".repeat(if blank == '\t' { 4 } else { 1 }));
        }
        escape_line(content, &mut out);
        previous = line;
    }
    out
}

/// Like [`markdown`], on one line.
pub(crate) fn markdown_line(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 8);
    let is_tidy = text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) && !text.contains("  ");
    if is_tidy {
        escape_line(text.trim_matches(' '), &mut out);
    } else {
        escape_line(&Vec::from_iter(text.split_whitespace()).join(" "), &mut out);
    }
    out
}

/// Like [`markdown_line`], for a table's cell, where even code must escape `|`.
pub(crate) fn markdown_cell(text: &str) -> String {
    markdown_line(text).replace('|', "\\|")
}

fn escape_line(line: &str, out: &mut String) {
    let list_mark = line.find(|c: char| !c.is_ascii_digit());
    let mut at = 0;
    while let Some(c) = line[at..].chars().next() {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b' ';
        let plain = line[at..].bytes().take_while(is_plain).count();
        if plain > 0 {
            out.push_str(&line[at..at + plain]);
            at += plain;
            continue;
        }
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        if let Some(span) = code_span(before, &line[at..]) {
            out.push_str(span);
            at += span.len();
            continue;
        }
        let in_word =
            || before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '~' | '&' | '$' | '"' => true,
            '_' | '\'' => !in_word(),
            '#' => at == 0 || after.is_empty(),
            '+' | '=' => at == 0,
            // Rustdoc would turn runs into dashes and ellipses.
            '-' => at == 0 || before.ends_with('-'),
            '.' if before.ends_with("..") => true,
            '.' | ')' => at > 0 && list_mark == Some(at),
            ':' => at == 0 || after.starts_with("//"),
            _ => false,
        };
        if is_invisible(c) || c == '|' {
            let _ = write!(out, "&#{};", u32::from(c));
        } else {
            out.extend(is_markup.then_some('\\'));
            out.push(c);
        }
        at += c.len_utf8();
    }
}

/// The code span that `rest` starts with: text between two single backticks.
fn code_span<'a>(before: &str, rest: &'a str) -> Option<&'a str> {
    let (code, after) = rest.strip_prefix('`')?.split_once('`')?;
    let is_span = !before.ends_with('`')
        && !after.starts_with('`')
        && !code.trim().is_empty()
        && !code.contains(is_invisible);
    is_span.then(|| &rest[..code.len() + 2])
}

/// The runs of `text`, each with whether it is a code span. Those come without their backticks.
pub(crate) fn runs(text: &str) -> Vec<(bool, &str)> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices('`') {
        if let Some(span) = code_span(&text[..at], &text[at..]).filter(|_| at >= start) {
            runs.extend([(false, &text[start..at]), (true, &span[1..span.len() - 1])]);
            start = at + span.len();
        }
    }
    runs.push((false, &text[start..]));
    runs.retain(|(_, run)| !run.is_empty());
    runs
}

/// For a web page, whose template escapes the markup: `text` with nothing in it that cannot be seen.
pub(crate) fn visible(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\t' => out.push_str("    "),
            _ if is_invisible(c) && c != '\n' => out.extend(c.escape_unicode()),
            _ => out.push(c),
        }
    }
    out
}

/// Control characters, and those that reorder text, which compilers refuse in comments.
fn is_invisible(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One doc comment for each line of `markdown`.
pub(crate) fn rustdoc(markdown: &str) -> TokenStream {
    let lines = markdown.lines().map(|line| {
        if line.is_empty() {
            String::new()
        } else {
            format!(" {line}")
        }
    });
    quote!(#(#[doc = #lines])*)
}

/// The same as [`rustdoc`], already printed: most of a crate is comments, and tokens are slow.
pub(crate) fn doc_comment(markdown: &str) -> String {
    let mut out = String::with_capacity(markdown.len() * 5 / 4);
    // Rust refuses a lone carriage return in a doc comment.
    for line in markdown.lines().flat_map(|line| line.split('\r')) {
        out.extend([if line.is_empty() { "///" } else { "/// " }, line, "\n"]);
    }
    out
}

/// Whole `//` lines, without the last newline.
pub(crate) fn c_comment(text: &str) -> String {
    let lines = text.trim_matches(['\r', '\n']).lines().map(|line| {
        let mut out = String::from("// ");
        for c in line.chars() {
            if is_invisible(c) && c != '\t' {
                let _ = write!(out, "<U+{:04X}>", u32::from(c));
            } else {
                out.push(c);
            }
        }
        out.truncate(out.trim_end().len());
        // A last backslash, or its trigraph, would draw the next line into the comment.
        if out.ends_with('\\') || out.ends_with("??/") {
            out.push_str(" //");
        }
        out
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// A C string literal, quotes included.
pub(crate) fn c_string(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 8);
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '?' if out.ends_with('?') => out.push_str("\\?"),
            '\n' => out.push_str("\\n"),
            _ if is_invisible(c) => {
                for byte in c.encode_utf8(&mut [0; 4]).bytes() {
                    let _ = write!(out, "\\{byte:03o}");
                }
            }
            _ => out.push(c),
        }
    }
    out + "\""
}

/// "a", "a or b", "a, b or c".
pub(crate) fn alternatives(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} or {last}", items.join(", "))
    }
}

/// A fenced block that no `text` can close early, or nothing if there is no text.
pub(crate) fn code_block(language: &str, text: &str) -> String {
    if text.trim().is_empty() {
        return String::new();
    }
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let text = textwrap::dedent(text);
    let mut out = format!("{fence}{language}\n");
    for line in text.trim_matches(['\r', '\n']).lines() {
        for c in line.trim_end().chars() {
            match c {
                '\t' => out.push_str("    "),
                _ if is_invisible(c) => out.extend(c.escape_unicode()),
                _ => out.push(c),
            }
        }
        out.push('\n');
    }
    out + &fence
}
