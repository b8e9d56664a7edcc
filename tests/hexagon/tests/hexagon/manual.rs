//! The examples, and every snippet of `docs/hexagon.md`.

use intrinsics_harness::manual::Page;
use intrinsics_harness::{
    Cargo, Cmd, Compiler, Result, Suite, generator, qemu, scratch, target, tools, workspace, write,
};
use intrinsics_hexagon_tests::{Implementation, Processor};

const RUST: Implementation = Implementation::Rust(Compiler::V1_95);

pub fn add(suite: &mut Suite) {
    suite.test("manual::the examples run with one command", examples);
    suite.test(
        "manual::the first program prints what the page says",
        first_program,
    );
    suite.test("manual::the other Rust compiles for each version", rust);
    suite.test("manual::the C compiles", c);
    suite.test("manual::existing C gets the header from a flag", included);
    suite.test("manual::the command prints what the page says", command);
}

fn page() -> Result<Page> {
    Page::read("docs/hexagon.md")
}

/// `cargo run`, as `qemu.toml` sets it up but for `core`, which the harness has built already.
fn run(cargo: Cargo) -> Result<String> {
    _ = qemu::user("hexagon")?;
    // Naming the crates leaves cargo stable, so that it ignores `build-std`.
    let unstable = "intrinsics_hexagon,fir,matmul,filter,dsp";
    let cargo = cargo
        .target(target::HEXAGON)
        .env("RUSTC_BOOTSTRAP", unstable);
    cargo
        .release()
        .cache("hexagon-manual")
        .command("run")?
        .read()
}

fn examples() -> Result<()> {
    for (example, expected) in [
        ("fir", "1024 samples match plain Rust"),
        ("matmul", "product matches plain Rust"),
        ("filter", "8192 pixels match plain Rust"),
    ] {
        let cargo = Cargo::new("intrinsics-hexagon").args([
            "--config",
            "examples/qemu.toml",
            "--example",
            example,
        ]);
        let output = run(cargo)?;
        assert!(
            output.contains(expected) && !output.contains("; 0 of"),
            "{output}"
        );
    }
    Ok(())
}

fn first_program() -> Result<()> {
    let page = page()?;
    let (_home, cargo) = page.start_package()?;
    let configuration = std::fs::read_to_string(cargo.dir().join(".cargo/config.toml"))?;
    assert_eq!(page.code("toml")?, [configuration]);
    let [main, ..] = page.code::<4>("rust")?;
    write(cargo.dir().join("src/main.rs"), main)?;
    assert_eq!([run(cargo)?], page.code("text")?);
    Ok(())
}

fn rust() -> Result<()> {
    let items = page()?.code::<4>("rust")?[1..].concat();
    let source = format!("#![no_std]\nuse intrinsics_hexagon::{{scalar::*, v128::*}};\n{items}");
    let cargo = RUST
        .project("hexagon-manual")
        .file("src/lib.rs", source)
        .write()?;
    for version in [68, 79] {
        RUST.configure(cargo.clone(), &Processor::full(version, 128), 3)
            .emit("obj")?;
    }
    Ok(())
}

fn c() -> Result<()> {
    for language in ["c", "c++"] {
        let clang = Processor::plain(68, 128)
            .clang()?
            .flags("-Wall -Wextra -Werror -S -o - -x");
        clang
            .args([language, "-"])
            .stdin(page()?.code::<1>("c")?.concat())
            .run()?;
    }
    Ok(())
}

/// Runs the page's command on a file that names only clang's headers.
fn included() -> Result<()> {
    let [_, _, script] = page()?.code("sh")?;
    // Its `clang` and its `intrinsics-gen` are the ones under test, and no C library is installed.
    let script =
        format!("clang() {{ \"$CLANG\" -ffreestanding -o \"$OBJECT\" \"$@\"; }}\n{script}")
            .replace("intrinsics-gen", "\"$GENERATOR\"")
            .replace("kernel.c", "\"$SOURCE\"");
    let folder = scratch("hexagon/manual-include")?;
    let compile = |immediate: u32| {
        let source = format!(
            "#include <hexagon_types.h>\n#include <hexagon_protos.h>\n#include <hvx_hexagon_protos.h>\n\
             HVX_Vector next(HVX_Vector a, HVX_UVector *b) {{ return Q6_V_valign_VVI(a, *b, {immediate}); }}"
        );
        (Cmd::new("sh").arg("-c").arg(&script).dir(workspace()))
            .env("CLANG", tools::clang()?.to_command().get_program())
            .env("GENERATOR", generator()?.to_command().get_program())
            .env("SOURCE", write(folder.join("kernel.c"), source)?)
            .env("OBJECT", folder.join("kernel.o"))
            .output()
    };
    let (right, wrong) = (compile(7)?, compile(8)?);
    assert!(right.status.success() && right.stderr.is_empty(), "{right}");
    assert!(
        wrong.stderr.contains("Q6_V_valign_VVI: iu3 must be 0 to 7"),
        "{wrong}"
    );
    Ok(())
}

fn command() -> Result<()> {
    page()?.check_output(workspace())
}
