//! The examples and `docs/helium.md` work as they are written.

use std::fs;

use intrinsics_harness::manual::Page;
use intrinsics_harness::{Cargo, Context, Result, Suite, ensure, qemu, target, tools, workspace};

pub fn add(suite: &mut Suite) {
    for name in ["helium_fir", "helium_matrix", "helium_blend"] {
        suite.test(format!("manual::example::{name}"), move || example(name));
    }
    suite.test(
        "manual::the page's first program, with rust-lld and with flip-link",
        page,
    );
}

fn example(name: &str) -> Result<()> {
    let path = workspace().join(format!("intrinsics-mve/examples/{name}/main.rs"));
    let source = fs::read_to_string(&path)?;
    let command = source
        .lines()
        .find_map(|it| it.strip_prefix("//! cargo run --release "));
    _ = qemu::system_arm("mps3-an547", &path)?;
    let cargo = Cargo::new(workspace())
        .cache("mve-examples")
        .target(target::THUMB_HARD);
    let cargo = cargo
        .release()
        .args(command.context("no command")?.split(' '));
    let output = cargo.command("run")?.run()?;
    ensure!(
        output.text().contains("as plain Rust does") && !output.stderr.contains("warning"),
        "{output}"
    );
    Ok(())
}

fn page() -> Result<()> {
    let page = Page::read("docs/helium.md")?;
    let (_home, cargo) = page.start_package()?;
    for block in page.blocks() {
        if let Some(path) = block.file_name().filter(|it| !it.ends_with(".td")) {
            intrinsics_harness::write(cargo.dir().join(path), &block.text)?;
        }
    }
    let mut blocks = page.blocks().iter();
    let flags = blocks.find_map(|it| it.text.strip_prefix("cargo test "));
    let tested = cargo
        .command("test")?
        .flags(flags.context("no test")?)
        .run()?;
    ensure!(tested.text().contains("1 passed"), "{tested}");

    _ = qemu::system_arm("mps3-an547", cargo.dir())?;
    let flip_link = format!(
        "target.{}.linker={:?}",
        target::THUMB_HARD,
        tools::flip_link()?
    );
    let cargo = cargo.target(target::THUMB_HARD).release();
    for cargo in [cargo.clone(), cargo.args(["--config", &flip_link])] {
        let output = cargo.command("run")?.run()?;
        assert_eq!(
            output.text(),
            "[101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 32767]\n"
        );
        ensure!(!output.stderr.contains("warning"), "{output}");
        let program = cargo.build()?.executable("firmware")?;
        let symbols = intrinsics_harness::code::Elf::open(&program)?;
        ensure!(
            !symbols
                .symbols()?
                .iter()
                .any(|it| it.starts_with("intrinsics_")),
            "a shim was not inlined"
        );
    }
    Ok(())
}
