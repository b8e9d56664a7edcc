//! Copies of our own crates, so that a generated crate can use one that is in no registry.
//!
//! A copy is a package for the manifest to depend on, unless the manifest asks for a module. Cargo
//! can neither package a crate that depends on such a copy, nor build two into one program.

mod module;

use std::path::Path;

use toml_edit::{DocumentMut, value};

use crate::file::{MARK, has_mark};
use crate::{Error, File, disk};

/// Where the copies go in a generated crate.
pub(crate) const FOLDER: &str = "bundled";

const MANIFEST: &str = "Cargo.toml";

/// Each file's package, path and text.
const SOURCES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// The same for the archives of its shims.
const ARCHIVES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/archives.rs"));

/// Adds a copy of `package` to the `files` of the crate at `root`.
pub(crate) fn add(
    package: &str,
    root: &Path,
    scaffold: &mut [File],
    files: &mut Vec<File>,
) -> Result<(), Error> {
    if SOURCES.iter().all(|(owner, ..)| *owner != package) {
        return Err(Error::new(format!(
            "`bundled` names {package:?}, which this intrinsics-gen does not carry; with its feature `bundle-cde` it has \"intrinsics-cde\""
        )));
    }
    let module = wants_module(package, root, scaffold)?.then(|| module::Module::new(package));
    if let Some(module) = &module {
        module.adopt(files)?;
    }
    for &(_, path, text) in SOURCES.iter().filter(|(owner, ..)| *owner == package) {
        let mut text = text.replace("\r\n", "\n");
        if let Some(module) = &module {
            text = module.source(path, &text, scaffold)?;
        }
        let marked = match path {
            MANIFEST if module.is_some() => continue,
            MANIFEST => format!("# {MARK}\n\n{}", manifest(&text)?),
            _ if has_mark(&text) => text,
            _ => format!("// {MARK}\n\n{text}"),
        };
        files.push(File::new(format!("{FOLDER}/{package}/{path}"), marked));
    }
    for &(_, path, bytes) in ARCHIVES.iter().filter(|(owner, ..)| *owner == package) {
        files.push(File::archive(format!("{FOLDER}/{package}/{path}"), bytes));
    }
    Ok(())
}

/// The manifest decides, and not the definitions, because it is its owner's and is never rewritten.
fn wants_module(package: &str, root: &Path, scaffold: &[File]) -> Result<bool, Error> {
    let path = root.join(MANIFEST);
    let first = scaffold.iter().find(|file| file.path == MANIFEST);
    let text = disk::read(&path)?.or_else(|| Some(first?.text.clone()));
    let manifest: DocumentMut = (text.unwrap_or_default().parse())
        .map_err(|cause| Error::new(format!("cannot read {}: {cause}", path.display())))?;
    let modules = ["package", "metadata", "intrinsics-gen", "modules"]
        .into_iter()
        .try_fold(manifest.as_item(), |table, key| table.get(key));
    let mut modules = modules.and_then(|it| it.as_array()).into_iter().flatten();
    Ok(modules.any(|name| name.as_str() == Some(package)))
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
