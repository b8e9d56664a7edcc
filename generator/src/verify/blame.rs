//! Which checks a compiler's errors belong to. Where that is not known, the command halves the list.

use std::collections::BTreeMap;
use std::path::Path;

use super::Program;
use super::c::CHECK_FILE;
use super::check::one_line;
use crate::keywords::escaped;
use crate::model::InstructionSet;

/// What follows `error:` in a line, as GCC, clang, rustc, assemblers and linkers write it.
fn error_in(line: &str) -> Option<String> {
    if let Some(start) = line.find("undefined reference") {
        return Some(one_line(&line[start..]));
    }
    let start = ["error:", "Error:", "error["]
        .iter()
        .filter_map(|it| line.find(it))
        .min()?;
    let is_label = start == 0 || line[..start].ends_with(": ") || line[..start].ends_with("fatal ");
    Some(one_line(
        line[start..].split_once(':').filter(|_| is_label)?.1,
    ))
}

/// The first error of a build that failed.
pub fn first_error(diagnostics: &str) -> String {
    // GNU ld does not label its errors, and the compiler only adds that it failed.
    let lines = || {
        diagnostics
            .lines()
            .filter(|it| !it.starts_with("collect2") && !it.contains("command failed"))
    };
    let last_line = || lines().rfind(|it| !it.trim().is_empty()).map(one_line);
    let error = lines().find_map(error_in).or_else(last_line);
    error.unwrap_or_else(|| "the compiler gave no message".to_owned())
}

pub(super) fn in_c(diagnostics: &str) -> BTreeMap<usize, String> {
    let (mut blamed, mut current) = (BTreeMap::new(), None);
    for line in diagnostics.lines() {
        match error_in(line) {
            Some(error) => current = Some(error),
            None if line.contains(": warning:") => current = None,
            // An error inside a macro has a note at the macro's use.
            None if line.contains(": note:") => {}
            None => continue,
        }
        let number = line
            .split_once(CHECK_FILE)
            .and_then(|(_, it)| it.split(':').next()?.parse().ok());
        if let (Some(number), Some(error)) = (number, &current) {
            blamed.entry(number).or_insert_with(|| error.clone());
        }
    }
    blamed
}

/// `folder` holds the crate.
pub(super) fn in_rust(
    set: &InstructionSet,
    program: &Program,
    diagnostics: &str,
    folder: &Path,
) -> BTreeMap<usize, String> {
    let mut blamed = BTreeMap::new();
    for (heading, place) in diagnostics.lines().zip(diagnostics.lines().skip(1)) {
        let (Some(error), Some((file, function))) = (error_in(heading), function_at(place, folder))
        else {
            continue;
        };
        let index = program.checks.iter().position(|check| {
            file.ends_with(check.site.file(set))
                && function == escaped(&check.site.intrinsic(set).name)
        });
        if let Some(index) = index {
            blamed.entry(index).or_insert(error);
        }
    }
    blamed
}

/// The file of ` --> FILE:LINE:COLUMN`, and the public function that the line is in or follows.
fn function_at<'a>(place: &'a str, folder: &Path) -> Option<(&'a Path, String)> {
    let mut parts = place
        .trim_start()
        .strip_prefix("--> ")?
        .rsplitn(3, ':')
        .skip(1);
    let (line, file) = (parts.next()?.parse().ok()?, Path::new(parts.next()?));
    let text = std::fs::read_to_string(Some(file).filter(|it| it.starts_with(folder))?).ok()?;
    let heads = (text.lines().take(line)).filter_map(|it| {
        it.strip_prefix("pub fn ")
            .or(it.strip_prefix("pub unsafe fn "))
    });
    Some((file, heads.last()?.split(['<', '(']).next()?.to_owned()))
}
