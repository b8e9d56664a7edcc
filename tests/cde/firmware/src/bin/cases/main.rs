//! Runs the cases in Rust, on the target or on the host.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
mod order;
#[cfg(target_os = "none")]
mod surroundings;

use firmware::{Case, Memory};
use intrinsics_cde::*;

firmware::start!();

struct At<const CP: u32, const IMM: u32>;

impl<const CP: u32, const IMM: u32> raw::Immediates for At<CP, IMM> {
    const CP: u32 = CP;
    const IMM: u32 = IMM;
}

macro_rules! CELL {
    ($memory:ident, $type:ty, $index:literal) => {
        *$memory.cast::<u128>().wrapping_add($index).cast::<$type>()
    };
}

// Not every variable is assigned or read, and some shifts are by zero.
#[allow(unused_mut, unused_assignments, clippy::identity_op)]
mod generated {
    use super::*;
    include!(concat!(env!("OUT_DIR"), "/cases.rs"));
}

fn main() {
    firmware::with_mixers(|| {
        firmware::run_cases(generated::CASES.iter().copied());
        #[cfg(target_os = "none")]
        {
            order::run();
            surroundings::check();
        }
    });
}
