//! The float runtime, in Rust and in C, beside the host's floats, `rustc_apfloat` and `half`.

mod cases;
mod evaluate;
#[allow(dead_code, reason = "Hexagon's tests cover the rest")]
#[path = "../../../../templates/semantics/float.rs"]
mod float;
#[path = "../../../../templates/semantics/half.rs"]
mod half;
mod programs;
mod reference;
mod types;

use intrinsics_harness::Suite;

fn main() {
    let mut suite = Suite::new();
    suite.test("Rust, with overflow checks", || {
        cases::check(cases::all().map(|it| evaluate::evaluate(it.0, it.1, it.2)))
    });
    suite.test("Rust on RV32, with no way to panic", programs::rust_on_rv32);
    programs::add_c(&mut suite);
    suite.test("the types convert as `half` does", types::convert);
    suite.test("the types compare as `half` does", types::compare);
    suite.test("a user's crate gets the types", types::in_a_crate);
    suite.run();
}
