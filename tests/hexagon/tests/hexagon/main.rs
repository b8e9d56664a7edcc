//! The Hexagon crate and header against clang.

mod census;
mod dataflow;
mod disassembled;
mod executed;
mod frames;
mod immediates;
mod kernels;
mod lanes;
mod loops;
mod manual;
mod ordering;
mod predicates;
mod target;
mod versions;

use intrinsics_harness::Suite;

fn main() {
    let mut suite = Suite::new();
    executed::add(&mut suite);
    disassembled::add(&mut suite);
    versions::add(&mut suite);
    immediates::add(&mut suite);
    kernels::add(&mut suite);
    ordering::add(&mut suite);
    predicates::add(&mut suite);
    loops::add(&mut suite);
    lanes::add(&mut suite);
    manual::add(&mut suite);
    target::add(&mut suite);
    census::add(&mut suite);
    suite.run();
}
