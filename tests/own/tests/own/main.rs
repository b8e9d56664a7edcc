//! Users' own instruction sets. The host must be x86-64, whose instructions some of these run.

mod build_script;
mod depfile;
mod fresh;
mod hazards;
mod limits;
mod random;
mod riscv;
mod sample;
mod text;

use intrinsics_harness::manual::Page;
use intrinsics_harness::{Suite, tools};

fn main() {
    let mut suite = Suite::new();
    suite.test(
        "a build script generates, and reruns for an included file",
        build_script::reruns,
    );
    for page in [
        "README.md",
        "docs/tutorial.md",
        "docs/command.md",
        "docs/definitions.md",
    ] {
        suite.test(format!("{page} runs as written"), move || {
            tools::debian(&["make", "gcc"])?;
            Page::read(page)?.follow()
        });
    }
    suite.test("format 1 runs from Rust", sample::rust);
    suite.test("format 1 runs from C", sample::c);
    suite.test("rustdoc's search has the other names", sample::search);
    suite.test("format 1 refuses wrong calls", sample::refusals);
    suite.test("RISC-V encodings run from Rust", riscv::rust);
    suite.test("RISC-V encodings run from C", riscv::c);
    suite.test("the RISC-V template is a clean crate", riscv::template);
    suite.test("RV32 refuses a 64-bit operand in C", riscv::wide_operands);
    suite.test("hazards are met in Rust", hazards::rust);
    suite.test("hazards are met in C", hazards::c);
    suite.test(
        "hazards are met on Arm and Hexagon",
        hazards::other_architectures,
    );
    suite.test("limits: what fits is encoded whole", limits::fitting_in_c);
    suite.test(
        "limits: a word equals itself on RV64",
        limits::words_on_rv64,
    );
    suite.test("limits: C refuses the rest", limits::refusals_in_c);
    suite.test("limits: Rust refuses the rest", limits::refusals_in_rust);
    suite.test("limits: two headers share a file", limits::two_headers);
    suite.test("text stays text", text::stays_text);
    for seed in 1..=3 {
        suite.test(
            format!("random definitions compile, seed {seed}"),
            move || random::compiles(seed),
        );
    }
    depfile::add(&mut suite);
    fresh::add(&mut suite);
    suite.run();
}
