//! Runs the cases of `intrinsics-hexagon-tests` on the host model.

pub mod cases;
pub mod digest;
pub mod inputs;
pub mod reference;

use std::collections::HashMap;
use std::sync::LazyLock;

use intrinsics_hexagon_tests::{Case, Field};

#[allow(warnings, clippy::all, clippy::undocumented_unsafe_blocks)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/functions.rs"));
}

type Function = unsafe fn(*mut u8);

#[repr(align(65536))]
struct Frame([u8; 4096]);

/// Calls `case` on each of its frames, and returns them as the calls left them.
pub fn run(case: &Case, frames: &[u8]) -> Vec<u8> {
    static FUNCTIONS: LazyLock<HashMap<&str, Function>> =
        LazyLock::new(|| generated::FUNCTIONS.iter().copied().collect());
    let (function, size) = (FUNCTIONS[case.symbol().as_str()], case.frame_size());
    let mut aligned = Frame([0; _]);
    let mut results = frames.to_vec();
    for frame in results.chunks_mut(size) {
        aligned.0[..size].copy_from_slice(frame);
        // SAFETY: the frame is aligned, and `inputs` draws addresses that stay inside it.
        unsafe { function(aligned.0.as_mut_ptr()) };
        frame.copy_from_slice(&aligned.0[..size]);
    }
    results
}

/// The field that holds the operand `name`, or the "result".
pub fn field(case: &Case, name: &str) -> Option<Field> {
    let mut fields = case.fields().into_iter();
    fields.find(|field| field.operand.name == name)
}

/// Up to eight bytes as an unsigned number.
pub fn number(bytes: &[u8]) -> u64 {
    let mut all = [0; 8];
    all[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(all)
}

/// Sets up to eight bytes to the low bits of `value`.
pub fn set(bytes: &mut [u8], value: u64) {
    bytes.copy_from_slice(&value.to_le_bytes()[..bytes.len()]);
}

/// Says how the first frame that differs does, if one does.
pub fn difference(case: &Case, expected: &[u8], found: &[u8]) -> Option<String> {
    assert_eq!(expected.len(), found.len(), "{case} lost frames");
    let size = case.frame_size();
    let mut frames = expected.chunks(size).zip(found.chunks(size));
    let (expected, found) = frames.find(|(expected, found)| expected != found)?;
    let (expected, found) = (case.describe(expected), case.describe(found));
    let changed = found.lines().filter(|line| !expected.contains(line));
    let changed: String = changed.flat_map(|line| [line, "\n"]).collect();
    Some(format!(
        "{case} should leave\n{expected}but the model left\n{changed}"
    ))
}
