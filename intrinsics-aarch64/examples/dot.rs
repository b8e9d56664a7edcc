//! A dot product that uses the best instructions of the CPU that it runs on.

#![forbid(unsafe_code)]

use intrinsics_aarch64::{cpu, target_clones};

#[target_clones("sve2", "dotprod+i8mm", "default")]
fn dot(a: &[i8], b: &[i8]) -> i32 {
    a.iter()
        .zip(b)
        .map(|(&a, &b)| i32::from(a) * i32::from(b))
        .sum()
}

fn main() {
    println!("this CPU has: {}", cpu::features());
    println!("dot product: {}", dot(&[3; 100], &[-2; 100]));
}

#[test]
fn every_version_gives_the_same() {
    intrinsics_aarch64::testing::for_each_version(|features| {
        assert_eq!(dot(&[3; 100], &[-2; 100]), -600, "with {features}");
    });
}
