//! Cross compilers, QEMU and measurement for the workspace's tests.

use std::path::Path;

/// The root of the checkout.
pub fn workspace() -> &'static Path {
    let harness = Path::new(env!("CARGO_MANIFEST_DIR"));
    harness
        .ancestors()
        .nth(2)
        .expect("the harness is in tests/harness")
}
