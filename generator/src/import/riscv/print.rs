//! Imported instructions as a definition file.

use askama::Template;

use super::instruction::{Instruction, Operand, Role};
use crate::Error;
use crate::import::print::quoted;

const KEYWORDS: &str = "assert bit bits class code dag def defm defset deftype defvar dump else false field \
    foreach if in include int let list multiclass string then true NAME";
/// The bits of a bare name in a diagram.
const REGISTER_WIDTH: u32 = 5;

/// What goes before the instructions. All but the name is TableGen.
pub(super) struct Head {
    pub name: String,
    pub summary: String,
    pub version: String,
    pub functions: Vec<String>,
    /// The names of the built-in records.
    pub taken: Vec<String>,
}

#[derive(Template)]
#[template(path = "import-riscv.td")]
struct File<'a> {
    head: &'a Head,
    groups: Vec<Group>,
    left_out: Vec<(&'a str, String)>,
}

/// Neighbours of one extension.
struct Group {
    topic: String,
    extension: Option<String>,
    requires: Option<String>,
    entries: Vec<Entry>,
}

struct Entry {
    /// With a space after it, unless it is empty.
    record: String,
    result: String,
    operands: String,
    syntax: String,
    diagram: String,
    classes: Vec<String>,
    fields: Vec<(&'static str, String)>,
}

pub(super) fn definitions(head: &Head, all: &[Instruction]) -> Result<String, Error> {
    let (kept, left_out): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.obstacles.is_empty());
    let groups = kept
        .chunk_by(|a, b| (&a.topic, &a.extension) == (&b.topic, &b.extension))
        .map(|members| {
            let first = members[0];
            let shared = members.iter().all(|it| it.requires == first.requires);
            Group {
                topic: quoted(&first.topic),
                extension: (!first.extension.is_empty()).then(|| quoted(&first.extension)),
                requires: (shared && !first.requires.is_empty())
                    .then(|| list(first.requires.clone())),
                entries: members.iter().map(|it| entry(head, it, shared)).collect(),
            }
        });
    let one_line =
        |it: &Instruction| Vec::from_iter(it.obstacles.join("; ").split_whitespace()).join(" ");
    let file = File {
        head,
        groups: groups.collect(),
        left_out: left_out
            .into_iter()
            .map(|it| (it.name.as_str(), one_line(it)))
            .collect(),
    };
    Ok(file.render().map_err(Error::new)? + "\n")
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

/// Code keeps its lines, if it can stand between the brackets.
pub(super) fn text_block(text: &str) -> String {
    match text.contains("}]") || text.ends_with('}') {
        true => quoted(text),
        false => format!("[{{{}}}]", text.replace("\r\n", "\n")),
    }
}

fn dag(arguments: impl Iterator<Item = (String, impl AsRef<str>)>) -> String {
    let arguments = arguments.map(|(kind, name)| format!(" {kind}:${}", name.as_ref()));
    format!("(ins{})", Vec::from_iter(arguments).join(","))
}

fn kind(operand: &Operand) -> String {
    let kind = operand.kind.clone().unwrap_or_default();
    if operand.role == Role::Updated {
        format!("Updated<{kind}>")
    } else {
        kind
    }
}

fn entry(head: &Head, it: &Instruction, is_requires_shared: bool) -> Entry {
    let results = Vec::from_iter(it.operands.iter().filter(|it| it.is_result()));
    let slot_name = |operand: &'_ Operand| match operand.role == Role::Out && results.len() == 1 {
        true => "result".to_owned(),
        false => operand.name.clone(),
    };
    let names = Vec::from_iter(it.operands.iter().map(slot_name));
    let mut fields = Vec::new();
    let is_reserved = KEYWORDS
        .split_whitespace()
        .chain(head.taken.iter().map(String::as_str))
        .any(|word| word == it.name);
    let is_plain = !is_reserved
        && it.name.starts_with(|c: char| c.is_ascii_lowercase())
        && crate::model::split_name(&it.name).1.is_empty();
    fields.extend((!is_plain).then(|| ("name", quoted(&it.name))));
    fields.extend((it.effects != "Pure").then(|| ("effects", it.effects.clone())));
    fields.extend(
        (!is_requires_shared && !it.requires.is_empty())
            .then(|| ("requires", list(it.requires.clone()))),
    );
    if let [result] = results[..] {
        let has_rd = it
            .operands
            .iter()
            .any(|it| it.name == "rd" && !matches!(it.role, Role::Out | Role::Immediate));
        let tied = if result.role == Role::InOut {
            result.name.as_str()
        } else {
            ""
        };
        fields.extend((tied != if has_rd { "rd" } else { "" }).then(|| ("tied", quoted(tied))));
    }
    let classes = Vec::from_iter(
        it.operands
            .iter()
            .zip(&names)
            .filter_map(|(it, name)| Some((it.class.clone()?, name))),
    );
    fields.extend((!classes.is_empty()).then(|| ("registers", dag(classes.into_iter()))));
    fields.extend(rules(it, &names));
    fields.extend(it.additions.fields.iter().cloned());

    let mut classes = Vec::from_iter(it.shares_opcode.then(|| "SharesOpcode".to_owned()));
    classes.extend(it.additions.classes.iter().cloned());
    classes.extend(
        (!it.additions.semantics.is_empty())
            .then(|| format!("Semantics<{}>", it.additions.semantics)),
    );
    Entry {
        record: if is_plain {
            format!("{} ", it.name)
        } else {
            String::new()
        },
        result: match results[..] {
            [] => "void".to_owned(),
            [result] => kind(result),
            _ => format!(
                "Results<{}>",
                dag(results.iter().map(|it| (kind(it), &it.name)))
            ),
        },
        operands: dag(it
            .operands
            .iter()
            .filter(|it| it.role != Role::Out)
            .map(|it| (kind(it), &it.name))),
        syntax: quoted(&it.syntax),
        diagram: it.encoding.diagram(
            &Vec::from_iter(names.iter().map(String::as_str)),
            Some(REGISTER_WIDTH),
        ),
        classes,
        fields,
    }
}

/// The fields `rules` and `distinct`. `names` are those of the operands' slots.
fn rules(it: &Instruction, names: &[String]) -> impl Iterator<Item = (&'static str, String)> {
    let operands = || it.operands.iter().zip(names);
    let nonzero = operands()
        .filter(|it| it.0.is_nonzero)
        .map(|it| format!("{} != 0", it.1));
    let rules = nonzero
        .chain(it.additions.rules.iter().cloned())
        .map(|it| quoted(&it));

    let inputs = || {
        operands()
            .filter(|it| !matches!(it.0.role, Role::Out | Role::Immediate))
            .map(|it| it.1)
    };
    let early = operands()
        .filter(|it| it.0.is_early)
        .flat_map(|(_, output)| {
            inputs()
                .filter(move |it| *it != output)
                .map(move |input| vec![output, input])
        });

    let stated = it.additions.distinct.iter().map(|group| {
        Vec::from_iter(group.iter().map(|name| {
            operands()
                .find(|it| it.0.name == *name)
                .map_or(name, |it| it.1)
        }))
    });
    let distinct = early
        .chain(stated)
        .map(|group| list(group.into_iter().map(|it| quoted(it))));
    [("rules", list(rules)), ("distinct", list(distinct))]
        .into_iter()
        .filter(|it| it.1 != "[]")
}
