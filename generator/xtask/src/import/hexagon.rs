//! `cargo xtask import hexagon`: one line of TableGen for each `Q6_` name in clang's headers.

mod builtins;
mod definition;
mod form;
mod header;
mod llvm;

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use intrinsics_harness::tools;

use self::definition::Definition;
use super::Files;

const HEADERS: [&str; 3] = [
    "hexagon_protos.h",
    "hvx_hexagon_protos.h",
    "hexagon_circ_brev_intrinsics.h",
];

const NOTICE: &str = "\
// Written by `cargo xtask import hexagon` from the facts in clang and LLVM.
// Do not edit: corrections belong in ../corrections.td.
";

pub fn files() -> Result<Files> {
    let builtins = builtins::read()?;
    let intrinsics = llvm::read()?;
    let mut families = BTreeMap::<String, Vec<Definition>>::new();
    for name in HEADERS {
        let path = tools::clang_headers_dir()?.join(name);
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        for entry in header::parse(&text).with_context(|| format!("in {}", path.display()))? {
            let definition = Definition::new(&entry, &builtins, &intrinsics)
                .with_context(|| format!("cannot import {} from {name}", entry.name))?;
            families
                .entry(definition.file())
                .or_default()
                .push(definition);
        }
    }

    let mut files = Files::new();
    let mut includes = "include \"imported/forms.td\"\n".to_owned();
    let mut forms = String::new();
    for (file, definitions) in &mut families {
        definitions.sort_by_cached_key(Definition::sort_key);
        let topic = definitions[0].topic;
        let lines: String = definitions.iter().map(|line| format!("{line}\n")).collect();
        let text = format!("{NOTICE}\nlet topic = \"{topic}\" in {{\n{lines}}}\n");
        files.insert(file.clone(), text);
        forms.extend(definitions.iter().filter_map(Definition::form_line));
        includes += &format!("include \"imported/{file}\"\n");
    }
    files.insert("forms.td".to_owned(), format!("{NOTICE}\n{forms}"));
    files.insert("all.td".to_owned(), format!("{NOTICE}\n{includes}"));
    Ok(files)
}
