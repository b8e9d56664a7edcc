//! The C header.

mod asm;
mod body;
mod names;

use std::collections::BTreeMap;

use askama::Template;
use rayon::prelude::*;

use super::Result;
use super::listing::c_prototypes;
use crate::File;
use crate::file::MARK;
use crate::model::{InstructionSet, Intrinsic, Macro, Requirement};
use crate::text::{alternatives, c_comment, c_string};
use names::Names;

/// Starts the helper macros that all headers share. Its number changes whenever they do.
const HELPER: &str = "INTRINSICS_GEN_1";

#[derive(Template)]
#[template(path = "header.h")]
struct Header<'a> {
    mark: &'a str,
    introduction: String,
    guard: String,
    prologue: String,
    constants: Vec<Constant>,
    requirements: Vec<Need<'a>>,
    sections: Vec<Section<'a>>,
    epilogue: String,
}

struct Constant {
    comment: String,
    name: String,
    value: String,
}

struct Need<'a> {
    name: String,
    condition: &'a str,
    message: String,
}

struct Section<'a> {
    title: String,
    condition: &'a str,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    name: &'a str,
    comment: String,
    definitions: Vec<Definition>,
    is_conditional: bool,
}

/// A macro under one back end.
struct Definition {
    directive: Option<String>,
    declaration: Option<String>,
    parameters: String,
    statements: Vec<String>,
}

/// `None` if nothing is defined for C.
pub(super) fn header(set: &InstructionSet) -> Result<Option<File>> {
    let in_c = || {
        set.intrinsics()
            .filter(|intrinsic| !intrinsic.macros.is_empty())
    };
    if in_c().next().is_none() && set.c_prologue.is_empty() && set.c_epilogue.is_empty() {
        return Ok(None);
    }
    let requirements: BTreeMap<_, _> = in_c()
        .flat_map(c_requirements)
        .map(|it| (&it.name, it))
        .collect();
    let prose = &set.root().prose;
    let verbatim = |text: &str| textwrap::dedent(text).trim().to_owned();
    let header = Header {
        mark: MARK,
        introduction: c_comment(&format!("{}\n\n{}", prose.summary, prose.description)),
        guard: format!("INTRINSICS_{}_H", set.name().to_uppercase()),
        prologue: verbatim(&set.c_prologue),
        constants: set
            .choices
            .iter()
            .map(|choice| Constant {
                comment: c_comment(if choice.summary.trim().is_empty() {
                    &choice.name
                } else {
                    &choice.summary
                }),
                name: set.c_constant(choice),
                value: if choice.value < 0 {
                    format!("({})", choice.value)
                } else {
                    choice.value.to_string()
                },
            })
            .collect(),
        requirements: requirements
            .into_values()
            .map(|it| Need {
                name: requirement_macro(set, it),
                condition: &it.condition.c,
                message: c_string(&format!(": this intrinsic needs {}", it.needs)),
            })
            .collect(),
        sections: sections(set),
        epilogue: verbatim(&set.c_epilogue),
    };
    Ok(Some(File::new(
        format!("include/intrinsics_{}.h", set.name()),
        header.render()?,
    )))
}

fn c_requirements(intrinsic: &Intrinsic) -> impl Iterator<Item = &Requirement> {
    intrinsic
        .requires
        .iter()
        .map(AsRef::as_ref)
        .filter(|it: &&Requirement| !it.condition.c.is_empty())
}

fn requirement_macro(set: &InstructionSet, requirement: &Requirement) -> String {
    format!(
        "INTRINSICS_{}_NEEDS_{}",
        set.name().to_uppercase(),
        requirement.name
    )
}

fn sections(set: &InstructionSet) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    for module in &set.modules {
        let Some(condition) = &module.c_if else {
            continue;
        };
        for topic in &module.topics {
            let entries = topic.intrinsics.par_iter().flat_map_iter(|intrinsic| {
                intrinsic
                    .macros
                    .iter()
                    .zip(c_prototypes(intrinsic))
                    .map(|(it, prototype)| entry(set, intrinsic, it, &prototype))
            });
            sections.push(Section {
                title: format!("{}: {}", module.name, topic.name),
                condition,
                entries: entries.collect(),
            });
        }
    }
    sections.retain(|section| !section.entries.is_empty());
    sections
}

fn entry<'a>(
    set: &InstructionSet,
    intrinsic: &'a Intrinsic,
    it: &'a Macro,
    prototype: &str,
) -> Entry<'a> {
    let mut definitions: Vec<Definition> = Vec::new();
    let mut backends = Vec::new();
    let mut is_complete = false;
    for lowering in intrinsic
        .lowerings
        .c
        .iter()
        .filter(|lowering| lowering.serves(&it.types))
    {
        let mut definition = body::definition(set, &Names::new(intrinsic, it, lowering), lowering);
        is_complete = lowering.condition.is_empty();
        definition.directive = match (definitions.is_empty(), is_complete) {
            (true, true) => None,
            (true, false) => Some(format!("#if {}", lowering.condition)),
            (false, false) => Some(format!("#elif {}", lowering.condition)),
            (false, true) => Some("#else".to_owned()),
        };
        definitions.push(definition);
        if is_complete {
            break;
        }
        backends.push(format!("{} ({})", lowering.backend, lowering.condition));
    }
    if !is_complete {
        let message = c_string(&format!(
            "{}: this intrinsic needs {}",
            it.name,
            alternatives(backends)
        ));
        definitions.push(Definition {
            directive: Some("#else".to_owned()),
            declaration: None,
            parameters: "...".to_owned(),
            statements: vec![format!("{HELPER}_ASSERT(0, {message});"), "0;".to_owned()],
        });
    }
    Entry {
        name: &it.name,
        comment: comment(intrinsic, prototype),
        is_conditional: definitions.len() > 1,
        definitions,
    }
}

fn comment(intrinsic: &Intrinsic, prototype: &str) -> String {
    let prose = &intrinsic.prose;
    let parts = [
        prototype,
        &prose.summary,
        &prose.description,
        intrinsic.safety.as_deref().unwrap_or(""),
    ];
    c_comment(
        &parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n"),
    )
}
