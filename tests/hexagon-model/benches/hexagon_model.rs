//! The examples' kernels on the host model and under QEMU, and what the model costs to compile.

use intrinsics_differential::HostC;
use intrinsics_harness::bench::{Goal, Table};
use intrinsics_harness::{
    Cmd, Compiler, Project, Result, ensure, qemu, scratch, tools, workspace, write,
};
use intrinsics_hexagon_tests::{Implementation, Processor};

const KERNELS: [&str; 3] = ["fir", "matmul", "filter"];
const RUNS: usize = 3;
const PROCESSOR: Processor = Processor::plain(68, 128);

fn main() -> Result<()> {
    let mut table = Table::new("Hexagon's host model, in CPU time", "qemu-hexagon");
    in_rust(&mut table)?;
    in_c(&mut table)?;

    let empty = write(
        scratch("hexagon-model/speed")?.join("empty.c"),
        "#include <hexagon_types.h>\n",
    )?;
    for compiler in HostC::ALL {
        let build = compiler
            .command("intrinsics-hexagon")?
            .flags("-O2 -c -o /dev/null")
            .arg(&empty);
        table.limit(
            &format!("including the headers, {compiler}"),
            "s",
            build.best_of(RUNS)?.cpu.as_secs_f64(),
            1.0,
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

/// A row for each of `models`, which must print what `emulated` does.
fn race(table: &mut Table, emulated: &Cmd, models: &[(String, Cmd)]) -> Result<()> {
    let milliseconds = |command: &Cmd| command.best_of(RUNS).map(|it| it.cpu.as_secs_f64() * 1e3);
    let (expected, peer) = (emulated.run()?.stdout, milliseconds(emulated)?);
    for (name, model) in models {
        ensure!(
            model.run()?.stdout == expected,
            "the results of {name} differ"
        );
        table.row(name, "ms", milliseconds(model)?, peer, Goal::Faster(8.0));
    }
    Ok(())
}

fn in_rust(table: &mut Table) -> Result<()> {
    let rust = Implementation::Rust(Compiler::V1_95);
    let source = workspace().join("tests/hexagon-model/programs/repeat.rs");
    let binary = |name| format!("[[bin]]\nname = {name:?}\npath = {source:?}\n");
    let project = rust.project("hexagon-model-speed");
    let cargo = project.manifest(&KERNELS.map(binary).concat()).write()?;
    let host = cargo.clone().release().build()?;
    let device = rust.configure(cargo, &PROCESSOR, 3).build()?;
    for kernel in KERNELS {
        let emulated = qemu::user("hexagon")?.arg(device.executable(kernel)?);
        race(
            table,
            &emulated,
            &[(
                format!("{kernel}, Rust"),
                Cmd::new(host.executable(kernel)?),
            )],
        )?;
    }
    Ok(())
}

fn in_c(table: &mut Table) -> Result<()> {
    let (folder, tests) = (scratch("hexagon-model/speed")?, workspace().join("tests"));
    for kernel in KERNELS {
        let build = |compiler: Cmd, runtime: &str, name: &str| {
            let output = folder.join(format!("{kernel}-{name}"));
            (compiler
                .flags("-O2 -fno-strict-aliasing")
                .arg(format!("-DKERNEL={kernel}")))
            .arg("-I")
            .args([
                tests.join(runtime),
                tests.join("hexagon-model/programs/repeat.c"),
            ])
            .arg("-o")
            .arg(&output)
            .run()
            .map(|_| output)
        };
        let object = build(PROCESSOR.clang()?.arg("-c"), "hexagon/programs", "device.o")?;
        let device = object.with_extension("");
        tools::lld()?.arg(object).arg("-o").arg(&device).run()?;
        let models = [HostC::Gcc, HostC::Clang].map(|it| {
            let program = build(
                it.command("intrinsics-hexagon")?,
                "differential/programs/native",
                &it.to_string(),
            )?;
            Ok((format!("{kernel}, {it}"), Cmd::new(program)))
        });
        race(
            table,
            &qemu::user("hexagon")?.arg(device),
            &models.into_iter().collect::<Result<Vec<_>>>()?,
        )?;
    }
    Ok(())
}
