//! The C header.

mod asm;
mod body;
mod functions;
mod further;
mod names;
pub(crate) mod semantics;

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use rayon::prelude::*;

use super::listing::c_prototypes;
use super::{Result, assembly};
use crate::File;
use crate::file::MARK;
use crate::model::{
    Architecture, Body, InstructionSet, Intrinsic, Language, Lowering, Macro, Numbering,
    Requirement, software_macro,
};
use crate::text::{alternatives, c_comment, c_string};
pub(crate) use further::further_headers;
use names::Names;

/// Starts the helper macros that all headers share. None of them may change: headers of any age meet.
const HELPER: &str = "INTRINSICS_GEN_1";

#[derive(Template)]
#[template(path = "header.h")]
struct Header<'a> {
    mark: &'a str,
    introduction: String,
    guard: String,
    names_by_size: String,
    names_pairs: String,
    prologue: String,
    structs: Vec<String>,
    semantics: String,
    tables: Vec<Table>,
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

/// The macros that number a register class.
struct Table {
    name: String,
    lines: Vec<String>,
    lookup: Vec<String>,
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
    /// The note of a deprecated one, as a string.
    deprecation: Option<String>,
    definitions: Vec<Definition>,
    is_conditional: bool,
    /// The function of its semantics.
    model: Option<String>,
    model_types: semantics::Types,
}

/// A macro under one back end.
pub(crate) struct Definition {
    directive: Option<String>,
    pub declaration: Option<String>,
    pub parameters: String,
    pub statements: Vec<String>,
}

/// `None` if nothing is defined for C.
pub(crate) fn header(set: &InstructionSet) -> Result<Option<File>> {
    let in_c = || {
        set.intrinsics()
            .filter(|intrinsic| !intrinsic.macros.is_empty())
    };
    if in_c().next().is_none() && set.c_prologue.is_empty() && set.c_epilogue.is_empty() {
        return Ok(None);
    }
    if let Some(functions) = &set.c_functions {
        return functions::header(set, functions).map(Some);
    }
    let requirements: BTreeMap<_, _> = in_c()
        .flat_map(c_requirements)
        .map(|it| (&it.name, it))
        .collect();
    let prose = &set.root().prose;
    let sections = sections(set);
    let entries = || sections.iter().flat_map(|it| &it.entries);
    let models = entries().any(|it| it.model.is_some()).then(|| {
        semantics::prologue(
            set,
            entries().flat_map(|it| it.model_types.clone()).collect(),
        )
    });
    let header = Header {
        mark: MARK,
        introduction: c_comment(&format!("{}\n\n{}", prose.summary, prose.description)),
        guard: format!("INTRINSICS_{}_H", set.name().to_uppercase()),
        names_by_size: Architecture::c_condition(|it| it.c_names_by_size),
        names_pairs: Architecture::c_condition(|it| it.c_names_pairs),
        prologue: verbatim(&set.c_prologue),
        structs: structs(in_c()),
        semantics: models.transpose()?.unwrap_or_default(),
        tables: tables(set),
        constants: constants(set),
        requirements: requirements
            .into_values()
            .map(|it| Need {
                name: requirement_macro(set, it),
                condition: it.c_if.as_deref().unwrap_or_default(),
                message: c_string(&format!(": this intrinsic needs {}", it.needs)),
            })
            .collect(),
        sections,
        epilogue: verbatim(&set.c_epilogue),
    };
    Ok(Some(File::new(
        format!("include/intrinsics_{}.h", set.name()),
        header.render()?,
    )))
}

fn verbatim(text: &str) -> String {
    textwrap::dedent(text).trim().to_owned()
}

fn constants(set: &InstructionSet) -> Vec<Constant> {
    set.choices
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
        .collect()
}

/// The declarations of the tuples that `intrinsics` give or take.
fn structs<'a>(intrinsics: impl Iterator<Item = &'a Intrinsic>) -> Vec<String> {
    let types = intrinsics.flat_map(|it| {
        it.signature
            .values()
            .map(|it| it.1)
            .chain([&*it.signature.result])
    });
    let tuples = types.filter(|ty| !ty.member_names.is_empty()).map(|ty| {
        let members = ty.parts().iter().zip(&ty.member_names);
        let members = members.map(|(part, name)| format!(" {} {name};", part.spelling.c.text));
        format!(
            "typedef struct {{{} }} {};",
            String::from_iter(members),
            ty.spelling.c.text
        )
    });
    BTreeSet::from_iter(tuples).into_iter().collect()
}

fn c_requirements(intrinsic: &Intrinsic) -> impl Iterator<Item = &Requirement> {
    intrinsic
        .requires
        .iter()
        .map(AsRef::as_ref)
        .filter(|it: &&Requirement| it.c_if.is_some())
}

fn requirement_macro(set: &InstructionSet, requirement: &Requirement) -> String {
    format!(
        "INTRINSICS_{}_NEEDS_{}",
        set.name().to_uppercase(),
        requirement.name
    )
}

fn tables(set: &InstructionSet) -> Vec<Table> {
    let assembly = set.intrinsics().flat_map(|it| it.assembly(Language::C));
    let numberings = assembly
        .flat_map(|asm| asm.numbered())
        .map(|(it, _)| (&it.name, it));
    let literal = |line: &String| c_string(&format!("{line}\n"));
    let arguments = |line: String| {
        line.replace("SLOT", "\" slot \"")
            .replace("REGISTER", "\" chosen \"")
    };
    let table = |numbering: &Numbering| Table {
        name: table_macro(set, numbering),
        lines: assembly::table(numbering).iter().map(literal).collect(),
        lookup: Vec::from_iter(
            assembly::lookup(numbering, "SLOT", "REGISTER")
                .iter()
                .map(literal)
                .map(arguments),
        ),
    };
    BTreeMap::from_iter(numberings)
        .into_values()
        .map(table)
        .collect()
}

fn table_macro(set: &InstructionSet, numbering: &Numbering) -> String {
    format!("INTRINSICS_{}_NUMBER_{}", set.name(), numbering.name).to_uppercase()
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

/// The macro `it` as `lowering` makes it, whatever the other lowerings are.
pub(crate) fn definition(
    set: &InstructionSet,
    intrinsic: &Intrinsic,
    it: &Macro,
    lowering: &Lowering,
) -> Definition {
    body::definition(set, &Names::new(intrinsic, it, lowering), lowering)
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
    for lowering in it
        .lowerings
        .iter()
        .map(|&index| &intrinsic.lowerings.c[index])
    {
        let condition = &lowering.condition.text;
        let mut definition = definition(set, intrinsic, it, lowering);
        is_complete = condition.is_empty();
        definition.directive = match (definitions.is_empty(), is_complete) {
            (true, true) => None,
            (true, false) => Some(format!("#if {condition}")),
            (false, false) => Some(format!("#elif {condition}")),
            (false, true) => Some("#else".to_owned()),
        };
        definitions.push(definition);
        if is_complete {
            break;
        }
        if !matches!(lowering.body, Body::Semantics) {
            backends.push(format!("{} ({condition})", lowering.backend));
        }
    }
    let mut model_types = semantics::Types::new();
    let model = intrinsic.semantics.as_ref();
    let model = model.map(|model| semantics::model(set, model, &it.name, &mut model_types));
    backends.extend(
        model
            .iter()
            .map(|_| format!("software mode (-D{})", software_macro(set.name()))),
    );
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
        deprecation: intrinsic.deprecation().map(c_string),
        is_conditional: definitions.len() > 1,
        definitions,
        model,
        model_types,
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
