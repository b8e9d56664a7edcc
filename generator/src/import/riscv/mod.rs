//! RISC-V instructions as definitions on `riscv.td`, from LLVM's target files or from riscv-opcodes files.

// Each reader gives `Instruction`s, which the overlay amends and `print` writes out.
mod instruction;
mod llvm;
mod opcodes;
mod overlay;
mod print;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use self::instruction::Instruction;
use self::overlay::Overlay;
use super::{Import, LeftOut};
use crate::{Error, Loader};

/// What the output's errors call it.
const OUTPUT: &str = "<the imported definitions>";

/// What both kinds of import are told.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// Of the instruction set.
    pub name: &'a str,
    /// Files of `Amend` records.
    pub overlays: &'a [PathBuf],
    /// Further folders for `include` to search.
    pub include_dirs: &'a [PathBuf],
}

/// Imports the `Instruction` records of LLVM's target `file` that need any of the `predicates`.
///
/// # Errors
///
/// If the file is no RISC-V target, a predicate is unknown, or an overlay is wrong.
pub fn instructions(file: &Path, predicates: &[String], options: Options) -> Result<Import, Error> {
    let overlay = Overlay::read(options)?;
    finish(
        llvm::read(file, predicates, options.include_dirs)?,
        &overlay,
        options.name,
    )
}

/// Imports riscv-opcodes `files`. The `tables` have the vendor's own fields.
///
/// # Errors
///
/// With every malformed line, or if an overlay is wrong.
pub fn opcodes(files: &[PathBuf], tables: &[PathBuf], options: Options) -> Result<Import, Error> {
    let overlay = Overlay::read(options)?;
    finish(opcodes::read(files, tables)?, &overlay, options.name)
}

fn finish(mut all: Vec<Instruction>, overlay: &Overlay, name: &str) -> Result<Import, Error> {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) || !name.chars().all(is_allowed) {
        let message =
            format!("{name:?} cannot name a crate: start with a-z, and use a-z, 0-9 and `_`");
        return Err(Error::new(message));
    }
    tell_names_apart(&mut all);
    let head = overlay.apply(name, &mut all)?;
    all.iter_mut().for_each(Instruction::find_obstacles);
    mark_overlaps(&mut all);

    let check = |some: &[Instruction]| {
        Loader::new()
            .load_text(OUTPUT, &print::definitions(&head, some)?)
            .map(drop)
    };
    if check(&all).is_err() {
        // What the language refuses is left out, unless the overlay asked for it.
        check(&[])?;
        for it in all
            .iter_mut()
            .filter(|it| it.obstacles.is_empty() && !it.is_amended)
        {
            if let Err(error) = check(std::slice::from_ref(it)) {
                let text = error.to_string();
                it.obstacles.extend(
                    text.lines()
                        .next()
                        .map(|it| it.trim_start_matches("error: ").to_owned()),
                );
            }
        }
        check(&all)?;
    }
    let left_out = all.iter().filter(|it| !it.obstacles.is_empty());
    let left_out = Vec::from_iter(left_out.map(|it| LeftOut {
        name: it.name.clone(),
        reasons: it.obstacles.clone(),
    }));
    Ok(Import {
        definitions: print::definitions(&head, &all)?,
        total: all.len(),
        imported: all.len() - left_out.len(),
        left_out,
    })
}

/// Gives a suffix to each instruction whose mnemonic another has too.
fn tell_names_apart(all: &mut [Instruction]) {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for it in all.iter() {
        *counts.entry(it.name.clone()).or_default() += 1;
    }
    let mut taken = counts.clone();
    for it in all
        .iter_mut()
        .filter(|it| counts[&it.name] > 1 && !it.suffix.is_empty())
    {
        it.name = format!("{}_{}", it.name, it.suffix);
        while taken.insert(it.name.clone(), 1).is_some() {
            it.name.push('_');
        }
    }
}

/// Real files have aliases, hints, and instructions of RV32 where RV64 has others.
fn mark_overlaps(all: &mut [Instruction]) {
    let mut kept: Vec<(u32, u64, u64)> = Vec::new();
    for it in all
        .iter_mut()
        .filter(|it| it.obstacles.is_empty() && !it.shares_opcode)
    {
        let (width, fixed, mask) = (
            it.encoding.width,
            it.encoding.fixed,
            it.encoding.fixed_mask(),
        );
        it.shares_opcode = kept
            .iter()
            .any(|other| other.0 == width && (other.1 ^ fixed) & other.2 & mask == 0);
        kept.extend((!it.shares_opcode).then_some((width, fixed, mask)));
    }
}

/// In lower case, with `_` for all but letters and digits.
fn identifier(text: &str) -> String {
    text.to_ascii_lowercase()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}
