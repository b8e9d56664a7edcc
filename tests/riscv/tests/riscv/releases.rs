//! `diff` sorts each change by what it does to callers.

use intrinsics_harness::{Result, Suite, ensure, generator, write};

const OLD: &str = r#"include "riscv.td"
def : InstructionSet<"x", "X.">, Version<1, 0, 0> { let c_prefix = "x_"; }
def Mode : Enumeration<"Mode", [Choice<"UP", 0, "Up.">, Choice<"DOWN", 1, "Down.">]>;
def sub : R<usize, (ins usize:$a, usize:$b), "Subtracts.", Custom0, 0, 0>, Semantics<"(a - b) as usize">;
def shift : I<u32, (ins u32:$x, UImm<5>:$n), "Shifts.", Custom0, 1> { let safety = ""; }
def round : R<usize, (ins usize:$v, Mode:$mode), "Rounds.", Custom0, 2, 0>;
def text : Intrinsic<usize, (ins usize:$t), "Negates."> { let lowerings = [Asm<RiscV, "neg $result, $t">]; }
def sign : Intrinsic<usize, (ins usize:$s, Flag<"u", "">:$flag), "Compares."> { let lowerings = [Asm<RiscV, "slti${flag:text} $result, $s, 1">]; }
def implied : Instruction<f32, (ins usize:$i, f32:$f), "Implies.", "000000000000 f 011 result 0001011"> { let registers = (ins Xn<5>:$i, F:$f); }
def both : Instruction<Results<(ins usize:$acc, usize:$more)>, (ins usize:$acc, UImm<2>:$k), "Two.", "0000000000 k[1:0] acc 100 more 0001011">;
"#;

/// What is replaced, by what, and the first line that `diff` prints.
const CHANGES: [(&str, &str, &str); 28] = [
    (
        "Xn<5>",
        "Xn<6>",
        "ENCODING  implied: the register of `i` was `x5`, and is `x6`\n0 added, 0 changed, 1 breaking",
    ),
    (
        "F:$f",
        "X:$f",
        "ENCODING  implied: the register of `f` was `freg`, and is `reg`\n0 added, 0 changed, 1 breaking",
    ),
    ("F:$f", "FC:$f", "0 added, 0 changed, 0 breaking"),
    (
        r#"Flag<"u", "">"#,
        r#"Flag<"", "u">"#,
        "ENCODING  sign: the text of `flag` = 0 was ``, and is `u`",
    ),
    (
        r#"UImm<2>:$k), "Two.", "0000000000 k[1:0]"#,
        r#"UImm<3>:$k), "Two.", "000000000 k[2:0]"#,
        "changed   both: `k` has further values, such as 7\n0 added, 1 changed, 0 breaking",
    ),
    (
        r#"$acc, usize:$more)>, (ins usize:$acc, UImm<2>:$k), "Two.", "0000000000 k[1:0] acc"#,
        r#"$sum, usize:$more)>, (ins usize:$sum, UImm<2>:$k), "Two.", "0000000000 k[1:0] sum"#,
        "changed   both: `acc` is now called `sum`",
    ),
    (
        "Subtracts.",
        "Takes away.",
        "0 added, 0 changed, 0 breaking",
    ),
    (
        r#"R<usize, (ins usize:$a, usize:$b), "Subtracts.", Custom0, 0, 0>"#,
        r#"Instruction<usize, (ins usize:$a, usize:$b), "S.", "0000000 b[4:2|1:0] a 000 result 0001011">"#,
        "0 added, 0 changed, 0 breaking",
    ),
    (
        "def text",
        "def new : U<usize, (ins), \"New.\", Custom1>;\ndef text",
        "added     new",
    ),
    ("$v", "$value", "changed   round: `v` is now called `value`"),
    (
        "UImm<5>",
        "UImm<6>",
        "changed   shift: `n` has further values, such as 63",
    ),
    (
        "2, 0>",
        "2, 0>, Deprecated<\"1.1.0\", \"sub\">",
        "changed   round: deprecated: use `sub`",
    ),
    (
        "(a - b)",
        "(b - a)",
        "changed   sub: the text of its semantics",
    ),
    (
        "Version<1, 0",
        "Version<1, 1",
        "changed   the instruction set: its version was `1.0.0`, and is `1.1.0`",
    ),
    (
        "Custom0, 2, 0",
        "Custom0, 2, 1",
        "ENCODING  round: it was `0000000 mode[4:0] v[4:0] 010 result[4:0] 0001011`, and is `0000001 ",
    ),
    (
        "neg $",
        "not $",
        "ENCODING  text: it was `neg $result, $t`, and is `not $result, $t`",
    ),
    (
        r#"R<usize, (ins usize:$a, usize:$b), "Subtracts.", Custom0, 0, 0>"#,
        r#"Instruction<usize, (ins usize:$a, usize:$b), "S.", "0000000 a b 000 result 0001011">"#,
        "ENCODING  sub: ",
    ),
    ("def text", "// ", "BREAKS    text: removed"),
    (
        "UImm<5>",
        "UImm<4>",
        "BREAKS    shift: `n` can no longer be 31",
    ),
    (
        "UImm<5>",
        "Range<0, 62, 2>",
        "BREAKS    shift: `n` can no longer be 31",
    ),
    (
        "u32:$x",
        "i32:$x",
        "BREAKS    shift: the type of `x` was `u32`, and is `i32`",
    ),
    (
        "I<u32",
        "I<u16",
        "BREAKS    shift: its result was `u32`, and is `u16`",
    ),
    (
        "let safety = \"\";",
        "",
        "BREAKS    shift: it is now `unsafe`",
    ),
    (
        "let safety",
        "let rules = [\"n != 3\"]; let safety",
        "BREAKS    shift: it now has the rule `n != 3`",
    ),
    (
        "let safety",
        "let requires = [Rv64]; let safety",
        "BREAKS    shift: it now requires `Rv64`",
    ),
    (
        "2, 0>",
        "2, 0>, OnlyInRust",
        "BREAKS    round: removed from C: `x_round`",
    ),
    (
        ", Semantics<\"(a - b) as usize\">",
        "",
        "BREAKS    sub: it no longer runs on the semantics",
    ),
    (
        "\"UP\", 0, \"Up.\">, Choice<\"DOWN\", 1",
        "\"UP\", 1, \"Up.\">, Choice<\"DOWN\", 0",
        "BREAKS    DOWN: its value was 1, and is 0",
    ),
];

pub fn add(suite: &mut Suite) {
    suite.test(
        "releases: diff names each change, and fails on a break",
        changes,
    );
    suite.test(
        "releases: the listing and the reference have each encoding",
        encodings,
    );
}

/// The bits are those of `sw` in the unprivileged specification.
fn encodings() -> Result<()> {
    let store = "def sw : S<void, (ins usize:$base, usize:$data, SImm<12>:$n), \"Stores.\", 0x23, 2> { let effects = WritesMemory; }";
    let folder = intrinsics_riscv_tests::generate("listed", &[OLD, store].concat())?;
    let listing: serde_json::Value = serde_json::from_str(
        &generator()?
            .dir(&folder)
            .flags("list defs.td --json")
            .read()?,
    )?;
    let field = |operand, high, low, from| serde_json::json!({"operand": operand, "high": high, "low": low, "from": from});
    let diagram = "n[11:5] data[4:0] base[4:0] 010 n[4:0] 0100011";
    let fields = [
        field("n", 31, 25, 5),
        field("data", 24, 20, 0),
        field("base", 19, 15, 0),
        field("n", 11, 7, 0),
    ];
    let expected = serde_json::json!([{"width": 32, "match": "0x2023", "mask": "0x707f", "diagram": diagram, "fields": fields}]);
    assert_eq!(listing["intrinsics"][7]["encodings"], expected);
    ensure!(
        std::fs::read_to_string(folder.join("reference/intrinsics.md"))?
            .contains(&format!("- Encoding: `{diagram}`"))
    );
    Ok(())
}

fn changes() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let command = generator()?.dir(folder.path());
    write(folder.path().join("old.td"), OLD)?;
    write(
        folder.path().join("old.json"),
        command.clone().flags("list old.td --json").read()?,
    )?;
    for (index, (before, after, expected)) in CHANGES.into_iter().enumerate() {
        ensure!(OLD.contains(before), "{before}");
        write(folder.path().join("new.td"), OLD.replacen(before, after, 1))?;
        let output = command
            .clone()
            .args(["diff", ["old.td", "old.json"][index % 2], "new.td"])
            .output()?;
        let is_break = expected.starts_with(char::is_uppercase);
        ensure!(
            output.text().starts_with(expected) && output.status.code() == Some(is_break.into()),
            "expected `{expected}` for `{after}`:\n{}",
            output.text()
        );
    }
    Ok(())
}
