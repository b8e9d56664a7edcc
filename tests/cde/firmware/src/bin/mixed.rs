//! The benchmark's kernels that mix CDE and Helium, which `programs/mixed.c` has too.

#![no_std]
#![no_main]

#[path = "../../../../../intrinsics-mve/examples/helium_blend/kernel.rs"]
mod example;

use core::hint::black_box;
use core::slice::{from_raw_parts, from_raw_parts_mut};

use intrinsics_cde::*;
use intrinsics_mve::*;

firmware::start!();

firmware::kernels! {
    fn fade_in(d, a, b, n) {
        let pixels = 8 * n + 5;
        let (sprite, mask) = (from_raw_parts(a.cast(), pixels), from_raw_parts(b.cast(), pixels));
        example::fade_in(from_raw_parts_mut(d.cast(), pixels), sprite, mask, black_box(200));
    }

    fn predicated_loop(d, a, b, n) {
        let (mut d, mut a, mut b, mut left) = (d, a, b, 4 * n as i32 - 1);
        while left > 0 {
            let p = vctp32q(left as u32);
            let (x, y) = (vld1q_z_u32(a, p), vld1q_z_u32(b, p));
            vst1q_p_u32(d, vqaddq_u32(vhaddq_u32(vcx3q::<0, 1, _>(x, y), y), x), p);
            (d, a, b, left) = (d.add(4), a.add(4), b.add(4), left - 4);
        }
    }
}
