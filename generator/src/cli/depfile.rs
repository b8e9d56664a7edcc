//! Rules that tell make and Ninja which files were read.
//!
//! The two share a syntax, but not all of its escapes. Names are bytes, as they are to both.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

#[derive(clap::Args)]
pub struct Syntax {
    /// Write the depfile for this tool alone, where the two spell a name differently
    #[arg(long = "depfile-for", value_name = "TOOL")]
    tool: Option<Tool>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Tool {
    Make,
    Ninja,
}

/// Where a name stands in a rule.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Target,
    FirstSource,
    LaterSource,
}

/// A rule whose names are escaped.
pub struct Rule {
    target: Vec<u8>,
    sources: Vec<Vec<u8>>,
    /// One for each source, so that make goes on when it has been removed.
    empty_rules: Vec<Vec<u8>>,
}

impl Rule {
    /// A source on each line, and then the empty rules.
    pub fn in_full(&self) -> Vec<u8> {
        let lines = self.joined(b" \\\n  ");
        [lines, b"\n".into(), self.empty_rules.concat()].concat()
    }

    /// As llvm-tblgen lays it out.
    pub fn in_one_line(&self) -> Vec<u8> {
        self.joined(b" ")
    }

    fn joined(&self, separator: &[u8]) -> Vec<u8> {
        let words = [&[with_colon(&self.target)], &self.sources[..]].concat();
        [words.join(separator), b"\n".into()].concat()
    }
}

impl Syntax {
    /// Warns if only make can follow the rule, since all that Ninja then does is to run too often.
    pub fn rule(&self, target: &Path, sources: &[&Path]) -> Result<Rule> {
        let mut tool = self.tool;
        let mut names = [target].into_iter().chain(sources.iter().copied());
        let beyond_ninja = names.find(|name| tool.is_none() && for_ninja(name).is_none());
        if beyond_ninja.is_some() {
            tool = Some(Tool::Make);
        }
        let mut rule = Rule {
            target: spell(target, Place::Target, tool)?,
            sources: Vec::new(),
            empty_rules: Vec::new(),
        };
        for &source in sources {
            let place = match rule.sources[..] {
                [] => Place::FirstSource,
                _ => Place::LaterSource,
            };
            let spelt = spell(source, place, tool)?;
            let empty_rule = match spell(source, Place::Target, tool) {
                Ok(target) => [&with_colon(&target)[..], b"\n"].concat(),
                // Ninja reads neither of make's ways to hide these.
                Err(_) if spelt.contains(&b'=') || spelt.windows(2).any(|it| it == br"\%") => {
                    Vec::new()
                }
                // With `%` it is a pattern, which matches the name but counts only with a recipe.
                Err(_) => [&spelt[..], b":\n\t\n"].concat(),
            };
            rule.empty_rules.push(empty_rule);
            rule.sources.push(spelt);
        }
        if let Some(name) = beyond_ninja {
            let _ = writeln!(
                io::stderr(),
                "warning: Ninja cannot read {name:?} in a depfile; if this is for make, pass `--depfile-for make`"
            );
        }
        Ok(rule)
    }
}

/// Without a `tool`, it is for both.
fn spell(name: &Path, place: Place, tool: Option<Tool>) -> Result<Vec<u8>> {
    let refuse = |tool| anyhow!("a depfile for {tool} cannot name {name:?}: rename it");
    let make = || for_make(name, place).ok_or_else(|| refuse("make"));
    let ninja = || for_ninja(name).ok_or_else(|| refuse("Ninja"));
    match tool {
        Some(Tool::Make) => make(),
        Some(Tool::Ninja) => ninja(),
        None if make().ok() == ninja().ok() => make(),
        None => bail!(
            "no depfile that names {name:?} serves both make and Ninja: rename it, or choose one with `--depfile-for`"
        ),
    }
}

fn with_colon(target: &[u8]) -> Vec<u8> {
    // `&:` would group targets.
    let space = target.ends_with(b"&").then_some(b' ');
    [target, space.as_slice(), b":"].concat()
}

fn for_make(path: &Path, place: Place) -> Option<Vec<u8>> {
    let name = path.as_os_str().as_encoded_bytes();
    // These are a member of an archive, and a home folder; make also trims a line's end.
    let is_member = name.contains(&b'(') && name.ends_with(b")");
    let is_home = path.starts_with("~") || path.starts_with("./~");
    let has_bad_end = name.last().is_none_or(|last| b"\\ ".contains(last));
    if is_member || is_home || has_bad_end {
        return None;
    }
    let is_glob = name.iter().any(|byte| b"[*?".contains(byte)) && matches_another_file(path);
    let mut spelt = Vec::new();
    for (index, &byte) in name.iter().enumerate() {
        // After a source and some letters, `=` starts no assignment.
        let is_late = || {
            place == Place::LaterSource
                && name[..index].iter().any(u8::is_ascii_alphanumeric)
                && name[index - 1] != b'\\'
        };
        match byte {
            b'\t'..=b'\r' => return None,
            b':' if is_drive(index) => spelt.push(byte),
            b' ' | b'#' | b':' => push_quoted(&mut spelt, byte),
            b'%' if place == Place::Target => push_quoted(&mut spelt, byte),
            b'|' if place != Place::Target => push_quoted(&mut spelt, byte),
            b'[' | b'*' | b'?' if is_glob => push_quoted(&mut spelt, byte),
            b'$' => spelt.extend(b"$$"),
            b'=' if !is_late() => spelt.extend(b"$(or =)"),
            // make takes the backslashes off twice.
            b';' => {
                push_quoted(&mut spelt, byte);
                spelt.pop();
                push_quoted(&mut spelt, byte);
            }
            _ => spelt.push(byte),
        }
    }
    Some(spelt)
}

/// make takes a wildcard as it stands, unless it matches another file.
fn matches_another_file(path: &Path) -> bool {
    let is_another = |other: PathBuf| other.canonicalize().ok() != path.canonicalize().ok();
    glob::glob(&path.to_string_lossy()).is_ok_and(|found| found.flatten().any(is_another))
}

/// Backslashes count in pairs before an escape, and one by one elsewhere.
fn push_quoted(spelt: &mut Vec<u8>, byte: u8) {
    let before = spelt.iter().rev().take_while(|&&it| it == b'\\').count();
    spelt.extend(std::iter::repeat_n(b'\\', before + 1).chain([byte]));
}

fn is_drive(colon: usize) -> bool {
    cfg!(windows) && colon == 1
}

/// Ninja 1.11 ends a name at any character but these.
fn for_ninja(path: &Path) -> Option<Vec<u8>> {
    let name = path.as_os_str().as_encoded_bytes();
    if name.ends_with(b":") || name.ends_with(b"\\") {
        return None;
    }
    let mut spelt = Vec::new();
    for (index, &byte) in name.iter().enumerate() {
        match byte {
            b':' if is_drive(index) => spelt.push(byte),
            b' ' => push_quoted(&mut spelt, byte),
            b'#' | b':' => spelt.extend([b'\\', byte]),
            b'$' if !spelt.ends_with(b"\\") => spelt.extend(b"$$"),
            _ if byte.is_ascii_alphanumeric() || !byte.is_ascii() => spelt.push(byte),
            _ if br"+,/_.~(){}%=@[]!-\".contains(&byte) => spelt.push(byte),
            _ => return None,
        }
    }
    Some(spelt)
}
