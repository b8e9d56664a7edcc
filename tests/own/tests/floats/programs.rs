//! The runtime in programs of its own, which read cases and write results.

use std::sync::LazyLock;

use intrinsics_harness::{Cmd, Project, Result, Suite, qemu, scratch, target, tools, workspace};
use intrinsics_own_tests::STRICT;

use crate::cases;

const SANITIZE: &str = "-fsanitize=undefined -fsanitize-undefined-trap-on-error";
const FAST: &str = "-O3 -march=native -ffast-math -ffp-contract=fast";
const RV32: &str = "-march=rv32imac -mabi=ilp32 -ffreestanding -nostdlib -mno-relax -Wl,--no-relax";

/// Four words for each case: the format and the operation, then the operands.
static INPUT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    for (kind, operation, [a, b, c]) in cases::all() {
        for word in [(kind as u64) << 8 | operation as u64, a, b, c] {
            bytes.extend_from_slice(&word.to_le_bytes());
        }
    }
    bytes
});

fn check(program: Cmd) -> Result<()> {
    let output = program.stdin(INPUT.clone()).run()?.stdout;
    let words = output.as_chunks().0.iter();
    cases::check(words.map(|&it| u64::from_le_bytes(it)))
}

pub fn rust_on_rv32() -> Result<()> {
    let build = Project::new("floats-rv32")
        .file("src/main.rs", include_str!("programs/evaluate.rs"))
        .file("src/evaluate.rs", include_str!("evaluate.rs"))
        .file(
            "src/float.rs",
            include_str!("../../../../templates/semantics/float.rs"),
        )
        .write()?
        .target(target::RISCV32)
        .release()
        .build()?;
    check(qemu::user("riscv32")?.arg(build.executable("floats-rv32")?))
}

pub fn add_c(suite: &mut Suite) {
    type Compiler = fn() -> Result<Cmd>;
    let (c, cxx) = ("-std=c11", "-std=c++17 -xc++");
    let on_host: [(&str, Compiler, [&str; 3]); 4] = [
        ("GCC with UBSan", tools::gcc, [c, "-O0", SANITIZE]),
        ("clang with UBSan", tools::clang, [c, "-O0", SANITIZE]),
        ("g++ with -ffast-math", tools::gxx, [cxx, FAST, ""]),
        (
            "clang++ with -ffast-math",
            tools::clang_cxx,
            [cxx, FAST, ""],
        ),
    ];
    for (name, compiler, flags) in on_host {
        suite.test(format!("C, {name}"), move || {
            let compiler = compiler()?.flags(&flags.join(" "));
            check(Cmd::new(compile(name, compiler, &[])?))
        });
    }
    let on_rv32: [(&str, Compiler, &str); 2] = [
        ("GCC on RV32", tools::riscv_gcc, "-O2"),
        (
            "clang on RV32",
            tools::clang,
            "-Os --target=riscv32 -fuse-ld=lld",
        ),
    ];
    for (name, compiler, flags) in on_rv32 {
        suite.test(format!("C, {name}"), move || {
            // It has the division of 64-bit integers.
            let libgcc = tools::riscv_gcc()?.flags(RV32);
            let libgcc = libgcc.arg("-print-libgcc-file-name").read()?;
            let compiler = compiler()?.arg(c).flags(flags).flags(RV32);
            check(qemu::user("riscv32")?.arg(compile(name, compiler, &[libgcc.trim()])?))
        });
    }
}

fn compile(name: &str, compiler: Cmd, libraries: &[&str]) -> Result<std::path::PathBuf> {
    let program = scratch("floats")?.join(name.replace(' ', "-"));
    compiler
        .dir(workspace())
        .flags(STRICT)
        .flags("-Wconversion -iquote templates/semantics")
        .arg("tests/own/tests/floats/programs/evaluate.c")
        .args(libraries)
        .arg("-o")
        .arg(&program)
        .run()?;
    Ok(program)
}
