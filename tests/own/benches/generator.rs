//! The generator's speed and memory.

use std::fs;
use std::path::Path;

use intrinsics_harness::bench::{Goal, Table};
use intrinsics_harness::{Cargo, Cmd, Result, Usage, scratch, workspace, write};

const RUNS: usize = 3;

/// Instructions with two registers and a split immediate, each with its own opcode, in topics of 100.
fn definitions(count: u32) -> String {
    let start = r#"include "intrinsics.td"
def : InstructionSet<"many", "Many instructions.">;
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

/// Each run starts from an empty folder.
fn generate(command: &Path, count: u32) -> Result<Usage> {
    let folder = scratch(&format!("own-bench-{count}"))?;
    write(folder.join("many.td"), definitions(count))?;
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
    let (small, large) = (generate(&command, 10_000)?, generate(&command, 100_000)?);
    let mut table = Table::new("The generator", "10,000 intrinsics");
    table.limit("10,000 intrinsics", "s", small.wall.as_secs_f64(), 2.0);
    table.limit("10,000 intrinsics", "MiB", small.peak_mib, 300.0);
    table.row(
        "100,000 intrinsics",
        "s",
        large.wall.as_secs_f64(),
        small.wall.as_secs_f64(),
        Goal::AtMost(12.0),
    );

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
    table.limit(
        "Hexagon, for each 7,500 functions",
        "s",
        seconds * 7500.0 / functions as f64,
        1.0,
    );
    println!("{table}");
    Ok(())
}
