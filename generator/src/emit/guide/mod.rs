//! The searchable guide: one page, its scripts, an index to search, and the entries in batches.
//!
//! A page on `file://` may load scripts but not data, so the index and the batches are scripts.

mod catalogue;
mod diagram;
mod entry;
mod example;
mod index;
mod markup;

use askama::Template;
use rayon::prelude::*;
use serde_json::{Value, json};

use self::catalogue::Catalogue;
use self::markup::Markup;
use super::{Result, verbatim};
use crate::File;
use crate::bitcode::digest;
use crate::file::MARK;
use crate::model::InstructionSet;

/// What a browser opens.
pub const PAGE: &str = "index.html";

/// So many entries load together.
const BATCH: usize = 24;

type Render = fn() -> askama::Result<String>;

/// The hand-written files.
const ASSETS: [(&str, Render); 6] = [
    ("page.css", verbatim!("guide/page.css")),
    ("entry.css", verbatim!("guide/entry.css")),
    ("words.js", verbatim!("guide/words.js")),
    ("search.js", verbatim!("guide/search.js")),
    ("entry.js", verbatim!("guide/entry.js")),
    ("page.js", verbatim!("guide/page.js")),
];

#[derive(Template)]
#[template(path = "guide/index.html")]
struct Page<'a> {
    mark: &'a str,
    title: String,
    /// Follows each file's address, so that no cache mixes two builds.
    version: u32,
    sets: Vec<Overview<'a>>,
}

struct Overview<'a> {
    name: &'a str,
    summary: Markup,
    count: usize,
}

pub(crate) fn files(sets: &[&InstructionSet]) -> Result<Vec<File>> {
    let catalogue = Catalogue::new(sets);
    let batches = catalogue.entries.par_chunks(BATCH).enumerate();
    let batches = batches.map(|(number, entries)| {
        let pages = entries.iter();
        let pages = pages.map(|it| Ok(json!([it.path, entry::page(&catalogue, it)?])));
        let pages = Value::Array(pages.collect::<Result<_>>()?);
        let call = format!("receiveEntries({pages});\n");
        Ok(marked(&format!("entries/{number}.js"), &call))
    });
    let mut files = batches.collect::<Result<Vec<_>>>()?;
    let index = format!("const INDEX = {};\n", index::json(&catalogue, BATCH));
    files.push(marked("assets/index.js", &index));
    for (name, render) in ASSETS {
        files.push(marked(&format!("assets/{name}"), &render()?));
    }
    let digests: Vec<_> = files.par_iter().map(|it| digest(&it.text)).collect();
    let overviews = sets.iter().map(|set| Overview {
        name: set.name(),
        summary: Markup::prose(&set.root().prose.summary),
        count: catalogue.count_names(set),
    });
    let page = Page {
        mark: MARK,
        title: match sets {
            [set] => format!("{} intrinsics", set.name()),
            _ => "Intrinsics guide".to_owned(),
        },
        version: digest(&format!("{digests:?}")),
        sets: overviews.collect(),
    };
    files.push(File::new(PAGE, page.render()?));
    Ok(files)
}

/// A script or a style sheet.
fn marked(path: &str, text: &str) -> File {
    File::new(path, format!("/* {MARK} */\n{text}"))
}
