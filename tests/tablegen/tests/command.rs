//! `intrinsics-gen tblgen` beside llvm-tblgen, given the same arguments.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::SystemTime;

use intrinsics_harness::manual::Page;
use intrinsics_harness::{Cmd, Context, Result, Suite, ensure, generator, scratch, tools, write};
use intrinsics_tablegen_tests::{capped_tblgen, runaways};

const MAIN: &str = "include \"b.td\"\ninclude \"a.td\"\n#ifdef WIDE\ndef wide : A;\n#endif\n";

fn main() {
    let mut suite = Suite::new();
    suite.test("flags mean what they do to llvm-tblgen", flags);
    suite.test("an output file is spared", output_file);
    suite.test("a closed pipe ends the command quietly", closed_pipe);
    suite.test("runaways are refused under a memory cap", runaway_programs);
    suite.test("the manual's example", manual);
    suite.run();
}

fn tblgen() -> Result<Cmd> {
    Ok(generator()?.arg("tblgen"))
}

fn project(name: &str) -> Result<PathBuf> {
    let folder = scratch(&format!("tablegen-{name}"))?;
    write(folder.join("main.td"), MAIN)?;
    write(folder.join("inc/a.td"), "class A { int N = 1; }\n")?;
    write(folder.join("inc/b.td"), "def b;\n")?;
    Ok(folder)
}

/// Whether it succeeded, what it printed, and the files that it wrote.
fn effects(command: Cmd, flags: &str) -> Result<(bool, String, [Option<String>; 2])> {
    let folder = project("flags")?;
    let output = command
        .dir(&folder)
        .flags(flags)
        .stdin(if flags.contains("main.td") { "" } else { MAIN })
        .output()?;
    Ok((
        output.status.success(),
        output.text(),
        ["out", "dep"].map(|name| fs::read_to_string(folder.join(name)).ok()),
    ))
}

fn flags() -> Result<()> {
    for (flags, succeeds) in [
        ("-I inc main.td", true),
        ("main.td -Iinc -DWIDE -print-records", true),
        ("-I=inc -D WIDE -D=OTHER --dump-json main.td", true),
        ("-I none -I inc/ -dump-json", true),
        ("-Iinc --null-backend -", true),
        ("-Iinc -null-backend main.td -o out", true),
        ("-Iinc main.td -o=out -d=dep --write-if-changed", true),
        (
            "-Iinc --o out --d dep -write-if-changed -no-warn-on-unused-template-args",
            true,
        ),
        ("-Iinc main.td -o -", true),
        ("-Iinc --dump-json --print-records -- main.td", true),
        (
            "-Iinc --print-records --null-backend --dump-json main.td",
            true,
        ),
        ("-Iinc main.td -d dep", false),
        ("-Iinc main.td -DWIDE=1", false),
        ("main.td -o out", false),
        ("-Iinc main.td -o none/out", false),
        ("-Iinc main.td --gen-nothing", false),
    ] {
        let theirs = effects(tools::llvm("llvm-tblgen")?, flags)?;
        assert_eq!(theirs.0, succeeds, "{flags}");
        assert_eq!(effects(tblgen()?, flags)?, theirs, "{flags}");
    }
    Ok(())
}

fn output_file() -> Result<()> {
    let folder = project("output")?;
    let out = folder.join("out");
    let is_rewritten = |flags: &str| -> Result<bool> {
        File::options()
            .write(true)
            .open(&out)?
            .set_modified(SystemTime::UNIX_EPOCH)?;
        tblgen()?
            .dir(&folder)
            .flags("main.td -o out")
            .flags(flags)
            .output()?;
        Ok(fs::metadata(&out)?.modified()? != SystemTime::UNIX_EPOCH)
    };
    write(&out, "old")?;
    ensure!(
        !is_rewritten("-I none")?,
        "an error must leave the file alone"
    );
    ensure!(is_rewritten("-I inc --write-if-changed")?);
    ensure!(!is_rewritten("-I inc --write-if-changed")?);
    ensure!(is_rewritten("-I inc")?);
    Ok(())
}

fn closed_pipe() -> Result<()> {
    let file = write(
        scratch("tablegen-pipe")?.join("long.td"),
        "foreach i = 0...49999 in def r#i;",
    )?;
    for action in ["--print-records", "--dump-json"] {
        let mut child = tblgen()?
            .arg(action)
            .arg(&file)
            .to_command()
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        child
            .stdout
            .take()
            .context("no pipe")?
            .read_exact(&mut [0])?;
        let output = child.wait_with_output()?;
        ensure!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
    Ok(())
}

fn runaway_programs() -> Result<()> {
    let generator = generator()?.to_command();
    for (name, text) in runaways() {
        let output = capped_tblgen(Path::new(generator.get_program()))
            .stdin(text)
            .output()?;
        ensure!(
            output.status.code() == Some(1) && output.stderr.contains("exceeds the limit"),
            "{name}: {output:?}"
        );
    }
    Ok(())
}

fn manual() -> Result<()> {
    let page = Page::read("docs/tablegen.md")?;
    let folder = scratch("tablegen-manual")?;
    let [toy, typo] = page.code("tablegen")?;
    write(folder.join("toy.td"), toy)?;
    write(folder.join("typo.td"), typo)?;
    page.check_output(&folder)
}
