//! What does not fit is refused at the call, and all that fits reaches the instruction whole.

use std::path::{Path, PathBuf};

use intrinsics_harness::{Cargo, Cmd, Result, code, ensure, qemu, reject, target, tools, write};
use intrinsics_own_tests::{STRICT, generate};

use crate::riscv::BY_HAND;

fn limits(name: &str) -> Result<PathBuf> {
    generate(
        name,
        &[BY_HAND, include_str!("programs/limits.td")].concat(),
    )
}

/// Commands that compile `source` for RV32 to `calls.o`, with GCC and with clang.
fn compilers(folder: &Path, source: &str) -> Result<[Cmd; 2]> {
    write(
        folder.join("calls.c"),
        format!("#include \"intrinsics_bits.h\"\n{source}"),
    )?;
    let compilers = [tools::riscv_gcc()?, tools::clang()?.arg("--target=riscv32")];
    let flags = "-march=rv32i -mabi=ilp32 -ffreestanding -O2 -Iinclude -c calls.c";
    Ok(compilers.map(|it| it.dir(folder).flags(flags)))
}

pub fn fitting_in_c() -> Result<()> {
    let folder = limits("limits-fitting")?;
    let mean = "bits_average(bits_average(bits_average(a, a), bits_average(a, a)), a)";
    let inlined = format!(
        "static inline uintptr_t mean(uintptr_t a) {{ return {mean}; }}
        uintptr_t g(uintptr_t a) {{ return mean(a) + 1; }}
        uintptr_t h(uintptr_t a) {{ return mean(a) + 2; }}"
    );
    for (function, expected) in [
        (
            "uintptr_t f(uintptr_t a) { return bits_shift(a, 3); }",
            "slli a0, a0, 24",
        ),
        (
            "uintptr_t f(void) { return bits_constant(0x12345); }",
            "lui a0, 0x12\nori a0, a0, 0x345",
        ),
        (
            "void f(uint32_t *a, uint32_t b) { bits_accumulate(a, 4096, b); }",
            ".insn s CUSTOM_0, 2, a1, 1024(a0)",
        ),
        // Each field has its own class's number: a0 is 2 in one, and a1 is 11 in the other.
        (
            "void f(uintptr_t a, uintptr_t b) { bits_send(a, b); }",
            ".insn r CUSTOM_0, 7, 0, x0, x2, a1",
        ),
    ] {
        let expected = code::assemble("-triple=riscv32", &format!("{expected}\nret"))?;
        for compiler in compilers(&folder, &format!("{inlined}\n{function}"))? {
            compiler.flags(STRICT).run()?;
            let object = code::Elf::open(&folder.join("calls.o"))?;
            ensure!(object.bytes("f")? == expected, "{function}");
            ensure!(
                !object.symbols()?.iter().any(|it| it.starts_with("mean")),
                "`mean` is not inlined"
            );
        }
    }
    Ok(())
}

pub fn words_on_rv64() -> Result<()> {
    let folder = limits("limits-words")?;
    let source = r#"#include "intrinsics_bits.h"
        static volatile uint32_t word = 0x80000000;
        void _start(void) {
          uint32_t copy = word;
          uintptr_t wrong = bits_differs(&copy, word) | (bits_swapped(word) ^ word) |
                            (bits_toggle(word) ^ 3) | (bits_toggle_long(word + 5) ^ 7);
          __asm__ volatile("snez a0, %0; li a7, 93; ecall" :: "r"(wrong) : "a0", "a7");
        }"#;
    write(folder.join("main.c"), source)?;
    let clang = tools::clang()?.flags("--target=riscv64 -march=rv64gc -fuse-ld=lld");
    for compiler in [clang, tools::riscv_gcc()?] {
        for level in ["-O0", "-O2"] {
            let compiler = compiler.clone().dir(&folder).arg(level);
            compiler
                .flags(
                    "-ffreestanding -nostdlib -mno-relax -Wl,--no-relax -Iinclude main.c -o main",
                )
                .run()?;
            qemu::user("riscv64")?.arg(folder.join("main")).run()?;
        }
    }
    Ok(())
}

pub fn refusals_in_c() -> Result<()> {
    let folder = limits("limits-c")?;
    // `g` arrives in a6, which the first call numbers and the second's class does not list.
    let unlisted = "void f(int a, int b, int c, int d, int e, int f, uintptr_t g) { bits_send(g, bits_average(a, b)); }";
    for (source, message) in [
        (
            "uint64_t f(uint64_t a) { return bits_flip(a); }",
            "bits_flip: a does not fit a register",
        ),
        (
            "uint64_t f(uint64_t a) { return bits_negate_u64(a); }",
            "does not fit a register",
        ),
        (
            "uint64_t f(uint64_t a) { return bits_invert(a); }",
            "does not fit a register",
        ),
        (
            "uintptr_t f(uintptr_t a) { return bits_shift(a, 4); }",
            "the encoding cannot hold this count",
        ),
        (unlisted, "the compiler chose a6 for port"),
        (
            "uintptr_t f(uintptr_t a) { return bits_old(a); }",
            "is deprecated: use \"new\", inline",
        ),
    ] {
        for compiler in compilers(&folder, source)? {
            let output = compiler.arg("-Werror").output()?;
            let is_refused = !output.status.success() && output.stderr.contains(message);
            ensure!(is_refused, "{source}\n{}", output.stderr);
        }
    }
    Ok(())
}

pub fn refusals_in_rust() -> Result<()> {
    let folder = limits("limits-rust")?;
    let example = |name: &str, body: &str| {
        let source =
            format!("#![no_std]\n#[unsafe(no_mangle)]\npub fn f(a: u32) -> u64 {{\n{body}\n}}\n");
        write(folder.join(format!("examples/{name}.rs")), source)?;
        let manifest = std::fs::read_to_string(folder.join("Cargo.toml"))?;
        let table = format!("[[example]]\nname = \"{name}\"\ncrate-type = [\"lib\"]\n");
        write(folder.join("Cargo.toml"), manifest + &table)?;
        Result::<_>::Ok(Cargo::new(&folder).args(["--example", name]))
    };
    let fitting =
        "(bits::negate(a) + bits::invert(a) + bits::shift::<3>(a as usize) as u32).into()";
    example("fitting", fitting)?
        .target(target::RISCV32)
        .build()?
        .without_warnings()?;

    let wide = example(
        "wide",
        "bits::flip(a.into()) //~ needs registers that are as wide as its operands",
    )?;
    wide.clone().target(target::RISCV64).build()?;
    reject::rust(&wide.target(target::RISCV32), "examples/wide.rs")?;

    for (name, body, message) in [
        (
            "typed",
            "bits::negate(u64::from(a))",
            "`negate` for `u64` needs registers that are as wide",
        ),
        (
            "generic",
            "bits::invert(u64::from(a))",
            "wider than its register",
        ),
        (
            "count",
            "bits::shift::<4>(a as usize) as u64",
            "the encoding cannot hold this `count`",
        ),
    ] {
        let log = example(name, body)?
            .target(target::RISCV32)
            .try_build()?
            .log();
        ensure!(log.contains(message), "{body}\n{log}");
    }
    Ok(())
}

pub fn two_headers() -> Result<()> {
    let set = |name: &str, prefix: &str, function: &str, nearest: u8| {
        let definitions = format!(
            r#"include "intrinsics.td"
            def : InstructionSet<"{name}", "A unit."> {{ let c_prefix = "{prefix}"; }}
            def : Choice<"NEAREST", {nearest}, "To the nearest.">;
            def {function} : Intrinsic<u8, (ins), "A number."> {{ let lowerings = [Code<Backend<"any", "", "">, "{nearest}">]; }}"#
        );
        generate(&format!("two-headers-{name}"), &definitions).map(|folder| folder.join("include"))
    };
    let audio = set("audio", "acme_", "first", 0)?;
    let source = "#include \"intrinsics_audio.h\"\n#include \"intrinsics_video.h\"
        #ifdef __cplusplus\n#include <bitset>\n#include <vector>\n#endif
        int main(void) { return acme_first() + ACME_NEAREST; }";
    let source = write(audio.join("both.c"), source)?;
    for (prefix, function, nearest, clash) in [
        ("video_", "first", 1, None),
        ("acme_", "second", 0, None),
        (
            "acme_",
            "second",
            1,
            Some("ACME_NEAREST is already defined"),
        ),
        ("acme_", "first", 0, Some("acme_first_is_in_one_header")),
    ] {
        let video = set("video", prefix, function, nearest)?;
        for compiler in intrinsics_own_tests::host_compilers()? {
            let output = compiler
                .arg("-fsyntax-only")
                .arg("-I")
                .arg(&video)
                .arg(&source)
                .output()?;
            let is_right = output.status.success() == clash.is_none()
                && output.stderr.contains(clash.unwrap_or(""));
            ensure!(is_right, "{prefix}{function}: {}", output.stderr);
        }
    }
    Ok(())
}
