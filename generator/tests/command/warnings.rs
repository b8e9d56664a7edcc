//! What is probably a mistake is reported with its place, and what is usual is not.

use crate::folder::{Folder, GEN, START};

/// One line, so that every case stands at the same place.
const BACKENDS: &str = concat!(
    r#"class On<string arch, string macro> : Backend<arch, "target_arch = \"" # arch # "\"", "defined " # macro> { let registers = B.registers; } "#,
    r#"def Rv : On<"riscv64", "__riscv">; def Arm : On<"arm", "__arm__">; def Hex : On<"hexagon", "__hexagon__">; "#,
    r#"def X86 : On<"x86_64", "__x86_64__"> { let asm_options = ["att_syntax"]; } "#,
    r#"class Word<Backend on, string text> : Intrinsic<usize, (ins usize:$a, usize:$b), "An operation."> { let lowerings = [Asm<on, text>]; } "#,
);

const ADDRESS: &str = "is an address, and no `effects` are stated";
const COMMENT: &str = "stands only in a comment";

/// Each is one line of definitions, with a part of its message.
const SUSPECT: &[(&str, &str)] = &[
    (
        r#"def f : Word<Rv, "ld $result, 8($a)\nadd $result, $result, $b">;"#,
        ADDRESS,
    ),
    (
        r#"def f : Word<Rv, "amoadd.d $result, $b, ($a)"> { let effects = Volatile; }"#,
        ADDRESS,
    ),
    (r#"def f : Word<Arm, "ldr $result, [$a, $b]">;"#, ADDRESS),
    (
        r#"def f : Word<Hex, "$result = memw($a + $b << #2)">;"#,
        ADDRESS,
    ),
    (r#"def f : Word<X86, "movq ($a,$b,8), $result">;"#, ADDRESS),
    (
        r#"def L : Asm<Rv, "mv t0, $a; lw $result, 0(t0)"> { let clobbers = ["t0"]; } def f : Op<(ins usize:$a), L>;"#,
        ADDRESS,
    ),
    (
        r#"def f : Op<(ins Type<"&u32", "const uint32_t *">:$a), Asm<Rv, "op $result, $a">>;"#,
        ADDRESS,
    ),
    (
        r#"def f : Op<(ins Type<"core::ptr::NonNull<u8>", "void *">:$a), Asm<Rv, "op $result, $a">>;"#,
        ADDRESS,
    ),
    (
        r#"def f : Word<Rv, "add $a, $a, $b /* gives $result */">;"#,
        COMMENT,
    ),
    (r#"def f : Word<Rv, "add $result, $a, $a #$b">;"#, COMMENT),
    (r#"def f : Word<Arm, "add $result, $a, $a @ $b">;"#, COMMENT),
    (r#"def f : Word<B, "add $result, $a, $a // $b">;"#, COMMENT),
    (r#"def f : Word<B, "add $result, $a, $a # $b">;"#, COMMENT),
    (
        r#"def f : Op<(ins Flag<"x">:$n), Asm<B, "op $result /* ${n:text} */">>;"#,
        COMMENT,
    ),
    (
        r#"def f : Word<X86, "andnq $result, $a, $b">;"#,
        "seems to read `$result` and to overwrite the input `$b`",
    ),
    (
        r#"def f : Op<(ins u32:$a), Asm<X86, "lzcnt $a, $result">>;"#,
        "and C only its low bits",
    ),
    (
        r#"def L : Asm<B, "op $result"> { let clobbers = ["banana"]; } def f : Op<(ins), L>;"#,
        "is no register that is known",
    ),
    (
        r#"def f : Op<(ins Range<1, 31, 2>:$n), Encoded<B, Encoding<".byte", 8, [Field<7, 4, "n", 1>, Field<3, 0, "result">]>>>;"#,
        "no field for bit 0 of `n`",
    ),
    (
        r#"def L : Encoded<B, Encoding<".byte", 8, [Fixed<7, 3, 0>, Field<2, 0, "result">]>> { let slots = [Out<"result", Pinned<B.registers, "a7", 17>>]; } def f : Op<(ins), L>;"#,
        "its field has 3 bits",
    ),
    (
        r#"def f : Op<(ins), Code<Backend<"b", [{target_arch = "riscv"}], ?>, "1">>;"#,
        r#"did you mean `target_arch = "riscv64"`?"#,
    ),
    (
        r#"def f : Op<(ins), Code<Backend<"b", [{target_arhc = "arm"}], ?>, "1">>;"#,
        r#"did you mean `target_arch = "arm"`?"#,
    ),
    (
        r#"def : Module<"m", "M."> { let items = "const A: &[u8] = &[$bytes];"; }"#,
        "no `Fragment` is for `$bytes`",
    ),
    (
        r#"def P : TypeParameter<"P", TypeSet<"S", [ConstPointer<u32>], "">>; def f : Op<(ins P:$from), Code<B, "0">> { let effects = ReadsMemory; }"#,
        "`safety` must say",
    ),
    (
        r#"def L : Encoded<B, Encoding<".byte", 8, [Field<7, 4, "n">, Field<3, 0, "result">]>> { let slots = [Constant<"n", "16">]; } def f : Op<(ins), L>;"#,
        "`n` is 16, which its fields cannot hold",
    ),
    (
        r#"def f : Word<Rv, ".insn r 0x2f, 3, 0, $result, $a, $b">;"#,
        ADDRESS,
    ),
    (
        r#"def f : Op<(ins usize:$a), Encoded<Rv, Encoding<".insn 4,", 32, [Fixed<31, 20, 0>, Field<19, 15, "a">, Fixed<14, 12, 2>, Field<11, 7, "result">, Fixed<6, 0, 3>]>>>;"#,
        ADDRESS,
    ),
    (
        r#"def f : Word<On<"x86_64", "__x86_64__">, "andn $result, $a, $b">;"#,
        "in Intel's order, and C in AT&T's",
    ),
    (
        r#"def L : Asm<Rv, "op $result"> { let clobbers = ["s1"]; } def f : Op<(ins), L>;"#,
        "rustc keeps `s1`",
    ),
];

const USUAL: &[&str] = &[
    r#"def f : Word<Rv, "add $result, $a, $b # the sum of $a and $b">;"#,
    r#"def f : Word<Rv, "ld $result, 8($a)\nadd $result, $result, $b"> { let effects = ReadsMemory; }"#,
    r#"def f : Word<Rv, "probe $result, $b, 0($a)"> { let effects = Effects<>; }"#,
    r#"def f : Word<Rv, ".insn r 0x0b, 0, 0, $result, $a, $b">;"#,
    r#"def f : Word<Hex, "$result = add($a, $b)">;"#,
    r#"def f : Word<Hex, "loop0(1f, $a)\n1: { $result = add($result, $b) }:endloop0">;"#,
    r#"def L : Asm<Hex, "{ p0 = cmp.eq($a, #0); if (p0.new) jump:nt 1f }\n1: $result = $a"> { let clobbers = ["p0"]; } def f : Op<(ins u32:$a), L>;"#,
    r#"def f : Word<X86, "leaq ($a,$b,8), $result">;"#,
    r#"def f : Word<Arm, "mrc p15, 0, $result, c0, c0, 0\numull $a, $b, $a, $b">;"#,
    r#"def f : Op<(ins UImm<8>:$n), Asm<Arm, "mov $result, #$n">>;"#,
    r#"def f : Op<(ins UImm<8>:$n), Asm<B, "mov $result, # $n">>;"#,
    r#"def L : Asm<B, "/* $a */"> { let tied = "a"; } def f : Op<(ins u32:$a), L>;"#,
    r#"def L : Asm<X86, "movl $$1, ${result:k}"> { let clobbers = ["%r8d", "xmm15", "st(7)", "cc", "memory"]; } def f : Op<(ins), L>;"#,
    // The fixed bit beside the field is the one that every value has.
    r#"def f : Op<(ins Range<16, 31>:$n), Encoded<B, Encoding<".2byte", 16, [Fixed<15, 8, 1>, Field<7, 4, "n">, Field<3, 0, "result">]>>>;"#,
    r#"def f : Op<(ins Enumeration<"E", [Choice<"X", 0, "", "x">, Choice<"Y", 1, "", "y">, Choice<"USUAL", 1, "">]>:$n), Asm<B, "${n:text} $result">>;"#,
    r#"def : Requirement<"R", "it", [{all(my_option, target_arch = "pisa", not(false),)}], "__has_include(<a/b.h>) && !defined A ? 'x' > 0x1Ful : not(B) /* why */">;"#,
];

#[test]
fn each_kind_of_doubt_names_its_line_and_cause() {
    let place = format!("demo.td:{}:", START.lines().count() + 1);
    for (definitions, cause) in SUSPECT {
        let folder = Folder::defining(&format!("{BACKENDS}{definitions}"));
        let denied = folder.fail(&[GEN, &["--deny-warnings"]].concat()).stderr;
        assert!(!folder.path("out").exists());
        let run = folder.run(GEN);
        assert_eq!(run.code, Some(0), "{}", run.stderr);
        assert!(folder.path("out/src/generated/mod.rs").exists());
        for (text, level) in [(run.stderr, "warning: "), (denied, "error: ")] {
            let is_right = text.starts_with(level) && text.contains(cause) && text.contains(&place);
            assert!(is_right, "expected {cause:?} for {definitions}\n{text}");
        }
    }
}

#[test]
fn usual_definitions_have_none() {
    for definitions in USUAL {
        Folder::defining(&format!("{BACKENDS}{definitions}")).succeed(GEN);
    }
}

#[test]
fn names_without_a_prefix_get_one_warning() {
    let named = |names: &[&str]| {
        let definitions = names
            .iter()
            .map(|name| format!(r#"def {name} : Op<(ins), Code<B, "1">>;"#));
        let run = Folder::defining_without_prefix(&String::from_iter(definitions))
            .run(&["list", "demo.td"]);
        assert_eq!(run.code, Some(0));
        run.stderr
    };
    insta::assert_snapshot!(named(&["flip", "old_copy", "demo_add"]));
    assert_eq!(named(&["demo_flip", "__flip"]), "");
    assert_eq!(named(&["acme_flip", "acme_add"]), "");
}

#[test]
fn the_templates_and_the_frozen_sample_have_none() {
    let folder = Folder::new();
    folder.write(
        "sample/defs/sample.td",
        include_str!("../format-1/sample.td"),
    );
    for template in ["cde", "riscv"] {
        folder.succeed(&["new", template, "--template", template]);
    }
    for name in ["cde", "riscv", "sample"] {
        folder.succeed(&["list", &format!("{name}/defs/{name}.td"), "--deny-warnings"]);
    }
}
