//! Copies of our own crates, so that a generated crate can depend on one that is in no registry.

use toml_edit::{DocumentMut, value};

use crate::file::{MARK, has_mark};
use crate::{Error, File};

/// Where the copies go in a generated crate.
pub(crate) const FOLDER: &str = "bundled";

/// Each file's package, path and text.
const SOURCES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

pub(crate) fn files(package: &str) -> Result<Vec<File>, Error> {
    let sources = SOURCES.iter().filter(|(owner, ..)| *owner == package);
    let files = sources.map(|&(_, path, text)| {
        let text = text.replace("\r\n", "\n");
        let marked = match path {
            "Cargo.toml" => format!("# {MARK}\n\n{}", manifest(&text)?),
            _ if has_mark(&text) => text,
            _ => format!("// {MARK}\n\n{text}"),
        };
        Ok(File::new(format!("{FOLDER}/{package}/{path}"), marked))
    });
    let files = files.collect::<Result<Vec<_>, Error>>()?;
    if files.is_empty() {
        return Err(Error::new(format!(
            "`bundled` names {package:?}, which this intrinsics-gen does not carry; with its feature `bundle-cde` it has \"intrinsics-cde\""
        )));
    }
    Ok(files)
}

/// The manifest without what needs our workspace, tests or examples.
fn manifest(original: &str) -> Result<DocumentMut, Error> {
    let mut manifest: DocumentMut = original.parse().map_err(Error::new)?;
    manifest.retain(|table, _| ["package", "features"].contains(&table));
    if let Some(package) = manifest["package"].as_table_mut() {
        package.retain(|key, _| ["name", "description", "links"].contains(&key));
        package["version"] = value(env!("CARGO_PKG_VERSION"));
        package["license"] = value(env!("CARGO_PKG_LICENSE"));
        package["edition"] = value("2024");
    }
    Ok(manifest)
}
