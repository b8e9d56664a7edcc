//! Checks that some lines, and only those, fail to compile.
//!
//! A line that must fail ends with `//~` and a part of the message that it must get:
//!
//! ```text
//! shift::<31>(x);
//! shift::<32>(x); //~ must be in 0..=31
//! ```
//!
//! One run of the compiler checks any number of lines.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::{Cargo, Cmd, Diagnostic, files};

/// Runs `cargo check` and compares its errors with the marks in `file`, relative to the package.
pub fn rust(cargo: &Cargo, file: impl AsRef<Path>) -> Result<()> {
    compare(&cargo.dir().join(file), &cargo.check()?.diagnostics)
}

/// Runs clang or GCC on `file` with `-fsyntax-only` and compares its errors with the marks.
pub fn c(compiler: &Cmd, file: &Path) -> Result<()> {
    let plain = if compiler.is_named("clang") {
        "-ferror-limit=0 -fno-caret-diagnostics"
    } else {
        "-fdiagnostics-plain-output"
    };
    let check = compiler
        .clone()
        .flags("-fsyntax-only")
        .flags(plain)
        .arg(file)
        .env("LC_ALL", "C");
    compare(file, &Diagnostic::from_c_compiler(&check.output()?.stderr))
}

/// Compares the errors among `diagnostics` with the marks in `file`.
///
/// For errors that only a full build finds, pass those of [`Cargo::try_build`].
pub fn compare(file: &Path, diagnostics: &[Diagnostic]) -> Result<()> {
    let source = String::from_utf8(files::read(file)?)?;
    let mut marks = BTreeMap::new();
    for (number, line) in (1..).zip(source.lines()) {
        if let Some((_, message)) = line.split_once("//~") {
            ensure!(
                !message.trim().is_empty(),
                "{}:{number}: the mark has no message",
                file.display()
            );
            marks.insert(number, message.trim());
        }
    }
    ensure!(
        !marks.is_empty(),
        "{} has no line marked `//~`",
        file.display()
    );

    let mut faults = Vec::new();
    let mut errors = BTreeMap::<usize, Vec<&Diagnostic>>::new();
    for error in diagnostics.iter().filter(|diagnostic| diagnostic.is_error) {
        match error
            .places
            .iter()
            .find(|place| file.ends_with(&place.file))
        {
            Some(place) if marks.contains_key(&place.line) => {
                errors.entry(place.line).or_default().push(error)
            }
            _ => faults.push(format!("an error on no marked line:\n{}", error.rendered)),
        }
    }
    for (number, message) in marks {
        match errors.get(&number) {
            None => faults.push(format!(
                "line {number} compiles, but should fail with `{message}`"
            )),
            Some(found) if found.iter().any(|error| error.message.contains(message)) => {}
            Some(found) => faults.push(format!(
                "line {number} should say `{message}`:\n{}",
                found[0].rendered
            )),
        }
    }
    let shown = faults[..faults.len().min(20)].join("\n");
    ensure!(
        faults.is_empty(),
        "{} differs from its marks in {} places:\n{shown}",
        file.display(),
        faults.len()
    );
    Ok(())
}
