//! Commands for `--run` and `--cc` that misbehave, or behave as a board's do.

use std::fs;
use std::time::{Duration, Instant};

use intrinsics_harness::{Cmd, Result, tools};

use crate::command::{Report, assert_has, printed, verify, verify_with};

/// The program is `$0` in `script`.
fn through_shell(definitions: &str, script: &str) -> Result<Cmd> {
    verify_with(
        definitions,
        &tools::gcc()?,
        Cmd::new("sh").args(["-c", script]),
    )
}

pub fn faulty() -> Result<()> {
    for (script, complaint) in [
        ("true", "the test did not start"),
        ("$0 > /dev/null", "the test did not start"),
        (
            "echo 'verify: end: 1 passed, 0 failed, 0 not checked'",
            "the test did not start",
        ),
        ("exec yes", "no sign of life"),
        ("$0 | head -n 2", "the program ended with exit status 0"),
        ("$0 | grep -v end:", "the test did not finish"),
        ("$0 | grep -v passed:", "lost lines"),
        ("$0 | sed 's/start ./start x/'", "ran another program"),
        (
            "$0; echo assertion failed; exit 3",
            "exit status 3\n  assertion failed",
        ),
    ] {
        let command = through_shell("rare.td", script)?.flags("--only common --timeout 1");
        assert_has(&printed(&command, 1)?, complaint);
    }
    Ok(())
}

pub fn boards() -> Result<()> {
    // Its console is on stderr, with a prefix and carriage returns, and it never exits.
    let console = r"echo booting; $0 | sed 's/^/[uart] /; s/$/\r/' >&2; sleep 600";
    let text = printed(
        &through_shell("rare.td", console)?.flags("--only common"),
        0,
    )?;
    assert_has(&text, "1 passed");

    let some = "--only a_*,e_*,i_*";
    let report = Report::of(
        through_shell("trouble.td", "while :; do $0; done")?.flags(some),
        1,
    )?;
    assert_eq!(report.with_status("passed"), ["a_sound", "i_sound"]);
    report.assert_reason("e_exits", "the machine restarted");

    // A loader that refuses a changed image gets one that is built anew.
    let signing = r#"gcc "$@" && for program; do :; done && cksum < $program > $program.sum"#;
    let cc = Cmd::new("sh").args(["-c", signing, "sh"]);
    let loader = Cmd::new("sh").args(["-c", "cksum < $0 | cmp - $0.sum && $0"]);
    let report = Report::of(verify_with("trouble.td", &cc, loader)?.flags(some), 1)?;
    assert_eq!(report.with_status("passed"), ["a_sound", "i_sound"]);
    Ok(())
}

pub fn hung() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let command = through_shell("trouble.td", "$0 & echo $! > id; wait")?.dir(folder.path());
    let text = printed(&command.flags("--only d_hangs --timeout 3"), 1)?;
    assert_has(&text, "FAILED       d_hangs (C, C): it hangs");
    assert_has(&text, "[0/1, ");

    let status = format!(
        "/proc/{}/stat",
        fs::read_to_string(folder.path().join("id"))?.trim()
    );
    let deadline = Instant::now() + Duration::from_secs(5);
    while fs::read_to_string(&status).is_ok_and(|it| !it.contains(") Z ")) {
        assert!(Instant::now() < deadline, "the program still runs");
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}

pub fn bad_commands() -> Result<()> {
    _ = tools::gcc()?;
    let cases: [(&[&str], _, _); 12] = [
        (&[], 2, "--cc"),
        (&["--cc", ""], 2, "names no program"),
        (&["--cc", "gcc 'open"], 2, "not closed"),
        (&["--cc", "gcc", "--timeout", "nan"], 2, "must be a number"),
        (&["--cc", "gcc", "--only", "[a"], 2, "--only"),
        (
            &["--cc", "gcc", "--only", "comon"],
            1,
            "`--only comon` matches no intrinsic",
        ),
        (
            &["--cc", "no-such-compiler"],
            1,
            "cannot start `no-such-compiler`",
        ),
        (&["--cc", "true"], 1, "wrote no "),
        (
            &["--cc", "gcc --no-such-flag"],
            1,
            "even with no intrinsic in it",
        ),
        (
            &["--cc", "gcc", "--run", "no-such-simulator"],
            1,
            "cannot start `no-such-simulator`",
        ),
        (
            &["--cc", "gcc", "--rustc", "true"],
            1,
            "did not print its options",
        ),
        (&["--emit", "/dev/null"], 1, "/dev/null"),
    ];
    for (arguments, status, complaint) in cases {
        assert_has(
            &printed(&verify("rare.td")?.args(arguments), status)?,
            complaint,
        );
    }
    Ok(())
}
