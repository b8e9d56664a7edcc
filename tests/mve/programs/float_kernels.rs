//! The float kernels of `kernels.c`.

use core::slice::{from_raw_parts, from_raw_parts_mut};

use intrinsics_mve::*;

fn scale(d: &mut [f32], a: &[f32], b: &[f32]) {
    let (a, b) = (&a[..d.len()], &b[..d.len()]);
    let mut done = 0;
    while done < d.len() {
        let product = float32x4_t::load_partial(&a[done..]) * float32x4_t::load_partial(&b[done..]);
        (float32x4_t::load_partial(&d[done..]) + product).store_partial(&mut d[done..]);
        done += float32x4_t::LANES;
    }
}

kernels! {
    call_scale_f32 => fn scale_f32(d: *mut f32, a: *mut f32, b: *mut f32, n: i32) {
        let n = n as usize;
        scale(from_raw_parts_mut(d, n), from_raw_parts(a, n), from_raw_parts(b, n));
    }

    call_complex_f16 => fn complex_f16(mut d: *mut F16, mut a: *mut F16, mut b: *mut F16, n: i32) {
        let mut left = 2 * n;
        while left > 0 {
            let p = vctp16q(left as u32);
            let (x, y) = (vld1q_z_f16(a, p), vld1q_z_f16(b, p));
            vst1q_p_f16(d, vcmlaq_rot90_f16(vcmulq_f16(x, y), x, y), p);
            (d, a, b, left) = (d.add(8), a.add(8), b.add(8), left - 8);
        }
    }
}
