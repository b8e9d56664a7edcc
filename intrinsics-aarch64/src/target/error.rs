//! Errors that quote the faulty word and suggest another, without a heap.

use core::fmt::{self, Debug, Display, Formatter};

use crate::generated::tables::ForeignFeature;

/// A name or a string of flags that is not valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    word: Word,
    /// What goes before the suggestion: the `no` of a modifier.
    prefix: &'static str,
    suggestion: Option<&'static str>,
}

/// What is wrong in an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No architecture has this name.
    UnknownArchitecture,
    /// No CPU has this name.
    UnknownCpu,
    /// No extension has this name.
    UnknownExtension,
    /// The extension exists, but only an architecture or a CPU can bring it.
    NotSelectable,
    /// No feature of function multiversioning has this name.
    UnknownFeature,
    /// What follows a version's `;` is not `priority=N` with N from 1 to 255.
    InvalidPriority,
    /// `default` has a feature or a priority beside it.
    DefaultNotAlone,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, word: &str) -> Self {
        Self {
            kind,
            word: Word::new(word),
            prefix: "",
            suggestion: None,
        }
    }

    /// Suggests the name whose spelling is closest to `word`, given pairs of spelling and name.
    #[cold]
    pub(super) fn suggest(
        mut self,
        word: &str,
        known: impl Iterator<Item = (&'static str, &'static str)>,
    ) -> Self {
        if self.owner(word).is_some() {
            return self;
        }
        let limit = word.len().div_ceil(3);
        self.suggestion = known
            .filter(|(spelling, _)| spelling.len().abs_diff(word.len()) <= limit)
            .map(|(spelling, name)| (distance(word, spelling), name))
            .filter(|&(distance, _)| distance <= limit)
            .min_by_key(|&(distance, _)| distance)
            .map(|(_, name)| name);
        self
    }

    /// The other architecture that has `word`, if this error is about a feature.
    fn owner(&self, word: &str) -> Option<&'static str> {
        let is_feature = matches!(
            self.kind,
            ErrorKind::UnknownExtension | ErrorKind::UnknownFeature
        );
        let word = Word::new(word).lowercase();
        let word = word
            .as_str()
            .strip_prefix(self.prefix)
            .unwrap_or(word.as_str());
        let owned = ForeignFeature::ALL
            .iter()
            .find(|it| word.starts_with(it.name()));
        owned.filter(|_| is_feature).map(|it| it.owner())
    }

    pub(super) fn prefixed(self, prefix: &'static str) -> Self {
        Self { prefix, ..self }
    }

    /// What is wrong.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The valid name that is closest to the faulty one, if any is close. It never has a modifier's `no`.
    #[must_use]
    pub fn suggestion(&self) -> Option<&'static str> {
        self.suggestion
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let word = &self.word;
        let what = match self.kind {
            ErrorKind::UnknownArchitecture => "architecture",
            ErrorKind::UnknownCpu => "CPU",
            ErrorKind::UnknownExtension => "extension",
            ErrorKind::UnknownFeature => "feature",
            ErrorKind::NotSelectable => {
                return write!(
                    f,
                    "`{word}` cannot be a modifier: that extension comes with an architecture or a CPU"
                );
            }
            ErrorKind::InvalidPriority => {
                return write!(
                    f,
                    "expected `priority=N` with N from 1 to 255, found `{word}`"
                );
            }
            ErrorKind::DefaultNotAlone => {
                return write!(
                    f,
                    "`default` takes no feature and no priority, but has one in `{word}`"
                );
            }
        };
        if let Some(owner) = self.owner(word.as_str()) {
            return write!(f, "`{word}` is a feature of {owner}, not of AArch64");
        }
        match (word.as_str(), self.suggestion) {
            ("", _) => write!(f, "the name of the {what} is missing"),
            ("native", _) => write!(
                f,
                "`native` depends on the machine: give the name of the {what}"
            ),
            (_, Some(name)) => write!(
                f,
                "unknown {what} `{word}`; did you mean `{}{name}`?",
                self.prefix
            ),
            (_, None) => write!(f, "unknown {what} `{word}`"),
        }
    }
}

impl core::error::Error for Error {}

/// Room for any valid name, and for enough of any other to recognise it.
const CAPACITY: usize = 46;

/// The start of a string, held by value.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Word {
    bytes: [u8; CAPACITY],
    length: u8,
    is_cut: bool,
}

impl Word {
    pub(super) fn new(text: &str) -> Self {
        let length = text.floor_char_boundary(CAPACITY);
        let mut bytes = [0; CAPACITY];
        bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
        Self {
            bytes,
            length: length as u8,
            is_cut: length < text.len(),
        }
    }

    pub(super) fn lowercase(mut self) -> Self {
        self.bytes.make_ascii_lowercase();
        self
    }

    pub(super) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl Display for Word {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.as_str().escape_debug(),
            if self.is_cut { "…" } else { "" }
        )
    }
}

impl Debug for Word {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

/// How many edits turn `word` into `name`, case aside. Swapping two neighbours is one edit.
fn distance(word: &str, name: &str) -> usize {
    let (word, name) = (
        word.as_bytes(),
        &name.as_bytes()[..name.len().min(CAPACITY)],
    );
    let same = |i: usize, j: usize| word[i].eq_ignore_ascii_case(&name[j]);
    let mut last: [usize; CAPACITY + 1] = core::array::from_fn(|j| j);
    let mut before_last = last;
    for i in 0..word.len() {
        let mut row = [i + 1; CAPACITY + 1];
        for j in 0..name.len() {
            row[j + 1] = (last[j] + usize::from(!same(i, j)))
                .min(last[j + 1] + 1)
                .min(row[j] + 1);
            if i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j) {
                row[j + 1] = row[j + 1].min(before_last[j - 1] + 1);
            }
        }
        (before_last, last) = (last, row);
    }
    last[name.len()]
}
