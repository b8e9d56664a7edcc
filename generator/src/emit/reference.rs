//! The reference: an index with the verification table, and a page for each topic.

use askama::Template;
use rayon::prelude::*;

use super::listing::{c_prototypes, rust_prototype};
use super::{Result, docs};
use crate::File;
use crate::file::MARK;
use crate::model::{Choice, InstructionSet, Module, Topic};
use crate::text::{code_block, markdown_cell};

#[derive(Template)]
#[template(path = "reference.md")]
struct Index<'a> {
    mark: &'a str,
    name: &'a str,
    introduction: String,
    verified: Vec<(String, String, usize)>,
    constants: Vec<(&'a Choice, String, String)>,
    sections: Vec<Section<'a>>,
}

struct Section<'a> {
    title: String,
    introduction: String,
    pages: Vec<Link<'a>>,
}

struct Link<'a> {
    topic: &'a str,
    path: String,
    names: String,
}

#[derive(Template)]
#[template(path = "reference-topic.md")]
struct TopicPage<'a> {
    mark: &'a str,
    module: &'a str,
    topic: &'a str,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    name: &'a str,
    rust: String,
    c: String,
    documentation: String,
}

pub(super) fn files(set: &InstructionSet) -> Result<Vec<File>> {
    let mut files = Vec::from_iter(set.topics())
        .into_par_iter()
        .filter(|(module, _)| !module.is_private)
        .map(|(module, topic)| topic_page(module, topic))
        .collect::<Result<Vec<_>>>()?;
    let index = Index {
        mark: MARK,
        name: set.name(),
        introduction: docs::introduction(&set.root().prose),
        verified: verification_table(set),
        constants: set
            .choices
            .iter()
            .map(|it| (it.as_ref(), set.c_constant(it), markdown_cell(&it.summary)))
            .collect(),
        sections: set
            .modules
            .iter()
            .filter(|module| !module.topics.is_empty() && !module.is_private)
            .map(section)
            .collect(),
    };
    files.push(File::new("REFERENCE.md", index.render()?));
    Ok(files)
}

fn path(module: &Module, topic: &Topic) -> String {
    if module.is_root {
        format!("reference/{}.md", topic.name)
    } else {
        format!("reference/{}-{}.md", module.name, topic.name)
    }
}

fn section(module: &Module) -> Section<'_> {
    let pages = module.topics.iter().map(|topic| {
        let names: Vec<_> = topic
            .intrinsics
            .iter()
            .map(|it| format!("`{}`", it.name))
            .collect();
        Link {
            topic: &topic.name,
            path: path(module, topic),
            names: names.join(" "),
        }
    });
    let (title, introduction) = if module.is_root {
        ("Intrinsics".to_owned(), String::new())
    } else {
        (
            format!("Module `{}`", module.name),
            docs::introduction(&module.prose),
        )
    };
    Section {
        title,
        introduction,
        pages: pages.collect(),
    }
}

fn verification_table(set: &InstructionSet) -> Vec<(String, String, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    for entry in set.intrinsics().flat_map(docs::verifications) {
        *counts.entry(entry).or_insert(0) += 1;
    }
    let row = |((language, backend, how), count)| {
        (
            markdown_cell(&docs::lowering_title(language, backend)),
            markdown_cell(how),
            count,
        )
    };
    counts.into_iter().map(row).collect()
}

fn topic_page(module: &Module, topic: &Topic) -> Result<File> {
    let entries = topic.intrinsics.iter().map(|intrinsic| {
        Ok(Entry {
            name: &intrinsic.name,
            rust: match intrinsic.is_in_rust() {
                true => code_block("rust", &rust_prototype(module, intrinsic)),
                false => "Only C has it.".to_owned(),
            },
            c: code_block("c", &c_prototypes(intrinsic).join("\n")),
            documentation: docs::for_reference(module, intrinsic)?,
        })
    });
    let page = TopicPage {
        mark: MARK,
        module: &module.name,
        topic: &topic.name,
        entries: entries.collect::<Result<_>>()?,
    };
    Ok(File::new(path(module, topic), page.render()?))
}
