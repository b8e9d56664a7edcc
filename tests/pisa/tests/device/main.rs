//! The device lowering, compiled for a stand-in: NVPTX, whose assembly nothing here parses, and
//! which passes unknown intrinsics through.

mod cases;
mod declarations;
mod ir;
mod probe;
mod syntax;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use intrinsics_harness::{Cargo, Cmd, Context, Project, Result, Suite, ensure};
use intrinsics_harness::{reject, scratch, target, tools, workspace, write};
use ir::Trace;
use probe::Probe;

const RUST_START: &str = "#![no_std]\nuse intrinsics_pisa::*;\n";
const C_START: &str = "#include <intrinsics_pisa.h>\n";

#[derive(Clone, Copy)]
enum Language {
    Rust,
    C,
}

fn programs() -> PathBuf {
    workspace().join("tests/pisa/programs")
}

fn for_device(name: &str, source: String) -> Result<Cargo> {
    let project = Project::new(name)
        .dependency("intrinsics-pisa", &[])
        .file("src/lib.rs", source);
    Ok(project
        .write()?
        .target(target::NVPTX)
        .unstable()
        .rustflags("--cfg pisa_device"))
}

fn clang() -> Result<Cmd> {
    let clang = tools::clang()?.flags("--target=nvptx64 -ffreestanding -DINTRINSICS_PISA_DEVICE");
    Ok(clang
        .flags("-Wall -Wextra -Wshadow -Werror -I")
        .arg(workspace().join("intrinsics-pisa/include")))
}

/// The LLVM IR of `source`, which follows the lines that bring in the intrinsics.
fn compile(language: Language, name: &str, source: &str, optimised: bool) -> Result<String> {
    let name = format!("pisa-{name}-{optimised}");
    match language {
        Language::Rust => {
            let cargo = for_device(&name, format!("{RUST_START}{source}"))?;
            Ok(fs::read_to_string(
                if optimised { cargo.release() } else { cargo }.emit("llvm-ir")?,
            )?)
        }
        Language::C => {
            let file = write(
                scratch(&name)?.join("probes.c"),
                format!("{C_START}{source}"),
            )?;
            let level = if optimised { "-O2" } else { "-O0" };
            clang()?
                .flags("-S -emit-llvm -fno-discard-value-names -o -")
                .arg(level)
                .arg(file)
                .read()
        }
    }
}

fn source(language: Language, probes: &[Probe]) -> String {
    let write = [Probe::rust, Probe::c][language as usize];
    probes
        .iter()
        .enumerate()
        .map(|(number, probe)| write(probe, number))
        .collect()
}

fn lowers_as_expected(language: Language) -> Result<()> {
    let probes = cases::all();
    let module = compile(language, "probes", &source(language, &probes), true)?;
    let functions = ir::functions(&module);
    let (mut called, mut faults) = (BTreeSet::new(), Vec::new());
    for (number, probe) in probes.iter().enumerate() {
        let lines = functions
            .get(format!("probe{number}").as_str())
            .context("a probe is missing")?;
        let trace = Trace::of(lines).with_context(|| probe.c_name())?;
        let (got, expected) = (trace.text(), &probe.traces[language as usize]);
        if got != *expected {
            faults.push(format!(
                "{}\n  gives `{got}`\n  not   `{expected}`",
                probe.c_name()
            ));
        }
        called.extend(trace.intrinsics);
    }
    ensure!(
        faults.is_empty(),
        "{} are wrong:\n{}",
        faults.len(),
        faults[..faults.len().min(20)].join("\n")
    );
    ensure!(
        called == declarations::names().collect(),
        "some intrinsics are never called"
    );
    ensure!(called.len() + declarations::UNLOWERED.len() == 73);
    Ok(())
}

/// LLVM needs an immediate to be a literal even where nothing is optimised.
fn keeps_immediates_literal(language: Language) -> Result<()> {
    let mut probes = cases::all();
    probes.retain(|probe| probe.traces[language as usize].contains('@'));
    probes.dedup_by_key(|probe| probe.c_name());
    let module = compile(language, "probes", &source(language, &probes), false)?;
    let calls: Vec<_> = module
        .lines()
        .filter(|line| line.contains(" call ") && line.contains("@llvm.pisa."))
        .map(str::trim)
        .collect();
    ensure!(Trace::of(&calls)?.intrinsics == declarations::names().collect());
    Ok(())
}

fn probes_cover_the_header() -> Result<()> {
    let header = fs::read_to_string(workspace().join("intrinsics-pisa/include/intrinsics_pisa.h"))?;
    let macros = header
        .lines()
        .filter_map(|line| line.strip_prefix("#define pisa_")?.split('(').next());
    let defined: BTreeSet<_> = macros.map(|name| format!("pisa_{name}")).collect();
    let probed: BTreeSet<_> = cases::all().iter().map(Probe::c_name).collect();
    ensure!(
        defined == probed,
        "these differ: {:?}",
        defined.symmetric_difference(&probed)
    );
    Ok(())
}

/// A test of a register's range folds away, and one that is narrower at either end does not.
fn optimiser_knows_ranges(language: Language) -> Result<()> {
    let mut ranges = vec![
        ("lane_id".to_owned(), 0, 31),
        ("subgroup_size".to_owned(), 32, 32),
        ("work_dim".to_owned(), 1, 3),
    ];
    for (name, least, most) in [
        ("local_id", 0, 65_535),
        ("local_size", 1, 65_536),
        ("enqueued_local_size", 1, 65_536),
    ] {
        ranges.extend(["x", "y", "z"].map(|axis| (format!("{name}_{axis}"), least, most)));
    }
    let tests = || {
        ranges.iter().flat_map(|(name, least, most)| {
            [(0, 0), (1, 0), (0, 1)]
                .map(|(up, down)| (format!("{name}{up}{down}"), name, least + up, most - down))
        })
    };
    let function = |(test, name, least, most)| match language {
        Language::Rust => format!(
            "#[unsafe(no_mangle)] pub fn {test}() -> bool {{ ({least}..={most}).contains(&{name}()) }}\n"
        ),
        Language::C => format!(
            "bool {test}(void) {{ int64_t x = pisa_{name}(); return (x >= {least}) & (x <= {most}); }}\n"
        ),
    };
    let module = compile(
        language,
        "ranges",
        &tests().map(function).collect::<String>(),
        true,
    )?;
    let functions = ir::functions(&module);
    for (test, ..) in tests() {
        let is_folded = functions[test.as_str()].contains(&"ret i1 true");
        ensure!(
            is_folded == test.ends_with("00"),
            "{test}: {:?}",
            functions[test.as_str()]
        );
    }
    Ok(())
}

const PADDED: &str =
    "element! { #[derive(Clone, Copy)] struct Padded { byte: u8, pair: [f32; 2] } }\n";

/// The rest of a function after its name, and its trace.
fn aggregates_and_operators() -> Vec<(String, String)> {
    let copy = |from: &str, to: &str, ty: &str, change: &str| {
        format!(
            "(a: u64, b: u64) {{ let it = unsafe {{ {from}::<{ty}>::from_address(a, 1) }}.load(0); \
             unsafe {{ {to}::<{ty}>::from_address(b, 1) }}.store(0, {change}) }}"
        )
    };
    let cases = [
        (
            copy(
                "Global",
                "Shared",
                "[f32; 4]",
                "[it[1], it[2], it[3], it[0]]",
            ),
            "ld.global.v4.32b a; st.shared.v4.32b b, x=#0.y y=#0.z z=#0.w w=#0.x",
        ),
        (
            copy("Constant", "Generic", "[u64; 7]", "it"),
            "ld.const.v4.64b a; ld.const.v2.64b a; ld.const.64b a; \
             st.generic.v4.64b b, x=#0.x y=#0.y z=#0.z w=#0.w; st.generic.v2.64b b, x=#1.x y=#1.y; \
             st.generic.64b b, #2",
        ),
        (
            copy("Shared", "Global", "[F16; 2]", "it"),
            "ld.shared.16b a; ld.shared.16b a; st.global.16b b, #0; st.global.16b b, #1",
        ),
        (
            copy("Global", "Global", "Padded", "it"),
            "ld.global.8b a; ld.global.v2.32b a; st.global.8b b, #0; st.global.v2.32b b, x=#1.x y=#1.y",
        ),
        (
            "(a: F16, b: F16) -> F16 { (a - b) * a }".to_owned(),
            "@fsub.f16 a, b, 1, false; @fmul.f16 #0, a, 1, false",
        ),
        (
            "(a: Bf16, b: Bf16) -> Bf16 { -a + b }".to_owned(),
            "fneg.bf a; fadd.re.bf #0, b",
        ),
    ];
    cases.map(|(rest, trace)| (rest, trace.to_owned())).into()
}

fn slices_use_their_own_space() -> Result<()> {
    let mut cases = Vec::new();
    for (space, qualifier) in [
        ("Global", "global"),
        ("Shared", "shared"),
        ("Constant", "const"),
        ("Generic", "generic"),
        ("Private", "generic"),
    ] {
        for (ty, bits) in [("i8", 8), ("F16", 16), ("f32", 32), ("u64", 64)] {
            let slice = format!("unsafe {{ {space}::<{ty}>::from_address(a, 256) }}");
            let head = format!("(a: u64, b: u8, c: {ty})");
            cases.push((
                format!("{head} -> {ty} {{ {slice}.load(b.into()) }}"),
                format!("ld.{qualifier}.{bits}b a|b"),
            ));
            if space != "Constant" {
                cases.push((
                    format!("{head} {{ {slice}.store(b.into(), c) }}"),
                    format!("st.{qualifier}.{bits}b a|b, c"),
                ));
            }
            if qualifier != "generic" {
                let trace = format!("addrcast.generic.{qualifier} a; ld.generic.{bits}b #0");
                cases.push((
                    format!("{head} -> {ty} {{ {slice}.generic().load(0) }}"),
                    trace,
                ));
            }
        }
    }
    cases.extend(aggregates_and_operators());
    let function = |(number, (rest, _)): (usize, &(String, _))| {
        format!("#[unsafe(no_mangle)] pub fn probe{number}{rest}\n")
    };
    let module = compile(
        Language::Rust,
        "slices",
        &(PADDED.to_owned() + &cases.iter().enumerate().map(function).collect::<String>()),
        true,
    )?;
    let functions = ir::functions(&module);
    for (number, (source, expected)) in cases.iter().enumerate() {
        let got = Trace::of(&functions[format!("probe{number}").as_str()])?.text();
        ensure!(got == *expected, "{source} gives `{got}`");
    }
    Ok(())
}

/// The examples' kernels compile unchanged, to nothing but valid calls and instructions.
fn examples_lower() -> Result<()> {
    let kernels = [
        ("histogram", "iatom.shared.relaxed.add.32b"),
        ("intervals", "@fma.f32"),
        ("matrix_product", "@dp4a.ss"),
        ("prefix_sum", "ld.global.acquire.gpu.32b"),
        ("quantised_matvec", "ld.global.v4.32b"),
        ("reduction", "@ired.i32"),
    ];
    let mut source = String::new();
    for (name, _) in kernels {
        let path = workspace().join(format!("intrinsics-pisa/examples/{name}/kernel.rs"));
        let kernel = fs::read_to_string(path)?.replace("\npub fn ", "\n#[inline(never)]\npub fn ");
        source += &format!("pub mod {name} {{\n{kernel}}}\n");
    }
    let module = compile(Language::Rust, "examples", &source, true)?;
    for (name, operation) in kernels {
        let own = ir::functions(&module)
            .into_iter()
            .filter(|(symbol, _)| symbol.contains(name));
        let traces = own
            .map(|(_, lines)| Ok(Trace::of(&lines)?.text()))
            .collect::<Result<String>>()?;
        ensure!(
            traces.contains(operation),
            "{name} lacks `{operation}`: {traces}"
        );
    }
    Ok(())
}

fn rust_refuses(on_device: bool) -> Result<()> {
    let (name, source) = (
        format!("pisa-refused-{on_device}"),
        fs::read_to_string(programs().join("refused.rs"))?,
    );
    let cargo = match on_device {
        true => for_device(&name, source)?,
        false => Project::new(&name)
            .dependency("intrinsics-pisa", &[])
            .file("src/lib.rs", source)
            .write()?,
    };
    reject::rust(&cargo, "src/lib.rs")
}

fn header_refuses_the_host() -> Result<()> {
    let include = workspace().join("intrinsics-pisa/include");
    let output = tools::clang()?
        .flags("-fsyntax-only -xc - -I")
        .arg(include)
        .stdin(C_START)
        .output()?;
    ensure!(!output.status.success() && output.stderr.contains("is for device code"));
    Ok(())
}

fn header_is_cxx_too() -> Result<()> {
    let mut probes = cases::all();
    probes.dedup_by_key(|probe| probe.c_name());
    clang()?
        .flags("-fsyntax-only -xc++ -")
        .stdin(C_START.to_owned() + &source(Language::C, &probes))
        .run()
        .map(drop)
}

fn main() {
    let mut suite = Suite::new();
    for (name, language) in [("Rust", Language::Rust), ("C", Language::C)] {
        suite.test(format!("{name} lowers as expected"), move || {
            lowers_as_expected(language)
        });
        suite.test(format!("{name} keeps immediates literal"), move || {
            keeps_immediates_literal(language)
        });
        suite.test(
            format!("{name} tells the optimiser the ranges"),
            move || optimiser_knows_ranges(language),
        );
    }
    suite.test("the probes cover the header", probes_cover_the_header);
    suite.test("slices use their own space", slices_use_their_own_space);
    suite.test("the examples lower", examples_lower);
    suite.test("cargo check refuses illegal calls on the host", || {
        rust_refuses(false)
    });
    suite.test("cargo check refuses illegal calls on the device", || {
        rust_refuses(true)
    });
    suite.test("C refuses illegal calls", || {
        reject::c(&clang()?, &programs().join("refused.c"))
    });
    suite.test("the header refuses the host", header_refuses_the_host);
    suite.test("the header is C++ too", header_is_cxx_too);
    suite.test(
        "the check of calls can fail",
        declarations::refuses_wrong_calls,
    );
    suite.test(
        "the check of syntax can fail",
        syntax::refuses_wrong_instructions,
    );
    suite.run();
}
