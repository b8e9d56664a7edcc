//! Libraries of named operations, which `cde.td` makes of a few lines.

use std::fs;
use std::path::{Path, PathBuf};

use intrinsics_cde_tests::builds::{self, Lowering, M55};
use intrinsics_harness::{
    Cmd, Project, Result, Suite, ensure, generator, qemu, scratch, target, workspace, write,
};

use crate::in_c;

pub fn add(suite: &mut Suite) {
    for name in ["aci", "kinds"] {
        suite.test(format!("named::{name}"), move || library_runs(name));
    }
    suite.test("named::template", template_is_a_clean_crate);
    suite.test("named::mistakes", mistakes_are_reported);
}

fn source(file: &str) -> Result<String> {
    Ok(fs::read_to_string(builds::program("named").join(file))?)
}

fn generate(definitions: &Path, out: &Path) -> Result<Cmd> {
    Ok(generator()?
        .arg("gen")
        .arg(definitions)
        .arg("--out")
        .arg(out))
}

/// The library of `<name>.td`, on this checkout's `intrinsics-cde`.
fn library(name: &str) -> Result<PathBuf> {
    let dir = scratch("cde-named")?.join(name);
    let dependency = format!("{{ path = {:?} }}", workspace().join("intrinsics-cde"));
    let definitions = source(&format!("{name}.td"))?.replace("\"0.1\"", &format!(" {dependency} "));
    generate(&write(dir.join("defs.td"), definitions)?, &dir)?.run()?;
    Ok(dir)
}

/// The same model serves Rust on the host and under QEMU, our header, and clang's header given the
/// immediates as numbers.
fn library_runs(name: &str) -> Result<()> {
    let expected = source(&format!("{name}.expected"))?;
    let expected: Vec<_> = expected
        .lines()
        .filter_map(|line| line.split_once(" # "))
        .collect();
    let check = |who: &str, run: Cmd| {
        let output = run.read()?;
        ensure!(
            output.lines().count() == expected.len(),
            "{who} printed\n{output}"
        );
        for (line, (bits, what)) in output.lines().zip(&expected) {
            ensure!(line == *bits, "{who}: {what} is {bits}, not {line}");
        }
        Ok(())
    };

    let dir = library(name)?;
    builds::detached(&dir)?.clippy()?;
    let program = format!("cde-named-{name}");
    let cargo = Project::new(&program)
        .dependency(&dir, &["emulate"])
        .dependency("intrinsics-cde", &[])
        .dependency("tests/cde/firmware", &[])
        .file("src/main.rs", source("main.rs")?)
        .file("src/library.rs", source(&format!("{name}.rs"))?)
        .file("build.rs", builds::BUILD_SCRIPT)
        .write()?
        .cache("cde");
    check(
        "the host",
        Cmd::new(cargo.build()?.without_warnings()?.executable(&program)?),
    )?;

    let build = |lowering: Lowering| {
        lowering
            .apply(cargo.clone())
            .release()
            .build()?
            .executable(&program)
    };
    let firmware = build(Lowering::SOFT)?;
    check("stable", qemu::system_arm(M55, &firmware)?)?;
    check(
        "nightly",
        qemu::system_arm(M55, &build(Lowering::LLVM_M55)?)?,
    )?;

    for (compiler, by_name) in [
        ("clang", true),
        ("gcc", true),
        ("g++", true),
        ("clang", false),
    ] {
        let who = format!("{name}-{compiler}-{by_name}");
        let features = if by_name {
            String::new()
        } else {
            builds::all_coprocessors("")
        };
        let compiler = in_c::compiler(compiler, "m55", &features)?
            .flags("-O2 -I")
            .arg(dir.join("include"));
        let compiler = compiler.args(by_name.then_some("-DBY_NAME"));
        let guest = builds::guest(&who, compiler, &builds::program(&format!("named/{name}.c")))?;
        check(&who, builds::with_guest(M55, &firmware, &guest)?)?;
    }
    Ok(())
}

fn template_is_a_clean_crate() -> Result<()> {
    let parent = scratch("cde-template")?;
    fs::remove_dir_all(&parent)?;
    let dir = parent.join("our-unit");
    generator()?
        .arg("new")
        .arg(&dir)
        .flags("--template cde")
        .run()?;
    generate(&dir.join("defs/our-unit.td"), &dir)?.run()?;
    let cargo = builds::detached(&dir)?;
    cargo.clippy()?;
    cargo.doc()?;
    cargo
        .clone()
        .target(target::THUMB_HARD)
        .features("emulate")
        .clippy()?;
    let tests = cargo.command("test")?.read()?;
    ensure!(tests.contains("ranges_of_rotate"), "{tests}");
    Ok(())
}

fn mistakes_are_reported() -> Result<()> {
    let word = "u32, (ins u32:$x)";
    let first = format!("def first : Operation<{word}, \"A.\", P0, cx2, 5>;");
    let mistakes = [
        (format!("Operation<{word}, \"B.\", P0, cx2, 5>"), "`first` and `second` have the same encoding: 0x5"),
        (format!("Operation<{word}, \"B.\", Unit<0, \"other\">, cx2, 5>"), "have the same encoding"),
        (
            "SplitOperation<u32, (ins u32:$x, UImm<3>:$k), \"B.\", P0, cx2, [Fixed<8, 3, 0>, Field<2, 0, \"k\">]>".to_owned(),
            "have the same encoding: 0x5",
        ),
        (
            "SplitOperation<u32, (ins u32:$x, UImm<4>:$k), \"B.\", P0, cx2, [Fixed<8, 3, 1>, Field<2, 0, \"k\">]>".to_owned(),
            "no field for bit 3 of `k`",
        ),
        (format!("SplitOperation<{word}, \"B.\", P0, cx2, [Fixed<8, 3, 1>]>"), "nothing sets bits 2-0"),
        (format!("Operation<{word}, \"B.\", P0, cx2, 512>"), "512 does not fit bits 8-0"),
        (format!("Operation<{word}, \"B.\", Unit<8, \"other\">, cx2, 6>"), "a coprocessor is 0 to 7, not 8"),
        (
            format!("Operation<{word}, \"B.\", P0, cx2da, 6>"),
            "`cx2da` is (64-bit, 32-bit) -> 64-bit, but this operation is (32-bit) -> 32-bit",
        ),
        ("Operation<u32, (ins u8:$x), \"B.\", P0, cx2, 6>".to_owned(), "this operation is (other) -> 32-bit"),
        (
            "SplitOperation<u32, (ins u32:$x, UImm<4>:$k), \"B.\", P0, cx2, [Field<8, 4, \"x\">, Field<3, 0, \"k\">]>".to_owned(),
            "a `Field` takes the name of an immediate operand, not `x`",
        ),
        ("Predicated<first>".to_owned(), "only a vector operation can be predicated"),
    ];
    let dir = scratch("cde-mistakes")?;
    let run = |second: &str| {
        let definitions = format!(
            "include \"cde.td\"\ndef : CdeLibrary<\"ours\", \"Ours.\", [{{\"0.1\"}}]>;\ndef P0 : Unit<0>;\n{first}\ndef second : {second};\n"
        );
        generator()?
            .arg("list")
            .arg(write(dir.join("ours.td"), definitions)?)
            .output()
    };
    for (second, message) in mistakes {
        let output = run(&second)?;
        let is_reported = output.stderr.contains(message) && output.stderr.contains("ours.td:5");
        ensure!(
            output.status.code() == Some(1) && is_reported,
            "{second} gave\n{output}"
        );
    }
    // The same number is another operation in another form, or on another coprocessor.
    for place in ["P0, vcx2", "P0, cx1a", "Unit<1, \"other\">, cx2"] {
        let output = run(&format!("Operation<{word}, \"B.\", {place}, 5>"))?;
        ensure!(output.status.success(), "{place} gave\n{output}");
    }
    Ok(())
}
