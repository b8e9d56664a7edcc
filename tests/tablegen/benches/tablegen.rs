//! `intrinsics-gen tblgen` beside llvm-tblgen: whole processes, the least CPU time of alternating runs.

use std::path::Path;
use std::time::Instant;

use intrinsics_harness::bench::{self, Goal, Table};
use intrinsics_harness::{Cargo, Cmd, Result, Usage, ensure, scratch, tools, workspace, write};
use intrinsics_tablegen_tests::{capped_tblgen, runaways};

fn main() -> Result<()> {
    if !bench::selected("tablegen") {
        return Ok(());
    }
    let generator = Cargo::new(workspace())
        .release()
        .args(["--package=intrinsics-gen"])
        .build()?
        .executable("intrinsics-gen")?;
    println!("{}", beside_llvm(&generator)?);
    println!("{}", scaling(&generator)?);
    println!("{}", refusals(&generator)?);
    Ok(())
}

/// Alternating lets a busy moment weigh on both alike.
fn best_of_each(commands: [Cmd; 2], runs: usize) -> Result<[Usage; 2]> {
    let mut best = [commands[0].measure()?, commands[1].measure()?];
    for _ in 1..runs {
        for (best, command) in best.iter_mut().zip(&commands) {
            *best = std::cmp::min_by_key(*best, command.measure()?, |usage| usage.cpu);
        }
    }
    Ok(best)
}

fn milliseconds(usage: Usage) -> f64 {
    usage.cpu.as_secs_f64() * 1e3
}

fn beside_llvm(generator: &Path) -> Result<Table> {
    let include = tools::llvm_include_dir()?;
    let mut table = Table::new("TableGen", "llvm-tblgen");
    for (folder, file) in [("IR", "Intrinsics.td"), ("Target", "Target.td")] {
        let path = include.join("llvm").join(folder).join(file);
        for (action, runs, speed, memory) in [
            ("--null-backend", 9, 3.0, 1.0),
            ("--dump-json", 4, 10.0, 0.1),
        ] {
            let commands = [
                Cmd::new(generator).arg("tblgen"),
                tools::llvm("llvm-tblgen")?,
            ];
            let [ours, theirs] = best_of_each(
                commands.map(|command| command.arg(action).arg("-I").arg(&include).arg(&path)),
                runs,
            )?;
            let name = format!("`{file}`, `{action}`");
            table.row(
                &format!("{name}: time"),
                "ms",
                milliseconds(ours),
                milliseconds(theirs),
                Goal::Faster(speed),
            );
            table.row(
                &format!("{name}: memory"),
                "MiB",
                ours.peak_mib,
                theirs.peak_mib,
                Goal::AtMost(memory),
            );
        }
    }
    Ok(table)
}

/// Instructions as a back end defines them, `count` in all.
fn instruction_set(count: usize) -> String {
    let classes = "def ins; def GPR;
        class Instruction<int opcode, string text> {
          bits<5> rd; bits<32> Inst; let Inst{31-12} = opcode; let Inst{11-7} = rd;
          string Text = text # \" $rd\"; dag Operands = (ins GPR:$rd); list<int> Sizes = !foreach(n, [1, 2], !mul(n, opcode));
        }
        multiclass Pair<int opcode> { def _r : Instruction<opcode, NAME>; def _i : Instruction<!add(opcode, 1), NAME # \"i\">; }\n";
    (0..count)
        .step_by(2)
        .fold(classes.to_owned(), |text, opcode| {
            text + &format!("defm op{opcode} : Pair<{opcode}>;\n")
        })
}

fn scaling(generator: &Path) -> Result<Table> {
    let folder = scratch("tablegen-scaling")?;
    let command = |count: usize, action: &str| -> Result<Cmd> {
        let file = write(folder.join(format!("{count}.td")), instruction_set(count))?;
        Ok(Cmd::new(generator).args(["tblgen", action]).arg(file))
    };
    let mut table = Table::new("TableGen: ten times the records", "a tenth of them");
    for action in ["--null-backend", "--dump-json"] {
        let [many, few] = best_of_each([command(100_000, action)?, command(10_000, action)?], 5)?;
        table.row(
            &format!("100,000 records, `{action}`"),
            "ms",
            milliseconds(many),
            milliseconds(few),
            Goal::AtMost(12.0),
        );
    }
    Ok(table)
}

fn refusals(generator: &Path) -> Result<Table> {
    let mut table = Table::new(
        "TableGen: elapsed time to refuse a runaway, under a 1 GiB cap",
        "",
    );
    for (name, text) in runaways() {
        let start = Instant::now();
        let output = capped_tblgen(generator).stdin(text).output()?;
        ensure!(
            output.stderr.contains("exceeds the limit"),
            "{name}: {output:?}"
        );
        table.limit(name, "s", start.elapsed().as_secs_f64(), 2.0);
    }
    Ok(table)
}
