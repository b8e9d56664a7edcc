//! Executed packets beside clang's, and what the crate costs to build.

mod listed;

use std::fs;
use std::path::PathBuf;

use intrinsics_harness::bench::{self, Goal, Table};
use intrinsics_harness::{Cargo, Compiler, Result, qemu, scratch, tools, workspace};
use intrinsics_hexagon_tests::{Implementation, Processor, nightly};

use crate::listed::Listed;

const PROCESSOR: Processor = Processor::plain(68, 128);

/// A kernel's symbol, its title, and whether it has predicates.
type Kernel = (&'static str, &'static str, bool);

const KERNELS: [Kernel; 7] = [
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
    if bench::selected("hexagon safe flags") {
        println!("{}", cost_of_safe_flags()?);
    }
    if bench::selected("hexagon disassembly") {
        for version in [68, 73] {
            println!("{}", listed::packets(&Processor::plain(version, 128))?);
        }
    }
    if bench::selected("hexagon build") {
        println!("{}", build_costs()?);
    }
    Ok(())
}

fn program(name: &str) -> PathBuf {
    workspace().join("tests/hexagon/programs").join(name)
}

/// Compiles a C file of `programs/` into an object in the scratch folder `name`.
fn compile(name: &str, source: &str, flags: &str) -> Result<PathBuf> {
    compile_for(&PROCESSOR, name, source, flags)
}

fn compile_for(processor: &Processor, name: &str, source: &str, flags: &str) -> Result<PathBuf> {
    let object = scratch(&format!("hexagon/{name}"))?.join("c.o");
    let clang = processor.clang()?.flags("-c -O2").flags(flags);
    clang.arg(program(source)).arg("-o").arg(&object).run()?;
    Ok(object)
}

/// The flags that give the C kernels the names of the Rust ones.
fn in_place_of_rust() -> String {
    let names = KERNELS.map(|(name, ..)| format!("-Dc_{name}=rust_{name}"));
    names.join(" ")
}

fn title(implementation: Implementation) -> Result<String> {
    Ok(match implementation {
        Implementation::C(_) => "our C header".to_owned(),
        Implementation::Nightly => format!("Rust 1.{}", Compiler::Nightly.minor_version()?),
        Implementation::Rust(compiler) => format!("Rust {compiler}"),
        Implementation::Asm => "`asm` feature".to_owned(),
    })
}

/// For each kernel, the packets that `ours` executes and those of clang's, compiled with `flags`.
fn executed(name: &str, ours: PathBuf, kernels: &[Kernel], flags: &str) -> Result<Vec<[f64; 2]>> {
    let symbols: Vec<_> = (kernels.iter())
        .flat_map(|(name, ..)| [format!("rust_{name}"), format!("c_{name}")])
        .collect();
    let objects = [
        compile(&format!("{name}-measure"), "measure.c", "")?,
        compile(&format!("{name}-clang"), "kernels.c", flags)?,
        ours,
    ];
    let executable = objects[0].with_file_name("kernels");
    (tools::lld()?.args(symbols.iter().map(|symbol| format!("--undefined={symbol}"))))
        .args(objects)
        .arg("-o")
        .arg(&executable)
        .run()?;

    let run = qemu::user("hexagon")?.arg(&executable);
    let symbols: Vec<_> = symbols.iter().map(String::as_str).collect();
    let counts = qemu::count(&run, &executable, &symbols)?;
    Ok(counts
        .chunks(2)
        .map(|it| [it[0] as f64, it[1] as f64])
        .collect())
}

fn packets(table: &mut Table, implementation: Implementation) -> Result<()> {
    let name = format!("hexagon-kernels-{implementation}");
    let ours = match implementation {
        Implementation::C(_) => {
            let flags = format!("-include intrinsics_hexagon.h {}", in_place_of_rust());
            compile(&name, "kernels.c", &flags)?
        }
        Implementation::Nightly => {
            let items = fs::read_to_string(program("kernels_without_core.rs"))?;
            nightly::object(&name, &items, &PROCESSOR, 3)?
        }
        Implementation::Asm | Implementation::Rust(_) => {
            let mut items = fs::read_to_string(program("kernels.rs"))?;
            for example in ["fir", "matmul", "filter"] {
                let path =
                    workspace().join(format!("intrinsics-hexagon/examples/kernels/{example}.rs"));
                items += &format!("#[path = {path:?}] pub mod {example};\n");
            }
            implementation.archive(&name, &items, &PROCESSOR, 3)?
        }
    };

    let mut kernels = KERNELS.to_vec();
    kernels.retain(|&(.., has_predicates)| {
        has_predicates || implementation != Implementation::Nightly
    });
    let counts = executed(&name, ours, &kernels, "")?;
    for ((_, kernel, has_predicates), [ours, clang]) in kernels.into_iter().zip(counts) {
        let goal = match implementation {
            Implementation::Asm => Goal::None,
            Implementation::Rust(_) if has_predicates => Goal::AtMost(1.4),
            _ => Goal::AtMost(1.02),
        };
        let row = format!("{kernel}, {}", title(implementation)?);
        table.row(&row, "packets", ours, clang, goal);
    }
    Ok(())
}

fn with_faulty_passes() -> String {
    format!("-mllvm {}", Processor::FAULTY_PASSES.join(" -mllvm "))
}

fn cost_of_safe_flags() -> Result<Table> {
    let mut table = Table::new("Hexagon: clang -O2 with the safe flags", "without them");
    let name = "hexagon-safe-flags";
    let safe = compile(name, "kernels.c", &in_place_of_rust())?;
    let counts = executed(name, safe, &KERNELS, &with_faulty_passes())?;
    for ((_, kernel, _), [safe, faulty]) in KERNELS.into_iter().zip(counts) {
        table.row(kernel, "packets", safe, faulty, Goal::None);
    }
    let [safe, faulty] = [String::new(), with_faulty_passes()].map(|flags| {
        let object = compile(name, "counted.c", &flags)?;
        Result::<_>::Ok(Listed::per_vector(&object, "c_exp")?.packets)
    });
    table.row(
        "exp, for each vector",
        "packets",
        safe?,
        faulty?,
        Goal::None,
    );
    Ok(table)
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
