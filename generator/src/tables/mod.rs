//! Feature tables: the second kind of model, with its own emitters.
//!
//! `prelude/tables.td` defines the language, and `docs/tables.md` shows the output.

mod c;
mod lower;
mod model;
mod names;
mod rust;
#[cfg(test)]
mod tests;

use crate::File;

pub(crate) use lower::lower;
pub(crate) use model::Tables;

/// Where the crate's own copy of the tables goes.
const DIRECTORY: &str = "src/generated/tables";

/// Every file that the tables give.
pub(crate) fn emit(tables: &Tables) -> syn::Result<Vec<File>> {
    if tables.is_empty() {
        return Ok(Vec::new());
    }
    let all: Vec<_> = tables.ids().collect();
    let mut files = rust::module(tables, DIRECTORY, &all)?;
    for excerpt in &tables.excerpts {
        files.extend(rust::module(tables, &excerpt.directory, &excerpt.tables)?);
    }
    for header in &tables.headers {
        let file = c::header(tables, header)
            .map_err(|error| syn::Error::new(proc_macro2::Span::call_site(), error))?;
        files.push(file);
    }
    Ok(files)
}
