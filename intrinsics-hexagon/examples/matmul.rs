//! An int8 matrix product, checked against plain Rust. It runs under QEMU and on the host.
#![cfg_attr(target_os = "none", no_std, no_main, feature(asm_experimental_arch))]

#[cfg(target_os = "none")]
#[macro_use]
mod runtime;
#[path = "kernels/matmul.rs"]
mod kernel;

use core::array::from_fn;

use intrinsics_hexagon::v128::HvxVector;
use kernel::{COLUMNS, Quad};

const ROWS: usize = 16;
const DEPTH: usize = 256;

fn noise(seed: usize) -> i8 {
    ((seed as u32).wrapping_mul(0x9e37_79b9) >> 24) as i8
}

fn main() {
    let left: [Quad; ROWS * DEPTH / 4] = from_fn(|n| Quad(from_fn(|k| noise(4 * n + k))));
    let right: [[i8; COLUMNS]; DEPTH] = from_fn(|row| from_fn(|n| noise(row * row + 77 * n)));

    let mut packed = [HvxVector::ZERO; DEPTH / 4];
    let mut product = [HvxVector::ZERO; ROWS];
    kernel::pack(&right, &mut packed);
    kernel::matmul(&left, &packed, &mut product);

    let mut expected = [[0; COLUMNS]; ROWS];
    kernel::matmul_plain(&left, &right, &mut expected);
    assert_eq!(HvxVector::lanes::<i32>(&product), expected.as_flattened());
    println!("the {ROWS}x{DEPTH} by {DEPTH}x{COLUMNS} product matches plain Rust");
}
