//! Compilers' errors and warnings as data.

use std::path::PathBuf;

use serde_json::Value;

/// An error or a warning.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub is_error: bool,
    /// The headline, then each label and note on a line of its own. It quotes no source.
    pub message: String,
    /// Where it points, then the macro calls and notes that lead there.
    pub places: Vec<Place>,
    /// All of it, as the compiler prints it.
    pub rendered: String,
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file as the compiler names it.
    pub file: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
}

impl Diagnostic {
    /// Reads one of rustc's JSON messages; `None` unless it is an error or a warning.
    pub(crate) fn from_rustc(json: &Value) -> Option<Self> {
        let level = json["level"].as_str()?;
        let is_error = level.starts_with("error");
        if !is_error && level != "warning" {
            return None;
        }
        let mut lines = Vec::new();
        let mut places = Vec::new();
        for part in [json].into_iter().chain(json["children"].as_array()?) {
            lines.push(part["message"].as_str()?);
            for span in part["spans"].as_array()? {
                lines.extend(span["label"].as_str());
                if span["is_primary"] == true {
                    let calls =
                        std::iter::successors(Some(span), |span| span["expansion"].get("span"));
                    places.extend(calls.filter_map(Place::from_rustc));
                }
            }
        }
        let rendered = json["rendered"].as_str()?.to_owned();
        Some(Self {
            is_error,
            message: lines.join("\n"),
            places,
            rendered,
        })
    }

    /// Reads what clang or GCC prints when told not to quote the source.
    pub(crate) fn from_c_compiler(stderr: &str) -> Vec<Self> {
        let mut diagnostics = Vec::<Self>::new();
        // GCC names a template's user before the error, and everything else after it.
        let mut template_users = Vec::new();
        for line in stderr.lines() {
            let place = Place::from_c_compiler(line);
            let after = |kind| line.split_once(kind).map(|(_, message)| message.to_owned());
            if let Some(note) = after(": note: ") {
                if let Some(last) = diagnostics.last_mut() {
                    last.message = format!("{}\n{note}", last.message);
                    last.rendered = format!("{}{line}\n", last.rendered);
                    last.places.extend(place);
                }
            } else if line.contains("required from") {
                template_users.extend(place);
            } else if let Some(message) = after("error: ").or_else(|| after("warning: ")) {
                diagnostics.push(Self {
                    is_error: line.contains("error: "),
                    message,
                    places: place.into_iter().chain(template_users.drain(..)).collect(),
                    rendered: format!("{line}\n"),
                });
            }
        }
        diagnostics
    }
}

impl Place {
    fn from_rustc(span: &Value) -> Option<Self> {
        Some(Self {
            file: span["file_name"].as_str()?.into(),
            line: span["line_start"].as_u64()?.try_into().ok()?,
            column: span["column_start"].as_u64()?.try_into().ok()?,
        })
    }

    fn from_c_compiler(line: &str) -> Option<Self> {
        let mut fields = line.split(':');
        Some(Self {
            file: fields.next()?.into(),
            line: fields.next()?.parse().ok()?,
            column: fields.next()?.parse().ok()?,
        })
    }
}

/// `diagnostics` as their compiler prints them.
pub(crate) fn render(diagnostics: &[Diagnostic]) -> String {
    diagnostics
        .iter()
        .map(|diagnostic| diagnostic.rendered.as_str())
        .collect()
}
