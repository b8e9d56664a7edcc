//! Repeats the kernel of the example that the binary is named after, and prints a checksum.
#![cfg_attr(target_os = "none", no_std, no_main, feature(asm_experimental_arch))]
#![allow(dead_code)]

#[cfg(target_os = "none")]
#[macro_use]
#[path = "../../../intrinsics-hexagon/examples/runtime/mod.rs"]
mod runtime;
#[path = "../../../intrinsics-hexagon/examples/kernels/filter.rs"]
mod filter;
#[path = "../../../intrinsics-hexagon/examples/kernels/fir.rs"]
mod fir;
#[path = "../../../intrinsics-hexagon/examples/kernels/matmul.rs"]
mod matmul;

use core::array::from_fn;
use core::hint::black_box;

use intrinsics_hexagon::v128::HvxVector;

fn noise(n: usize) -> u32 {
    (n as u32).wrapping_mul(0x9e37_79b9) >> 13
}

fn checksum<T: Copy + Into<i32>>(values: &[T]) -> i32 {
    let mix = |sum: i32, value: &T| sum.wrapping_mul(31).wrapping_add((*value).into());
    values.iter().fold(0, mix)
}

fn fir() -> i32 {
    let input: [i16; 1024 + 15] = from_fn(|n| noise(n) as i16);
    let taps: [i16; 16] = from_fn(|n| noise(n + 1) as i16 / 4);
    let mut output = [0; 1024];
    for _ in 0..40_000 {
        fir::fir(black_box(&input), black_box(&taps), black_box(&mut output));
    }
    checksum(&output)
}

fn matmul() -> i32 {
    let left: [_; 16 * 16] = from_fn(|n| matmul::Quad(from_fn(|k| noise(4 * n + k) as i8)));
    let right: [HvxVector; 16] = from_fn(|n| from_fn::<_, 128, _>(|k| noise(n * k) as i8).into());
    let mut product = [HvxVector::ZERO; 16];
    for _ in 0..60_000 {
        matmul::matmul(black_box(&left), black_box(&right), black_box(&mut product));
    }
    checksum::<i32>(HvxVector::lanes(&product))
}

fn filter() -> i32 {
    let image: [u8; 256 * 34] = from_fn(|n| noise(n) as u8);
    let mut output = [0; 256 * 32];
    for _ in 0..30_000 {
        let (width, limit) = black_box((256, 40));
        filter::despeckle(black_box(&image), width, limit, black_box(&mut output));
    }
    checksum(&output)
}

fn main() {
    let checksum = match env!("CARGO_BIN_NAME") {
        "fir" => fir(),
        "matmul" => matmul(),
        _ => filter(),
    };
    println!("{checksum}");
}
