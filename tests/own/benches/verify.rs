//! How long `verify` takes for 100 real RISC-V instructions under QEMU, building included.

use intrinsics_harness::bench::Table;
use intrinsics_harness::{Cargo, Cmd, Result, ensure, qemu, workspace};
use intrinsics_own_tests::{RISCV_EXTENSIONS, riscv_linux_gcc};
use serde_json::Value;

const RUNS: usize = 2;
const INSTRUCTIONS: usize = 100;
const INPUTS: u64 = 10_000;
const MOST_SECONDS: f64 = 10.0;

fn main() -> Result<()> {
    let generator = Cargo::new("generator").release().build()?;
    let generator =
        Cmd::new(generator.executable("intrinsics-gen")?).dir(workspace().join("tests/own"));
    let verify = |level: &str, cpu: &str| -> Result<Cmd> {
        let cc = riscv_linux_gcc()?.args([level, "-static"]);
        let run = qemu::user("riscv64")?.args(["-cpu", cpu]);
        let command = generator
            .clone()
            .flags("verify benches/verify.td -I tests/verify/programs --json");
        Ok(command.args([
            "--cc",
            &cc.to_string(),
            "--run",
            &run.to_string(),
            "--inputs",
            &INPUTS.to_string(),
        ]))
    };
    let cpu = format!("rv64,{RISCV_EXTENSIONS},zba=on,zknh=on");

    let report: Value = serde_json::from_str(&verify("-O1", &cpu)?.read()?)?;
    let checks = report["checks"].as_array().into_iter().flatten();
    let inputs =
        Vec::from_iter(checks.filter_map(|it| it["inputs"].as_u64().filter(|&it| it >= INPUTS)));
    ensure!(
        inputs.len() == INSTRUCTIONS,
        "not all were checked:\n{report:#}"
    );

    let title = format!(
        "`verify`: {INSTRUCTIONS} instructions, {} inputs in all",
        inputs.iter().sum::<u64>()
    );
    let mut table = Table::new(&title, "peer");
    for level in ["-O0", "-O1", "-O2"] {
        let usage = verify(level, &cpu)?.best_of(RUNS)?;
        table.limit(
            &format!("GCC {level} and QEMU"),
            "s",
            usage.wall.as_secs_f64(),
            MOST_SECONDS,
        );
    }
    println!("{table}");
    Ok(())
}
