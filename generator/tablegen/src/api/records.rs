//! A whole evaluated program.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::source::Sources;
use crate::store::{RecordId, Store, Type};
use crate::{Diagnostic, Error, Record, Span};

/// Output is handed on in pieces of about this size.
pub(super) const CHUNK_BYTES: usize = 1 << 16;

/// The classes and defs of a program, fully evaluated.
pub struct Records {
    pub(crate) store: Store,
    pub(crate) sources: Sources,
    pub(crate) recovered: Vec<Diagnostic>,
    /// Each type's defs, by their places among all.
    pub(crate) defs_by_type: OnceLock<FxHashMap<Type, Vec<usize>>>,
}

impl Records {
    fn record(&self, id: RecordId) -> Record<'_> {
        Record {
            store: &self.store,
            id,
        }
    }

    /// The def of this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        let name = self.store.find_name(name.as_bytes())?;
        self.store.def_names.get(name).map(|id| self.record(id))
    }

    /// The class of this name.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        self.store.class_spelt(name).map(|id| self.record(id))
    }

    /// All defs, the anonymous ones too, in the order of their definition.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        self.store.defs.iter().map(|&id| self.record(id))
    }

    /// All classes, in the order of their first declaration.
    pub fn classes(
        &self,
    ) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        self.store.classes.iter().map(|&id| self.record(id))
    }

    /// The defs that derive from `class`, in the order of their definition. An unknown class has none.
    pub fn derived_from<'r>(
        &'r self,
        class: &str,
    ) -> impl DoubleEndedIterator<Item = Record<'r>> + Clone + use<'r> {
        let store = &self.store;
        let defs_by_type = self.defs_by_type.get_or_init(|| {
            let mut by_type: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (place, &def) in store.defs.iter().enumerate() {
                by_type.entry(store[def].ty).or_default().push(place);
            }
            by_type
        });
        let class = store.class_spelt(class);
        let derives = |ty| Some(store.any_derives(store.classes_of(ty)?, class?));
        let mut places: Vec<usize> = Vec::new();
        for (_, defs) in defs_by_type
            .iter()
            .filter(|&(&ty, _)| derives(ty) == Some(true))
        {
            places.extend(defs);
        }
        places.sort();
        places
            .into_iter()
            .map(|place| self.record(store.defs[place]))
    }

    /// The unknown names that were read as `?`; see [`Parser::recover_unknown_names`](crate::Parser::recover_unknown_names).
    pub fn recovered(&self) -> &[Diagnostic] {
        &self.recovered
    }

    /// What the program's `dump` statements said, each rendered as a note with its place.
    pub fn dumps(&self) -> impl Iterator<Item = String> {
        self.store
            .dumps
            .iter()
            .map(|dump| dump.render_note(&self.sources))
    }

    /// Every file that was read from disk, in the order of first reading.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.paths.iter().map(PathBuf::as_path)
    }

    /// Where the bytes `part` of a string stand, if a file has the string, or their line of it, as it is.
    /// Of several places, it takes the first after `near`.
    pub fn find_text(&self, text: &str, part: Range<usize>, near: Span) -> Option<Span> {
        let line_start = text.get(..part.start)?.rfind('\n').map_or(0, |at| at + 1);
        let line_end = text
            .get(part.end..)?
            .find('\n')
            .map_or(text.len(), |at| part.end + at);
        [0..text.len(), line_start..line_end]
            .into_iter()
            .find_map(|piece| {
                let start = self.sources.find(&text[piece.clone()], near)?;
                let [start, end] =
                    [part.start, part.end].map(|at| start + (at - piece.start) as u32);
                Some(Span { start, end })
            })
    }

    /// Renders problems that were found in these records, with snippets of the source.
    pub fn error(&self, diagnostics: Vec<Diagnostic>) -> Error {
        Error::new(diagnostics, &[], &self.sources)
    }

    /// Renders a problem as [`error`](Self::error) does, but as a warning.
    pub fn warning(&self, diagnostic: &Diagnostic) -> String {
        diagnostic.render_warning(&self.sources)
    }

    pub(super) fn sorted_by_name(&self, records: &[RecordId]) -> Vec<(&[u8], RecordId)> {
        let name = |id: RecordId| self.store.as_text(self.store[id].name).unwrap_or_default();
        let mut sorted: Vec<_> = records.iter().map(|&id| (name(id), id)).collect();
        sorted.sort_unstable();
        sorted
    }

    /// Writes what `llvm-tblgen --print-records` does.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write_records(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::with_capacity(CHUNK_BYTES, out);
        for (title, keyword, records) in [
            ("Classes", "class ", &self.store.classes),
            ("Defs", "def ", &self.store.defs),
        ] {
            writeln!(out, "------------- {title} -----------------")?;
            for (_, record) in self.sorted_by_name(records) {
                out.write_all(keyword.as_bytes())?;
                self.store.write_record(record, &mut out)?;
            }
        }
        out.flush()
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Records")
            .field("classes", &self.store.classes.len())
            .field("defs", &self.store.defs.len())
            .finish_non_exhaustive()
    }
}
