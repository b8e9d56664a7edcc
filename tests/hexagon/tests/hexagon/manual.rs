//! The examples, and every snippet of `docs/hexagon.md`.

use intrinsics_harness::manual::Page;
use intrinsics_harness::{Cargo, Compiler, Result, Suite, qemu, target, workspace, write};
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
    let [main, ..] = page.code::<3>("rust")?;
    write(cargo.dir().join("src/main.rs"), main)?;
    assert_eq!([run(cargo)?], page.code("text")?);
    Ok(())
}

fn rust() -> Result<()> {
    let items = page()?.code::<3>("rust")?[1..].concat();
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

fn command() -> Result<()> {
    page()?.check_output(workspace())
}
