//! Bad definitions are reported, with their place and cause, and nothing is written.

use crate::folder::{Folder, GEN, START};

fn refusal(definitions: &str) -> String {
    let folder = Folder::defining_without_prefix(definitions);
    let run = folder.fail(GEN);
    assert_eq!(run.stdout, "");
    assert!(!folder.path("out").exists());
    run.stderr
}

#[test]
fn problems_are_reported_together() {
    insta::assert_snapshot!(refusal(
        r#"def unknown : Op<(ins u33:$a), Asm<B, "op $result, $a">>;
def empty : Op<(ins Range<5, 4>:$n), Asm<B, "op $result, $n">>;
def overlap : Op<(ins), Encoded<B, Encoding<".byte", 8, [Fixed<7, 3, 1>, Field<3, 0, "result">]>>>;
def unfilled : Op<(ins), Encoded<B, Encoding<".byte", 8, [Fixed<7, 5, 1>, Field<3, 0, "result">]>>>;
def first : Op<(ins), Asm<B, "op $result">>;
def second : Op<(ins), Asm<B, "op $result">> { let name = "first"; }
def missing : Op<(ins u32:$a, u32:$b), Asm<B, "op $result, $a">>;"#
    ));
}

/// Each is one line of definitions, with a part of its message.
const CASES: &[(&str, &str)] = &[
    (
        r#"def f : Op<(ins Flag<>:$n), Asm<B, "op${n:text} $result">>;"#,
        "is the same for every value",
    ),
    (
        r#"def f : Op<(ins Pointer<u8>:$p), Asm<B, "op $result, $p">> { let effects = Volatile; let safety = "Care."; }"#,
        "`effects` must say",
    ),
    (
        r#"def f : Op<(ins Pointer<u32>:$p), Code<B, "*$p">>;"#,
        "`effects` must say",
    ),
    (
        r#"def L : Code<B, "*$p"> { let effects = ReadsMemory; } def f : Op<(ins Pointer<u32>:$p), L>;"#,
        "`safety` must say",
    ),
    (
        r#"def L : Asm<B, "op $result, $a"> { let slots = [In<"a", RegisterClass<"freg", "f">>]; } def f : Op<(ins bool:$a), L>;"#,
        "cannot take `$a` as `bool`",
    ),
    (
        r#"def f : Op<(ins TypeParameter<"T", TypeSet<"S", [u32, f32], "">>:$a), Asm<B, "op $result, $a">>;"#,
        "cannot take `$a` as `$T`",
    ),
    (
        r#"def L : Asm<B, "op ${result:e}"> { let slots = [Out<"result", Pinned<B.registers, "r1", 1>>]; } def f : Op<(ins), L>;"#,
        "no modifiers for a pinned",
    ),
    (
        r#"def : Choice<"int", 0, "">; def f : Op<(ins), Code<B, "1">>;"#,
        "keyword of C",
    ),
    (
        r#"def : Choice<"g", 0, "">; def f : Op<(ins), Code<B, "1">> { let c_name = "g"; }"#,
        "duplicate C name `g`",
    ),
    (
        r#"def : Requirement<"Build", "it", "", "">;"#,
        "keeps the name `Build`",
    ),
    (
        r#"include "host-model.td" def H : HostModel<"false">; def M : Module<"m", "M.">; def f : Op<(ins), Modelled<H>>; def g : Op<(ins), Modelled<H>> { let name = "f"; let module = M; }"#,
        "duplicate method `f`",
    ),
    (
        r#"def f : Op<(ins Pointer<u8>:$p), Asm<B, "op $result, $p">>;"#,
        "`effects` must say",
    ),
    (
        r#"def f : Op<(ins u32:$value), Asm<B, "op $result, $valeu">>;"#,
        "did you mean `value`?",
    ),
    (
        r#"def f : Op<(ins u32:$a), Asm<B, "op $a">>;"#,
        "`$result` is missing",
    ),
    (
        r#"def f : Op<(ins u32), Asm<B, "op $result">>;"#,
        "needs a name",
    ),
    (
        r#"def f : Op<(ins B:$a), Asm<B, "op $result, $a">>;"#,
        "unknown type `B`",
    ),
    (
        r#"def f : Op<(ins u32:$a, u32:$A), Asm<B, "op $result, $a, $A">>;"#,
        "duplicate operand",
    ),
    (
        r#"def f : Op<(ins u32:$self), Asm<B, "op $result, $self">>;"#,
        "cannot be escaped",
    ),
    (
        r#"def f : Op<(ins), Asm<B, "op ${result">>;"#,
        "never closed",
    ),
    (
        r#"def f : Op<(ins Range<0, 10, 4>:$n), Asm<B, "op $result, $n">>;"#,
        "never reach 10",
    ),
    (
        r#"def f : Op<(ins UImm<33>:$n), Asm<B, "op $result, $n">>;"#,
        "does not fit `u32`",
    ),
    (
        r#"def f : Op<(ins Range<0, 4, 0>:$n), Asm<B, "op $result, $n">>;"#,
        "step is 1 to",
    ),
    (
        r#"def f : Op<(ins Enumeration<"E", []>:$n), Asm<B, "op $result, $n">>;"#,
        "has no choice",
    ),
    (
        r#"def f : Op<(ins UImm<5>:$n), Encoded<B, Encoding<".byte", 8, [Field<7, 4, "n">, Field<3, 0, "result">]>>>;"#,
        "no field for bit 4 of `n`",
    ),
    (
        r#"def f : Op<(ins SImm<4, 1>:$n), Encoded<B, Encoding<".byte", 8, [Field<7, 4, "n">, Field<3, 0, "result">]>>>;"#,
        "no field for bit 4 of `n`",
    ),
    (
        r#"def f : Op<(ins), Encoded<B, Encoding<".byte", 8, [Fixed<7, 3, 0>, Field<2, 0, "result">]>>>;"#,
        "no field for bit 3 of `result`",
    ),
    (
        r#"def f : Op<(ins), Encoded<B, Encoding<".byte", 8, [Fixed<7, 4, 16>, Field<3, 0, "result">]>>>;"#,
        "16 does not fit bits 7-4",
    ),
    (
        r#"def f : Op<(ins), Encoded<B, Encoding<".byte", 8, [Fixed<8, 4, 0>, Field<3, 0, "result">]>>>;"#,
        "outside an encoding of 8 bits",
    ),
    (
        r#"def f : Op<(ins), Code<B, "1 +">>;"#,
        "is not the inside of a Rust block",
    ),
    (r#"def f : Op<(ins), Code<B, "(1">>;"#, "unmatched"),
    (
        r#"def f : Op<(ins), Code<B, "$a">>;"#,
        "`$a` stands for nothing",
    ),
    (
        r#"def f : Op<(ins), Code<B, !interleave(!listsplat("-", 50000), " ") # "1">>;"#,
        "nests too deeply",
    ),
    (
        r#"def f : Op<(ins), Code<B, !interleave(!listsplat("(", 50000) # !listsplat(")", 50000), "")>>;"#,
        "nests too deeply",
    ),
    (
        r#"def f : Intrinsic<u32, (ins), "Nothing.">;"#,
        "has no lowering",
    ),
    (
        r#"def f : Op<(ins), Code<B, "1">> { let lowerings = [Code<B, "1">, Code<B, "2">]; }"#,
        "never used",
    ),
    (
        r#"def f : Op<(ins), Code<B, "1">> { let summary = " "; }"#,
        "summary is empty",
    ),
    (
        r#"def f : Op<(ins Pointer<u8>:$p), Asm<B, "op $result, $p">> { let effects = ReadsMemory; }"#,
        "`safety` must say",
    ),
    (
        r#"def f : Op<(ins), Asm<B, "op $result">> { let effects = Convergent; }"#,
        "convergent",
    ),
    (
        r#"def "a b" : Op<(ins), Code<B, "1">>;"#,
        "not an identifier",
    ),
    (
        r#"def "crate" : Op<(ins), Code<B, "1">>;"#,
        "cannot be escaped",
    ),
    (r#"def "while" : Op<(ins), Code<B, "1">>;"#, "keyword of C"),
    (
        r#"def f : Op<(ins), Code<B, "1">> { let topic = "../up"; }"#,
        "names a file",
    ),
    (r#"def : Module<"/tmp/x", "Elsewhere.">;"#, "names a file"),
    (r#"def : Module<"imm", "Taken.">;"#, "keeps the module name"),
    (
        r#"def : InstructionSet<"again", "Again.">;"#,
        "one instruction set",
    ),
    (
        r#"def : Choice<"f", 0, "F.">; def f : Op<(ins), Code<B, "1">>;"#,
        "duplicate name `f`",
    ),
    (
        r#"def f : Op<(ins), Code<B, "1">>; def g : Op<(ins), Code<B, "1">> { let c_name = "f"; }"#,
        "duplicate C name `f`",
    ),
    (
        r#"def f : Op<(ins), Code<Backend<"b", "target_arch = riscv64", ?>, "1">>;"#,
        "must be a string, in quotes",
    ),
    (
        r#"def f : Op<(ins), Code<Backend<"b", "not(a, b)", ?>, "1">>;"#,
        "takes one predicate",
    ),
    (
        r#"def f : Op<(ins), Code<Backend<"b", "any(a, either(b))", ?>, "1">>;"#,
        "`either` is not",
    ),
    (
        r#"def f : Op<(ins), Code<Backend<"b", "a::b", ?>, "1">>;"#,
        "not a `cfg` predicate",
    ),
    (
        r#"def : Requirement<"R", "it", "target_pointer_width = 64", "">;"#,
        "must be a string",
    ),
    (
        r#"def f : Op<(ins), Code<B, "1">> { let attributes = ["cfg_attr(a = b, cold)"]; }"#,
        "must be a string",
    ),
    (
        r#"def f : Op<(ins), Code<Backend<"b", "", "defined(A) && (B == 64">, "1">>;"#,
        "a `)` is missing",
    ),
    (
        r#"def : Requirement<"R", "it", "", "A = 64">;"#,
        "compare with `==`",
    ),
    (
        r#"def : Requirement<"R", "it", "", "A &&">;"#,
        "ends where a value should be",
    ),
    (
        r#"def : Requirement<"R", "it", "", "defined A defined B">;"#,
        "`defined` is stray",
    ),
    (
        r##"def : Module<"m", "M."> { let c_if = "#if A"; }"##,
        "only what follows `#if`",
    ),
    (
        r#"def : Requirement<"R", "it", "", !interleave(!listsplat("(", 50000), "")>;"#,
        "nests too deeply",
    ),
    (
        r#"def f : Op<(ins), Code<B, "1">> { let lowerings = [Code<Backend<"r", "", ?>, "1">, Code<Backend<"c", ?, "">, "g(1">]; }"#,
        "is not C: a `)` is missing",
    ),
    (
        r#"def f : Op<(ins Range<16, 31>:$n), Encoded<B, Encoding<".2byte", 16, [Fixed<15, 8, 0>, Field<7, 4, "n">, Field<3, 0, "result">]>>>;"#,
        "no field for bit 4 of `n`, which every value has set",
    ),
    (
        r#"def f : Op<(ins Range<-16, -1>:$n), Encoded<B, Encoding<".byte", 8, [Field<7, 4, "n">, Field<3, 0, "result">]>>>;"#,
        "no field for bit 4 of `n`",
    ),
    (
        r#"def f : Op<(ins Enumeration<"E", [Choice<"X", 64, "">, Choice<"Y", 65, "">]>:$n), Encoded<B, Encoding<".byte", 8, [Field<7, 4, "n">, Field<3, 0, "result">]>>>;"#,
        "no field for bit 6 of `n`",
    ),
    (
        r#"def f : Op<(ins Enumeration<"E", [Choice<"X", 0, "", "x">, Choice<"Y", 1, "", "y">, Choice<"Z", 1, "", "z">]>:$n), Asm<B, "${n:text} $result">>;"#,
        "`Y` and `Z` are both 1",
    ),
    (
        r#"def N : Backend<"b", "", ""> { let registers = RegisterClass<"reg", "r", [Registers<"r", 0, 3>, Register<"r2", 7>]>; } def f : Op<(ins), Asm<N, "op $result">>;"#,
        "`r2` has two numbers, 2 and 7",
    ),
    (
        r#"def L : Asm<Backend<"b", [{target_arch = "riscv64"}], ?>, "op"> { let clobbers = ["a8"]; let result = "0"; } def f : Op<(ins), L>;"#,
        "\"a8\" is no register of riscv",
    ),
    (
        r#"def L : Asm<B, "op $result"> { let clobbers = ["r0, r1"]; } def f : Op<(ins), L>;"#,
        "is no register",
    ),
    (
        r#"def N : Backend<"b", "", ""> { let asm_architecture = "risc-v"; } def f : Op<(ins), Code<N, "1">>;"#,
        "did you mean `riscv`?",
    ),
];

#[test]
fn each_kind_of_mistake_names_its_line_and_cause() {
    let place = format!("demo.td:{}:", START.lines().count() + 1);
    let wrong: Vec<_> = CASES
        .iter()
        .map(|(definitions, cause)| (cause, refusal(definitions)))
        .filter(|(cause, text)| !text.contains(**cause) || !text.contains(&place))
        .map(|(cause, text)| format!("expected {cause:?} at {place}\n{text:.2000}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn opcodes_clash_exactly_when_some_instruction_is_both() {
    let pair = |range: &str, other: u8| {
        Folder::defining(&format!(
            r#"def f : Op<(ins {range}:$n), Code<B, "0">> {{ let opcode = Encoding<"x", 8, [Fixed<7, 4, 1>, Field<3, 0, "n">]>; }}
def g : Op<(ins), Code<B, "0">> {{ let opcode = Encoding<"x", 8, [Fixed<7, 0, {other}>]>; }}"#
        ))
    };
    for (range, other) in [("UImm<4>", 0x1f), ("Range<1, 5>", 0x15), ("SImm<3>", 0x1c)] {
        let text = pair(range, other).fail(GEN).stderr;
        assert!(
            text.contains(&format!("`f` and `g` have the same encoding: {other:#x}")),
            "{text}"
        );
    }
    for (range, other) in [
        ("UImm<4>", 0x2f),
        ("Range<1, 5>", 0x16),
        ("Range<1, 5>", 0x10),
        ("SImm<3>", 0x1b),
        ("UImm<2, 2>", 0x12),
    ] {
        pair(range, other).succeed(GEN);
    }
}

#[test]
fn a_newer_format_is_refused() {
    let folder = Folder::new();
    folder.write(
        "demo.td",
        "include \"intrinsics.td\"\ndef : InstructionSet<\"a\", \"A.\"> { let format = 2; }",
    );
    assert!(folder.fail(GEN).stderr.contains("in format 2"));
}

#[test]
fn half_floats_must_be_known_and_have_their_names_alone() {
    for (name, more, cause) in [
        ("f16", "", r#""f16" is not a half float"#),
        (
            "F16",
            r#"def : Module<"m", "M."> { let imports = ["crate::{a, b::Half as F16}"]; }"#,
            "brings in another",
        ),
        (
            "Bf16",
            r#"def : TypeSet<"Bf16", [u16], "">;"#,
            "a type set has that name",
        ),
    ] {
        let folder = Folder::new();
        let set = format!(r#"def : InstructionSet<"a", "A."> {{ let half_floats = ["{name}"]; }}"#);
        folder.write(
            "demo.td",
            format!("include \"intrinsics.td\"\n{set}\n{more}"),
        );
        let errors = folder.fail(GEN).stderr;
        assert!(
            errors.contains(cause) && errors.contains("demo.td:2:"),
            "{errors}"
        );
    }
}

#[test]
fn a_missing_or_empty_file_is_named() {
    let folder = Folder::new();
    assert!(folder.fail(GEN).stderr.contains("demo.td"));
    folder.write("demo.td", "");
    assert!(
        folder
            .fail(GEN)
            .stderr
            .contains("demo.td defines no instruction set")
    );
}

#[test]
fn bad_usage_exits_with_two() {
    for arguments in [
        &[][..],
        &["gen"],
        &["gen", "demo.td"],
        &["new", "x", "--template", "z80"],
    ] {
        let run = Folder::new().run(arguments);
        assert_eq!(
            (run.code, run.stdout.as_str()),
            (Some(2), ""),
            "{arguments:?}"
        );
    }
}
