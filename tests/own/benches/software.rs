//! Software mode beside the same functions written by hand.

use std::collections::BTreeMap;

use intrinsics_harness::bench::{Goal, Table};
use intrinsics_harness::{Cmd, Compiler, Context, Result, ensure, tools, write};
use intrinsics_own_tests::generate;

/// A function's place in memory sways its time, so each gets the same alignment.
const C_FLAGS: &str = "-O2 -falign-functions=64 -falign-loops=64 -DINTRINSICS_KERNELS_SOFTWARE -Iinclude kernels.c -o program";
const RUST_FLAGS: &str =
    "--edition=2024 -O -Ccodegen-units=1 -Cllvm-args=-align-loops=64 --cfg feature=\"software\"";

/// Each program prints a line for each kernel: its name, then our nanoseconds and the peer's.
const KERNELS: usize = 7;
const RUNS: usize = 3;

fn main() -> Result<()> {
    let folder = generate("software", include_str!("software/kernels.td"))?;
    write(folder.join("kernels.c"), include_str!("software/kernels.c"))?;
    write(
        folder.join("kernels.rs"),
        include_str!("software/kernels.rs"),
    )?;
    let rustc = Compiler::Stable.rustc()?.flags(RUST_FLAGS);
    let builds = [
        ("gcc -O2", vec![tools::gcc()?.flags(C_FLAGS)]),
        ("clang -O2", vec![tools::clang()?.flags(C_FLAGS)]),
        (
            "rustc -O",
            vec![
                rustc
                    .clone()
                    .flags("--crate-type=rlib --crate-name=kernels src/lib.rs"),
                rustc.flags("--extern kernels=libkernels.rlib kernels.rs -o program"),
            ],
        ),
    ];
    let mut table = Table::new("Software mode, for each call", "by hand");
    for (compiler, steps) in builds {
        for step in steps {
            step.dir(&folder).run()?;
        }
        for (kernel, [ours, peer]) in best_times(&Cmd::new(folder.join("program")))? {
            // That is another algorithm, which a text could spell too.
            let goal = if kernel.ends_with("bit trick") {
                Goal::None
            } else {
                Goal::AtMost(1.2)
            };
            table.row(&format!("{compiler}: {kernel}"), "ns", ours, peer, goal);
        }
    }
    println!("{table}");
    Ok(())
}

fn best_times(program: &Cmd) -> Result<BTreeMap<String, [f64; 2]>> {
    let mut best = BTreeMap::new();
    for _ in 0..RUNS {
        for line in program.read()?.lines() {
            let fields = <[&str; 3]>::try_from(Vec::from_iter(line.split('\t')));
            let [kernel, ours, peer] = fields
                .ok()
                .with_context(|| format!("no times in `{line}`"))?;
            let times = best.entry(kernel.to_owned()).or_insert([f64::INFINITY; 2]);
            *times = [times[0].min(ours.parse()?), times[1].min(peer.parse()?)];
        }
    }
    ensure!(best.len() == KERNELS, "`{program}` times only {best:?}");
    Ok(best)
}
