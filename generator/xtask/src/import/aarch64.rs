//! `cargo xtask import aarch64`: asks libLLVM for its tables and writes them as rows.

use std::fs;

use anyhow::{Context, Result};
use intrinsics_harness::{Cmd, scratch, tools, write};
use serde_json::Value;

use super::Files;

/// A file of rows: its name and key in the facts, their class, and the class's arguments.
const TABLES: [(&str, &str, &[&str]); 3] = [
    (
        "extensions",
        "ExtensionRow",
        &[
            "name",
            "feature",
            "selectable",
            "architectural",
            "aliases",
            "requires",
            "closure",
            "implied",
        ],
    ),
    (
        "architectures",
        "ArchitectureRow",
        &[
            "name", "feature", "profile", "major", "minor", "aliases", "defaults", "implied",
        ],
    ),
    (
        "cpus",
        "CpuRow",
        &[
            "name",
            "architecture",
            "aliases",
            "unlisted",
            "defaults",
            "implied",
        ],
    ),
];

pub fn files() -> Result<Files> {
    let mut files = Files::new();
    let mut save = |name: &str, defs: &str| {
        let text = format!(
            "// Facts from LLVM {}. Do not edit: run `cargo xtask import aarch64`.\n\n{defs}",
            tools::LLVM
        );
        files.insert(format!("{name}.td"), text);
    };
    let facts = facts()?;
    let rows = |key: &str| {
        facts[key]
            .as_array()
            .with_context(|| format!("LLVM gave no {key}"))
    };
    for (key, class, arguments) in TABLES {
        let defs = rows(key)?.iter().map(|row| def(class, arguments, row));
        save(key, &defs.collect::<String>());
    }

    let tables = tools::llvm_include_dir()?.join("llvm/TargetParser/AArch64TargetParserDef.inc");
    let tables = fs::read_to_string(&tables).with_context(|| tables.display().to_string())?;
    let (mut features, mut bits, mut priorities) = (String::new(), Vec::new(), Vec::new());
    for row in rows("fmv")? {
        let (name, extension) = (&row["name"], &row["extension"]);
        let (bit, priority) = enumerators(&tables, name)
            .with_context(|| format!("LLVM's tables have no line for the FMV feature {name}"))?;
        features +=
            &format!("def : FMVExtension<{name}, {extension}, \"{bit}\", \"{priority}\">;\n");
        bits.push((row["bit"].as_u64().context("a bit is no number")?, bit));
        priorities.push((
            row["priority"]
                .as_u64()
                .context("a priority is no number")?,
            priority,
        ));
    }
    save("fmv-features", &features);
    save(
        "fmv-bits",
        &[positions(bits), positions(priorities)].join("\n"),
    );
    Ok(files)
}

fn facts() -> Result<Value> {
    let dir = scratch("import-aarch64")?;
    let source = write(dir.join("facts.cpp"), include_str!("aarch64/facts.cpp"))?;
    let program = dir.join("facts");
    _ = tools::llvm_include_dir()?;
    let flags = tools::llvm("llvm-config")?
        .flags("--cxxflags --ldflags --libs")
        .read()?;
    tools::gxx()?
        .arg(source)
        .arg("-o")
        .arg(&program)
        .flags(&flags)
        .run()?;
    Ok(serde_json::from_str(&Cmd::new(program).read()?)?)
}

/// The C++ names of a feature's bit and priority, by which `AArch64FMV.td` refers to them.
fn enumerators<'a>(tables: &'a str, name: &Value) -> Option<(&'a str, &'a str)> {
    let (_, rest) = tables.split_once(&format!("emplace_back({name}, "))?;
    let mut words = rest.split(", ");
    words.next().zip(words.next())
}

fn positions(mut named: Vec<(u64, &str)>) -> String {
    named.sort_unstable();
    let def = |(index, name): &(u64, &str)| format!("def {name} : BitPosition<{index}>;\n");
    named.iter().map(def).collect()
}

/// One row, with each list that is not empty on lines of its own.
fn def(class: &str, arguments: &[&str], row: &Value) -> String {
    let (mut scalars, mut lists) = (Vec::new(), String::new());
    for &argument in arguments {
        match &row[argument] {
            Value::Array(items) if items.is_empty() => {}
            Value::Array(items) => lists += &format!(",\n  {argument} = [{}]", wrapped(items)),
            // JSON spells plain strings, numbers and booleans as TableGen does.
            scalar => scalars.push(scalar.to_string()),
        }
    }
    format!("def : {class}<{}{lists}>;\n", scalars.join(", "))
}

fn wrapped(items: &[Value]) -> String {
    let line = |items: &[Value]| {
        items
            .iter()
            .map(Value::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    };
    items
        .chunks(9)
        .map(line)
        .collect::<Vec<_>>()
        .join(",\n    ")
}
