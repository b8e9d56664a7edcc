//! Bad input gets an error with its place and its cause. Untidy input gives what tidy input does.

use std::fs;

use intrinsics_harness::{Cmd, Result, Suite, ensure, generator, tools, write};
use intrinsics_riscv_tests::{import, program};

pub fn add(suite: &mut Suite) {
    suite.test("errors: LLVM's files", llvm_files);
    suite.test("errors: riscv-opcodes lines and tables", opcode_lines);
    suite.test("errors: overlays", overlays);
    suite.test("errors: definitions", definitions);
    suite.test("files as Windows saves them import alike", untidy_files);
    suite.test(
        "a fork's unknown operands are left out until an overlay knows them",
        fork,
    );
}

fn refuses(command: &Cmd, parts: &[&str]) -> Result<()> {
    let output = command.output()?;
    let has_all = parts.iter().all(|it| output.stderr.contains(it));
    ensure!(
        output.status.code() == Some(1) && output.stdout.is_empty() && has_all,
        "expected {parts:?}:\n{}",
        output.text()
    );
    Ok(())
}

fn llvm_files() -> Result<()> {
    let unknown = [
        "unknown predicate `HasVendorXCVsmid`",
        "RISCVFeatures.td:",
        "did you mean `HasVendorXCVsimd`?",
    ];
    refuses(&import("x", "HasVendorXCVsmid")?, &unknown)?;
    let folder = tempfile::tempdir()?;
    write(
        folder.path().join("Toy.td"),
        "include \"llvm/Target/Target.td\"\ndef Set : InstrInfo;\ndef Toy : Target;\n",
    )?;
    let command = generator()?
        .dir(folder.path())
        .flags("import instructions Toy.td --name x --predicate P -I");
    refuses(
        &command.arg(tools::llvm_riscv_source()?.join("include")),
        &["Toy.td is no RISC-V target", "--> Toy.td:3:5"],
    )
}

fn opcode_lines() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let command = generator()?
        .dir(folder.path())
        .flags("import opcodes rv_x --name x --fields t.csv");
    write(folder.path().join("t.csv"), "")?;
    for (line, column, message) in [
        (
            "a rd rs1 rs2 31..25=0 14..12=8 6..0=11",
            23,
            "8 does not fit 3 bits",
        ),
        (
            "a rd rs1 rs2 31..25=0 6..0=11",
            1,
            "nothing sets bits 14..12",
        ),
        (
            "a rd rs1 rs2 31..24=0 14..12=0 6..0=11",
            14,
            "bit 24 is set twice",
        ),
        (
            "a rd rs1 rs22 31..25=0 14..12=0 6..0=11",
            10,
            "unknown field `rs22`: write `rs2`",
        ),
        (
            "a rd rs1 rs2 25..31=0 14..12=0 6..0=11",
            14,
            "write `high..low=value`",
        ),
        (
            "a rd rs1 rs2 31..25=0x 14..12=0 6..0=11",
            14,
            "`0x` is no number",
        ),
        (
            "a rd rs1 rs2 31..25=0 14..12=0 6..0=10",
            1,
            "16 bits long, but it sets bit 31",
        ),
        (
            "a rd imm20 6..0=0x2b",
            1,
            "`first` above has this name or this encoding",
        ),
        (
            "a rs1 imm12 imm12lo 14..12=0 6..0=11",
            13,
            "two fields hold bit 0 of `imm12`",
        ),
        ("$import rv_none::a", 9, "there is no file `rv_none`"),
        ("$pseudo_op a", 1, "a line starts with a mnemonic"),
    ] {
        write(
            folder.path().join("rv_x"),
            format!("first rd imm20 6..0=0x2b\n{line}\n"),
        )?;
        refuses(&command, &[message, &format!("--> rv_x:2:{column}\n")])?;
    }
    for (row, column, message) in [
        ("f, 3, 7", 4, "the higher bit comes first"),
        ("f, 64, 7", 4, "below 64"),
        ("f, 11, 7, float", 11, "`float` is no kind"),
        ("f, 10, 7, in", 11, "a register's field has 5 bits"),
        ("f 11 7", 1, "write `name, high, low`"),
    ] {
        write(folder.path().join("t.csv"), format!("g, 1, 0\n{row}\n"))?;
        refuses(&command, &[message, &format!("--> t.csv:2:{column}\n")])?;
    }
    Ok(())
}

fn overlays() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let command = generator()?
        .dir(folder.path())
        .flags("import opcodes --name x --overlay o.td")
        .arg(program("rv_zmixed"));
    for (text, parts) in [
        (
            "def andm : Amend;",
            [
                "`andm` is no instruction of this import",
                "did you mean `andn`?",
                "o.td:1:5",
            ],
        ),
        (
            "def clz : Amend { let types = (ins u32:$rs2); }",
            ["`rs2` is no operand of `clz rd, rs1`", "`rs1`?", "o.td:1:"],
        ),
        (
            "def xori : Amend { let types = (ins u32:$imm12); }",
            ["the class `Immediate`", "`u32` is none", "o.td:1:"],
        ),
        (
            "def clz : Amend { let also_read = [\"rs1\"]; }",
            ["`rs1` is no result", "also_read", "o.td:1:"],
        ),
        (
            "def : Version<2, 0, 0>;",
            ["only an `About`", "write `def : About<", "o.td:1:"],
        ),
        (
            "def clz : Amend<\"\", [{ rs1 + 1 }]>;",
            ["does not fit", "rs1 + 1", "in `clz`"],
        ),
        (
            "def xori : Amend { let types = (ins SImm<13>:$imm12); }",
            ["no field for bit 12", "`imm12`", "in `xori`"],
        ),
    ] {
        write(folder.path().join("o.td"), text)?;
        refuses(&command, &parts)?;
    }
    Ok(())
}

fn definitions() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let drawn = |diagram| format!("Instruction<usize, (ins usize:$a), \"s\", \"{diagram}\">;");
    let with = |rest| format!("I<usize, (ins usize:$a, UImm<4>:$n), \"s\", Custom0, 0>{rest}");
    for (definition, message) in [
        (
            drawn("00000000000 a 000 result 0001011"),
            "this encoding has 31 bits, and must have 16, 32, 48 or 64",
        ),
        (
            drawn("000000000002 a 000 result 0001011"),
            "`000000000002` is neither binary digits",
        ),
        (
            drawn("0000000000000 a[3:0] 000 result 0001011"),
            "no field for bit 4 of `a`",
        ),
        (with(" { let rules = [\"n > m\"]; }"), "`m` is no immediate"),
        (
            with(" { let rules = [\"n + 1\"]; }"),
            "`n + 1` is a number, and must be a condition",
        ),
        (
            with(" { let rules = [\"n > 15\"]; }"),
            "no legal values make it true",
        ),
        (
            with(" { let rules = [\"n % n == 0\"]; }"),
            "a positive number must follow `%`",
        ),
        (
            with(" { let distinct = [[\"result\", \"n\"]]; }"),
            "`n` stands in no register",
        ),
        (
            with(" { let tied = \"a\"; let distinct = [[\"result\", \"a\"]]; }"),
            "cannot be distinct",
        ),
        (
            with(" { let registers = (ins Pair32:$a); }"),
            "it must be an integer of 64 bits",
        ),
        (
            "R<usize, (ins usize:$a, usize:$b), \"s\", Custom0, 0, 0> { let registers = (ins Xn<10>:$a, Xn<10>:$b); }".to_owned(),
            "`b` and `a` cannot both be in `x10`",
        ),
        (
            with(", Deprecated<\"1\", \"g\">;"),
            "the replacement `g` is no other intrinsic",
        ),
        (
            with(", Version<1, 0, 0>;"),
            "only an `InstructionSet` can derive from `Version`",
        ),
        (with(", OnlyInC, OnlyInRust;"), "cannot be both"),
        (
            "U<usize, (ins usize:$a), \"s\", Custom0>;".to_owned(),
            "this format has no field for `a`",
        ),
        (
            "R<void, (ins Updated<Address>:$p), \"s\", Custom0, 0, 0>;".to_owned(),
            "`effects` must say",
        ),
    ] {
        let head =
            "include \"riscv.td\"\ndef : InstructionSet<\"x\", \"X.\"> { let c_prefix = \"x_\"; }";
        write(
            folder.path().join("x.td"),
            format!("{head}\ndef f : {definition}\n"),
        )?;
        refuses(
            &generator()?.dir(folder.path()).flags("list x.td"),
            &[message, "x.td:3:"],
        )?;
    }
    Ok(())
}

fn untidy_files() -> Result<()> {
    let (tidy, untidy) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let overlay = "def clz : Amend<\"Counts.\", [{\n  let n = leading_zeros(rs1);\n  n\n}]>;\n";
    let mut files = vec![("overlay.td", overlay.to_owned())];
    for name in ["rv32_xcorev", "rv_zmixed", "fields.csv"] {
        files.push((name, fs::read_to_string(program(name))?));
    }
    for (name, text) in files {
        let blanks = if name.starts_with("rv") { "\t" } else { "  " };
        write(
            untidy.path().join(name),
            format!(
                "\u{feff}{}",
                text.trim_end().replace('\n', "\r\n").replace("  ", blanks)
            ),
        )?;
        write(tidy.path().join(name), text)?;
    }
    let command = generator()?.flags(
        "import opcodes rv32_xcorev rv_zmixed --name x --fields fields.csv --overlay overlay.td",
    );
    assert_eq!(
        command.clone().dir(untidy.path()).read()?,
        command.dir(tidy.path()).read()?
    );
    Ok(())
}

fn fork() -> Result<()> {
    let llvm = tools::llvm_riscv_source()?;
    let command = generator()?
        .dir(program(""))
        .flags("import instructions fork.td --name x --predicate HasVendorXFork -I");
    let command = command
        .arg(llvm.join("lib/Target/RISCV"))
        .arg("-I")
        .arg(llvm.join("include"));
    let definitions = command.flags("--overlay fork-overlay.td").read()?;
    for part in [
        "def fk_scaled : Imported<usize, (ins usize:$rs1, SImm<12, 2>:$imm)",
        "def fk_amended : Imported<i32, (ins i32:$total, Range<1, 8, 1>:$imm)",
        "let tied = \"total\";",
        "//   fk_opaque: only C++ knows the values of `imm`, a `opaque`",
        "//   fk_packed: `imm` is encoded by the C++ function `packIt`",
        "//   fk_hidden: it uses the register `x10`, which is no operand",
    ] {
        ensure!(
            definitions.contains(part),
            "`{part}` is missing from:\n{definitions}"
        );
    }
    Ok(())
}
