//! The examples, and every snippet of `docs/hexagon.md`.

use std::fs;

use intrinsics_harness::{
    Cargo, Compiler, Context, Result, Suite, generator, qemu, target, workspace,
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
    suite.test("manual::the command prints what the page says", command);
}

fn read(path: &str) -> Result<String> {
    fs::read_to_string(workspace().join(path)).with_context(|| format!("cannot read {path}"))
}

/// The page's code blocks in `language`, of which there is at least one.
fn blocks(language: &str) -> Result<Vec<String>> {
    let page = read("docs/hexagon.md")?;
    let blocks = page.split("```").skip(1).step_by(2);
    let blocks = blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    let blocks: Vec<_> = blocks.map(str::to_owned).collect();
    assert!(!blocks.is_empty(), "the page has no {language}");
    Ok(blocks)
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
    let configuration = read("intrinsics-hexagon/examples/qemu.toml")?;
    assert_eq!(blocks("toml")?, [configuration.as_str()]);
    let project = (RUST
        .project("dsp")
        .file(".cargo/config.toml", configuration))
    .file(
        "src/runtime.rs",
        read("intrinsics-hexagon/examples/runtime/mod.rs")?,
    )
    .file("src/main.rs", blocks("rust")?.remove(0));
    assert_eq!(run(project.write()?)?, blocks("text")?[0]);
    Ok(())
}

fn rust() -> Result<()> {
    let items = blocks("rust")?[1..].concat();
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
            .stdin(blocks("c")?.concat())
            .run()?;
    }
    Ok(())
}

fn command() -> Result<()> {
    for session in blocks("console")?
        .concat()
        .split("$ intrinsics-gen ")
        .skip(1)
    {
        let (arguments, expected) = session.split_once('\n').context("a command has output")?;
        let output = generator()?.flags(arguments).output()?;
        assert_eq!(output.text() + &output.stderr, expected);
    }
    Ok(())
}
