use core::array;
use core::hint::black_box;

#[cfg(target_os = "none")]
use semihosting::println;

use crate::kernel::{Scale, multiply_row};

const ROWS: usize = 6;
const DEPTH: usize = 45;
const COLUMNS: usize = 12;

fn requantise(sum: i32, scale: Scale) -> i8 {
    let scaled = (i64::from(sum) * i64::from(scale.multiplier) + (1 << 30)) >> 31;
    let shifted = (scaled + (1 << (scale.shift - 1))) >> scale.shift;
    (shifted + i64::from(scale.zero)).clamp(-128, 127) as i8
}

pub fn run() {
    let noise = |i: usize| ((i * i) as u32).wrapping_mul(0x9e37_79b9).to_be_bytes()[0] as i8;
    let left: [i8; ROWS * DEPTH] = array::from_fn(noise);
    let right: [i8; COLUMNS * DEPTH] = array::from_fn(|i| noise(i + 1000));
    let scale = Scale {
        multiplier: 0x5a82_799a,
        shift: 8,
        zero: -3,
    };
    for row in left.chunks(DEPTH) {
        let mut output = [0; COLUMNS];
        multiply_row(&mut output, black_box(row), &right, scale);
        for (&found, column) in output.iter().zip(right.chunks(DEPTH)) {
            let products = row
                .iter()
                .zip(column)
                .map(|(&a, &b)| i32::from(a) * i32::from(b));
            assert_eq!(found, requantise(products.sum(), scale));
        }
    }
    println!("multiplied {ROWS} by {DEPTH} by {COLUMNS} elements as plain Rust does");
}
