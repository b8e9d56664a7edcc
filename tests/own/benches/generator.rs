//! The generator's speed and memory.

use std::fs;
use std::path::Path;

use intrinsics_harness::bench::{Goal, Table};
use intrinsics_harness::{Cargo, Cmd, Result, Usage, scratch, workspace, write};

const RUNS: usize = 3;

/// Instructions with two registers and a split immediate, each with its own opcode, in topics of 100.
fn definitions(count: u32) -> String {
    let start = r#"include "intrinsics.td"
def : InstructionSet<"many", "Many instructions."> { let c_prefix = "many_"; }
def B : Backend<"RISC-V", [{target_arch = "riscv64"}], "defined __riscv"> {
  let registers = RegisterClass<"reg", "r", [Registers<"x", 0, 31>]>;
}
class Op<int number> : Intrinsic<u64, (ins u64:$a, SImm<5>:$n), "Operation " # number # "."> {
  let topic = "group" # !div(number, 100);
  let opcode = Encoding<".4byte", 32, [Fixed<31, 15, number>, Field<14, 12, "n", 2>, Field<11, 7, "a">,
                                       Field<6, 2, "result">, Field<1, 0, "n">]>;
  let lowerings = [Encoded<B, opcode>];
}
"#;
    (0..count).fold(start.to_owned(), |text, number| {
        text + &format!("def op{number} : Op<{number}>;\n")
    })
}

/// A set whose back end is plain Rust, with `line` for each number below `count`.
fn set_of(start: &str, count: u32, line: impl Fn(u32) -> String) -> String {
    let set = r#"include "intrinsics.td"
def : InstructionSet<"many", "Many instructions."> { let c_prefix = "many_"; }
def Rust : Backend<"Rust", "", ?>;
defvar types = [u8, u16, u32, u64, i8, i16, i32, i64, f32, f64];
def Numbers : TypeSet<"Number", types, "A number.">;
class Op<Immediate range> : Intrinsic<void, (ins range:$n), "An operation."> {
  let lowerings = [Code<Rust, "let _ = $n;">];
}
"#;
    (0..count).fold(format!("{set}{start}\n"), |text, number| {
        text + &line(number) + "\n"
    })
}

/// One intrinsic with a lowering for each of `count` combinations of four types, and one for the rest.
fn only_list(count: u32) -> String {
    let start = r#"foreach name = ["A", "B", "C", "D"] in def name : TypeParameter<name, Numbers>;
class Special<int n> : Code<Rust, "$w as $D * $x as $D + $y as $D + $z"> {
  let only = !foreach(power, [1000, 100, 10, 1], types[!sub(!div(n, power), !mul(!div(n, !mul(power, 10)), 10))]);
}
def fused : Intrinsic<D, (ins A:$w, B:$x, C:$y, D:$z), "Converts, multiplies and adds."> {
  let lowerings = ["#;
    set_of(start, count, |number| format!("Special<{number}>,")) + "Code<Rust, \"$z\">];\n}\n"
}

/// 500 intrinsics, each with `count` type parameters and one special lowering.
fn type_parameters(count: u32) -> String {
    let operands: Vec<_> = (0..count)
        .map(|number| format!("T{number}:$a{number}"))
        .collect();
    let operands = operands.join(", ");
    let start = format!(
        r#"foreach n = !range({count}) in def T # n : TypeParameter<"T" # n, Numbers>;
def Bytes : Code<Rust, "$a0"> {{ let only = !listsplat(u8, {count}); }}
class First : Intrinsic<T0, (ins {operands}), "The first."> {{ let lowerings = [Bytes, Code<Rust, "$a0">]; }}"#
    );
    set_of(&start, 500, |number| format!("def op{number} : First;"))
}

fn distinct_ranges(count: u32) -> String {
    set_of("", count, |number| {
        format!("def op{number} : Op<Range<{number}, {}>>;", number + 11)
    })
}

/// Opcodes that differ only in the range of their immediate, which `range` gives.
fn opcodes_by_range(count: u32, range: impl Fn(u32) -> String) -> String {
    let start = r#"def Shared : Encoding<".insn 4,", 32, [Field<31, 7, "n">, Fixed<6, 0, 0x0b>]>;"#;
    set_of(start, count, |number| {
        format!(
            "def op{number} : Op<{}> {{ let opcode = Shared; }}",
            range(number)
        )
    })
}

fn adjacent_ranges(count: u32) -> String {
    opcodes_by_range(count, |number| {
        format!("Range<{}, {}>", number * 12, number * 12 + 11)
    })
}

/// An odd step leaves no bit to tell them apart.
fn interleaved_ranges(count: u32) -> String {
    let step = count | 1;
    opcodes_by_range(count, |number| {
        format!("Range<{number}, {}, {step}>", number + step * 63)
    })
}

/// Each opcode has its immediate in other bits: those that are set in its number.
fn field_layouts(count: u32) -> String {
    set_of("", count, |number| {
        let part = |bit: u32| match number >> bit & 1 {
            0 => format!("Fixed<{bit}, {bit}, 0>"),
            _ => format!(
                "Field<{bit}, {bit}, \"n\", {}>",
                (number % (1 << bit)).count_ones() + 2
            ),
        };
        let parts: Vec<_> = (0..15).map(part).collect();
        let parts = format!(
            "Fixed<31, 17, {number}>, Field<16, 15, \"n\">, {}",
            parts.join(", ")
        );
        format!(
            "def op{number} : Op<Range<0, 2>> {{ let opcode = Encoding<\".4byte\", 32, [{parts}]>; }}"
        )
    })
}

/// What is counted, the smaller count, and the definitions for a count.
type Growth = (&'static str, u32, fn(u32) -> String);

const GROWTHS: [Growth; 6] = [
    ("lowerings with `only`", 900, only_list),
    ("type parameters", 4, type_parameters),
    ("distinct ranges", 2_000, distinct_ranges),
    ("opcodes with adjacent ranges", 2_000, adjacent_ranges),
    ("opcodes with interleaved ranges", 500, interleaved_ranges),
    ("opcodes with a layout each", 2_000, field_layouts),
];

/// Each run starts from an empty folder.
fn generate(command: &Path, definitions: String) -> Result<Usage> {
    let folder = scratch("own-bench")?;
    write(folder.join("many.td"), definitions)?;
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        runs.push(
            Cmd::new(command)
                .dir(&folder)
                .flags("gen many.td --out out")
                .measure()?,
        );
        fs::remove_dir_all(folder.join("out"))?;
    }
    runs.sort_by_key(|run| run.wall);
    Ok(runs.remove(0))
}

fn main() -> Result<()> {
    let command = Cargo::new("generator")
        .release()
        .build()?
        .executable("intrinsics-gen")?;
    let small = generate(&command, definitions(10_000))?;
    let large = generate(&command, definitions(100_000))?;
    let mut table = Table::new("The generator", "a tenth of the input");
    table.limit("10,000 intrinsics", "s", small.wall.as_secs_f64(), 2.0);
    table.limit("10,000 intrinsics", "MiB", small.peak_mib, 300.0);
    table.row(
        "100,000 intrinsics",
        "s",
        large.wall.as_secs_f64(),
        small.wall.as_secs_f64(),
        Goal::AtMost(12.0),
    );
    for (what, count, definitions) in GROWTHS {
        let small = generate(&command, definitions(count))?;
        let large = generate(&command, definitions(10 * count))?;
        let [small, large] = [small, large].map(|usage| usage.wall.as_secs_f64());
        table.row(
            &format!("{} {what}", 10 * count),
            "s",
            large,
            small,
            Goal::AtMost(12.0),
        );
    }

    let xtask = Cmd::new(env!("CARGO"))
        .dir(workspace())
        .flags("xtask gen --check");
    xtask.run()?;
    table.limit(
        "`cargo xtask gen`, once built",
        "s",
        xtask.best_of(RUNS)?.wall.as_secs_f64(),
        1.0,
    );
    let hexagon = Cmd::new(&command).dir(workspace().join("intrinsics-hexagon"));
    let functions = hexagon
        .clone()
        .flags("list defs/hexagon.td")
        .read()?
        .lines()
        .count()
        - 1;
    let seconds = hexagon
        .flags("gen defs/hexagon.td --out . --check")
        .best_of(RUNS)?
        .wall
        .as_secs_f64();
    table.rate(
        "the Hexagon crate",
        "functions a second",
        functions as f64 / seconds,
        7500.0,
    );
    println!("{table}");
    Ok(())
}
