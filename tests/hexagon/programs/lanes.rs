//! The crate's checks of its operators and partial accesses, and the latter between unmapped pages.
#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

#[macro_use]
#[rustfmt::skip]
mod runtime;
#[rustfmt::skip]
mod checks;

use core::hint::black_box;

use intrinsics_hexagon::v128::{HvxLanes, HvxVector, HvxVectorPair, HvxVectorPred};

const UNMAP: usize = 215;
const PAGE: usize = 1 << 16;

#[repr(align(65536))]
struct Pages([[u8; PAGE]; 3]);

fn main() {
    checks::integer_arithmetic();
    checks::bit_operators();
    checks::constructors();
    checks::partial_accesses();
    checks::partial_accesses_in_order();

    static mut PAGES: Pages = Pages([[0; PAGE]; 3]);
    let [before, page, after] = [0, 1, 2].map(|n| unsafe { &raw mut PAGES.0[n] });
    for unmapped in [before, after] {
        let status: usize;
        unsafe {
            core::arch::asm!("trap0(#1)", in("r6") UNMAP, inout("r0") unmapped => status, in("r1") PAGE);
        }
        assert_eq!(status, 0);
    }
    for length in 0..=256 {
        for start in [0, PAGE - length] {
            let bytes = black_box(unsafe { &mut (&mut *page)[start..][..length] });
            (!HvxVector::load_partial(bytes)).store_partial(bytes);
            (!HvxVectorPair::load_partial(bytes)).store_partial(bytes);
        }
    }
    println!("right");

    // This must fault, or the above shows nothing.
    black_box(HvxVector::load(black_box(unsafe { &*after })));
}
