//! Definitions that leave things unsaid still give right results.

use intrinsics_harness::{Cargo, Cmd, Result, code, ensure, tools, write};
use intrinsics_own_tests::{generate, host_compilers};

const DEFINITIONS: &str = include_str!("programs/hazards.td");

pub fn rust() -> Result<()> {
    let folder = generate("hazards-rust", DEFINITIONS)?;
    write(
        folder.join("src/main.rs"),
        include_str!("programs/hazards.rs"),
    )?;
    for profile in ["dev", "release"] {
        let build = Cargo::new(&folder)
            .profile(profile)
            .build()?
            .without_warnings()?;
        ensure!(Cmd::new(build.executable("hazards")?).read()? == "done\n");
    }
    Ok(())
}

pub fn c() -> Result<()> {
    let folder = generate("hazards-c", DEFINITIONS)?;
    write(folder.join("main.c"), include_str!("programs/hazards.c"))?;
    for compiler in host_compilers()? {
        for level in ["-O0", "-O2"] {
            let compiler = compiler.clone().dir(&folder).arg(level);
            compiler.flags("-Iinclude main.c -o main").run()?;
            ensure!(Cmd::new(folder.join("main")).read()? == "done\n");
        }
    }
    Ok(())
}

/// Each compiles to what the assembler makes of the text beside it.
pub fn other_architectures() -> Result<()> {
    let hexagon = (
        "--target=hexagon -mv68",
        "-triple=hexagon -mcpu=hexagonv68",
        "jumpr r31",
    );
    let arm = (
        "--target=thumbv7m-none-eabi",
        "-triple=thumbv7m-none-eabi",
        "bx lr",
    );
    let cases = [
        // A flag is 1, and not -1.
        (
            hexagon,
            "u32",
            ", Flag<>:$c",
            "$a = add($a, #$c)",
            ", true",
            "r0 = add(r0, #1)",
        ),
        // These compilers give a 64-bit operand two registers, and the text names both.
        (hexagon, "u64", "", "$a = not($a)", "", "r1:0 = not(r1:0)"),
        (arm, "u64", "", "adds ${a:Q}, ${a:R}", "", "adds r0, r1"),
        (
            arm,
            "u64",
            "",
            "ldrd $a, ${a:H}, [sp]",
            "",
            "ldrd r0, r1, [sp]",
        ),
    ];
    for ((target, triple, end), ty, operands, text, arguments, expected) in cases {
        let definitions = format!(
            r#"include "intrinsics.td"
            def : InstructionSet<"other", "Another architecture.">;
            def C : Backend<"C", ?, ""> {{ let registers = RegisterClass<"reg", "r">; let keeps_flags = 1; }}
            def L : Asm<C, "{text}"> {{ let tied = "a"; }}
            def other_op : Intrinsic<{ty}, (ins {ty}:$a{operands}), "An operation."> {{
              let lowerings = [L, Code<Backend<"Rust", "", ?>, "$a">];
            }}"#
        );
        let folder = generate("hazards-other", &definitions)?;
        let ty = format!("uint{}_t", &ty[1..]);
        let source = format!(
            "#include \"intrinsics_other.h\"\n{ty} f({ty} a) {{ return other_op(a{arguments}); }}"
        );
        write(folder.join("f.c"), source)?;
        let clang = tools::clang()?.dir(&folder).flags(target);
        clang
            .flags("-ffreestanding -O2 -fomit-frame-pointer -Iinclude -c f.c")
            .run()?;
        let expected = code::assemble(triple, &format!("{expected}\n{end}"))?;
        ensure!(
            code::Elf::open(&folder.join("f.o"))?.bytes("f")? == expected,
            "`{text}` differs"
        );
    }
    Ok(())
}
