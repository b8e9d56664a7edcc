//! Building for each target and running the result.

use std::time::Duration;

use intrinsics_harness::{Cmd, Compiler, Project, Result, Suite, code, qemu, target};

use crate::assert_fails;

pub fn add(suite: &mut Suite) {
    let machines = [
        (Compiler::Stable, target::THUMB_SOFT, "arm"),
        (Compiler::Stable, target::THUMB_HARD, "arm"),
        (Compiler::Stable, target::HEXAGON, "hexagon"),
        (Compiler::V1_96, target::HEXAGON, "hexagon"),
        (Compiler::Stable, target::AARCH64_NONE, "aarch64"),
        (Compiler::Stable, target::RISCV32, "riscv32"),
        (Compiler::Stable, target::RISCV64, "riscv64"),
    ];
    for (compiler, target, architecture) in machines {
        let name = format!("runs::{target}::{compiler}");
        suite.test(name, move || {
            bare_program_runs(compiler, target, architecture)
        });
    }
    suite.test("runs::aarch64_with_std", aarch64_has_std);
    suite.test("a_hung_program_is_killed", || {
        let hung = Cmd::new("sleep")
            .arg("60")
            .timeout(Duration::from_millis(50));
        assert_fails(hung.output(), "`sleep 60` timed out");
        Ok(())
    });
    suite.test(
        "peak_memory_is_the_childs_own",
        peak_memory_is_the_childs_own,
    );
}

fn bare_program_runs(compiler: Compiler, target: &str, architecture: &str) -> Result<()> {
    let name = format!("harness-{target}-{compiler}").replace('.', "_");
    let mut source = include_str!("programs/spin.rs").to_owned();
    if target == target::HEXAGON {
        source.insert_str(0, "#![feature(asm_experimental_arch)]\n");
    }
    let cargo = Project::new(&name)
        .file("src/main.rs", source)
        .file("an547.ld", include_str!("programs/an547.ld"))
        .manifest("[profile.release]\nlto = true")
        .write()?
        .compiler(compiler)
        .target(target)
        .release();
    let cargo = match architecture {
        "arm" => cargo.rustflag("-Clink-arg=-Tan547.ld"),
        "hexagon" => cargo.unstable(),
        _ => cargo,
    };
    let program = cargo.build()?.without_warnings()?.executable(&name)?;
    let run = match architecture {
        "arm" => qemu::system_arm("mps3-an547", &program)?,
        _ => qemu::user(architecture)?.arg(&program),
    };

    assert_eq!(run.read()?, "hello\n");
    assert_eq!(qemu::count(&run, &program, &["spin"])?, [2 * 10 + 1]);
    let listed = code::disassemble_function(&program, "", "spin")?;
    let packets = listed
        .iter()
        .filter(|line| architecture != "hexagon" || line.text.starts_with('{'));
    assert_eq!(packets.count(), 3, "{listed:#?}");
    assert_eq!(
        listed[0].address,
        code::Elf::open(&program)?.range("spin")?.start
    );
    Ok(())
}

fn aarch64_has_std() -> Result<()> {
    let source = r#"fn main() {
        let unwound = std::thread::spawn(|| panic!()).join().is_err();
        println!("{} {unwound}", std::env::consts::ARCH);
    }"#;
    let cargo = Project::new("harness-std")
        .file("src/main.rs", source)
        .write()?;
    let program = cargo
        .target(target::AARCH64_LINUX)
        .build()?
        .executable("harness-std")?;
    let run = qemu::user("aarch64")?
        .flags("-cpu cortex-a53")
        .arg(&program);
    assert_eq!(run.read()?, "aarch64 true\n");
    assert_fails(
        qemu::count(&run, &program, &["main"]),
        "position-independent",
    );
    Ok(())
}

fn peak_memory_is_the_childs_own() -> Result<()> {
    let ballast = std::hint::black_box(vec![1u8; 128 << 20]);
    let copy = Cmd::new("dd").flags("if=/dev/zero count=1 bs=32M");
    let peak = copy.measure()?.peak_mib;
    assert!((32.0..48.0).contains(&peak), "{peak} MiB");
    drop(ballast);
    Ok(())
}
