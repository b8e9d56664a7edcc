//! The example and `docs/cde.md` work as they are written.

use std::fs;
use std::path::Path;

use intrinsics_cde_tests::builds::{self, M55};
use intrinsics_harness::manual::Page;
use intrinsics_harness::{
    Cmd, Context, Result, Suite, bail, ensure, generator, qemu, scratch, target, workspace, write,
};

pub fn add(suite: &mut Suite) {
    suite.test("manual::example", example);
    suite.test("manual::page", page);
}

/// `cargo <words>` in `dir`. Firmware needs its target's `core`, and QEMU for its runner.
fn cargo(dir: &Path, words: &[&str], is_firmware: bool) -> Result<Cmd> {
    let mut cargo = builds::detached(dir)?.cache("cde-manual").args(&words[1..]);
    if is_firmware {
        _ = qemu::system_arm(M55, dir)?;
        cargo = cargo.target(target::THUMB_HARD);
    }
    cargo.command(words[0])
}

fn example() -> Result<()> {
    let source = fs::read_to_string(workspace().join("intrinsics-cde/examples/blend/main.rs"))?;
    let commands: Vec<_> = source
        .lines()
        .filter_map(|line| line.strip_prefix("//! cargo "))
        .collect();
    assert_eq!(commands.len(), 2);
    for command in commands {
        let words: Vec<_> = command.split(' ').collect();
        let output = cargo(workspace(), &words, command.contains("qemu"))?.run()?;
        ensure!(
            output.text().matches("as plain Rust does").count() == 2,
            "{output}"
        );
        ensure!(!output.stderr.contains("warning"), "{output}");
    }
    Ok(())
}

/// A block whose first line is a comment with a path is that file. A block of commands runs, and
/// what follows `# prints` must be in its output.
fn page() -> Result<()> {
    let page = Page::read("docs/cde.md")?;
    let root = scratch("cde-manual")?;
    fs::remove_dir_all(&root)?;
    let mut dir = scratch("cde-manual")?;
    let checkout = format!("{:?}", workspace().join("intrinsics-cde"));
    for block in page.blocks() {
        let text = (block.text).replace("\"../intrinsics-gen/intrinsics-cde\"", &checkout);
        if block.language != "sh" {
            let path = block.file_name().context("a block without a path")?;
            write(root.join(path), &text)?;
            continue;
        }
        for line in text.lines() {
            let (command, prints) = line.split_once("# prints ").unwrap_or((line, ""));
            let words: Vec<_> = command.split_whitespace().collect();
            let command = match words[0] {
                "cd" => {
                    dir = dir.join(words[1]).canonicalize()?;
                    continue;
                }
                "cargo" => cargo(&dir, &words[1..], dir.join("memory.x").exists())?,
                "intrinsics-gen" => generator()?.args(&words[1..]).dir(&dir),
                "clang" => builds::clang()?
                    .args(&words[1..])
                    .arg("-I")
                    .arg(workspace().join("intrinsics-cde/include"))
                    .dir(&dir),
                other => bail!("the page runs `{other}`"),
            };
            let output = command.run()?;
            ensure!(
                output.text().contains(prints) && !output.stderr.contains("warning"),
                "`{line}` gave\n{output}"
            );
        }
    }
    Ok(())
}
