//! What an instruction's syntax says of its meaning, as a `Form` of `defs/model/forms.td`.

use super::header::Entry;

/// Each is the name of a record, with what shows it in the syntax.
const ACCUMULATIONS: [(&str, &str); 5] = [
    ("plus", "+="),
    ("minus", "-="),
    ("and_", "&="),
    ("or_", "|="),
    ("xor_", "^="),
];
const OPTIONS: [(&str, &str); 5] = [
    ("negated", "=!"),
    ("conjugate", "*"),
    ("rnd", ":rnd"),
    ("crnd", ":crnd"),
    ("sat", ":sat"),
];
/// Only the first that is found counts.
const SCALES: [(&str, &str); 3] = [("s16", "<<16"), ("s1", "<<1"), ("halved", ">>1:")];

/// The arguments of the `Form`. `output` is the register that the instruction writes.
pub fn arguments(entry: &Entry, output: &str, is_vector: bool) -> String {
    let syntax = &entry.syntax;
    let right = syntax.split_once('=').map_or("", |it| it.1);
    let mnemonic = right
        .trim_start_matches('!')
        .split_once('(')
        .map_or("copy", |it| it.0);

    let sources = entry.parameters.iter().map(|it| it.name.as_str());
    let registers = [output]
        .into_iter()
        .chain(sources.filter(|&it| it != output));
    let marks = Vec::from_iter(registers.map(|it| mark(syntax, it, is_vector)));

    let is_shown = |it: &&(&str, &str)| syntax.contains(it.1);
    let options = ACCUMULATIONS.iter().chain(&OPTIONS).filter(is_shown);
    let options = Vec::from_iter(options.chain(SCALES.iter().find(is_shown)).map(|it| it.0));
    let options = match options.is_empty() {
        true => String::new(),
        false => format!(", [{}]", options.join(", ")),
    };
    format!("{mnemonic:?}, [{}]{options}", marks.join(", "))
}

/// How the syntax writes a register: with lanes, as a half, inverted, or plain.
fn mark(syntax: &str, register: &str, is_vector: bool) -> String {
    let mut places = syntax
        .match_indices(register)
        .map(|(at, _)| (&syntax[..at], &syntax[at + register.len()..]));
    // The size of its register file follows.
    let Some((before, after)) = places.find(|(_, after)| after.starts_with(char::is_numeric))
    else {
        return "whole".to_owned();
    };
    let suffix = after.trim_start_matches(char::is_numeric).strip_prefix('.');
    let suffix = suffix.and_then(|it| it.split(|c: char| !c.is_alphanumeric()).next());
    match suffix {
        Some(lane) if is_vector => format!("lane_{lane}"),
        Some("h") => "high_half".to_owned(),
        Some(_) => "low_half".to_owned(),
        None if before.ends_with(['!', '~']) => "inverted".to_owned(),
        None => "whole".to_owned(),
    }
}
