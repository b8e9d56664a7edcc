//! What rustdoc and the reference say about an intrinsic.

use askama::Template;

use super::Result;
use crate::model::{Check, Intrinsic, Language, Module, Prose};
use crate::text::{code_block, markdown, markdown_line};

/// Every field is Markdown.
#[derive(Template)]
#[template(path = "intrinsic.md")]
struct Page<'a> {
    introduction: String,
    syntax: String,
    semantics: String,
    facts: Vec<(String, String)>,
    rustdoc: &'a str,
    heading: &'a str,
    verified: Vec<(String, String)>,
    safety: Option<String>,
}

/// The summary and the description.
pub(super) fn introduction(prose: &Prose) -> String {
    paragraphs([markdown_line(&prose.summary), markdown(&prose.description)])
}

/// A module's page in rustdoc.
pub(super) fn module(module: &Module) -> String {
    paragraphs([introduction(&module.prose), module.prose.rustdoc.clone()])
}

fn paragraphs(parts: [String; 2]) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
}

pub(super) fn for_rustdoc(module: &Module, intrinsic: &Intrinsic) -> Result<String> {
    Ok(page(module, intrinsic, "#", &intrinsic.prose.rustdoc).render()?)
}

pub(super) fn for_reference(module: &Module, intrinsic: &Intrinsic) -> Result<String> {
    let mut page = page(module, intrinsic, "###", "");
    let diagrams = intrinsic
        .encodings()
        .into_iter()
        .map(|(it, names)| it.diagram(&names, None));
    page.facts
        .extend(diagrams.map(|it| ("Encoding".to_owned(), format!("`{it}`"))));
    Ok(page.render()?)
}

fn page<'a>(
    module: &Module,
    intrinsic: &Intrinsic,
    heading: &'a str,
    rustdoc: &'a str,
) -> Page<'a> {
    let immediates = immediates(module, intrinsic).into_iter();
    let stated = intrinsic
        .facts
        .iter()
        .map(|(title, text)| (markdown_line(title), markdown_line(text)));
    let needs = intrinsic
        .requires
        .iter()
        .map(|it| ("Needs".to_owned(), markdown_line(&it.needs)));
    let c_names: Vec<_> = intrinsic
        .macros
        .iter()
        .map(|it| format!("`{}`", it.name))
        .collect();
    let in_c = (!c_names.is_empty()).then(|| ("In C".to_owned(), c_names.join(", ")));
    let verified = verifications(intrinsic).into_iter();
    Page {
        introduction: introduction(&intrinsic.prose),
        syntax: code_block("text", &intrinsic.syntax),
        semantics: code_block(
            "text",
            intrinsic.semantics.as_ref().map_or("", |it| &it.text),
        ),
        facts: immediates.chain(stated).chain(needs).chain(in_c).collect(),
        rustdoc,
        heading,
        verified: verified
            .map(|(language, backend, how)| {
                (
                    markdown_line(&lowering_title(language, backend)),
                    markdown_line(how),
                )
            })
            .collect(),
        safety: intrinsic.safety.as_deref().map(markdown),
    }
}

/// Each immediate with its legal values, and then the rules between them. Code stands between backticks.
pub(super) fn immediates(module: &Module, intrinsic: &Intrinsic) -> Vec<(String, String)> {
    let rules = intrinsic.rules.iter().map(|rule| {
        let is_late = module.immediates_trait.is_some() || rule.bound.is_none();
        let when = if is_late {
            " (checked by `cargo build`)"
        } else {
            ""
        };
        ("Rule".to_owned(), format!("`{}`{when}", rule.text))
    });
    intrinsic
        .signature
        .immediates()
        .map(|(operand, immediate)| {
            let is_late =
                module.immediates_trait.is_some() || immediate.values.check() == Check::Assertion;
            let when = if is_late {
                " (checked by `cargo build`)"
            } else {
                ""
            };
            let values = immediate
                .values
                .describe(|choice| format!("`{}`", choice.name));
            (format!("`{}`", operand.rust_name()), values + when)
        })
        .chain(rules)
        .collect()
}

/// Each back end with how its lowerings were verified, without repeats.
pub(super) fn verifications(intrinsic: &Intrinsic) -> Vec<(Language, &str, &str)> {
    let mut all = Vec::new();
    for language in Language::ALL {
        for lowering in &intrinsic.lowerings[language] {
            let entry = (
                language,
                lowering.backend.as_str(),
                lowering.verified.as_str(),
            );
            if !all.contains(&entry) {
                all.push(entry);
            }
        }
    }
    all
}

/// A back end's title, with the language unless the title has it.
pub(super) fn lowering_title(language: Language, backend: &str) -> String {
    if backend
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| word == language.name())
    {
        backend.to_owned()
    } else {
        format!("{}, {backend}", language.name())
    }
}
