//! The crates' references have the text that their definitions mean.

use std::fs;
use std::path::{Path, PathBuf};

use intrinsics_harness::{Result, ensure, workspace};

/// The text of every file under `folder`.
fn texts(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(texts(&path)?);
        } else {
            let text = fs::read_to_string(&path)?;
            found.push((path, text));
        }
    }
    Ok(found)
}

/// After `#`, TableGen takes the name of a global variable for text, and says nothing.
#[test]
fn no_variable_is_pasted_by_name() -> Result<()> {
    let mut sought = 0;
    for target in ["cde", "hexagon", "mve", "pisa"] {
        let root = workspace().join(format!("intrinsics-{target}"));
        let (definitions, pages) = (texts(&root.join("defs"))?, texts(&root.join("reference"))?);
        let lines = definitions.iter().flat_map(|(_, text)| text.lines());
        let names = lines.filter_map(|line| line.strip_prefix("defvar ")?.split_once(" = \""));
        let names = Vec::from_iter(names.map(|(name, _)| name));
        sought += names.len();
        for (page, text) in &pages {
            for line in text.lines() {
                let last = line.rsplit([' ', '.']).next().unwrap_or_default();
                // A sentence ends with a full stop, and code is in backquotes.
                let is_pasted = names.contains(&last) && line.contains('.');
                ensure!(!is_pasted, "{} has `{line}`", page.display());
            }
        }
    }
    ensure!(sought > 0, "there is no variable to look for");
    Ok(())
}
