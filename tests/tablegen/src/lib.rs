//! TableGen programs for the tests and the benchmark: seeded valid ones, nearly valid ones and runaways.

mod generate;
mod mutate;
mod runaway;

use std::path::Path;

use intrinsics_harness::Cmd;

pub use generate::program;
pub use mutate::mutate;
pub use runaway::runaways;

/// `intrinsics-gen tblgen`, with at most 1 GiB of address space.
pub fn capped_tblgen(generator: &Path) -> Cmd {
    Cmd::new("sh")
        .args(["-c", "ulimit -v 1048576 && exec \"$0\" tblgen \"$@\""])
        .arg(generator)
}
