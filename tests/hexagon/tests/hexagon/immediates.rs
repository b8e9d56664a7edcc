//! An immediate just outside its range is refused, in Rust and in C, and the ranges are LLVM's.

use intrinsics_harness::{Compiler, Result, Suite, reject, scratch, tools, write};
use intrinsics_hexagon_tests::{
    Case, Header, Implementation, Processor, Range, c_source, catalog, rust_source,
};

const PROCESSOR: Processor = Processor::full(81, 128);

pub fn add(suite: &mut Suite) {
    suite.test("immediates::cargo check refuses each illegal one", rust);
    suite.test(
        "immediates::our header refuses each illegal one in C",
        || c("c"),
    );
    suite.test(
        "immediates::our header refuses each illegal one in C++",
        || c("c++"),
    );
    suite.test("immediates::clang or its assembler refuses them too", llvm);
}

/// For each immediate, cases with a value below its range, above it and between its steps.
fn illegal() -> Vec<(Case, Range, i64)> {
    let mut all = Vec::new();
    for intrinsic in catalog()
        .iter()
        .filter(|intrinsic| PROCESSOR.has(intrinsic))
    {
        for (index, (range, _)) in intrinsic.immediates().enumerate() {
            let misaligned = (range.step > 1).then_some(range.min + range.step / 2);
            for value in [range.min - range.step, range.max + range.step]
                .into_iter()
                .chain(misaligned)
            {
                let mut case = Case::all(intrinsic).swap_remove(0);
                case.immediates[index] = value;
                all.push((case, range, value));
            }
        }
    }
    all
}

fn fills(range: Range, bits: u32) -> bool {
    range.max - range.min + 1 == 1 << bits
}

fn rust() -> Result<()> {
    let rust = Implementation::Rust(Compiler::V1_95);
    // A literal too large for its type is a lint, which runs only where the types are right.
    let (mut bounds, mut literals) = (String::from("#![no_std]\n"), String::from("#![no_std]\n"));
    for (case, range, value) in illegal() {
        let function = rust_source(&[case]);
        let function = function.trim_end();
        if value < 0 && range.min == 0 {
            bounds += &format!("{function} //~ cannot apply unary operator `-`\n");
        } else if fills(range, 16) || fills(range, 32) {
            literals += &format!("{function} //~ literal out of range\n");
        } else {
            bounds += &format!("{function} //~ {} to {}\n", range.min, range.max);
        }
    }
    for (name, source) in [("hexagon-bounds", bounds), ("hexagon-literals", literals)] {
        let cargo = rust.project(name).file("src/lib.rs", source).write()?;
        reject::rust(&rust.configure(cargo, &PROCESSOR, 3), "src/lib.rs")?;
    }
    Ok(())
}

fn c_function(case: Case) -> String {
    let source = c_source(&[case], Header::Ours);
    source
        .replace(Header::Ours.include(), "")
        .trim_end()
        .to_owned()
}

fn c(language: &str) -> Result<()> {
    let mut source = Header::Ours.include().to_owned();
    for (mut case, range, value) in illegal() {
        if fills(range, 32) {
            // C may write 32 bits with either sign.
            let beyond = if value < 0 { -(1 << 31) - 1 } else { 1 << 32 };
            case.immediates
                .iter_mut()
                .filter(|it| **it == value)
                .for_each(|it| *it = beyond);
        }
        let name = &case.intrinsic.name;
        source += &format!("{} //~ {name}: \n", c_function(case));
    }
    source += "int variable(int x) { return Q6_R_asl_RI(x, x); } //~ constant expression\n";
    let legal = catalog()
        .iter()
        .filter(|intrinsic| PROCESSOR.has(intrinsic));
    source += &c_source(&legal.flat_map(Case::all).collect::<Vec<_>>(), Header::Ours);

    let file = write(
        scratch(&format!("hexagon/immediates-{language}"))?.join("illegal.c"),
        source,
    )?;
    let clang = PROCESSOR
        .clang()?
        .flags(&format!("-x {language} -Wall -Wextra -Werror"));
    reject::c(&clang, &file)
}

/// The other tests show that both ends work; this shows that no range could be wider.
fn llvm() -> Result<()> {
    let cases: Vec<_> = (illegal().into_iter())
        .filter(|(_, range, _)| !fills(*range, 32))
        .map(|(case, ..)| case)
        .collect();
    let source = c_source(&cases, Header::Clang);
    let first_line = Header::Clang.include().lines().count() + 1;
    let file = write(
        scratch("hexagon/immediates-clang")?.join("illegal.c"),
        source,
    )?;
    let clang = PROCESSOR
        .clang()?
        .flags("-fsyntax-only -w -ferror-limit=0 -fno-caret-diagnostics");
    let errors = clang.arg(&file).output()?.stderr;
    let is_refused = |line| errors.contains(&format!("illegal.c:{line}:"));

    let assembler = tools::llvm("llvm-mc")?
        .flags("-triple=hexagon -mcpu=hexagonv81 -mattr=+audio,+hvxv81 -filetype=obj -o /dev/null");
    let assembles = |case: &Case| {
        Result::<_>::Ok(
            assembler
                .clone()
                .stdin(assembly(case))
                .output()?
                .status
                .success(),
        )
    };
    let mut accepted = Vec::new();
    for (case, line) in cases.iter().zip(first_line..) {
        // The assembler takes -1 for a field of ones.
        if !is_refused(line) && !case.immediates.contains(&-1) {
            let legal = Case::all(case.intrinsic).swap_remove(0);
            assert!(assembles(&legal)?, "{} does not assemble", assembly(&legal));
            accepted.extend(assembles(case)?.then(|| case.to_string()));
        }
    }
    assert_eq!(accepted, [""; 0]);
    Ok(())
}

fn assembly(case: &Case) -> String {
    let regex = |pattern| regex_lite::Regex::new(pattern).expect("the pattern is valid");
    let mut values = case.immediates.iter();
    let text = regex(r"#[a-zA-Z]\d+(:\d)?")
        .replace_all(&case.intrinsic.syntax, |_: &regex_lite::Captures| {
            format!("#{}", values.next().expect("each has a value"))
        });
    let text = regex(r"([RV])[a-z]{2}32").replace_all(&text, "${1}1:0");
    regex(r"([RVPQM])[a-z]\d+")
        .replace_all(&text, "${1}0")
        .to_lowercase()
}
