//! A file of lines, and problems that point into it.

use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::Error;

/// A file of another kind would have one on every line.
const MOST_PROBLEMS: usize = 20;

pub(super) struct Source {
    pub path: PathBuf,
    text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = std::fs::read_to_string(path).map_err(Error::io("read", path))?;
        Ok(Self::new(path, text.trim_start_matches('\u{feff}')))
    }

    pub fn new(path: &Path, text: &str) -> Self {
        Self {
            path: path.to_owned(),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    /// Without comments, and without those that are then empty.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let lines = self
            .text
            .lines()
            .map(|line| line.split('#').next().unwrap_or(line).trim());
        lines.filter(|line| !line.is_empty())
    }

    /// `part` is a slice of one of its lines.
    pub fn problem(&self, part: &str, message: impl Into<String>) -> String {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        let snippet = Snippet::source(&self.text)
            .path(self.path.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(start..start + part.len()));
        Renderer::plain().render(&[
            Group::with_title(Level::ERROR.primary_title(message.into())).element(snippet),
        ])
    }
}

#[derive(Default)]
pub(super) struct Problems(Vec<String>);

impl Problems {
    pub fn add(&mut self, problem: String) {
        self.0.push(problem);
    }

    pub fn check(&self) -> Result<(), Error> {
        let (shown, others) = self.0.split_at(self.0.len().min(MOST_PROBLEMS));
        match (shown.join("\n\n"), others.len()) {
            (text, _) if text.is_empty() => Ok(()),
            (text, 0) => Err(Error::new(text)),
            (text, count) => Err(Error::new(format!("{text}\n\nerror: and {count} more"))),
        }
    }
}
