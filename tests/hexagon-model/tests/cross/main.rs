//! What needs clang, QEMU or a crate of its own.

mod oracle;
mod users;

use intrinsics_harness::Suite;

fn main() {
    let mut suite = Suite::new();
    oracle::add(&mut suite);
    users::add(&mut suite);
    suite.run();
}
