//! Finding and opening files.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Cursor, Lexer};
use crate::diagnostic::{Diagnostic, Result, fail};
use crate::limits;
use crate::source::Span;
use crate::store::Store;

/// The main file.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Disk(&'a Path),
    Memory { name: &'a str, bytes: &'a [u8] },
}

/// Stops just past the limit, since a device may never end.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let most = limits::SOURCE_BYTES as u64;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    if file.take(most).read_to_end(&mut bytes)? as u64 == most {
        return Err(io::Error::other("it exceeds the limit of 256 MiB"));
    }
    Ok(bytes)
}

impl Lexer<'_> {
    pub fn open(&mut self, input: Input) -> Result<()> {
        self.predefine()?;
        self.cursor = match input {
            Input::Disk(path) => self.open_on_disk(path, None)?,
            Input::Memory { name, bytes } => {
                Cursor::new(self.sources.decode(name.to_owned(), bytes, None)?)
            }
        };

        Ok(())
    }

    fn open_on_disk(&mut self, path: &Path, included_at: Option<Span>) -> Result<Cursor> {
        let bytes = read(path).map_err(|error| {
            Diagnostic::unplaced(format!("cannot read `{}`: {error}", path.display()))
        })?;
        self.sources.paths.push(path.to_owned());
        self.sources
            .decode(path.display().to_string(), &bytes, included_at)
            .map(Cursor::new)
    }

    /// Goes on in the file whose name follows.
    pub(super) fn include(&mut self, store: &mut Store) -> Result<()> {
        self.cursor.skip_blanks()?;
        self.cursor.is_at_line_start = false;
        let start = self.cursor.at;
        if self.cursor.peek(0) != b'"' {
            fail!(
                self.cursor.span_from(start),
                "expected a file name in quotes after `include`"
            );
        }
        let name = self.cursor.string().map(String::from);
        let span = self.cursor.span_from(start);
        let cursor = name
            .and_then(|name| self.open_included(name, span, store))
            .map_err(|fault| fault.or_at(span))?;
        self.includers
            .push(std::mem::replace(&mut self.cursor, cursor));
        Ok(())
    }

    fn open_included(&mut self, name: String, span: Span, store: &mut Store) -> Result<Cursor> {
        if self.includers.len() == limits::INCLUDE_DEPTH {
            return Err(
                limits::exceeded("the depth of includes", limits::INCLUDE_DEPTH)
                    .help("files that include one another need `#ifndef` guards")
                    .into(),
            );
        }
        let options = self.options;
        let is_includer = |path: PathBuf| {
            self.sources
                .file(span)
                .is_some_and(|it| Path::new(&it.name) == path)
        };
        let fallback = options.fallback_files.get(&name);
        let fallback = fallback.filter(|_| self.find(&name).ok().is_none_or(is_includer));
        let key = (name.clone(), fallback.is_some());
        // Text that is read again earns nothing, or a few files that each include the next twice would never end.
        if let Some((shown, text)) = self.included.get(&key) {
            store.budget.spend(200 + text.len() / 4)?;
            return self
                .sources
                .push(shown.clone(), text.clone(), Some(span))
                .map(|file| Cursor {
                    is_repeat: true,
                    ..Cursor::new(file)
                });
        }
        let (shown, cursor) = match options.memory_files.get(&name).or(fallback) {
            Some(text) => (
                name.clone(),
                Cursor::new(self.sources.add(name.clone(), text, Some(span))?),
            ),
            None => {
                let path = self.find(&name)?;
                (
                    path.display().to_string(),
                    self.open_on_disk(&path, Some(span))?,
                )
            }
        };

        self.included.insert(key, (shown, cursor.text.clone()));
        Ok(cursor)
    }

    /// Looks where LLVM does: in the working directory, then in each include directory.
    fn find(&self, name: &str) -> Result<PathBuf> {
        let directories = &self.options.include_dirs;
        let as_written = (!self.options.skips_working_directory || Path::new(name).is_absolute())
            .then(|| name.into());
        let candidates: Vec<PathBuf> = as_written
            .into_iter()
            .chain(directories.iter().map(|directory| directory.join(name)))
            .collect();
        candidates
            .iter()
            .find(|path| path.is_file())
            .cloned()
            .ok_or_else(|| {
                let tried: Vec<String> = candidates
                    .iter()
                    .map(|path| format!("`{}`", path.display()))
                    .collect();
                let tried = if tried.is_empty() {
                    String::new()
                } else {
                    format!("tried {}; ", tried.join(", "))
                };
                let supplied = self
                    .options
                    .memory_files
                    .keys()
                    .chain(self.options.fallback_files.keys());
                Diagnostic::unplaced(format!("cannot find the file `{name}`"))
                    .suggest(name, supplied.map(String::as_str))
                    .help(format!("{tried}`-I` adds a directory to search"))
                    .into()
            })
    }
}
