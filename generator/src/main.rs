//! The `intrinsics-gen` command.

fn main() {}
