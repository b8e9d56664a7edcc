//! Where reading starts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{panic, thread};

use crate::lex::Input;
use crate::source::Sources;
use crate::{Diagnostic, Error, Records, limits, parse};

/// Reads TableGen programs. One parser can read any number of them.
///
/// ```
/// use intrinsics_tablegen::Parser;
///
/// let records = Parser::new()
///     .memory_file("base.td", "class Register;")
///     .define("WIDE")
///     .parse_str("main.td", "include \"base.td\"\n#ifdef WIDE\ndef X0 : Register;\n#endif")?;
/// assert!(records.def("X0").is_some());
/// # Ok::<(), intrinsics_tablegen::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Parser {
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) macros: Vec<String>,
    pub(crate) memory_files: BTreeMap<String, String>,
    pub(crate) fallback_files: BTreeMap<String, String>,
    pub(crate) skips_working_directory: bool,
    pub(crate) recovers: bool,
}

impl Parser {
    /// A parser with no include directories and no macros.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a directory for `include` to search, like `-I`.
    ///
    /// As in LLVM, the working directory comes first, and that of the including file is not searched.
    pub fn include_dir(mut self, directory: impl AsRef<Path>) -> Self {
        self.include_dirs.push(directory.as_ref().to_owned());
        self
    }

    /// Whether `include` looks in the working directory before the include directories. It does by default.
    pub fn search_working_directory(mut self, searches: bool) -> Self {
        self.skips_working_directory = !searches;
        self
    }

    /// Defines a macro for `#ifdef`, like `-D`.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.macros.push(name.into());
        self
    }

    /// Supplies a file that `include` finds by exactly this name, before it looks on disk.
    pub fn memory_file(mut self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.memory_files.insert(name.into(), text.into());
        self
    }

    /// Supplies a file that `include` finds by this name, unless the disk has one other than the file that includes it.
    pub fn fallback_file(mut self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.fallback_files.insert(name.into(), text.into());
        self
    }

    /// Reads an unknown identifier in a value as `?` and goes on, so that one run finds many mistakes.
    ///
    /// The records are then valid only if [`Records::recovered`] is empty.
    pub fn recover_unknown_names(mut self, recovers: bool) -> Self {
        self.recovers = recovers;
        self
    }

    /// Reads the program in a file.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, is not UTF-8, is not valid TableGen or exceeds a [limit](crate#limits).
    pub fn parse_file(&self, path: impl AsRef<Path>) -> Result<Records, Error> {
        self.parse(Input::Disk(path.as_ref()))
    }

    /// Reads the program in `text`, which messages call `name`.
    ///
    /// # Errors
    ///
    /// As for [`parse_file`](Self::parse_file).
    pub fn parse_str(
        &self,
        name: impl AsRef<str>,
        text: impl AsRef<str>,
    ) -> Result<Records, Error> {
        self.parse_bytes(name, text.as_ref())
    }

    /// Reads a program that has not been decoded yet, such as standard input.
    ///
    /// # Errors
    ///
    /// As for [`parse_file`](Self::parse_file).
    pub fn parse_bytes(
        &self,
        name: impl AsRef<str>,
        bytes: impl AsRef<[u8]>,
    ) -> Result<Records, Error> {
        self.parse(Input::Memory {
            name: name.as_ref(),
            bytes: bytes.as_ref(),
        })
    }

    /// A thread of its own makes the limits on depth hold however small the caller's stack is.
    fn parse(&self, input: Input) -> Result<Records, Error> {
        thread::scope(|scope| {
            let builder = thread::Builder::new()
                .name("tablegen".to_owned())
                .stack_size(limits::STACK_BYTES);
            match builder.spawn_scoped(scope, || parse::run(self, input)) {
                Ok(thread) => thread
                    .join()
                    .unwrap_or_else(|payload| panic::resume_unwind(payload)),
                Err(error) => {
                    let error = Diagnostic::unplaced(format!(
                        "cannot start the evaluator's thread: {error}"
                    ));
                    Err(Error::new(vec![error], &[], &Sources::default()))
                }
            }
        })
    }
}
