//! The examples' kernels on the host model and under QEMU, and the cost of a clean host build.

use intrinsics_harness::bench::{Goal, Table};
use intrinsics_harness::{Cmd, Compiler, Project, Result, ensure, qemu, workspace};
use intrinsics_hexagon_tests::{Implementation, Processor};

const KERNELS: [&str; 3] = ["fir", "matmul", "filter"];
const RUNS: usize = 3;

fn main() -> Result<()> {
    let rust = Implementation::Rust(Compiler::V1_95);
    let source = workspace().join("tests/hexagon-model/programs/repeat.rs");
    let binary = |name| format!("[[bin]]\nname = {name:?}\npath = {source:?}\n");
    let project = rust.project("hexagon-model-speed");
    let cargo = project.manifest(&KERNELS.map(binary).concat()).write()?;
    let host = cargo.clone().release().build()?;
    let device = rust
        .configure(cargo, &Processor::plain(68, 128), 3)
        .build()?;

    let mut table = Table::new("Hexagon's host model, in CPU time", "qemu-hexagon");
    for kernel in KERNELS {
        let model = Cmd::new(host.executable(kernel)?);
        let emulated = qemu::user("hexagon")?.arg(device.executable(kernel)?);
        ensure!(
            model.read()? == emulated.read()?,
            "the results of {kernel} differ"
        );
        let milliseconds =
            |command: &Cmd| command.best_of(RUNS).map(|it| it.cpu.as_secs_f64() * 1e3);
        table.row(
            kernel,
            "ms",
            milliseconds(&model)?,
            milliseconds(&emulated)?,
            Goal::Faster(5.0),
        );
    }

    let user = Project::new("hexagon-model-build")
        .dependency("intrinsics-hexagon", &["approximate-qfloat"]);
    let user = user.file("src/lib.rs", "").write()?;
    for profile in ["dev", "release"] {
        let usage = user.clone().profile(profile).measure_clean_build()?;
        table.limit(
            &format!("clean {profile} build"),
            "s",
            usage.cpu.as_secs_f64(),
            15.0,
        );
    }
    println!("{table}");
    Ok(())
}
