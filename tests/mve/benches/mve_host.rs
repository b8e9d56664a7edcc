//! Kernels on this machine beside `qemu-arm`, and what the model costs to compile.

use std::fs;

use intrinsics_differential::{Case, HostC, Program, Values};
use intrinsics_harness::bench::{self, Goal, Table};
use intrinsics_harness::{Context, Project, Result, ensure, scratch, workspace, write};
use intrinsics_mve_tests::builds::{self, Configuration, PACKAGE};
use intrinsics_mve_tests::cmsis;
use intrinsics_mve_tests::kernels::{self, Kernel};

const RUNS: usize = 3;

/// Each with its length and its repeats. The length also chooses the taps and the sides of a matrix.
const LIBRARY: [(&str, [u32; 2]); 6] = [
    ("arm_fir_q15", [194, 2000]),
    ("arm_fir_f32", [194, 1000]),
    ("arm_cfft_q31", [4, 3000]),
    ("arm_cfft_f32", [4, 3000]),
    ("arm_mat_mult_q7", [3691, 20_000]),
    ("arm_cmplx_mult_cmplx_f16", [1000, 5000]),
];

fn main() -> Result<()> {
    if bench::selected("mve-host-kernels") {
        let mut table = Table::new("Helium on the host, in CPU time", "qemu-arm");
        let mut in_rust = Vec::new();
        examples(&mut table, &mut in_rust)?;
        for (compiler, mut ratios) in library(&mut table)? {
            ratios.extend(&in_rust);
            let mean = (ratios.iter().map(|it| it.ln()).sum::<f64>() / ratios.len() as f64).exp();
            let name = format!("geometric mean of all nine, with {compiler}");
            table.row(&name, "", 1.0, mean, Goal::Faster(15.0));
        }
        println!("{table}");
    }
    if bench::selected("mve-host-build") {
        build()?;
    }
    Ok(())
}

/// The milliseconds of `case`, and the frame that it leaves.
fn time(program: &Program, case: &impl Case, frame: &[u8]) -> Result<(f64, Vec<u8>)> {
    let command = program.command(&[(case, frame)])?;
    Ok((
        command.best_of(RUNS)?.cpu.as_secs_f64() * 1e3,
        command.run()?.stdout,
    ))
}

/// How many times faster than `peer` it is. The results must agree.
fn race(table: &mut Table, name: &str, ours: (f64, Vec<u8>), peer: &(f64, Vec<u8>)) -> Result<f64> {
    ensure!(ours.1 == peer.1, "the results of {name} differ");
    table.row(name, "ms", ours.0, peer.0, Goal::Faster(5.0));
    Ok(peer.0 / ours.0)
}

fn library(table: &mut Table) -> Result<[(HostC, Vec<f64>); 2]> {
    let all = cmsis::functions();
    let named = LIBRARY.map(|(name, _)| all.iter().copied().find(|it| it.to_string() == name));
    let functions = Option::<Vec<_>>::from_iter(named).context("a function is not in the list")?;
    let frames = Vec::from_iter(
        functions
            .iter()
            .zip(LIBRARY)
            .map(|(it, (_, load))| it.frames(1, Some(load))),
    );
    let device = cmsis::on_device("bench", &functions)?;
    let peers = functions
        .iter()
        .zip(&frames)
        .map(|(it, frame)| time(&device, it, frame));
    let peers = peers.collect::<Result<Vec<_>>>()?;

    let mut ratios = [HostC::Gcc, HostC::Clang].map(|it| (it, Vec::new()));
    for (compiler, ratios) in &mut ratios {
        let host = cmsis::on_host("bench", *compiler, "-O2", &functions)?;
        for ((function, frame), peer) in functions.iter().zip(&frames).zip(&peers) {
            let name = format!("`{function}`, {compiler}");
            ratios.push(race(table, &name, time(&host, function, frame)?, peer)?);
        }
    }
    Ok(ratios)
}

fn examples(table: &mut Table, ratios: &mut Vec<f64>) -> Result<()> {
    let names = ["fir", "matrix", "blend"];
    let read = |path: &str| fs::read_to_string(workspace().join(path));
    let mut items = read("tests/mve/programs/repeat.rs")?.replace("//!", "//");
    for name in names {
        items += &format!(
            "mod {name} {{\n{}\n",
            read(&format!("intrinsics-mve/examples/helium_{name}/kernel.rs"))?
        );
        items += "#[cfg(target_os = \"none\")] #[allow(unused)] unsafe fn vcx3qa<const CP: u32, const IMM: u32, T>(\
                  d: uint16x8_t, n: uint16x8_t, m: uint16x8_t) -> uint16x8_t { super::blended(d, n, m) }\n}\n";
    }
    let check = read("intrinsics-mve/examples/helium_blend/check.rs")?;
    let mix = check
        .split_once("\nfn mix")
        .and_then(|it| it.1.split_once("\n}\n"));
    items += &format!("fn mix{}\n}}\n", mix.context("the example has no `mix`")?.0);

    let cases = names.map(|name| Kernel {
        name,
        title: name,
        most: 1,
        values: Values::Integers,
    });
    let device = Configuration::RELEASE.build("repeat", &items, kernels::symbols(&cases))?;
    let host = builds::host_rust("repeat", "release", &items, kernels::symbols(&cases))?;
    for case in cases {
        let frame = case.frames(1);
        let peer = time(&device.program, &case, &frame)?;
        ratios.push(race(
            table,
            &format!("{case} example, Rust"),
            time(&host, &case, &frame)?,
            &peer,
        )?);
    }
    Ok(())
}

fn build() -> Result<()> {
    let mut table = Table::new("Helium on the host: compiling, in CPU time", "");
    let empty = write(
        scratch("mve-host-include")?.join("empty.c"),
        "#include <arm_mve.h>\n",
    )?;
    for compiler in HostC::ALL {
        let build = compiler
            .command(PACKAGE)?
            .flags("-O2 -c -o /dev/null")
            .arg(&empty);
        let seconds = build.best_of(RUNS)?.cpu.as_secs_f64();
        table.limit(
            &format!("including the header, {compiler}"),
            "s",
            seconds,
            1.0,
        );
    }
    let user = Project::new("mve-host-build").dependency(PACKAGE, &[]);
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
