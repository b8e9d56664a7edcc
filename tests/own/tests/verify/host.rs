//! Checks that run on this machine.

use intrinsics_harness::{Cmd, Compiler, Context, Result, generator, tools};
use intrinsics_own_tests::STRICT;

use crate::command::{Report, assert_has, number, printed, verify_with};

/// How many `types.td` has.
const TYPES: usize = 12;

pub fn natively(definitions: &str) -> Result<Cmd> {
    verify_with(definitions, &tools::gcc()?, "")
}

fn with_rust(command: Cmd) -> Result<Cmd> {
    Ok(command.args(["--rustc", &Compiler::Stable.rustc()?.to_string()]))
}

pub fn types() -> Result<()> {
    let sanitized =
        tools::gcc()?.flags("-std=c11 -fsanitize=address,undefined -fno-sanitize-recover=all");
    let commands = [
        (with_rust(natively("types.td")?)?, 2 * TYPES),
        (
            verify_with("types.td", &sanitized.flags(STRICT), "")?,
            TYPES,
        ),
        (
            verify_with("types.td", &tools::clang()?.flags("-O2").flags(STRICT), "")?,
            TYPES,
        ),
        (
            verify_with(
                "types.td",
                &tools::gxx()?.flags("-std=c++17").flags(STRICT),
                "",
            )?,
            TYPES,
        ),
    ];
    for (command, count) in commands {
        let report = Report::of(command, 0)?;
        assert_eq!(report.with_status("passed").len(), count, "{:#}", report.0);
    }
    Ok(())
}

pub fn slips() -> Result<()> {
    // The edges and the constants must be enough.
    let report = Report::of(natively("types.td")?.flags("-DSLIP --inputs 0"), 1)?;
    let differences = report.checks().filter(|it| it["failure"] == "difference");
    assert_eq!(differences.count(), TYPES, "{:#}", report.0);
    let operand = |name, operand: &str| number(&report.check(name)["operands"][operand]);
    assert_eq!(operand("vectors", "a") >> 96 & 0xffff, 0x8000);
    assert_eq!(operand("floats", "a") ^ operand("floats", "b"), 1 << 31);
    assert_eq!(operand("packed", "a"), 0x7f01_0080);
    assert_eq!(operand("doubles", "a"), 1e100f64.to_bits().into());
    assert_eq!(operand("booleans", "b") as i8, -77);
    assert_eq!(report.check("shuffled")["immediates"]["n"], 201);
    assert_eq!(
        report.check("computed::moved")["immediates"]["addend"],
        i32::MIN
    );
    assert_eq!(
        number(&report.check("tuples")["semantics"]["result.carry"]),
        1
    );

    let text = printed(
        &natively("types.td")?.flags("-DSLIP --only host_references"),
        1,
    )?;
    for line in [
        "FAILED       references (C, C): the instruction differs from its semantics\n",
        "  operand      step = 0x0000 (0)\n",
        "  memory       [counter] = 0x3039\n",
        "  instruction  [counter] = 0x3039\n",
        "  semantics    [counter] = 0x303a\n",
    ] {
        assert_has(&text, line);
    }
    Ok(())
}

pub fn trouble() -> Result<()> {
    for cc in [tools::gcc()?, tools::clang()?] {
        let report = Report::of(verify_with("trouble.td", &cc, "")?.flags("--timeout 2"), 1)?;
        assert_eq!(report.with_status("passed"), ["a_sound", "i_sound"]);
        for (name, failure, reason) in [
            ("b_illegal", "crash", "illegal instruction"),
            ("c_crashes", "crash", "segmentation fault"),
            ("d_hangs", "hang", "2 s"),
            ("e_exits", "crash", "exit status 0"),
            ("f_unknown_to_assembler", "build", "frobnicate"),
            ("g_unknown_to_compiler", "build", "undeclared"),
            ("h_unknown_to_linker", "build", "nowhere"),
        ] {
            assert_eq!(report.check(name)["failure"], failure, "{name}");
            report.assert_reason(name, reason);
        }
        assert_eq!(number(&report.check("b_illegal")["operands"]["a"]), 1 << 31);
    }
    Ok(())
}

pub fn lowerings() -> Result<()> {
    let text = printed(
        &with_rust(natively("choices.td")?)?.flags("--inputs 100"),
        1,
    )?;
    for language in ["C", "Rust"] {
        for line in [
            "passed       sound (_, x86-64)",
            "passed       hidden_slip (_, x86-64)",
            "FAILED       hidden_slip (_, fallback): the instruction differs",
            "passed       hidden_nonsense (_, x86-64)",
            "not checked  hidden_nonsense (_, fallback): an earlier lowering takes precedence",
            "not checked  foreign (_, Hexagon): its back end needs `",
            "not checked  demanding (_, x86-64): it needs AVX-512",
        ] {
            assert_has(&text, &line.replace("(_", &format!("({language}")));
        }
    }
    for line in [
        "FAILED       slip_in_rust (Rust, Rust): the instruction differs",
        "FAILED       panic_in_rust (Rust, Rust): abort\n  operand      a = 0x00000002 (2)",
        "FAILED       nonsense_in_rust (Rust, Rust): it does not build: no method named `nonsense`",
        "not checked  unmeant: it has no semantics",
        "9 passed, 5 failed, 7 not checked",
    ] {
        assert_has(&text, line);
    }
    Ok(())
}

pub fn nothing_checked() -> Result<()> {
    for only in ["unmeant", "foreign,demanding"] {
        let text = printed(&natively("choices.td")?.args(["--only", only]), 1)?;
        assert_has(&text, "error: nothing was checked");
    }
    let cc = tools::gcc()?.arg("-DINTRINSICS_HOST_SOFTWARE");
    let rustc = Compiler::Stable
        .rustc()?
        .args(["--cfg", "feature=\"software\""]);
    let command = verify_with("types.td", &cc, "")?.args(["--rustc", &rustc.to_string()]);
    let report = Report::of(command, 1)?;
    let in_software = report
        .checks()
        .filter(|it| it["reason"].to_string().contains("software mode"));
    assert_eq!(in_software.count(), 2 * TYPES);

    // On a PC, the Rust of a CDE crate falls back on the semantics.
    let folder = tempfile::tempdir()?;
    let command = generator()?.dir(folder.path());
    command.clone().flags("new pixels --template cde").run()?;
    let report = Report::of(
        with_rust(command.flags("verify pixels/defs/pixels.td --cc gcc --inputs 10"))?,
        1,
    )?;
    assert_eq!(
        report.with_status("not checked").len(),
        report.checks().count()
    );
    let in_rust = report.checks().find(|it| it["language"] == "Rust");
    assert_eq!(
        in_rust.context("no Rust")?["reason"],
        "in this build it runs the semantics"
    );

    // What is not checked does not fail the rest.
    printed(
        &natively("choices.td")?.flags("--only unmeant --only so*d"),
        0,
    )?;
    Ok(())
}

pub fn seeds() -> Result<()> {
    let found = |flags| -> Result<_> {
        let report = Report::of(natively("rare.td")?.flags(flags), 1)?;
        Ok(number(&report.check("rare")["operands"]["a"]))
    };
    let first = found("--seed 7")?;
    assert_eq!(first, found("--seed 7 --only rare")?);
    assert_ne!(first, found("--seed 8")?);
    printed(&natively("rare.td")?.flags("--inputs 0"), 0)?;
    Ok(())
}
