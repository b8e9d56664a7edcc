//! What needs clang, QEMU or a crate of its own.

mod headers;
mod in_c;
mod llama;
mod oracle;
mod users;

use intrinsics_harness::Suite;

fn main() {
    let mut suite = Suite::new();
    oracle::add(&mut suite);
    in_c::add(&mut suite);
    headers::add(&mut suite);
    llama::add(&mut suite);
    users::add(&mut suite);
    suite.run();
}
