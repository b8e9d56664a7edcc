//! The benchmark's kernels, which `programs/kernels.c` has too. It runs a guest's if there is one.

#![no_std]
#![no_main]

#[path = "../../../../../intrinsics-cde/examples/blend/kernels.rs"]
mod example;

use core::hint::black_box;
use core::slice::{from_raw_parts, from_raw_parts_mut};

use firmware::{GUEST, Memory, println};
use intrinsics_cde::*;

firmware::start!();

/// Takes three arrays and the number of iterations.
type Kernel = unsafe extern "C" fn(*mut u32, *const u32, *const u32, usize);

macro_rules! kernels {
    ($(fn $name:ident($d:pat, $a:pat, $b:pat, $n:pat) $body:block)*) => {
        $(
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $name($d: *mut u32, $a: *const u32, $b: *const u32, $n: usize) {
                // SAFETY: each array has `n` vectors, and the coprocessor has a model.
                unsafe { $body }
            }
        )*
        const KERNELS: [Kernel; 6] = [$($name),*];
    };
}

kernels! {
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

fn main() {
    // SAFETY: the memory is zero unless a guest has its table there.
    let guest = unsafe { (GUEST as *const [Option<Kernel>; 6]).read() };
    firmware::with_mixers(|| {
        for (ours, theirs) in KERNELS.into_iter().zip(guest) {
            for n in [16, 32] {
                let [mut d, a, b] = [0, 1, 2].map(Memory::new);
                let kernel = black_box(theirs.unwrap_or(ours));
                // SAFETY: each memory has 64 vectors.
                unsafe {
                    kernel(
                        d.0.as_mut_ptr().cast(),
                        a.0.as_ptr().cast(),
                        b.0.as_ptr().cast(),
                        n,
                    )
                };
                println!("{:016x}", d.digest());
            }
        }
    });
}
