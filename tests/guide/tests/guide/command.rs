//! What `intrinsics-gen guide` writes, leaves alone and refuses.

use std::fs;
use std::path::Path;

use intrinsics_harness::manual::Page;
use intrinsics_harness::{Cmd, Result, Suite, ensure, generator, workspace, write};

use crate::{program, small_site};

pub fn add(suite: &mut Suite) {
    suite.test("command::the_manual_is_right", || {
        Page::read("docs/guide.md")?.follow()
    });
    suite.test("command::the_same_input_gives_the_same_site", same_site);
    suite.test("command::only_its_own_files_are_touched", own_files);
    suite.test(
        "command::bad_input_is_named_and_nothing_is_written",
        bad_input,
    );
}

fn guide(out: &Path) -> Result<Cmd> {
    Ok(generator()?.flags("guide --out").arg(out))
}

fn same_site() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let again = guide(folder.path())?
        .dir(program(""))
        .flags("dsp.td text.td");
    let printed = again.env("RAYON_NUM_THREADS", "1").read()?;
    assert_eq!(
        Path::new(printed.trim_end()),
        folder.path().join("index.html")
    );
    let diff = Cmd::new("diff").arg("--recursive").arg(small_site()?);
    diff.arg(folder.path()).run().map(drop)
}

fn own_files() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (out, definitions) = (folder.path(), program("dsp.td"));
    // The folder holds a generated crate too, whose files have the same mark.
    let generate = generator()?
        .arg("gen")
        .arg(&definitions)
        .arg("--out")
        .arg(out);
    generate.run()?;
    let mine = ["CNAME", "assets/logo.svg", "entries/notes.js"].map(|it| out.join(it));
    for path in &mine {
        write(path, "mine")?;
    }
    let pisa = workspace().join("intrinsics-pisa/defs/pisa.td");
    guide(out)?.arg(&definitions).arg(pisa).run()?;
    ensure!(
        out.join("entries/3.js").exists(),
        "the larger site has too few files"
    );
    guide(out)?.arg(&definitions).run()?;
    ensure!(!out.join("entries/3.js").exists(), "an orphan is left");
    generate.arg("--check").run()?;

    let (page, index) = (
        write(out.join("index.html"), "mine")?,
        out.join("assets/index.js"),
    );
    let before = fs::read(&index)?;
    let refused = guide(out)?.arg(program("text.td")).output()?;
    assert_eq!(refused.status.code(), Some(1));
    ensure!(
        refused
            .stderr
            .contains("index.html has no `@generated` mark"),
        "{}",
        refused.stderr
    );
    assert_eq!(fs::read(&index)?, before);
    for path in mine.iter().chain([&page]) {
        assert_eq!(fs::read_to_string(path)?, "mine");
    }
    Ok(())
}

fn bad_input() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let out = folder.path().join("site");
    fs::copy(program("dsp.td"), folder.path().join("dsp.td"))?;
    fs::copy(program("dsp.td"), folder.path().join("copy.td"))?;
    let start = "include \"intrinsics.td\"\ndef : InstructionSet<\"other\", \"Other.\">;\n";
    write(folder.path().join("empty.td"), start)?;
    write(
        folder.path().join("wrong.td"),
        format!("{start}def x : Intrinsik;\n"),
    )?;
    let lanes = |stated| {
        format!(
        "{start}include \"semantics.td\"\ndef x : Intrinsic<u32, (ins u32:$a), \"Copies.\">, Semantics<\"a\"> {{
          let semantics_lanes = (with {stated});\n}}\n"
    )
    };
    write(folder.path().join("lane.td"), lanes("\"u12\":$a"))?;
    write(folder.path().join("operand.td"), lanes("\"u8\":$b"))?;
    for (files, status, message) in [
        ("", 2, "<FILE>"),
        ("dsp.td missing.td", 1, "missing.td"),
        ("dsp.td wrong.td", 1, "wrong.td:3:9"),
        ("lane.td", 1, "`\"u12\"` is no lane type"),
        ("operand.td", 1, "needs the name of an operand"),
        ("empty.td", 1, "there are no intrinsics"),
        (
            "dsp.td copy.td",
            1,
            "dsp.td and copy.td both define the instruction set `dsp`",
        ),
    ] {
        let output = guide(&out)?.dir(folder.path()).flags(files).output()?;
        assert_eq!(output.status.code(), Some(status), "{files}");
        ensure!(
            output.stderr.contains(message),
            "{files}: {}",
            output.stderr
        );
        ensure!(!out.exists(), "{files} left a folder");
    }
    let noted = guide(&out)?
        .dir(folder.path())
        .flags("empty.td dsp.td")
        .run()?;
    ensure!(
        noted.stderr.contains("empty.td has no public intrinsics"),
        "{}",
        noted.stderr
    );
    Ok(())
}
