//! Functions whose disassembly shows where an instruction stands, beside the write that enables it.
//! Each loop tempts the compiler to hoist its invariant operation above that write.

use core::hint::black_box;

use intrinsics_cde::coprocessor::{enable, with_enabled};
use intrinsics_cde::*;

macro_rules! functions {
    ($($plain:ident $fenced:ident: |$x:ident: $ty:ty| $call:expr;)*) => {
        $(
            #[unsafe(no_mangle)]
            #[inline(never)]
            unsafe fn $plain(results: &mut [$ty], $x: $ty) {
                for result in results {
                    // SAFETY: the coprocessor has a model.
                    unsafe {
                        enable::<0>();
                        *result = $call;
                    }
                }
            }

            #[unsafe(no_mangle)]
            #[inline(never)]
            unsafe fn $fenced(results: &mut [$ty], $x: $ty) {
                for result in results {
                    // SAFETY: the coprocessor has a model.
                    *result = unsafe { with_enabled::<0, _>(|| $call) };
                }
            }
        )*

        pub fn run() {
            black_box([repeats_pure, repeats_volatile, repeats_raw_volatile, repeats_vector]);
            $(
                let mut results = [[<$ty>::default(); 2]; 2];
                if firmware::has_mve() {
                    // SAFETY: this is privileged code on a core with all the registers.
                    unsafe {
                        $plain(black_box(&mut results[0]), black_box(Default::default()));
                        $fenced(black_box(&mut results[1]), black_box(Default::default()));
                    }
                }
                assert_eq!(results[0], results[1]);
            )*
        }
    };
}

functions! {
    plain_core fenced_core: |x: u32| cx2::<0, 1>(x);
    plain_pair fenced_pair: |x: u64| cx1da::<0, 1>(x);
    plain_single fenced_single: |x: u32| vcx2_u32::<0, 1>(x);
    plain_double fenced_double: |x: u64| vcx2d_u64::<0, 1>(x);
    plain_vector fenced_vector: |x: uint32x4_t| vcx2q::<0, 1, _>(x);
    plain_predicated fenced_predicated: |x: uint32x4_t| vcx2q_m::<0, 1, _>(x, x, 0xff);
}

/// One call of each pair may go, and the unused ones too, unless they are volatile.
macro_rules! repeats {
    ($($name:ident: $function:expr;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe fn $name(x: u32) -> u32 {
            // SAFETY: it is only disassembled.
            unsafe {
                _ = $function(!x);
                $function(x).wrapping_add($function(x) >> 1)
            }
        }
    )*};
}

repeats! {
    repeats_pure: cx2::<0, 1>;
    repeats_volatile: volatile::cx2::<0, 1>;
    repeats_vector: (|x| vcx2q::<0, 1, _>(uint32x4_t::splat(x)).to_array()[0]);
    repeats_raw_volatile: raw_volatile::cx2::<crate::At<0, 2>>;
}
