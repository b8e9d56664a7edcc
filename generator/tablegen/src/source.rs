//! Source text, and places in it.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Diagnostic, Result};
use crate::limits;

/// A stretch of source text. It has meaning only to the [`Records`](crate::Records) that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    // All files share one range of offsets, so that a span needs no file number.
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) const NOWHERE: Self = Self { start: 0, end: 0 };

    pub(crate) fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub(crate) fn to(self, last: Self) -> Self {
        // An `include` in the middle of a construct leaves its ends out of order.
        Self {
            start: self.start,
            end: last.end.max(self.end),
        }
    }
}

/// One reading of a file.
pub(crate) struct File {
    pub name: String,
    pub text: Arc<str>,
    pub start: u32,
    pub included_at: Option<Span>,
    line_starts: OnceLock<Vec<u32>>,
}

impl File {
    /// The part of the text that `span` covers.
    pub fn range(&self, span: Span) -> Range<usize> {
        let offset = |at: u32| self.text.floor_char_boundary((at - self.start) as usize);
        offset(span.start)..offset(span.end)
    }

    /// The line, counted from 1, on which `span` starts.
    pub fn line(&self, span: Span) -> usize {
        let starts = self.line_starts.get_or_init(|| {
            self.text
                .match_indices('\n')
                .map(|(at, _)| at as u32 + 1)
                .collect()
        });
        starts.partition_point(|&start| start <= span.start - self.start) + 1
    }
}

#[derive(Default)]
pub(crate) struct Sources {
    files: Vec<File>,
    /// What was read from disk, the main file first.
    pub paths: Vec<PathBuf>,
}

impl Sources {
    /// Drops a byte-order mark and makes each line end an LF. A CR would otherwise end up in code literals.
    pub fn add(&mut self, name: String, text: &str, included_at: Option<Span>) -> Result<&File> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
        let text: Arc<str> = if text.contains('\r') {
            text.replace(line_end, "\n").into()
        } else {
            text.into()
        };
        self.push(name, text, included_at)
    }

    pub fn push(
        &mut self,
        name: String,
        text: Arc<str>,
        included_at: Option<Span>,
    ) -> Result<&File> {
        let start = self
            .files
            .last()
            .map_or(0, |last| last.start as usize + last.text.len())
            + 1;
        if start + text.len() > limits::SOURCE_BYTES {
            return Err(limits::exceeded("the source text", "256 MiB"));
        }
        Ok(self.files.push_mut(File {
            name,
            text,
            start: start as u32,
            included_at,
            line_starts: OnceLock::new(),
        }))
    }

    pub fn decode(
        &mut self,
        name: String,
        bytes: &[u8],
        included_at: Option<Span>,
    ) -> Result<&File> {
        let error = match str::from_utf8(bytes) {
            Ok(text) => return self.add(name, text, included_at),
            Err(error) => error,
        };
        let message = format!("`{name}` is not UTF-8 text");
        let file = self.push(name, String::from_utf8_lossy(bytes).into(), included_at)?;
        let start = file.start + error.valid_up_to() as u32;
        let span = Span {
            start,
            end: start + char::REPLACEMENT_CHARACTER.len_utf8() as u32,
        };
        Err(Diagnostic::new(span, message)
            .help("save the file as UTF-8")
            .into())
    }

    /// Where `text` stands, in a string. The first place after `near` is preferred, and then the last before it.
    pub fn find(&self, text: &str, near: Span) -> Option<u32> {
        let places = self.files.iter().flat_map(|file| {
            let is_in_string = |&at: &usize| {
                let (before, after) = (&file.text[..at], &file.text[at + text.len()..]);
                (before.ends_with("[{") || before.ends_with(['"', '\n']))
                    && (after.starts_with("}]") || after.starts_with(['"', '\n']))
            };
            let places = file.text.match_indices(text).map(|(at, _)| at);
            places.filter(is_in_string).map(|at| file.start + at as u32)
        });
        places.min_by_key(|&at| (at < near.start, at.abs_diff(near.start)))
    }

    pub fn file(&self, span: Span) -> Option<&File> {
        let after = self.files.partition_point(|file| file.start <= span.start);
        self.files[..after].last()
    }
}
