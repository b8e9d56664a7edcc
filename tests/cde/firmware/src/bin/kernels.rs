//! The benchmark's kernels, which `programs/kernels.c` has too. It runs a guest's if there is one.

#![no_std]
#![no_main]

#[path = "../../../../../intrinsics-cde/examples/blend/kernels.rs"]
mod example;

use core::hint::black_box;
use core::slice::{from_raw_parts, from_raw_parts_mut};

use intrinsics_cde::*;

firmware::start!();

firmware::kernels! {
    fn vector_loop(d, a, b, n) {
        let d = from_raw_parts_mut(d.cast::<uint32x4_t>(), n);
        let [a, b] = [a, b].map(|array| from_raw_parts(array.cast::<uint32x4_t>(), n));
        for ((d, &a), &b) in d.iter_mut().zip(a).zip(b) {
            *d = vcx3qa::<0, 1, _>(*d, a, b);
        }
    }

    fn one_accumulator(d, a, b, n) {
        let mut sum = 0;
        for (&a, &b) in from_raw_parts(a, n).iter().zip(from_raw_parts(b, n)) {
            sum = cx3da::<0, 1>(sum, a, b);
        }
        *d.cast() = sum;
    }

    fn two_accumulators(d, a, b, n) {
        let mut sums = [0, 1];
        for (&a, &b) in from_raw_parts(a, n).iter().zip(from_raw_parts(b, n)) {
            sums = [cx3da::<0, 1>(sums[0], a, b), cx3da::<0, 2>(sums[1], a, b)];
        }
        *d.cast() = sums;
    }

    fn chain(d, a, _, _) {
        let v = *a.cast::<uint32x4_t>();
        *d.cast() = vcx2q::<0, 3, _>(vcx2q::<0, 2, _>(vcx2q::<0, 1, _>(v)));
    }

    fn blend(d, a, _, n) {
        let pixels = 8 * n + 5;
        example::blend(from_raw_parts_mut(d.cast(), pixels), from_raw_parts(a.cast(), pixels), black_box(96));
    }

    fn count_ones(d, a, _, n) {
        *d = example::count_ones(from_raw_parts(a, n));
    }
}
