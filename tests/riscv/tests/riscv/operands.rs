//! `riscv.td` and the rules for operands, in definitions that are written by hand.

use std::fs;
use std::path::{Path, PathBuf};

use intrinsics_harness::{
    Cargo, Compiler, Result, Suite, code, ensure, generator, qemu, reject, target, tools,
    workspace, write,
};
use intrinsics_riscv_tests::{STRICT, append, c_compilers, generate, program};
use serde_json::Value;

use crate::calls::items;

pub fn add(suite: &mut Suite) {
    suite.test("operands: each kind runs on RV32", || each_kind_runs(32));
    suite.test("operands: each kind runs on RV64", || each_kind_runs(64));
    suite.test("operands: Rust checks the rules", rules_in_rust);
    suite.test("operands: C checks the rules", rules_in_c);
    suite.test(
        "operands: formats and registers are as stated",
        formats_and_registers,
    );
}

fn each_kind_runs(xlen: u32) -> Result<()> {
    let (rust, machine, passed) = match xlen {
        32 => (target::RISCV32, "-march=rv32imac -mabi=ilp32", 13),
        _ => (target::RISCV64, "-march=rv64gc -mabi=lp64d", 14),
    };
    let start = workspace().join("tests/own/tests/verify/programs/start.c");
    let bare = format!("{machine} -O2 -ffreestanding -nostdlib -mno-relax -Wl,--no-relax {STRICT}");
    let (gcc, clang) = (
        tools::riscv_gcc()?.flags(&bare),
        tools::clang()?.flags(&bare),
    );
    let runtime = gcc.clone().arg("-print-libgcc-file-name").read()?;
    let link = format!("-Wl,-u,__udivdi3 {}", runtime.trim());
    let clang = clang.flags(&format!("--target=riscv{xlen} -fuse-ld=lld"));
    let run = qemu::user(&format!("riscv{xlen}"))?.flags(&format!(
        "-cpu rv{xlen},zacas=on,xtheadmemidx=on,xtheadmempair=on"
    ));
    let rustc = Compiler::Stable.rustc_for(rust)?.arg("-O").to_string();
    for (cc, more) in [(gcc, vec![]), (clang, vec!["--rustc", &rustc])] {
        let languages = 1 + more.len() / 2;
        let verify = generator()?
            .arg("verify")
            .arg(program("operands.td"))
            .flags("--inputs 200 --json --deny-warnings");
        let tools = [
            "--cc",
            &cc.arg(&start).flags(&link).to_string(),
            "--run",
            &run.to_string(),
        ]
        .map(str::to_owned);
        let output = verify.args(tools).args(more).output()?;
        let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let others = Vec::from_iter(
            items(&report["checks"])
                .iter()
                .filter(|it| it["status"] != "passed"),
        );
        ensure!(
            report["passed"] == passed * languages && report["failed"] == 0,
            "{others:#?}\n{}",
            output.stderr
        );
    }
    Ok(())
}

fn checks(name: &str) -> Result<PathBuf> {
    generate(name, &fs::read_to_string(program("checks.td"))?)
}

fn rules_in_rust() -> Result<()> {
    let folder = checks("rules-rust")?;
    ensure!(fs::read_to_string(folder.join("Cargo.toml"))?.contains("version = \"2.13.4\""));
    let cargo = Cargo::new(&folder).target(target::RISCV32);
    cargo.clippy()?;
    cargo.doc()?;
    append(
        &folder.join("Cargo.toml"),
        "[[example]]\nname = \"user\"\ncrate-type = [\"lib\"]\n",
    )?;
    write(
        folder.join("examples/user.rs"),
        fs::read(program("refused.rs.in"))?,
    )?;
    let cargo = cargo.args(["--example", "user"]);
    reject::rust(&cargo, "examples/user.rs")?;

    for (values, is_legal) in [
        ("0, 50", true),
        ("1000, -450", true),
        ("0, 51", false),
        ("5, 0", false),
        ("0, -5", false),
    ] {
        let source = format!(
            "#![no_std]\n#[unsafe(no_mangle)] fn f() -> usize {{ unsafe {{ checks::wide::<{values}>() }} }}"
        );
        write(folder.join("examples/user.rs"), source)?;
        let build = cargo.try_build()?;
        ensure!(
            build.log().contains("the immediates of `wide` must have") != is_legal,
            "{values}: {}",
            build.log()
        );
        ensure!(build.successful().is_ok() == is_legal, "{values}");
    }
    Ok(())
}

fn rules_in_c() -> Result<()> {
    let folder = checks("rules-c")?;
    write(
        folder.join("old.c"),
        "#include \"intrinsics_checks.h\"\nuintptr_t f(uintptr_t a) { return checks_old(a); }",
    )?;
    write(
        folder.join("e.c"),
        "#include \"intrinsics_checks.h\"\nuintptr_t f(uintptr_t a) { return checks_embedded(checks_cl(a, 1)); }",
    )?;
    for (_, compiler) in c_compilers(32)? {
        let compiler = compiler.dir(&folder);
        reject::c(&compiler, &program("refused.c"))?;
        let warning = compiler
            .clone()
            .flags("-fsyntax-only old.c")
            .output()?
            .stderr;
        ensure!(
            warning.contains("use `checks_apart`: it is \"slow\""),
            "{warning}"
        );
        compiler
            .flags("-march=rv32ec -mabi=ilp32e -O2 -c e.c")
            .run()?;
    }
    Ok(())
}

/// Each function's C and Rust, with the instruction that it must have, as the assembler's own formats give it.
const FORMATS: [(&str, &str, &str, &str); 8] = [
    (
        "crowded",
        "return checks_crowded(a, b)",
        "crowded(a, b)",
        "r CUSTOM_0, 0, 9, a0, a0, a1",
    ),
    (
        "r4",
        "return checks_r4(a, b, c)",
        "r4(a, b, c)",
        "r4 CUSTOM_2, 5, 2, a0, a0, a1, a2",
    ),
    (
        "css",
        "checks_css(b, 45); return a",
        "css::<45>(b); a",
        "css 2, 5, a1, 45",
    ),
    (
        "ciw",
        "return checks_ciw(177)",
        "ciw::<177>()",
        "ciw 0, 4, a0, 177",
    ),
    (
        "cl",
        "return checks_cl(a, 22)",
        "cl::<22>(a)",
        "cl 0, 1, a1, 22(a0)",
    ),
    (
        "cs",
        "checks_cs(a, b, 26); return a",
        "cs::<26>(a, b); a",
        "cs 0, 5, a1, 13(a0)",
    ),
    (
        "add_to",
        "checks_add_to(CHECKS_ACC2, b); return a",
        "add_to::<ACC2>(b); a",
        "r CUSTOM_0, 0, 3, x2, a1, x0",
    ),
    (
        "long",
        "return checks_long(0x89abcdef)",
        "long::<0x89ab_cdef>()",
        "6, 0x89abcdef051f",
    ),
];

const USES: [(&str, &str, &str); 2] = [
    ("apart", "return checks_apart(a, a)", "apart(a, a)"),
    (
        "read",
        "return checks_read(1) - checks_read(1)",
        "read::<1>().wrapping_sub(read::<1>())",
    ),
];

fn formats_and_registers() -> Result<()> {
    let folder = checks("formats")?;
    let all = || FORMATS.into_iter().map(|it| (it.0, it.1, it.2)).chain(USES);
    let c = all().map(|(name, body, _)| {
        format!("uintptr_t f_{name}(uintptr_t a, uintptr_t b, uintptr_t c) {{ {body}; }}\n")
    });
    write(
        folder.join("calls.c"),
        "#include \"intrinsics_checks.h\"\n".to_owned() + &String::from_iter(c),
    )?;
    for (_, compiler) in c_compilers(32)? {
        compiler
            .dir(&folder)
            .flags("-Wno-unused-parameter -O2 -c calls.c")
            .run()?;
        check_object(&folder.join("calls.o"))?;
    }
    let rust = all().map(|(name, _, body)| {
        format!("#[unsafe(no_mangle)] extern \"C\" fn f_{name}(a: usize, b: usize, c: usize) -> usize {{ unsafe {{ {body} }} }}\n")
    });
    append(&folder.join("src/lib.rs"), &String::from_iter(rust))?;
    check_object(
        &Cargo::new(&folder)
            .target(target::RISCV32)
            .release()
            .emit("obj")?,
    )
}

fn check_object(path: &Path) -> Result<()> {
    let object = code::Elf::open(path)?;
    for (name, .., instruction) in FORMATS {
        let expected =
            code::assemble("-triple=riscv32 -mattr=+c", &format!(".insn {instruction}"))?;
        let bytes = object.bytes(&format!("f_{name}"))?;
        ensure!(
            bytes.windows(expected.len()).any(|it| it == expected),
            "`{name}` is {bytes:02x?}, not {expected:02x?}"
        );
    }
    let custom = |name: &str| -> Result<Vec<u32>> {
        let words = object
            .bytes(name)?
            .windows(4)
            .step_by(2)
            .map(|it| u32::from_le_bytes([it[0], it[1], it[2], it[3]]));
        Ok(words.filter(|it| it & 0x707f == 0x0b).collect())
    };
    let [rd, rs1, rs2] = [7, 15, 20].map(|low| custom("f_apart").map(|it| it[0] >> low & 31).ok());
    ensure!(
        rd != rs1 && rd != rs2 && rs1 != rs2,
        "equal operands share a register: {rd:?} {rs1:?} {rs2:?}"
    );
    ensure!(
        custom("f_read")?.len() == 2,
        "two reads of a private register are merged"
    );
    Ok(())
}
