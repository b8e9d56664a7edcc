//! An instruction set that the generator has never heard of, executed under QEMU.

use std::path::{Path, PathBuf};

use intrinsics_harness::{Cargo, Result, code, ensure, generator, qemu, target, tools, write};
use intrinsics_own_tests::{STRICT, generate, lint};

/// What `new --template riscv` wrote before there was a `riscv.td`. Users have such files.
pub const BY_HAND: &str = include_str!("programs/by_hand.td");

fn template_text() -> Result<String> {
    let folder = tempfile::tempdir()?;
    generator()?
        .dir(folder.path())
        .flags("new bits --template riscv")
        .run()?;
    Ok(std::fs::read_to_string(
        folder.path().join("bits/defs/bits.td"),
    )?)
}

fn bitmanip(name: &str) -> Result<PathBuf> {
    generate(
        name,
        &[BY_HAND, include_str!("programs/bitmanip.td")].concat(),
    )
}

fn run(architecture: &str, program: &Path) -> Result<()> {
    qemu::user(architecture)?
        .flags("-cpu max")
        .arg(program)
        .run()
        .map(drop)
}

pub fn rust() -> Result<()> {
    let folder = bitmanip("riscv-rust")?;
    write(
        folder.join("src/main.rs"),
        include_str!("programs/bitmanip.rs"),
    )?;
    for (target, architecture) in [(target::RISCV32, "riscv32"), (target::RISCV64, "riscv64")] {
        for profile in ["dev", "release"] {
            let build = Cargo::new(&folder)
                .target(target)
                .profile(profile)
                .build()?
                .without_warnings()?;
            run(architecture, &build.executable("bits")?)?;
        }
    }
    Ok(())
}

pub fn c() -> Result<()> {
    let folder = bitmanip("riscv-c")?;
    write(folder.join("main.c"), include_str!("programs/bitmanip.c"))?;
    for (architecture, flags) in [
        ("riscv32", "-march=rv32imac -mabi=ilp32"),
        ("riscv64", "-march=rv64imac -mabi=lp64"),
    ] {
        let clang = tools::clang()?
            .arg(format!("--target={architecture}"))
            .arg("-fuse-ld=lld");
        for compiler in [clang, tools::riscv_gcc()?] {
            for level in ["-O0", "-O2"] {
                let compiler = compiler
                    .clone()
                    .dir(&folder)
                    .flags(flags)
                    .flags(STRICT)
                    .arg(level);
                compiler.flags("-ffreestanding -nostdlib -mno-relax -Wl,--no-relax -Iinclude main.c -o main").run()?;
                run(architecture, &folder.join("main"))?;
            }
        }
    }
    Ok(())
}

/// C would pass only the low half of such an operand.
pub fn wide_operands() -> Result<()> {
    let definitions = BY_HAND.to_owned()
        + r#"def wide : Custom<usize, (ins u64:$a), "Takes 64 bits.", 7, [Fixed<31, 20, 0>, Field<11, 7, "result">]>;
        def widen : Custom<u64, (ins usize:$a), "Gives 64 bits.", 7, [Fixed<31, 20, 1>, Field<11, 7, "result">]>;"#;
    let folder = generate("riscv-wide", &definitions)?;
    let source = "#include \"intrinsics_bits.h\"
        uint64_t f(uint64_t a) { return bits_widen(bits_wide(a)); }";
    write(folder.join("calls.c"), source)?;
    let clang = tools::clang()?
        .dir(&folder)
        .flags("-ffreestanding -Iinclude -c calls.c");
    clang.clone().arg("--target=riscv64").run()?;
    let errors = clang.arg("--target=riscv32").output()?.stderr;
    for operand in ["bits_wide: a", "bits_widen: result"] {
        ensure!(
            errors.contains(&format!("{operand} does not fit a register")),
            "{errors}"
        );
    }
    Ok(())
}

/// No core has the template's instructions, so they are compared with the assembler's own `.insn` formats.
pub fn template() -> Result<()> {
    let folder = generate("riscv-template", &template_text()?)?;
    // The manifest is its owner's.
    let manifest = std::fs::read_to_string(folder.join("Cargo.toml"))?;
    ensure!(manifest.contains("name = \"bits\""), "{manifest}");
    write(
        folder.join("Cargo.toml"),
        manifest.replace("name = \"bits\"", "name = \"acme-bits\""),
    )?;
    let cargo = Cargo::new(&folder);
    lint(&cargo)?;
    let report = cargo.command("test")?.read()?;
    ensure!(
        report.contains("assemble_to_their_fields ... ok")
            && report.contains("compile fail ... ok"),
        "{report}"
    );
    cargo.target(target::RISCV64).clippy()?;

    let source = "#include \"intrinsics_bits.h\"
        uintptr_t f(uintptr_t a, uintptr_t b) { return bits_average(a, b); }
        intptr_t g(intptr_t a) { return bits_add_saturating(a, -1234); }
        void h(uint32_t *a, uint32_t b) { bits_accumulate(a, -4 * 1234, b); }";
    write(folder.join("calls.c"), source)?;
    tools::clang()?
        .dir(&folder)
        .flags("--target=riscv32 -march=rv32i -ffreestanding -O2 -Iinclude -c calls.c")
        .run()?;
    let object = code::Elf::open(&folder.join("calls.o"))?;
    for (function, instruction) in [
        ("f", "r CUSTOM_0, 0, 0, a0, a0, a1"),
        ("g", "i CUSTOM_0, 1, a0, a0, -1234"),
        ("h", "s CUSTOM_0, 2, a1, -1234(a0)"),
    ] {
        let expected = code::assemble("-triple=riscv32", &format!(".insn {instruction}\nret"))?;
        ensure!(
            object.bytes(function)? == expected,
            "`{function}` is not `.insn {instruction}`"
        );
    }
    Ok(())
}
