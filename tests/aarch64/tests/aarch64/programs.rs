//! Whole programs: the crate's own tests, bare metal, linking with C, and the code that comes out.

use std::fs;

use intrinsics_aarch64_tests::{CPUS, clang, link, on, program, project};
use intrinsics_harness::manual::Page;
use intrinsics_harness::{
    Cargo, Cmd, Project, Result, Suite, code, qemu, scratch, target, workspace, write,
};

pub fn add(suite: &mut Suite) {
    suite.test("programs::functions_unoptimised", || functions("dev"));
    suite.test("programs::functions_optimised", || functions("release"));
    suite.test("programs::detection", detection);
    suite.test("programs::bare_metal", bare_metal);
    suite.test("programs::linked_with_c", linked_with_c);
    suite.test("programs::manual", manual);
    suite.test("programs::first_run", first_run);
    suite.test("programs::code", generated_code);
}

/// A project whose file `path` is `programs/<name>.rs`.
fn from_program(name: &str, path: &str) -> Result<Project> {
    Ok(project(name).file(path, fs::read(program(&format!("{name}.rs")))?))
}

fn functions(profile: &str) -> Result<()> {
    let cargo = Cargo::new("intrinsics-aarch64")
        .target(target::AARCH64_LINUX)
        .profile(profile);
    let build = cargo
        .args(["--test", "functions", "--test", "threads"])
        .build()?
        .without_warnings()?;
    for (cpu, _) in CPUS {
        on(cpu, &build.executable("functions")?)?.run()?;
        on(cpu, &build.executable("threads")?)?.run()?;
    }
    Ok(())
}

fn detection() -> Result<()> {
    // Its unit tests compare the kernel's word with `std`'s detection, and call a stand-in for Windows.
    let cargo = Cargo::new("intrinsics-aarch64")
        .target(target::AARCH64_LINUX)
        .args(["--tests"]);
    let unit_test = cargo.build()?.executable("intrinsics_aarch64")?;
    let cargo = from_program("registers", "src/main.rs")?
        .write()?
        .target(target::AARCH64_LINUX);
    let registers = cargo.build()?.executable("aarch64-registers")?;
    for (cpu, _) in CPUS {
        let report = on(cpu, &unit_test)?.read()?;
        assert!(report.contains(" 2 passed"), "{report}");
        on(cpu, &registers)?.run()?;
    }
    Ok(())
}

/// On the host, the manual's examples have only their default versions.
fn manual() -> Result<()> {
    let cargo = project("manual")
        .file("manual.md", fs::read(workspace().join("docs/aarch64.md"))?)
        .file("src/lib.rs", "#![doc = include_str!(\"../manual.md\")]")
        .write()?;
    _ = qemu::user("aarch64")?;
    let doctests = cargo
        .target(target::AARCH64_LINUX)
        .command("test")?
        .arg("--doc");
    let runner = "qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu neoverse-n2";
    let report = doctests
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", runner)
        .read()?;
    assert!(report.contains("... ok"), "{report}");
    Ok(())
}

/// The manual's first program, in the package and with the variables that its commands set up.
fn first_run() -> Result<()> {
    let page = Page::read("docs/aarch64.md")?;
    let (_home, cargo) = page.start_package()?;
    let [main, ..] = page.code::<3>("rust")?;
    write(cargo.dir().join("src/main.rs"), main)?;
    let [_, commands] = page.code("sh")?;
    _ = qemu::user("aarch64")?;
    let mut run = cargo.target(target::AARCH64_LINUX).command("run")?;
    for setting in commands.lines().filter_map(|it| it.strip_prefix("export ")) {
        let (name, value) = setting.split_once('=').expect("a variable has a value");
        run = run.env(name, value.trim_matches('"'));
    }
    let printed = run.read()?;
    assert!(printed.contains("sve2"), "{printed}");
    Ok(())
}

fn bare_metal() -> Result<()> {
    let cargo = from_program("firmware", "src/main.rs")?
        .manifest("semihosting = { version = \"0.1\", features = [\"stdio\", \"panic-handler\"] }");
    let cargo = cargo
        .write()?
        .target(target::AARCH64_NONE)
        .rustflags("-Clink-arg=--image-base=0x40200000");
    let firmware = cargo
        .build()?
        .without_warnings()?
        .executable("aarch64-firmware")?;
    for (cpu, best) in [
        ("cortex-a53", "simd"),
        ("neoverse-n1", "dotprod"),
        ("a64fx", "sve"),
        ("neoverse-n2", "sve2"),
    ] {
        // The same command, for the emulator of 64-bit boards that comes with it.
        let arm = qemu::system_arm("virt", &firmware)?.to_command();
        let board = Cmd::new("qemu-system-aarch64")
            .args(arm.get_args())
            .args(["-cpu", cpu]);
        let output = board.timeout(std::time::Duration::from_secs(60)).read()?;
        assert_eq!(
            output,
            format!("at reset: simd\nID registers: {best}\nmask: simd\n"),
            "on {cpu}"
        );
    }
    Ok(())
}

fn linked_with_c() -> Result<()> {
    let cargo = from_program("mixed", "src/lib.rs")?
        .manifest("[lib]\ncrate-type = [\"staticlib\"]")
        .write()?;
    let build = cargo
        .target(target::AARCH64_LINUX)
        .release()
        .build()?
        .without_warnings()?;
    let dir = scratch("aarch64-mixed-c")?;
    let (object, executable) = (dir.join("mixed.o"), dir.join("mixed"));
    clang()?
        .flags("-O2 -c")
        .arg(program("mixed.c"))
        .arg("-o")
        .arg(&object)
        .run()?;
    link(&[&object, &build.library("aarch64-mixed")?], &executable)?;
    for (cpu, expected) in [
        ("cortex-a53", "C default, Rust default\n"),
        ("neoverse-n1", "C dotprod, Rust dotprod\n"),
        ("neoverse-n2", "Rust sve2, C sve2\n"),
    ] {
        assert_eq!(on(cpu, &executable)?.read()?, expected, "on {cpu}");
    }
    Ok(())
}

fn generated_code() -> Result<()> {
    let cargo = from_program("kernels", "src/lib.rs")?
        .write()?
        .target(target::AARCH64_LINUX)
        .release();
    let text = |code: &[code::Instruction]| {
        Vec::from_iter(code.iter().map(|line| line.text.as_str())).join("\n")
    };

    let functions = code::disassemble(&cargo.emit("obj")?, "--demangle")?;
    for kernel in [
        "plain",
        "generic",
        "method",
        "summed",
        "awaited",
        "awaited_method",
    ] {
        let version = |name: &str| {
            let found = functions.iter().find(|(symbol, _)| {
                symbol.contains(&format!("::{kernel}::")) && symbol.contains(name)
            });
            text(
                found
                    .unwrap_or_else(|| panic!("no {name} of {kernel} in {:?}", functions.keys()))
                    .1,
            )
        };
        assert!(version("__sve2").contains("dot z"), "{}", version("__sve2"));
        assert!(
            version("__dotprod").contains("sdot v"),
            "{}",
            version("__dotprod")
        );
    }

    // Dispatch reads a static, which takes an `adrp`.
    let reads_static = |cargo: &Cargo, symbol| -> Result<bool> {
        Ok(text(&code::disassemble_function(
            &cargo.emit("obj")?,
            "",
            symbol,
        )?)
        .contains("adrp"))
    };
    let best = cargo.clone().rustflags("-Ctarget-cpu=neoverse-v2");
    for caller in ["call_plain", "call_generic", "call_method", "ask"] {
        assert!(reads_static(&cargo, caller)?, "{caller} has no dispatch");
        assert!(
            !reads_static(&best, caller)?,
            "{caller} still has its dispatch"
        );
    }
    let kept = best.features("intrinsics-aarch64/always-dispatch");
    assert!(reads_static(&kept, "call_plain")?);
    Ok(())
}
