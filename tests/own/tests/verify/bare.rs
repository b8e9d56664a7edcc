//! Machines with no C library.

use std::fs;
use std::path::Path;

use intrinsics_harness::{Cmd, Result, generator, qemu, tools};
use intrinsics_own_tests::{RISCV_EXTENSIONS, STRICT};

use crate::command::{Report, assert_has, number, printed, program, verify, verify_with};

const SOURCES: &str = "verify.c checks.c";

fn rv32_clang() -> Result<Cmd> {
    let flags = "--target=riscv32 -march=rv32imac -mno-relax -fuse-ld=lld -nostdlib";
    Ok(tools::clang()?.flags(flags).arg(program("start.c")))
}

fn emit(definitions: &str, flags: &str, folder: &Path) -> Result<()> {
    verify(definitions)?
        .flags(flags)
        .arg("--emit")
        .arg(folder)
        .run()
        .map(drop)
}

pub fn emitted() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let run = |definitions, flags, status| {
        emit(definitions, flags, folder.path())?;
        let cc = rv32_clang()?.dir(folder.path()).flags(STRICT);
        cc.flags("-std=c11 -ffreestanding -O1 -o test")
            .flags(SOURCES)
            .run()?;
        let qemu = qemu::user("riscv32")?.args(["-cpu", &format!("rv32,{RISCV_EXTENSIONS}")]);
        printed(&qemu.arg(folder.path().join("test")), status)
    };
    let text = run("real.td", "--inputs 1000", 0)?;
    assert_has(
        &text,
        "th_revw (C, RISC-V)\nverify: not checked: it needs RV64\n",
    );
    assert_has(&text, "not checked: real_rev8: a does not fit a register\n");
    assert_has(&text, "verify: end: 40 passed, 0 failed, 16 not checked\n");

    let text = run("slips.td", "--only one_triple", 1)?;
    assert_has(&text, "verify:   operand c = 0x0001b207\n");
    assert_has(&text, "verify: DIFFERS\n");
    assert_has(
        &run("real.td", "--only rev8", 1)?,
        "0 passed, 0 failed, 1 not checked",
    );
    Ok(())
}

pub fn needs_only_putchar() -> Result<()> {
    let folder = tempfile::tempdir()?;
    emit("real.td", "--only andn,xori,sw", folder.path())?;
    let smallest = "-march=rv32i -mabi=ilp32";
    for cc in [
        tools::clang()?
            .flags("--target=riscv32 -fuse-ld=lld -O0")
            .flags(smallest),
        tools::clang()?
            .flags("--target=riscv32 -fuse-ld=lld -Os")
            .flags(smallest),
        tools::clang()?.flags("--target=thumbv6m-none-eabi -fuse-ld=lld -O2"),
        tools::riscv_gcc()?.flags("-O2").flags(smallest),
    ] {
        let cc = cc.dir(folder.path()).flags(STRICT).flags(SOURCES);
        cc.clone()
            .flags("-ffreestanding -fno-unwind-tables -nostdlib -r -o all.o")
            .run()?;
        let nm = tools::llvm("llvm-nm")?.flags("--undefined-only --just-symbol-name");
        assert_eq!(
            nm.arg(folder.path().join("all.o")).read()?,
            "putchar\n",
            "{cc}"
        );
    }
    Ok(())
}

pub fn other_files() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let generate = generator()?
        .arg("gen")
        .arg(program("rare.td"))
        .arg("--out")
        .arg(folder.path());
    generate.run()?;
    let own = folder.path().join("checks.c");
    fs::write(&own, "mine")?;
    let command = verify("rare.td")?.arg("--emit").arg(folder.path());
    assert_has(&printed(&command, 1)?, "checks.c has no `@generated` mark");
    assert_eq!(fs::read_to_string(&own)?, "mine");
    assert!(!folder.path().join("verify.c").exists());

    fs::remove_file(own)?;
    command.run()?;
    generate.arg("--check").run()?;
    Ok(())
}

pub fn traps() -> Result<()> {
    // QEMU may leave core files where it runs.
    let folder = tempfile::tempdir()?;
    let run = qemu::user("riscv32")?.flags("-cpu sifive-u34");
    // Without `-ffreestanding` the compiler claims a library that it lacks.
    let command = verify_with("real.td", &rv32_clang()?, run)?.dir(folder.path());
    let report = Report::of(command.flags("--inputs 100"), 1)?;
    assert_eq!(report.with_status("passed"), ["sw", "xori"]);
    let illegal = report
        .checks()
        .filter(|it| it["reason"].to_string().contains("illegal instruction"));
    assert_eq!(illegal.count(), 38);
    Ok(())
}

pub fn big_endian() -> Result<()> {
    let flags = "--target=mips-linux-gnu -static -O1 -G0 -mno-abicalls -fno-pic -ffreestanding -nostdlib -fuse-ld=lld -Wl,-e,_start";
    let cc = tools::clang()?.flags(flags).arg(program("start.c"));
    let report = Report::of(verify_with("mips.td", &cc, qemu::user("mips")?)?, 1)?;
    assert_eq!(report.with_status("passed"), ["lh", "sound"]);
    let check = report.check("slip");
    assert_eq!(number(&check["operands"]["a"]), 0x1122_3344_5566_7788);
    assert_eq!(
        number(&check["instruction"]["result"]),
        0x1122_3344_5566_7788 + 0x99
    );
    Ok(())
}
