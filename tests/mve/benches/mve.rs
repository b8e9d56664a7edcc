//! Instructions that QEMU executes in each kernel, beside clang's, and what a build costs.

use std::fs;
use std::path::Path;

use intrinsics_differential::Machine;
use intrinsics_harness::bench::{self, Goal, Table};
use intrinsics_harness::{Cargo, Compiler, Result, ensure, qemu, scratch, target, workspace};
use intrinsics_mve_tests::builds::Configuration;
use intrinsics_mve_tests::kernels::{self, KERNELS};

fn main() -> Result<()> {
    if bench::selected("mve-kernels") {
        executed()?;
    }
    if bench::selected("mve-build") {
        build()?;
    }
    Ok(())
}

/// The instructions of each kernel on its largest input.
fn counts(program: &Path) -> Result<Vec<u64>> {
    let frames = KERNELS.map(|it| it.frames(1));
    let batch = Vec::from_iter(KERNELS.iter().zip(frames.iter().map(Vec::as_slice)));
    let run = Machine::cortex_m55()?.program(program, kernels::symbols(&KERNELS));
    qemu::count(&run.command(&batch)?, program, &KERNELS.map(|it| it.name))
}

fn executed() -> Result<()> {
    let (clang, oracle) = kernels::oracle("bench", &KERNELS, 4)?;
    let theirs = counts(&clang)?;
    let fat = Configuration {
        name: "fat",
        settings: "lto='fat'",
        ..Configuration::RELEASE
    };
    for configuration in [Configuration::RELEASE, fat] {
        let ours = kernels::build("bench", &KERNELS, configuration)?;
        oracle.check(&ours.program)?;
        let title = format!(
            "Helium, stable Rust, {}: executed instructions",
            configuration.name
        );
        let mut table = Table::new(&title, "clang -O2");
        for ((kernel, count), &peer) in KERNELS.iter().zip(counts(&ours.path)?).zip(&theirs) {
            let loops = match (
                kernel.is_tail_predicated(&ours.path)?,
                kernel.is_tail_predicated(&clang)?,
            ) {
                (true, true) => "`letp` in both",
                (false, false) => "`letp` in neither",
                (true, false) => "`letp` in ours alone",
                (false, true) => "MISSED: `letp` in clang's alone",
            };
            let name = format!("{} ({loops})", kernel.title);
            table.row(&name, "", count as f64, peer as f64, Goal::AtMost(1.05));
        }
        println!("{table}");
    }
    Ok(())
}

fn build() -> Result<()> {
    let mut table = Table::new("intrinsics-mve: building the FIR example for release", "");
    let flags = "-p intrinsics-mve --example helium_fir --config intrinsics-mve/examples/qemu.toml";
    let cargo = Cargo::new(workspace())
        .cache("mve-examples")
        .target(target::THUMB_HARD);
    let cargo = cargo.release().args(flags.split(' '));
    let clean = cargo.measure_clean_build()?;
    table.limit("clean", "s", clean.wall.as_secs_f64(), 15.0);
    table.limit(
        "clean, CPU time of two cores",
        "s",
        clean.cpu.as_secs_f64(),
        30.0,
    );

    cargo.build()?;
    let main = fs::File::open(workspace().join("intrinsics-mve/examples/helium_fir/main.rs"))?;
    main.set_modified(std::time::SystemTime::now())?;
    let again = cargo.command("build")?.measure()?;
    table.limit(
        "after a change to the example",
        "s",
        again.wall.as_secs_f64(),
        3.0,
    );

    let folder = scratch("mve-package")?;
    let package = Compiler::Stable.cargo("package")?.dir(workspace());
    let flags = "--no-verify --allow-dirty --exclude-lockfile -p intrinsics-mve --target-dir";
    package.flags(flags).arg(&folder).run()?;
    let archive = folder.join(format!(
        "package/intrinsics-mve-{}.crate",
        env!("CARGO_PKG_VERSION")
    ));
    ensure!(
        archive.exists(),
        "cargo did not write {}",
        archive.display()
    );
    table.limit(
        "the packaged crate",
        "MB",
        archive.metadata()?.len() as f64 / 1e6,
        2.0,
    );
    println!("{table}");
    Ok(())
}
