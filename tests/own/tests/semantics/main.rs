//! The Rust and the C that semantics become compute what `docs/semantics.md` says.
//!
//! The host must be x86-64.

mod builds;
mod callers;
mod case;
mod compose;
mod expression;
mod fixed;
mod inputs;
mod interpreter;
mod memory;
mod random;
mod toolchain;

use intrinsics_harness::Suite;

fn main() {
    let mut suite = Suite::new();
    suite.test(
        "semantics::random expressions agree with an interpreter",
        random::agree,
    );
    suite.test(
        "semantics::floats and corners agree with Rust",
        fixed::agree,
    );
    suite.test("semantics::memory and f16 from Rust", memory::rust);
    suite.test("semantics::memory and f16 from C", memory::c);
    suite.test(
        "semantics::each build chooses rightly in Rust",
        builds::rust,
    );
    suite.test("semantics::each build chooses rightly in C", builds::c);
    suite.test("semantics::two headers share a file", builds::two_headers);
    suite.run();
}
