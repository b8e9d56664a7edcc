//! One operation on each element of arrays that fit the cache.

use std::hint::black_box;
use std::time::Duration;

use intrinsics_harness::Random;
use intrinsics_harness::bench::{Goal, Table, best_time};
use intrinsics_pisa::*;
use rustc_apfloat::ieee::{Double, Single};
use rustc_apfloat::{Float as _, Round};

/// Too many for a branch predictor to learn.
const COUNT: usize = 16_384;

#[inline(never)]
fn apply<T: Copy>([a, b, c]: &[Vec<T>; 3], results: &mut [T], operation: impl Fn(T, T, T) -> T) {
    for (((result, &a), &b), &c) in results.iter_mut().zip(a).zip(b).zip(c) {
        *result = operation(a, b, c);
    }
}

/// The nanoseconds that each takes for one element. They must agree.
fn race<T: Copy + PartialEq>(
    operands: &[Vec<T>; 3],
    ours: impl Fn(T, T, T) -> T,
    peer: impl Fn(T, T, T) -> T,
) -> (f64, f64) {
    let mut results = operands[0].clone();
    let mut best = [Duration::MAX; 2];
    for _ in 0..20 {
        best[0] = best[0].min(best_time(5, || {
            apply(black_box(operands), &mut results, &ours)
        }));
        let our_results = results.clone();
        best[1] = best[1].min(best_time(5, || {
            apply(black_box(operands), &mut results, &peer)
        }));
        assert!(our_results == results, "the results differ");
    }
    best.map(|time| time.as_secs_f64() * 1e9 / COUNT as f64)
        .into()
}

pub fn run() {
    let mut directed = Table::new(
        "PISA: directed rounding, in the mode with the least gain",
        "rustc_apfloat",
    );
    let mut nearest = Table::new("PISA: rounding to nearest", "Rust's operator");
    let mut random = Random::named("operands");
    let mut value = || random.u64().cast_signed() as f64 / 2_f64.powi(random.range(50..=70) as i32);

    macro_rules! row {
        ($type:ident, $soft:ident, $function:ident($($operand:ident),*), $method:ident, $native:expr) => {{
            let operands = [(); 3].map(|()| (0..COUNT).map(|_| value() as $type).collect::<Vec<_>>());
            let name = concat!(stringify!($type), " ", stringify!($function));
            let soft = |value: $type| $soft::from_bits(value.to_bits().into());
            macro_rules! mode {
                ($mode:ident, $round:ident) => {
                    race(
                        &operands,
                        |a, b, c| row!(@with a, b, c; $($operand),*; $function::<$mode, false, _>($($operand),*)),
                        |a, b, c| {
                            let (a, b, c) = (soft(a), soft(b), soft(c));
                            $type::from_bits(row!(@soft a, b, c; $method, Round::$round).value.to_bits() as _)
                        },
                    )
                };
            }
            let modes = [mode!(RZ, TowardZero), mode!(RU, TowardPositive), mode!(RD, TowardNegative)];
            let (ours, peer) = modes.into_iter().max_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1))).unwrap();
            directed.row(name, "ns", ours, peer, Goal::Faster(4.0));
            let ours = |a, b, c| row!(@with a, b, c; $($operand),*; $function::<RE, false, _>($($operand),*));
            let (ours, peer) = race(&operands, ours, $native);
            nearest.row(name, "ns", ours, peer, Goal::AtMost(1.1));
        }};
        (@with $a:ident, $b:ident, $c:ident; $($operand:ident),*; $call:expr) => {{
            let [$($operand),*, ..] = [$a, $b, $c];
            $call
        }};
        (@soft $a:ident, $b:ident, $c:ident; mul_add_r, $round:expr) => {
            $a.mul_add_r($b, $c, $round)
        };
        (@soft $a:ident, $b:ident, $c:ident; $method:ident, $round:expr) => {
            ($a.$method($b, $round), $c).0
        };
    }
    row!(f32, Single, fadd(x, y), add_r, |a, b, _| a + b);
    row!(f32, Single, fmul(x, y), mul_r, |a, b, _| a * b);
    row!(f32, Single, fma(x, y, z), mul_add_r, f32::mul_add);
    row!(f64, Double, fadd(x, y), add_r, |a, b, _| a + b);
    row!(f64, Double, fmul(x, y), mul_r, |a, b, _| a * b);
    row!(f64, Double, fma(x, y, z), mul_add_r, f64::mul_add);
    println!("{directed}\n{nearest}");
}
