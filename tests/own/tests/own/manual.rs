//! Runs a page of the manual in an empty folder.
//!
//! A code block whose first line is a comment with a path is that file. In a `console` block each `$`
//! line is run, and must print the lines after it, in order; it must fail if the first starts with "error".

use std::path::{Path, PathBuf};

use intrinsics_harness::{Cmd, Context, Result, ensure, generator, workspace, write};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// The language and text of each fenced block.
pub fn code_blocks(markdown: &str) -> Vec<(String, String)> {
    let mut events = Parser::new(markdown);
    let mut blocks = Vec::new();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event {
            let text = events.by_ref().map_while(|event| {
                if let Event::Text(text) = event {
                    Some(text.into_string())
                } else {
                    None
                }
            });
            blocks.push((language.into_string(), text.collect()));
        }
    }
    blocks
}

/// The path in a block's first line.
pub fn file_name(block: &str) -> Option<&str> {
    let first = block.lines().next()?;
    first
        .strip_prefix("// ")
        .or_else(|| first.strip_prefix("# "))
        .filter(|path| !path.contains(' '))
}

pub fn run(page: &str) -> Result<()> {
    intrinsics_harness::tools::debian(&["make", "gcc"])?;
    let home = tempfile::tempdir()?;
    let mut folder = home.path().to_owned();
    let mut commands = 0;
    for (language, block) in code_blocks(&std::fs::read_to_string(workspace().join(page))?) {
        if let Some(path) = file_name(&block) {
            write(folder.join(path), &block)?;
        } else if language == "console" {
            for step in format!("\n{block}").split("\n$ ").skip(1) {
                run_step(step, &mut folder).with_context(|| format!("in {page}: $ {step}"))?;
                commands += 1;
            }
        }
    }
    ensure!(commands > 0, "{page} has no command");
    Ok(())
}

fn run_step(step: &str, folder: &mut PathBuf) -> Result<()> {
    let mut lines = step.lines();
    let command = lines.next().context("no command")?;
    if let Some(next) = command.strip_prefix("cd ") {
        *folder = folder.join(next).canonicalize()?;
        return Ok(());
    }
    let expected: Vec<_> = lines.filter(|&line| line != "...").collect();
    let program = generator()?.to_command();
    let first = Path::new(program.get_program())
        .parent()
        .context("the command has no folder")?;
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths(
        [first.to_owned()]
            .into_iter()
            .chain(std::env::split_paths(&inherited)),
    )?;
    let shell = Cmd::new("sh")
        .arg("-c")
        .arg(format!("exec 2>&1; {command}"))
        .dir(&*folder)
        .env("PATH", path)
        .env("LC_ALL", "C");
    let output = ["CARGO_TARGET_DIR", "RUSTFLAGS", "MAKEFLAGS", "MAKELEVEL"]
        .into_iter()
        .fold(shell, Cmd::env_remove)
        .output()?;
    let text = output.text();
    let should_fail = expected
        .first()
        .is_some_and(|line| line.starts_with("error"));
    ensure!(
        output.status.success() != should_fail,
        "it ended with {}:\n{text}",
        output.status
    );
    ensure!(
        should_fail || !text.contains("warning:"),
        "it warned:\n{text}"
    );
    expected
        .iter()
        .try_fold(text.as_str(), |rest, line| Some(rest.split_once(line)?.1))
        .with_context(|| format!("it printed:\n{text}"))?;
    Ok(())
}
