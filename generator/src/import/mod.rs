//! LLVM's `Intrinsic` records as definitions.
//!
//! ```no_run
//! use intrinsics_gen::import::Reader;
//!
//! let llvm = Reader::new()
//!     .include_dir("/usr/include/llvm-22")
//!     .file("llvm/IR/Intrinsics.td")
//!     .overlay("riscv-overlay.td")
//!     .read()?;
//! let riscv = llvm.import("riscv")?;
//! print!("{}", riscv.definitions);
//! # Ok::<(), intrinsics_gen::Error>(())
//! ```

// Records become a `Declaration`, which with the overlay's `Amendments` becomes `Function`s to print.
mod declaration;
mod function;
mod immediate;
mod overlay;
mod pattern;
mod print;
mod reason;
pub mod riscv;
mod types;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use intrinsics_tablegen::{Diagnostic, Parser, Records, closest};
use rustc_hash::FxHashMap;

use self::declaration::Declaration;
use self::function::Function;
use self::overlay::Overlay;
use self::pattern::Patterns;
use self::reason::Reason;
use crate::Error;

const OVERLAY_CLASSES: &str = "<built-in>/overlay.td";

/// The files to import from.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    files: Vec<PathBuf>,
    overlays: Vec<PathBuf>,
    include_dirs: Vec<PathBuf>,
}

/// LLVM's records, and what the overlays say of them.
pub struct Llvm {
    records: Records,
}

/// The intrinsics of one prefix.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// A complete definition file. It ends with `left_out`, as comments.
    pub definitions: String,
    /// How many of LLVM's records have the prefix.
    pub total: usize,
    /// How many of those gave at least one function.
    pub imported: usize,
    /// Each intrinsic, or overload of one, that gave no function.
    pub left_out: Vec<LeftOut>,
}

/// An intrinsic that the definitions lack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its record's name; for one overload, followed by the types, as in `int_ctpop.v8i1`.
    pub name: String,
    /// Each thing that stands in the way, with the overlay class that mends it if one does.
    pub reasons: Vec<String>,
}

impl Reader {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file of LLVM's, to be read after the earlier ones. It is found as an `include` is.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.files.push(path.into());
        self
    }

    /// Adds an overlay, which supplies what LLVM's files do not say.
    pub fn overlay(mut self, path: impl Into<PathBuf>) -> Self {
        self.overlays.push(path.into());
        self
    }

    /// Adds a folder that `include` searches, before the folders of the files themselves.
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(dir.into());
        self
    }

    /// Evaluates the files.
    ///
    /// # Errors
    ///
    /// If one is missing or is not valid TableGen.
    pub fn read(&self) -> Result<Llvm, Error> {
        let mut inputs: Vec<&Path> = self.files.iter().map(AsRef::as_ref).collect();
        if !self.overlays.is_empty() {
            inputs.push(OVERLAY_CLASSES.as_ref());
            inputs.extend(self.overlays.iter().map(PathBuf::as_path));
        }
        let includes: String = inputs
            .iter()
            .map(|path| format!("include {}\n", print::quoted(&path.to_string_lossy())))
            .collect();

        let own_dirs = self
            .files
            .iter()
            .chain(&self.overlays)
            .filter_map(|path| path.parent())
            .filter(|dir| !dir.as_os_str().is_empty());
        let dirs = self
            .include_dirs
            .iter()
            .map(PathBuf::as_path)
            .chain(own_dirs);
        let records = dirs
            .fold(Parser::new(), |parser, dir| parser.include_dir(dir))
            .memory_file(OVERLAY_CLASSES, include_str!("../../prelude/overlay.td"))
            .parse_str("<files>", includes)
            .map_err(|error| self.explain(&error))?;
        Ok(Llvm { records })
    }

    /// A target's file cannot be read alone, and does not say so.
    fn explain(&self, error: &intrinsics_tablegen::Error) -> Error {
        let mut text = error.to_string();
        let mut messages = error.diagnostics().iter().map(Diagnostic::message);
        if messages.any(|message| message.contains("class"))
            && !self
                .files
                .iter()
                .any(|file| file.ends_with("Intrinsics.td"))
        {
            text.truncate(text.trim_end().len());
            text +=
                "\nnote: a file that does not include llvm/IR/Intrinsics.td must be named after it";
        }
        Error::new(text)
    }
}

impl Llvm {
    /// Each `TargetPrefix`, sorted. The target-independent intrinsics have the empty one.
    pub fn prefixes(&self) -> Vec<&str> {
        let intrinsics = self.records.derived_from("Intrinsic");
        let prefixes: BTreeSet<_> = intrinsics
            .filter_map(|it| it.get("TargetPrefix").ok())
            .collect();
        prefixes.into_iter().collect()
    }

    /// Imports the intrinsics whose `TargetPrefix` is `prefix`.
    ///
    /// # Errors
    ///
    /// If there are none, or with every mistake in their records and in the overlays.
    pub fn import(&self, prefix: &str) -> Result<Import, Error> {
        self.check_prefix(prefix)?;
        let mut problems = Vec::new();
        let patterns = Patterns::new(&self.records);
        let overlay = Overlay::read(&self.records, &patterns, prefix, &mut problems);
        let mut outcome = Outcome::default();
        for record in self.records.derived_from("Intrinsic") {
            if declaration::has_prefix(record, prefix) {
                let added =
                    Declaration::read(record, &patterns).and_then(|it| outcome.add(&it, &overlay));
                problems.extend(added.err());
            }
        }
        if !problems.is_empty() {
            return Err(Error::new(self.records.error(problems)));
        }
        Ok(Import {
            definitions: print::definitions(prefix, &overlay.target, &outcome),
            total: outcome.total,
            imported: outcome.imported,
            left_out: outcome.left_out,
        })
    }

    fn check_prefix(&self, prefix: &str) -> Result<(), Error> {
        let known = self.prefixes();
        if known.contains(&prefix) {
            return Ok(());
        }
        if known.is_empty() {
            return Err(Error::new(
                "these files define none of LLVM's `Intrinsic` records".to_owned(),
            ));
        }
        let help = match closest(prefix, known.iter().copied()) {
            Some(close) => format!("did you mean {close:?}?"),
            None => format!("the prefixes are {known:?}"),
        };
        Err(Error::new(format!(
            "no intrinsic has the prefix {prefix:?}; {help}"
        )))
    }
}

impl fmt::Debug for Llvm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Llvm").finish_non_exhaustive()
    }
}

/// What has become of the intrinsics so far.
#[derive(Default)]
struct Outcome<'r> {
    functions: Vec<Function<'r>>,
    left_out: Vec<LeftOut>,
    total: usize,
    imported: usize,
    /// The record that has each function name.
    owners: FxHashMap<String, &'r str>,
}

impl<'r> Outcome<'r> {
    fn add(
        &mut self,
        declaration: &Declaration<'r>,
        overlay: &Overlay<'r>,
    ) -> Result<(), Diagnostic> {
        let before = self.functions.len();
        for (function, mut reasons) in function::all_of(declaration, overlay)? {
            if let Some(&owner) = self.owners.get(&function.name) {
                reasons.push(Reason::NameTaken(function.name.clone(), owner.to_owned()));
            }
            if reasons.is_empty() {
                self.owners
                    .insert(function.name.clone(), declaration.record.name());
                self.functions.push(function);
            } else {
                self.left_out.push(LeftOut {
                    name: format!("{}{}", declaration.record.name(), function.suffix),
                    reasons: reasons.iter().map(Reason::to_string).collect(),
                });
            }
        }
        self.total += 1;
        self.imported += usize::from(self.functions.len() > before);
        Ok(())
    }
}
