//! Executed packets beside clang's, and what the crate costs to build.

use std::fs;
use std::path::PathBuf;

use intrinsics_harness::bench::{self, Goal, Table};
use intrinsics_harness::{Cargo, Compiler, Result, qemu, scratch, tools, workspace};
use intrinsics_hexagon_tests::{Implementation, Processor, nightly};

const PROCESSOR: Processor = Processor::plain(68, 128);

/// Each kernel's symbol, its title, and whether it has predicates.
const KERNELS: [(&str, &str, bool); 7] = [
    ("q15", "Q15 multiply-add", false),
    ("vdmpy", "vdmpy", false),
    ("vrmpy", "vrmpy", false),
    ("mux", "compare, subtract, mux", true),
    ("fir", "FIR example", false),
    ("matmul", "matrix example", false),
    ("filter", "image example", true),
];

fn main() -> Result<()> {
    if bench::selected("hexagon packets") {
        let mut table = Table::new("Hexagon: executed packets", "clang -O2");
        for implementation in Implementation::OURS {
            packets(&mut table, implementation)?;
        }
        println!("{table}");
    }
    if bench::selected("hexagon build") {
        println!("{}", build_costs()?);
    }
    Ok(())
}

fn program(name: &str) -> PathBuf {
    workspace().join("tests/hexagon/programs").join(name)
}

fn packets(table: &mut Table, implementation: Implementation) -> Result<()> {
    let name = format!("hexagon-kernels-{implementation}");
    let folder = scratch(&format!("hexagon/{name}"))?;
    let compile = |source: &str, flags: &str, object: &str| {
        let clang = PROCESSOR.clang()?.flags("-c -O2").flags(flags);
        clang
            .arg(program(source))
            .arg("-o")
            .arg(folder.join(object))
            .run()?;
        Result::<_>::Ok(folder.join(object))
    };
    let (title, ours) = match implementation {
        Implementation::C(_) => {
            let names = KERNELS
                .map(|(name, ..)| format!("-Dc_{name}=rust_{name}"))
                .join(" ");
            let flags = format!("-include intrinsics_hexagon.h {names}");
            (
                "our C header".to_owned(),
                compile("kernels.c", &flags, "ours.o")?,
            )
        }
        Implementation::Nightly => {
            let items = fs::read_to_string(program("kernels_without_core.rs"))?;
            let title = format!("Rust 1.{}", Compiler::Nightly.minor_version()?);
            (title, nightly::object(&name, &items, &PROCESSOR, 3)?)
        }
        Implementation::Asm | Implementation::Rust(_) => {
            let mut items = fs::read_to_string(program("kernels.rs"))?;
            for example in ["fir", "matmul", "filter"] {
                let path =
                    workspace().join(format!("intrinsics-hexagon/examples/kernels/{example}.rs"));
                items += &format!("#[path = {path:?}] pub mod {example};\n");
            }
            let title = match implementation {
                Implementation::Rust(compiler) => format!("Rust {compiler}"),
                _ => "`asm` feature".to_owned(),
            };
            (title, implementation.archive(&name, &items, &PROCESSOR, 3)?)
        }
    };

    let mut kernels = KERNELS.to_vec();
    kernels.retain(|&(.., has_predicates)| {
        has_predicates || implementation != Implementation::Nightly
    });
    let symbols: Vec<_> = (kernels.iter())
        .flat_map(|(name, ..)| [format!("rust_{name}"), format!("c_{name}")])
        .collect();
    let executable = folder.join("kernels");
    let objects = [
        compile("measure.c", "", "measure.o")?,
        compile("kernels.c", "", "clang.o")?,
        ours,
    ];
    (tools::lld()?.args(symbols.iter().map(|symbol| format!("--undefined={symbol}"))))
        .args(objects)
        .arg("-o")
        .arg(&executable)
        .run()?;

    let run = qemu::user("hexagon")?.arg(&executable);
    let symbols: Vec<_> = symbols.iter().map(String::as_str).collect();
    let counts = qemu::count(&run, &executable, &symbols)?;
    for ((_, kernel, has_predicates), counts) in kernels.into_iter().zip(counts.chunks(2)) {
        let goal = match implementation {
            Implementation::Asm => Goal::None,
            Implementation::Rust(_) if has_predicates => Goal::AtMost(1.4),
            _ => Goal::AtMost(1.02),
        };
        table.row(
            &format!("{kernel}, {title}"),
            "packets",
            counts[0] as f64,
            counts[1] as f64,
            goal,
        );
    }
    Ok(())
}

fn build_costs() -> Result<Table> {
    let mut table = Table::new("Hexagon: building the crate for v79", "");
    let rust = Implementation::Rust(Compiler::V1_95);
    for (profile, level) in [("debug", 0), ("release", 3)] {
        let cargo = rust.configure(
            Cargo::new("intrinsics-hexagon"),
            &Processor::full(79, 128),
            level,
        );
        let usage = cargo.measure_clean_build()?;
        table.limit(
            &format!("clean {profile} build"),
            "s",
            usage.wall.as_secs_f64(),
            10.0,
        );
    }
    Ok(table)
}
