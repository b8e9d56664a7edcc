//! Pure functions from the model to files. They know no target by name.

mod assembly;
pub(crate) mod c;
mod docs;
pub(crate) mod guide;
pub(crate) mod listing;
mod reference;
pub(crate) mod rust;
pub(crate) mod scaffold;

use crate::File;
use crate::model::InstructionSet;

/// An emitter could not print what it built, which validation should have prevented.
#[derive(Debug)]
pub(crate) struct Failure(pub String);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// A function that gives a file of `templates`. Askama also finds it in a checkout without symlinks, which
/// `include_str!` would not.
macro_rules! verbatim {
    ($path:literal) => {{
        #[derive(askama::Template)]
        #[template(path = $path, escape = "none")]
        struct Text;
        || askama::Template::render(&Text)
    }};
}
use verbatim;

/// Every file that the generator owns, but for the tables' own.
pub(crate) fn files(set: Option<&InstructionSet>, has_tables: bool) -> Result<Vec<File>> {
    let Some(set) = set else {
        return Ok(vec![rust::tables_only()?]);
    };
    let (rust, (header, reference)) = rayon::join(
        || rust::files(set, has_tables),
        || rayon::join(|| c::header(set), || reference::files(set)),
    );
    let mut files = rust?;
    files.extend(header?);
    files.extend(c::further_headers(set));
    files.extend(reference?);
    Ok(files)
}
