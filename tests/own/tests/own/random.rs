//! Random valid definitions give Rust and C that compile, down to object code.
//!
//! Their assembly is comments and data, so that any operands and encoding are valid for the host.

use std::fmt::Write;

use intrinsics_harness::{Cargo, Random, Result, write};
use intrinsics_own_tests::{generate, host_compilers, lint};

use crate::text::{AWKWARD, quoted};

const START: &str = r##"include "intrinsics.td"
include "host-model.td"
def : InstructionSet<"random", "Random."> { let c_prefix = "r_"; let tests = 0; }
def M : Module<"loop", "A module.">;
def B : Backend<"x86-64", [{target_arch = "x86_64"}], "defined __x86_64__"> {
  let registers = RegisterClass<"reg", "r"> ;
  let c_dialects = 1;
  let asm_options = ["att_syntax"];
}
def Host : HostModel<"false">;
def Mode : Enumeration<"Mode", [Choice<"LOW", -3, "Low.", "{low}">, Choice<"HIGH", 4, "High.", "%high|">]>;
def Linux : Requirement<"Linux", "Linux", [{target_os = "linux"}], "defined __linux__">;
"##;

/// Keywords, and names that the emitters use themselves.
const NAMES: [&str; 24] = [
    "a", "B", "in", "out", "fn", "type", "const", "options", "sym", "label", "imm", "support",
    "requires", "core", "llvm", "value", "a_in", "a_out", "i", "gen", "int", "_x", "u32", "match",
];

const TYPES: [&str; 5] = ["u64", "i64", "usize", "isize", "Pointer<u8>"];

struct Operand {
    name: &'static str,
    kind: String,
    /// For an immediate: a legal value, and the bits that hold them all.
    immediate: Option<(String, u32)>,
}

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    *random.pick(items)
}

fn operand(random: &mut Random, name: &'static str) -> Operand {
    let (width, shift) = (
        pick(random, &[1_u32, 2, 3, 5, 8, 14, 16]),
        pick(random, &[0_u32, 0, 1, 3]),
    );
    let (kind, immediate) = match random.below(9) {
        0 => (
            format!("UImm<{width}, {shift}>"),
            Some(((((1_i64 << width) - 1) << shift).to_string(), width + shift)),
        ),
        1 => (
            format!("SImm<{width}, {shift}>"),
            Some(((-1_i64 << (width + shift - 1)).to_string(), width + shift)),
        ),
        2 => {
            let (min, step, count) = (
                random.range(-20..=20),
                random.range(1..=3),
                random.range(0..=11),
            );
            (
                format!("Range<{min}, {}, {step}>", min + step * count),
                Some((min.to_string(), 8)),
            )
        }
        3 => ("Mode".to_owned(), Some(("-3".to_owned(), 4))),
        4 => (
            "Flag<\"on\", \"off\">".to_owned(),
            Some(("true".to_owned(), 1)),
        ),
        _ => (pick(random, &TYPES).to_owned(), None),
    };
    Operand {
        name,
        kind,
        immediate,
    }
}

/// Assembly that mentions each operand, in a comment or in an encoding.
fn assembly(random: &mut Random, operands: &[Operand], has_result: bool) -> String {
    let (mut text, mut encodings) = (String::from("nop # {|} 100% $$"), Vec::new());
    text.push_str(if has_result { " $result" } else { "" });
    for Operand {
        name,
        kind,
        immediate,
    } in operands
    {
        let _ = match immediate {
            Some((_, bits)) if random.one_in(2) => {
                let split = random.range(1..=i64::from(*bits));
                encodings.push(format!(r#"Encoding<".long", 32, [Field<31, {}, "{name}">, Field<{}, 0, "{name}", {split}>]>"#, 32 - split, 31 - split));
                write!(text, "\n${}\n#", encodings.len() - 1)
            }
            Some(_) if kind == "Mode" || kind.starts_with("Flag") => {
                write!(text, " ${{{name}:text}}")
            }
            _ => write!(text, " ${name}"),
        };
    }
    format!("Asm<B, {}, [{}]>", quoted(&text), encodings.join(", "))
}

/// The definition, a Rust call and a C call.
fn intrinsic(random: &mut Random, name: &str) -> [String; 3] {
    let first = random.below(NAMES.len());
    let operands: Vec<_> = (0..random.below(6))
        .map(|index| operand(random, NAMES[(first + 5 * index) % NAMES.len()]))
        .collect();
    let result = pick(random, &["void", "u64", "isize"]);
    let list: Vec<_> = operands
        .iter()
        .map(|it| format!("{}:${}", it.kind, it.name))
        .collect();
    let (is_nested, is_modelled) = (random.one_in(2), random.one_in(2));
    let mut text = || {
        quoted(&format!(
            "{}\n{}",
            pick(random, &AWKWARD),
            pick(random, &AWKWARD)
        ))
    };
    let (summary, description, safety) = (text(), text(), text());
    let definition = format!(
        "def : Intrinsic<{result}, (ins {}), {summary}> {{ let name = \"{name}\"; let description = {description}; let safety = {safety};
           let effects = {}; let requires = [{}]; let topic = \"{}\"; let module = {}; let lowerings = [{}{}]; }}\n",
        list.join(", "),
        pick(random, &["Effects<>", "ReadsMemory", "WritesMemory", "Effects<0, 0, 1>"]),
        pick(random, &["", "Linux"]),
        pick(random, &["intrinsics", "type", "imm", "core", "support"]),
        if is_nested { "M" } else { "?" },
        assembly(random, &operands, result != "void"),
        if is_modelled { ", Modelled<Host>" } else { "" },
    );
    let constants: Vec<_> = operands
        .iter()
        .filter_map(|it| Some(it.immediate.as_ref()?.0.as_str()))
        .collect();
    let values = vec!["Default::default()"; operands.len() - constants.len()];
    let module = if is_nested { "r#loop::" } else { "" };
    let rust = format!(
        "std::hint::black_box(random::{module}r#{name}::<{}>({}));\n",
        constants.join(", "),
        values.join(", ")
    );
    let arguments: Vec<_> = operands
        .iter()
        .map(|it| it.immediate.as_ref().map_or("0", |it| &it.0))
        .collect();
    [
        definition,
        rust,
        format!("(void)r_{name}({});\n", arguments.join(", ")),
    ]
}

pub fn compiles(seed: u64) -> Result<()> {
    let mut random = Random::new(seed);
    let names = NAMES
        .map(str::to_owned)
        .into_iter()
        .chain((0..100).map(|index| format!("op{index}")));
    let all: Vec<_> = names.map(|name| intrinsic(&mut random, &name)).collect();
    let [definitions, rust, c] =
        [0, 1, 2].map(|part| all.iter().map(|it| it[part].as_str()).collect::<String>());

    let folder = generate(&format!("random-{seed}"), &format!("{START}{definitions}"))?;
    let cargo = Cargo::new(&folder);
    lint(&cargo)?;
    write(
        folder.join("examples/calls.rs"),
        format!("fn main() {{ unsafe {{\n{rust}}} }}"),
    )?;
    cargo.args(["--examples"]).build()?.without_warnings()?;
    write(
        folder.join("calls.c"),
        format!("#include \"intrinsics_random.h\"\nvoid calls(void) {{\n{c}}}\n"),
    )?;
    host_compilers()?.into_iter().try_for_each(|compiler| {
        compiler
            .dir(&folder)
            .flags("-Iinclude -c calls.c")
            .run()
            .map(drop)
    })
}
