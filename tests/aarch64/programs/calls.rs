//! Its arguments name a function, a way to call it, and a number of calls.

use std::hint::black_box;

#[target_feature(enable = "dotprod")]
fn direct(x: u64) -> u64 {
    x.rotate_left(7) ^ 0xff
}

#[intrinsics_aarch64::target_clones("dotprod", "default")]
fn ours(x: u64) -> u64 {
    x.rotate_left(7) ^ 0xff
}

#[multiversion::multiversion(targets("aarch64+dotprod"))]
fn peer(x: u64) -> u64 {
    x.rotate_left(7) ^ 0xff
}

#[intrinsics_aarch64::target_clones("dotprod", "default")]
fn generic<T: Into<u64>>(x: T) -> u64 {
    x.into().rotate_left(7) ^ 0xff
}

struct Word(u64);

impl Word {
    #[intrinsics_aarch64::target_clones("dotprod", "default")]
    fn method(self) -> u64 {
        self.0.rotate_left(7) ^ 0xff
    }
}

#[inline(never)]
fn in_loop(function: impl Fn(u64) -> u64, count: u64) -> u64 {
    (0..count).fold(black_box(1), |x, _| function(x))
}

/// Each call is the only one of its caller, so nothing can be hoisted.
fn one_by_one(function: impl Fn(u64) -> u64 + Copy, count: u64) -> u64 {
    #[inline(never)]
    fn caller(function: impl Fn(u64) -> u64, x: u64) -> u64 {
        function(x) + 1
    }
    in_loop(move |x| caller(function, x), count)
}

#[unsafe(no_mangle)]
#[inline(never)]
fn mark() {
    black_box(());
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let count = arguments[3].parse().unwrap();
    macro_rules! run {
        ($function:expr) => {
            match &*arguments[2] {
                "loop" => in_loop($function, count),
                _ => one_by_one($function, count),
            }
        };
    }
    mark();
    black_box(match &*arguments[1] {
        // SAFETY: the benchmark runs on a CPU with dotprod.
        "direct" => run!(|x| unsafe { direct(x) }),
        "ours" => run!(ours),
        "generic" => run!(generic),
        "method" => run!(|x| Word(x).method()),
        _ => run!(peer),
    });
    mark();
}
