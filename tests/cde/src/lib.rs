//! What the tests and the benchmark of `intrinsics-cde` share.

pub mod acle;
pub mod builds;
pub mod cases;
pub mod mix;
pub mod oracle;
