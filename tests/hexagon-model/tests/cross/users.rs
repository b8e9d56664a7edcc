//! The model as users meet it: choosing a processor, the examples, and `docs/hexagon-host.md`.

use intrinsics_harness::manual::Page;
use intrinsics_harness::{
    Cargo, Cmd, Compiler, Project, Result, Suite, ensure, qemu, reject, write,
};
use intrinsics_hexagon_model_tests::cases::{is_approximate, is_dma, is_unconfirmed};
use intrinsics_hexagon_tests::{Case, Implementation, Processor, catalog, rust_source};

pub fn add(suite: &mut Suite) {
    suite.test(
        "the chosen processor decides what is compiled",
        chosen_processor,
    );
    suite.test(
        "an unknown processor is refused with the choices",
        unknown_processor,
    );
    suite.test(
        "what the chosen processor lacks does not compile",
        lacking_instructions,
    );
    suite.test(
        "what has no model does not compile, and says why",
        absent_instructions,
    );
    suite.test(
        "the examples print the same on the host and under QEMU",
        examples,
    );
    suite.test("the manual's Rust tests pass", manual);
}

fn project(name: &str, features: &[&str]) -> Project {
    Project::new(&format!("hexagon-model-{name}")).dependency("intrinsics-hexagon", features)
}

fn standing_for(cargo: Cargo, cpu: &str, features: &str) -> Cargo {
    cargo
        .env("HEXAGON_HOST_CPU", cpu)
        .env("HEXAGON_HOST_FEATURES", features)
}

/// The choices change in one target folder, so a stale build would show.
fn chosen_processor() -> Result<()> {
    let source = r#"use intrinsics_hexagon::*;
        fn main() {
            let branch = cfg_hvx! { >= 81 => { 81 } >= 68 => { 68 } _ => { 0 } };
            println!("{HEXAGON_ARCH} {HVX_ARCH} {branch}");
        }"#;
    let cargo = project("chosen", &[])
        .file("src/main.rs", source)
        .write()?
        .cache("hexagon-model-chosen");
    for (cpu, features, expected) in [
        ("", "", "81 81 81\n"),
        ("hexagonv79", "+hvxv79", "79 79 68\n"),
        ("hexagonv79", "", "79 60 0\n"),
        ("hexagonv73", "+hvxv66", "73 66 0\n"),
        ("hexagonv5", "", "5 0 0\n"),
    ] {
        let run = standing_for(cargo.clone(), cpu, features);
        let output = run.rustflags("-Dwarnings").command("run")?.read()?;
        assert_eq!(output, expected, "for `{cpu}` with `{features}`");
    }
    Ok(())
}

fn unknown_processor() -> Result<()> {
    let cargo = project("unknown", &[]).file("src/lib.rs", "").write()?;
    for (cpu, features, expected) in [
        (
            "v68",
            "",
            "unknown CPU `v68` in HEXAGON_HOST_CPU; choose one of hexagonv5,",
        ),
        (
            "hexagonv68",
            "+hvxv99",
            "unknown feature `+hvxv99` in HEXAGON_HOST_FEATURES",
        ),
    ] {
        let build = standing_for(cargo.clone(), cpu, features).check()?;
        ensure!(
            !build.succeeded && build.stderr.contains(expected),
            "{}",
            build.log()
        );
    }
    Ok(())
}

fn lacking_instructions() -> Result<()> {
    let project =
        project("refused", &[]).file("src/lib.rs", include_str!("../../programs/refused.rs"));
    reject::rust(
        &standing_for(project.write()?, "hexagonv73", "+hvxv73,+hvx-ieee-fp"),
        "src/lib.rs",
    )
}

/// Each call is on a line of its own.
fn absent_instructions() -> Result<()> {
    let mut source = String::from("#![allow(warnings)]\n");
    for intrinsic in catalog().iter().filter(|it| !it.in_qemu) {
        let reason = if is_dma(intrinsic) {
            "the host model has no DMA engine"
        } else if is_unconfirmed(intrinsic) {
            "nothing could confirm its result"
        } else if is_approximate(intrinsic) {
            "the `approximate-qfloat` feature"
        } else {
            continue;
        };
        source += &format!(
            "{} //~ {reason}\n",
            rust_source(&Case::all(intrinsic)[..1]).trim_end()
        );
    }
    reject::rust(
        &project("absent", &[]).file("src/lib.rs", source).write()?,
        "src/lib.rs",
    )
}

fn examples() -> Result<()> {
    let cargo = Cargo::new("intrinsics-hexagon").args(["--examples"]);
    let host = cargo.clone().build()?;
    let rust = Implementation::Rust(Compiler::V1_95);
    let device = rust
        .configure(cargo, &Processor::plain(68, 128), 3)
        .build()?;
    for example in ["fir", "matmul", "filter"] {
        let expected = qemu::user("hexagon")?
            .arg(device.executable(example)?)
            .read()?;
        assert!(expected.contains("plain Rust"), "{expected}");
        assert_eq!(Cmd::new(host.executable(example)?).read()?, expected);
    }
    Ok(())
}

/// The page's TOML is the configuration, and its Rust the library.
fn manual() -> Result<()> {
    let page = Page::read("docs/hexagon-host.md")?;
    let (_home, cargo) = page.start_package()?;
    let [configuration] = page.code("toml")?;
    write(cargo.dir().join(".cargo/config.toml"), configuration)?;
    write(
        cargo.dir().join("src/lib.rs"),
        page.code::<3>("rust")?.concat(),
    )?;
    let output = cargo.command("test")?.arg("--lib").read()?;
    ensure!(output.contains("ok. 3 passed"), "{output}");
    Ok(())
}
