//! The generated functions stay short enough to review.

use std::fs;
use std::path::Path;

/// Whether each function under `folder` is public, and its lines from `fn` to the closing brace.
fn lengths(folder: &Path, found: &mut Vec<(bool, usize)>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            lengths(&path, found);
            continue;
        }
        let mut start = None;
        for (index, line) in fs::read_to_string(&path).unwrap().lines().enumerate() {
            let head = line
                .trim_start_matches("pub ")
                .trim_start_matches("unsafe ");
            if head.starts_with("fn ") {
                start = Some((line.starts_with("pub "), index));
            } else if let Some((is_public, first)) = start.take_if(|_| line == "}") {
                found.push((is_public, index - first + 1));
            }
        }
    }
}

#[test]
fn the_median_function_has_20_lines_and_none_more_than_100() {
    for name in ["cde", "hexagon", "mve", "pisa"] {
        let mut all = Vec::new();
        let folder = format!("intrinsics-{name}/src/generated");
        lengths(&intrinsics_harness::workspace().join(folder), &mut all);
        for with_private in [false, true] {
            let counted = all
                .iter()
                .filter(|(is_public, _)| *is_public || with_private);
            let mut lines = Vec::from_iter(counted.map(|&(_, lines)| lines));
            lines.sort_unstable();
            let (median, longest) = (lines[lines.len() / 2], lines[lines.len() - 1]);
            assert!(lines.len() > 100, "{name} has {} functions", lines.len());
            assert!(
                median <= 20 && longest <= 100,
                "{name}: median {median}, longest {longest}"
            );
        }
    }
}
