//! clang's table of Hexagon builtins.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use intrinsics_harness::tools;
use regex_lite::Regex;

pub struct Builtin {
    pub returns_unsigned: bool,
    /// The oldest CPU or HVX version for which clang accepts it, if it depends on one.
    pub least_version: Option<u32>,
}

/// Every builtin, by its name without `__builtin_` or `__builtin_HEXAGON_`.
pub fn read() -> Result<BTreeMap<String, Builtin>> {
    let path = tools::clang_include_dir()?.join("clang/Basic/BuiltinsHexagon.inc");
    let table =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    // A row has the offsets of four strings, each of which a comment repeats.
    let row = Regex::new(
        r"(?x) StrOffsets\{
        \d+ \s /\* \s (?:__builtin_)? (?<name>\w+) \s \*/, \s
        \d+ \s /\* \s (?<type>\S+) \s \*/, \s
        \d+ \s /\* \s \S* \s \*/, \s
        \d+ \s /\* \s (?: (?:hvx)? v (?<version>\d+) )?",
    )?;
    let builtins = row.captures_iter(&table).map(|row| {
        let builtin = Builtin {
            returns_unsigned: row["type"].starts_with('U'),
            least_version: row.name("version").and_then(|it| it.as_str().parse().ok()),
        };
        (row["name"].to_owned(), builtin)
    });
    Ok(builtins.collect())
}
