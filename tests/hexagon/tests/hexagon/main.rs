//! The Hexagon crate and header against clang.

mod census;
mod dataflow;
mod disassembled;
mod executed;
mod immediates;
mod kernels;
mod manual;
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
    manual::add(&mut suite);
    target::add(&mut suite);
    census::add(&mut suite);
    suite.run();
}
