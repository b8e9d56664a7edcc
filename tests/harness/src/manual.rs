//! The manual's pages, as tests read and run them.
//!
//! A code block whose first line is a comment with a path is that file. In a `console` block each
//! `$` line is a command, and the lines after it are what it prints.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use tempfile::TempDir;

use crate::{Cargo, Cmd, generator, workspace, write};

/// A Markdown file's fenced code.
#[derive(Debug)]
pub struct Page {
    path: String,
    blocks: Vec<Block>,
}

/// One fenced block.
#[derive(Debug)]
pub struct Block {
    /// What follows the opening fence.
    pub language: String,
    /// The lines between the fences.
    pub text: String,
}

impl Block {
    /// The path in the comment that is its first line.
    pub fn file_name(&self) -> Option<&str> {
        let words: Vec<_> = self.text.lines().next()?.split(' ').collect();
        match words[..] {
            ["//" | "#", path] | ["/*", path, "*/"] => Some(path),
            _ => None,
        }
    }

    /// Each `$` line of a `console` block, with the text after it.
    fn commands(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_console = self.language == "console";
        let session = self.text.strip_prefix("$ ").filter(|_| is_console);
        let steps = session.into_iter().flat_map(|text| text.split("\n$ "));
        steps.map(|step| step.split_once('\n').unwrap_or((step, "")))
    }
}

impl Page {
    /// The page at `path` in the workspace.
    pub fn read(path: &str) -> Result<Self> {
        let markdown = fs::read_to_string(workspace().join(path))
            .with_context(|| format!("cannot read {path}"))?;
        let mut events = Parser::new(&markdown);
        let mut blocks = Vec::new();
        while let Some(event) = events.next() {
            if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event {
                let text = events.by_ref().map_while(|event| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                let (language, text) = (language.into_string(), text.collect());
                blocks.push(Block { language, text });
            }
        }
        let path = path.to_owned();
        Ok(Self { path, blocks })
    }

    /// Every block, in order.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The blocks in `language`. There must be `N`, so that a new one cannot go untested.
    pub fn code<const N: usize>(&self, language: &str) -> Result<[String; N]> {
        let blocks = self.blocks.iter().filter(|it| it.language == language);
        let texts: Vec<_> = blocks.map(|block| block.text.clone()).collect();
        let (path, found) = (&self.path, texts.len());
        let texts = texts.try_into();
        texts.map_err(|_| anyhow!("{path} has {found} blocks of {language}, not {N}"))
    }

    /// Checks that each command, run in `dir`, prints what the page shows and no more.
    pub fn check_output(&self, dir: &Path) -> Result<()> {
        self.require_commands()?;
        for (command, expected) in self.blocks.iter().flat_map(Block::commands) {
            let printed = shell(command, dir, &built_programs()?)?.output()?.text();
            ensure!(
                printed.trim_end() == expected.trim_end(),
                "in {}, `{command}` printed:\n{printed}",
                self.path
            );
        }
        Ok(())
    }

    /// Writes the files and runs the commands in a folder that has only the checkout, as `intrinsics-gen`.
    ///
    /// A command must print the page's lines in order, and fail if the first starts with "error".
    pub fn follow(&self) -> Result<()> {
        self.follow_in(tempfile::tempdir()?.path())
    }

    /// Like [`follow`](Self::follow), in a folder that has what the page takes for granted.
    pub fn follow_in(&self, home: &Path) -> Result<()> {
        self.follow_from(home, &built_programs()?)
    }

    /// Like [`follow`](Self::follow), with the `intrinsics-gen` that is installed in `programs`.
    pub fn follow_with(&self, programs: &Path) -> Result<()> {
        self.follow_from(tempfile::tempdir()?.path(), programs)
    }

    fn follow_from(&self, home: &Path, programs: &Path) -> Result<()> {
        self.require_commands()?;
        let mut dir = home.to_owned();
        Cmd::new("ln")
            .arg("-s")
            .arg(workspace())
            .arg(dir.join("intrinsics-gen"))
            .run()?;
        for block in &self.blocks {
            if let Some(path) = block.file_name() {
                write(dir.join(path), &block.text)?;
            }
            for (command, expected) in block.commands() {
                follow_command(command, expected, &mut dir, programs)
                    .with_context(|| format!("in {}: $ {command}", self.path))?;
            }
        }
        Ok(())
    }

    /// Runs the first `sh` block, which makes a package beside the checkout and enters it.
    ///
    /// The package lasts as long as the folder. `rustup` is not run: [`Cargo`] brings what it adds.
    pub fn start_package(&self) -> Result<(TempDir, Cargo)> {
        let home = tempfile::tempdir()?;
        let block = self.blocks.iter().find(|block| block.language == "sh");
        let script = format!(
            "set -e; ln -s \"$CHECKOUT\" intrinsics-gen; rustup() {{ :; }}\n{}pwd",
            block.context("the page has no shell commands")?.text
        );
        let shell = shell(&script, home.path(), &built_programs()?)?.env("CHECKOUT", workspace());
        let printed = shell.read()?;
        let package = printed.lines().last().context("no folder")?;
        Ok((home, Cargo::new(package).cache(&self.path)))
    }

    fn require_commands(&self) -> Result<()> {
        let mut commands = self.blocks.iter().flat_map(Block::commands);
        ensure!(commands.next().is_some(), "{} has no command", self.path);
        Ok(())
    }
}

/// The folder of the checkout's own `intrinsics-gen`.
fn built_programs() -> Result<PathBuf> {
    Ok(generator()?.program.with_file_name(""))
}

/// A user's shell, with `programs` first on its path and both outputs on one terminal.
fn shell(script: &str, dir: &Path, programs: &Path) -> Result<Cmd> {
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::iter::once(programs.to_owned());
    let path = std::env::join_paths(folders.chain(std::env::split_paths(&inherited)))?;
    let shell = Cmd::new("sh")
        .args(["-c", &format!("exec 2>&1; {script}")])
        .dir(dir)
        .env("PATH", path)
        .env("LC_ALL", "C");
    let ours = ["CARGO_TARGET_DIR", "RUSTFLAGS", "MAKEFLAGS", "MAKELEVEL"];
    Ok(ours.into_iter().fold(shell, Cmd::env_remove))
}

fn follow_command(command: &str, expected: &str, dir: &mut PathBuf, programs: &Path) -> Result<()> {
    if let Some(next) = command.strip_prefix("cd ") {
        *dir = dir.join(next).canonicalize()?;
        return Ok(());
    }
    let output = shell(command, dir, programs)?.output()?;
    let (status, text) = (output.status, output.text());
    let should_fail = expected.starts_with("error");
    ensure!(
        status.success() != should_fail,
        "it ended with {status}:\n{text}"
    );
    ensure!(
        should_fail || !text.contains("warning:"),
        "it warned:\n{text}"
    );
    let mut lines = expected.lines().filter(|&line| line != "...");
    lines
        .try_fold(text.as_str(), |rest, line| Some(rest.split_once(line)?.1))
        .with_context(|| format!("it printed:\n{text}"))?;
    Ok(())
}
