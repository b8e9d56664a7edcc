//! A checksum of what each intrinsic leaves under QEMU, so that the model can be checked without it.

use std::collections::BTreeMap;

use intrinsics_hexagon_tests::{Case, Intrinsic};

use crate::cases::cases;
use crate::inputs::{edge_frames, random_frames};

/// Where the digest is, from the workspace's root.
pub const PATH: &str = "tests/hexagon-model/digest.txt";

/// The committed checksum of each intrinsic.
pub fn committed() -> BTreeMap<&'static str, &'static str> {
    let lines = include_str!("../digest.txt").lines();
    lines.filter_map(|line| line.split_once(' ')).collect()
}

/// The calls that an intrinsic's checksum covers.
pub fn sample(intrinsic: &'static Intrinsic) -> Vec<(Case, Vec<u8>)> {
    let cases = cases(intrinsic);
    let calls = if intrinsic.bytes == 0 { 256_usize } else { 32 }.div_ceil(cases.len());
    let with_frames = |case| {
        let frames = [edge_frames(&case, 13), random_frames(&case, calls.max(4))].concat();
        (case, frames)
    };
    cases.into_iter().map(with_frames).collect()
}

/// The checksum of the frames that the sample's calls leave.
pub fn checksum(results: &[Vec<u8>]) -> String {
    format!("{:08x}", crc32fast::hash(&results.concat()))
}
