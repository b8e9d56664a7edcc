//! Lays out functions. prettyplease prints the definitions' own Rust, but it cannot lay out the
//! macros around that, `cfg_select!` and `asm!`.

use crate::file::print_items;
use crate::rust_text::{Span, spans};

pub(super) const WIDTH: usize = 100;
pub(super) const INDENT: &str = "    ";

/// Adds `text` to `out`, with `new` in place of `old` at the start of each later line. A literal stays as it is.
fn push_shifted(out: &mut String, text: &str, old: &str, new: &str) {
    for (kind, range) in spans(text) {
        if kind == Span::Literal {
            out.push_str(&text[range]);
            continue;
        }
        let mut lines = text[range].split('\n');
        out.extend(lines.next());
        for line in lines {
            out.extend(["\n", new, line.strip_prefix(old).unwrap_or(line)]);
        }
    }
}

pub(super) fn indent(text: &str) -> String {
    let mut out = String::with_capacity(text.len() * 3 / 2 + INDENT.len());
    out.push_str(INDENT);
    push_shifted(&mut out, text, "", INDENT);
    out
}

/// `items` between `open` and `close`: on one line if that has `room`, and else one to a line.
pub(super) fn list(open: &str, items: &[impl AsRef<str>], close: &str, room: usize) -> String {
    let items = Vec::from_iter(items.iter().map(AsRef::as_ref));
    let line = [open, &items.join(", "), close].concat();
    if items.is_empty() || (line.len() <= room && !line.contains('\n')) {
        return line;
    }
    [open, "\n", &indent(&items.join(",\n")), ",\n", close].concat()
}

/// `items` with commas, as many to a line as there is `room` for.
pub(super) fn fill(items: impl IntoIterator<Item = String>, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() + 3 <= room => line.extend([", ", &item]),
            _ => lines.push(item),
        }
    }
    lines
}

/// `head { inside }`, on one line if it is an expression and there is `room`.
pub(super) fn block(head: &str, inside: &str, room: usize) -> String {
    let space = if head.is_empty() { "" } else { " " };
    if inside.is_empty() {
        [head, space, "{}"].concat()
    } else if head.len() + inside.len() + 5 <= room && !inside.contains(['\n', ';']) {
        [head, space, "{ ", inside, " }"].concat()
    } else {
        [head, space, "{\n", &indent(inside), "\n}"].concat()
    }
}

/// The inside of a block. A short expression stays as it was written.
pub(super) fn statements(text: &str) -> String {
    let text = text.trim();
    let is_plain = !text.trim_end_matches(';').contains(['\n', ';', '{']);
    if is_plain && text.len() <= WIDTH - 3 * INDENT.len() {
        return text.to_owned();
    }
    let printed = print_items(&format!("fn f() {{ {text} }}"));
    let inside = printed
        .as_deref()
        .and_then(|it| it.strip_prefix("fn f() {\n    ")?.strip_suffix("\n}\n"));
    let Some(inside) = inside else {
        return text.to_owned();
    };
    let mut unindented = String::with_capacity(inside.len());
    push_shifted(&mut unindented, inside, INDENT, "");
    join_generic_arguments(&unindented)
}

/// prettyplease breaks a long call at its `::<`, before it tries the arguments.
fn join_generic_arguments(mut text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let has_literal = text.contains('"');
    while let Some((before, after)) = text.split_once("::<\n").filter(|_| !has_literal) {
        let arguments = Vec::from_iter(
            after
                .split_inclusive('\n')
                .take_while(|it| it.ends_with(",\n")),
        );
        let rest = after[arguments.concat().len()..].trim_start();
        let names = Vec::from_iter(arguments.iter().map(|it| it.trim().trim_end_matches(',')));
        if !rest.starts_with('>') || names.iter().any(|it| it.starts_with('>')) {
            break;
        }
        out.extend([before, "::<", &names.join(", ")]);
        text = rest;
    }
    out + text
}

/// The lines of `parts` that have any.
pub(super) fn lines(parts: impl IntoIterator<Item = String>) -> String {
    let mut out = String::new();
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        out.extend([if out.is_empty() { "" } else { "\n" }, &part]);
    }
    out
}
