//! The command as a user meets it: the manual's example, an overlay, and mistakes.

use std::fs;
use std::path::PathBuf;

use intrinsics_harness::manual::Page;
use intrinsics_harness::{
    Cargo, Cmd, Compiler, Result, Suite, ensure, generator, scratch, target, tools, write,
};

use crate::{caller, generate, here, import_llvm, leave_workspace};

pub fn add(suite: &mut Suite) {
    suite.test("command::manual", manual);
    suite.test("command::sample_alone", sample_alone);
    suite.test("command::sample_with_overlay", sample_with_overlay);
    suite.test("command::overlay_as_windows_saves_it", overlay_from_windows);
    suite.test("command::mistakes_in_an_overlay", overlay_mistakes);
    suite.test(
        "command::mistakes_on_the_command_line",
        command_line_mistakes,
    );
}

fn manual() -> Result<()> {
    let page = Page::read("docs/import.md")?;
    let block = |language| page.code(language).map(|[text]| text);
    fs::remove_dir_all(scratch("import/manual")?)?;
    let dir = scratch("import/manual")?;
    write(dir.join("overlay.td"), block("tablegen")?)?;
    let command = generator()?.to_command();
    let script = format!("intrinsics-gen() {{ \"$0\" \"$@\"; }}\n{}", block("sh")?);
    _ = tools::llvm_include_dir()?;
    Cmd::new("bash")
        .args(["-ec", &script])
        .arg(command.get_program())
        .dir(&dir)
        .run()?;
    leave_workspace(&dir.join("x86"))?;
    write(dir.join("x86/examples/manual.rs"), block("rust")?)?;
    Cargo::new(dir.join("x86")).unstable().clippy()?;
    // Under QEMU, since the host may lack the instructions.
    let program = Cargo::new(dir.join("x86"))
        .unstable()
        .args(["--example", "manual"])
        .build()?;
    let program = program.without_warnings()?.executable("manual")?;
    intrinsics_harness::qemu::user("x86_64")?
        .flags("-cpu max")
        .arg(program)
        .run()?;
    Ok(())
}

/// Imports the sample after LLVM's classes alone, which is quick.
fn import_sample(name: &str, overlay: Option<&str>) -> Result<Cmd> {
    let dir = scratch(&format!("import/{name}"))?;
    let classes = "#define TEST_INTRINSICS_SUPPRESS_DEFS\ninclude \"llvm/IR/Intrinsics.td\"\n";
    let files: [PathBuf; 2] = [
        write(dir.join("classes.td"), classes)?,
        here("sample/IntrinsicsToy.td"),
    ];
    let import = import_llvm()?.args(files).dir(&dir);
    Ok(match overlay {
        Some(text) => {
            write(dir.join("my overlay.td"), text)?;
            import.args(["--overlay", "my overlay.td"])
        }
        None => import,
    })
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

fn sample_alone() -> Result<()> {
    let output = import_sample("alone", None)?.flags("--prefix toy").run()?;
    assert_has(&output.stderr, &["imported 4 of 9 intrinsics"]);
    assert_has(
        &output.text(),
        &[
            "Call<Clang, \"__builtin_toy_lane\">",
            "effects = Convergent",
            "Fact<\"Result\", \"0 to 15\">",
            "(ins Vector<i16, 4, 2>:$a0, Range<-8, 7>:$by, Flag<>:$imm2)",
            "(ins ConstPointer<c_void>:$a0), \"LLVM's `llvm.toy.peek_far`.\"",
            "effects = ReadsMemory",
            "effects = Volatile",
            "`a0` must be 1 to 4.",
            "// int_toy_round: its overloaded type is not known (Overload); \
             immediate operand 1 has no range (ImmRange)\n",
            "// int_toy_any: Rust lacks the type v8i1 (RustType)\n",
            "// int_toy_2d: \"2d\" cannot name a function (FunctionName)\n",
            "// int_toy_log: it takes any number of operands\n",
            "// int_toy_raise: it may unwind",
        ],
    );
    Ok(())
}

const OVERLAY: &str = r#"
def : Overload<[int_toy_round], [llvm_float_ty]>;
def : Overload<[int_toy_round], [llvm_bfloat_ty]>;
def : ImmChoices<[int_toy_round], 1, "Rounding", [ImmChoice<"UP", 2, "Up.">, ImmChoice<"ANY", -1, "Any.">]>;
def : RustType<llvm_v8i1_ty, "u8">;
def : FunctionName<int_toy_2d, "flat">;
def : Summary<[int_toy_2d], [{Flattens "é" \n */
at once.}]>;
def : LeaveOut<[int_toy_peek], [{it is
                                  withdrawn}]>;
"#;

fn sample_with_overlay() -> Result<()> {
    let definitions = import_sample("overlay", Some(OVERLAY))?
        .flags("--prefix toy")
        .read()?;
    assert_has(
        &definitions,
        &[
            "with 6 of 9 intrinsics",
            r#""Flattens \"é\" \\n */\nat once.""#,
            "// int_toy_round.bf16: Rust lacks the type bf16 (RustType)\n",
            "// int_toy_peek: it is withdrawn\n",
        ],
    );
    let source = "#![no_std]\nuse imported::*;\n#[unsafe(no_mangle)] pub unsafe fn f() { unsafe {
        shift::<-8, true>(Vector::from_array([1, 2, 3, 4]));
        round_f32::<ANY>(1.0);
        any(3);
        r#break(lane());
        flat();
    } }";
    // Later compilers refuse an intrinsic that their LLVM lacks.
    let cargo = caller("toy", &generate("toy", &definitions)?, source.to_owned())?
        .compiler(Compiler::V1_95);
    let ir = cargo
        .target(target::AARCH64_NONE)
        .release()
        .emit("llvm-ir")?;
    assert_has(
        &fs::read_to_string(ir)?,
        &[
            "@llvm.toy.shift(<4 x i16> <i16 1, i16 2, i16 3, i16 4>, i8 -8, i1 true)",
            "@llvm.toy.round.f32(float 1.000000e+00, i8 -1)",
            "@llvm.toy.any(i8 3)",
            "@llvm.toy.break(i32 %",
            "@llvm.toy.2d()",
        ],
    );
    Ok(())
}

fn overlay_from_windows() -> Result<()> {
    let import = |name, overlay| {
        import_sample(name, Some(overlay))?
            .flags("--prefix toy")
            .read()
    };
    let saved = format!("\u{feff}{}", OVERLAY.trim_end().replace('\n', "\r\n"));
    assert_eq!(import("windows", &saved)?, import("unix", OVERLAY)?);
    Ok(())
}

/// The messages of a command that must fail as it does for bad input.
fn refusal(command: Cmd) -> Result<String> {
    let output = command.output()?;
    ensure!(
        output.status.code() == Some(1) && output.stdout.is_empty(),
        "{output}"
    );
    Ok(output.stderr)
}

fn overlay_mistakes() -> Result<()> {
    let cases = [
        (
            "ImmRange<[int_toy_round], 2, 0, 1>",
            "`int_toy_round` has no operand 2",
        ),
        (
            "ImmRange<[int_toy_round], -1, 0, 1>",
            "`operand` cannot be -1",
        ),
        (
            "ImmRange<[int_toy_round], 1, 3, 2>",
            "gives operand 1 of `int_toy_round` no value",
        ),
        (
            "ImmRange<[int_toy_round], 1, 0, 256>",
            "0 to 256 does not fit",
        ),
        (
            "ImmRange<[int_toy_round], 1, -1, 128>",
            "-1 to 128 does not fit",
        ),
        (
            "ImmRange<[int_toy_round], 1, 0, 5, 2>",
            "steps of 2 do not lead from 0 to 5",
        ),
        ("ImmRange<[int_toy_round], 1, 0, 5, 0>", "steps of 0"),
        (
            "ImmRange<[int_toy_round], 1, 0, 0x100000000>",
            "fits neither",
        ),
        (
            "ImmRange<[int_toy_shift], 1, 0, 8>",
            "LLVM limits operand 1 of `int_toy_shift` to -8 to 7",
        ),
        (
            "ImmRange<[int_toy_shift], 0, 0, 1>",
            "is v4i16, and an immediate is an integer",
        ),
        ("ImmChoices<[int_toy_round], 1, \"None\", []>", "no value"),
        (
            "Overload<[int_toy_round], [llvm_i32_ty]>",
            "needs a float or a vector of them here, not i32",
        ),
        (
            "Overload<[int_toy_round], [llvm_anyfloat_ty]>",
            "needs a definite type",
        ),
        (
            "Overload<[int_toy_lane], [llvm_i32_ty]>",
            "is overloaded on 0 of its types, and this gives 1",
        ),
        (
            "OperandNames<[int_toy_shift], [\"x\"]>",
            "it has 3, and this gives 1",
        ),
        (
            "TargetFeatures<[int_toy_lane], [\"+a\"]>",
            "\"+a\" cannot name a target feature",
        ),
        (
            "NoBuiltin<!instances<Intrinsic>(\"^int_tyo\")>",
            "names no intrinsic with the prefix \"toy\"",
        ),
        ("NoBuiltin<[int_toy_lain]>", "int_toy_lain"),
        (
            "FunctionName<int_toy_2d, \"a\">; def : FunctionName<int_toy_2d, \"b\">",
            "is given twice",
        ),
    ];
    for (amendment, message) in cases {
        let import = import_sample("mistakes", Some(&format!("\ndef : {amendment};\n")))?;
        assert_has(
            &refusal(import.flags("--prefix toy"))?,
            &[message, "my overlay.td:2:"],
        );
    }
    Ok(())
}

fn command_line_mistakes() -> Result<()> {
    let sample = || import_sample("usage", None);
    assert_has(
        &refusal(sample()?.flags("--prefix toys"))?,
        &["no intrinsic has the prefix \"toys\"; did you mean \"toy\"?"],
    );
    assert_has(
        &refusal(sample()?.flags("--prefix toy --overlay absent.td"))?,
        &["absent.td"],
    );
    let alone = import_llvm()?
        .arg(here("sample/IntrinsicsToy.td"))
        .flags("--prefix toy");
    assert_has(
        &refusal(alone)?,
        &["IntrinsicsToy.td:", "llvm/IR/Intrinsics.td"],
    );
    Ok(())
}
