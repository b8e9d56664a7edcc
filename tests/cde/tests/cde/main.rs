//! `intrinsics-cde` and its header, checked against LLVM, GCC and QEMU.

mod decoder;
mod handler;
mod in_c;
mod in_rust;
mod manual;
mod named;
mod ranges;
mod results;
mod semantics;
mod sharing;

use intrinsics_harness::Suite;

fn main() {
    let mut suite = Suite::new();
    in_rust::add(&mut suite);
    in_c::add(&mut suite);
    handler::add(&mut suite);
    ranges::add(&mut suite);
    named::add(&mut suite);
    semantics::add(&mut suite);
    sharing::add(&mut suite);
    manual::add(&mut suite);
    suite.test("decoder_agrees_with_llvm_mc", decoder::agrees_with_llvm_mc);
    suite.run();
}
