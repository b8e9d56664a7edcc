//! Intrinsics together: long random chains with more live values than there are registers, and the
//! order of memory accesses.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use intrinsics_harness::{Compiler, Random, Result, Suite, qemu, scratch, workspace, write};
use intrinsics_hexagon_tests::{
    Case, Header, Implementation, Intrinsic, Kind, Processor, Program, catalog, nightly,
};

use crate::disassembled;

/// A frame's arrays: the kind of their elements, their name, its type in Rust and C, and their length.
const POOLS: [(Kind, &str, [&str; 2], usize); 5] = [
    (
        Kind::VectorPair,
        "w",
        ["HvxVectorPair", "HVX_VectorPair"],
        6,
    ),
    (Kind::Vector, "v", ["HvxVector", "HVX_Vector"], 36),
    (Kind::Predicate, "q", ["HvxVectorPred", "HVX_VectorPred"], 8),
    (Kind::Integer(8), "p", ["i64", "int64_t"], 8),
    (Kind::Integer(4), "r", ["i32", "int32_t"], 16),
];
const PREDICATES: std::ops::Range<usize> = 48 * 128..56 * 128;
const FRAME_SIZE: usize = 57 * 128;

const CHAINS: usize = 6;

pub fn add(suite: &mut Suite) {
    for implementation in Implementation::OURS {
        let name = format!("kernels::{implementation} agrees with clang under register pressure");
        suite.test(name, move || pressure(implementation));
    }
    for version in [68, 79] {
        let name =
            format!("kernels::spills leave v{version}'s qfloat instructions as clang has them");
        suite.test(name, move || {
            qfloat_pressure(&Processor::full(version, 128))
        });
    }
    for implementation in [Implementation::Rust(Compiler::V1_95), Implementation::Asm] {
        for level in [0, 3] {
            let name = format!(
                "kernels::{implementation} at -O{level} loads, stores and gathers in order"
            );
            suite.test(name, move || memory(implementation, level));
        }
    }
}

/// Functions, in Rust and in C, that load every value of a frame, compute, and store them all.
fn chains(allowed: impl Fn(&Intrinsic) -> bool) -> [String; 2] {
    let pool = |kind| {
        POOLS.iter().find(|pool| {
            pool.0
                == if kind == Kind::Carry {
                    Kind::Predicate
                } else {
                    kind
                }
        })
    };
    let fits = |it: &&Intrinsic| {
        let mut all = it.operands.iter().chain(&it.result);
        it.result.is_some()
            && all.all(|it| matches!(it.kind, Kind::Immediate(..)) || pool(it.kind).is_some())
    };
    let usable: Vec<_> = catalog()
        .iter()
        .filter(|it| it.bytes != 64 && allowed(it))
        .filter(fits)
        .collect();

    let (mut rust, mut c) = (String::new(), String::new());
    let (mut rust_fields, mut c_fields, mut rust_loads, mut c_loads, mut stores) =
        <(String, String, String, String, String)>::default();
    for (_, name, [in_rust, in_c], count) in POOLS {
        for index in 0..count {
            rust_fields += &format!("{name}{index}: {in_rust}, ");
            c_fields += &format!("{in_c} {name}{index}; ");
            rust_loads += &format!("let mut {name}{index} = (*f).{name}{index}; ");
            c_loads += &format!("{in_c} {name}{index} = f->{name}{index}; ");
            stores += &format!("(*f).{name}{index} = {name}{index}; ");
        }
    }
    rust +=
        &format!("use intrinsics_hexagon::v128::*;\n#[repr(C)] pub struct F {{ {rust_fields} }}\n");
    c += &format!("struct F {{ {c_fields} }};\n");

    // No access moves across a cache operation, so that every value is live at once.
    rust_loads += "intrinsics_hexagon::scalar::Q6_dccleana_A(f as *mut u8);";
    c_loads += "Q6_dccleana_A(f);";

    let mut random = Random::named("chains");
    for chain in 0..CHAINS {
        rust += &format!(
            "#[unsafe(no_mangle)] pub unsafe extern \"C\" fn chain{chain}(f: *mut F) {{ unsafe {{ {rust_loads}\n"
        );
        c += &format!("void chain{chain}(struct F *f) {{ {c_loads}\n");
        for step in 0..150 {
            // Most intrinsics are scalar and few have predicates, so even the odds.
            let kinds = usable.iter().filter(|it| match step % 3 {
                0 => it.has_predicate(),
                1 => it.bytes != 0,
                _ => true,
            });
            let kinds: Vec<_> = kinds.copied().collect();
            let intrinsic = *random.pick(if kinds.is_empty() { &usable } else { &kinds });
            let mut cases = Case::all(intrinsic);
            cases.retain(|case| !case.crashes_clang());
            let case = random.pick(&cases);
            let mut variable = |kind| {
                let (_, name, _, count) = pool(kind).expect("it fits");
                format!("{name}{}", random.below(*count))
            };
            let mut immediates = case.immediates.iter();
            let (mut in_rust, mut in_c) = (Vec::new(), Vec::new());
            for operand in &intrinsic.operands {
                if let Kind::Immediate(..) = operand.kind {
                    in_c.extend(immediates.next().map(i64::to_string));
                    continue;
                }
                let (name, is_carry) = (variable(operand.kind), operand.kind == Kind::Carry);
                in_rust.push(if is_carry {
                    format!("&mut {name}")
                } else {
                    name.clone()
                });
                in_c.push(if is_carry { format!("&{name}") } else { name });
            }
            let result = variable(intrinsic.result.as_ref().expect("it fits").kind);
            rust += &format!(
                "{result} = intrinsics_hexagon::{case}({});\n",
                in_rust.join(", ")
            );
            c += &format!("{result} = {}({});\n", intrinsic.name, in_c.join(", "));
        }
        rust += &format!("{stores} }} }}\n");
        c += &format!("{stores} }}\n");
    }
    [rust, c]
}

fn compile(
    name: &str,
    implementation: Implementation,
    [rust, c]: &[String; 2],
    processor: &Processor,
) -> Result<PathBuf> {
    match implementation {
        Implementation::C(header) => {
            let source = write(
                scratch(&format!("hexagon/{name}"))?.join("chains.c"),
                format!("{}{c}", header.include()),
            )?;
            let object = source.with_extension("o");
            let clang = processor.clang()?.flags("-c -O3");
            clang.arg(source).arg("-o").arg(&object).run()?;
            Ok(object)
        }
        Implementation::Nightly => nightly::object(name, rust, processor, 3),
        _ => implementation.archive(name, rust, processor, 3),
    }
}

fn pressure(implementation: Implementation) -> Result<()> {
    let sources = chains(Intrinsic::runs_in_qemu);
    let mut random = Random::named("pressure");
    let mut frames = vec![0; 20 * FRAME_SIZE];
    random.fill(&mut frames);
    for frame in frames.chunks_mut(FRAME_SIZE) {
        frame[PREDICATES].fill_with(|| if random.one_in(2) { 0xff } else { 0 });
    }
    let symbols: Vec<_> = (0..CHAINS).map(|chain| format!("chain{chain}")).collect();
    let batch: Vec<_> = symbols
        .iter()
        .map(|it| (it.clone(), FRAME_SIZE, &frames[..]))
        .collect();
    let run = |which: Implementation| {
        let name = format!("hexagon-chains-{implementation}-{which}");
        let object = compile(&name, which, &sources, &Processor::QEMU)?;
        Program::link_symbols(&name, symbols.clone(), &[object])?.run_symbols(&batch)
    };
    for (chain, (ours, clang)) in run(implementation)?
        .iter()
        .zip(run(Implementation::CLANG)?)
        .enumerate()
    {
        assert!(clang != frames, "chain {chain} does nothing");
        let differs = ours.iter().zip(&clang).position(|(a, b)| a != b);
        assert_eq!(
            differs.map(|at| at % FRAME_SIZE),
            None,
            "a byte of chain {chain}'s frame differs"
        );
    }
    Ok(())
}

/// QEMU has no qfloat, so this only shows that no conversion is added or lost around a spill.
fn qfloat_pressure(processor: &Processor) -> Result<()> {
    let sources = chains(|it| it.version == 68 && it.syntax.contains("qf32"));
    let census = |implementation: Implementation| {
        let name = format!("hexagon-qfloat-{implementation}-{processor}");
        let object = compile(&name, implementation, &sources, processor)?;
        let register = regex_lite::Regex::new(r"\bv[\d:]+|[{}]")?;
        let (mut counts, mut spills) = (BTreeMap::<String, usize>::new(), 0);
        let functions = disassembled::listing(&object, processor)?;
        for line in (0..CHAINS).flat_map(|chain| &functions[&format!("chain{chain}")]) {
            spills += usize::from(line.text.contains("vmem(r29") || line.text.contains("vmem(r30"));
            if line.text.contains(".qf") {
                let shape = register.replace_all(&line.text, "");
                *counts.entry(shape.trim().to_owned()).or_default() += 1;
            }
        }
        assert!(
            spills > 0 && !counts.is_empty(),
            "{implementation} spills nothing"
        );
        Result::<_>::Ok(counts)
    };
    assert_eq!(
        census(Implementation::Rust(Compiler::V1_95))?,
        census(Implementation::C(Header::Clang))?
    );
    Ok(())
}

fn memory(implementation: Implementation, level: u8) -> Result<()> {
    let runtime =
        fs::read_to_string(workspace().join("intrinsics-hexagon/examples/runtime/mod.rs"))?;
    let program = fs::read_to_string(workspace().join("tests/hexagon/programs/memory.rs"))?;
    let name = format!("hexagon-memory-{implementation}-o{level}");
    let project = (implementation.project(&name).file("src/main.rs", program))
        .file("src/runtime.rs", runtime);
    let cargo = implementation.configure(project.write()?, &Processor::QEMU, level);
    let output = qemu::user("hexagon")?
        .arg(cargo.build()?.executable(&name)?)
        .output()?;
    // It ends by asking for an aligned load at an address that is not.
    let text = output.text();
    assert!(
        text.starts_with("in order\npanicked at src/main.rs"),
        "{text}"
    );
    assert!(
        text.ends_with("04 is not aligned to 128 bytes\n")
            || text.ends_with("84 is not aligned to 128 bytes\n"),
        "{text}"
    );
    Ok(())
}
