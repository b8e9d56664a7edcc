//! The harness against the real tools: each sysroot runs, each count is exact, each check can fail.

mod compiling;
mod running;

use intrinsics_harness::Suite;

fn main() {
    let mut suite = Suite::new();
    running::add(&mut suite);
    compiling::add(&mut suite);
    suite.run();
}

/// Asserts that `result` is an error that says `words`.
#[track_caller]
fn assert_fails<T>(result: intrinsics_harness::Result<T>, words: &str) {
    let error = format!("{:#}", result.err().expect("this should have failed"));
    assert!(error.contains(words), "no `{words}` in:\n{error}");
}
