//! `intrinsics-mve` and the bitcode lowering, checked against clang and QEMU.

mod configurations;
mod executed;
mod host;
mod host_use;
mod interface;
mod library;
mod manual;
mod vendors;

use intrinsics_harness::Suite;

fn main() {
    let mut suite = Suite::new();
    executed::add(&mut suite);
    host::add(&mut suite);
    library::add(&mut suite);
    host_use::add(&mut suite);
    interface::add(&mut suite);
    configurations::add(&mut suite);
    manual::add(&mut suite);
    vendors::add(&mut suite);
    suite.run();
}
