//! What the macros refuse, and in which words.

use std::fs;

use intrinsics_aarch64_tests::{program, project};
use intrinsics_harness::{Result, Suite, reject, target};

pub fn add(suite: &mut Suite) {
    suite.test("messages::macros", macros);
}

/// The messages are the same on every architecture.
fn macros() -> Result<()> {
    let source = fs::read(program("rejected.rs.in"))?;
    let host = project("rejected").file("src/lib.rs", source).write()?;
    reject::rust(&host, "src/lib.rs")?;
    reject::rust(&host.target(target::AARCH64_LINUX), "src/lib.rs")
}
