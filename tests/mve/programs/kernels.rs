//! The integer kernels of `kernels.c`.

#[path = "../../../intrinsics-mve/examples/helium_fir/kernel.rs"]
mod fir_example;
#[path = "../../../intrinsics-mve/examples/helium_matrix/kernel.rs"]
mod matrix_example;

use core::slice::{from_raw_parts, from_raw_parts_mut};

use intrinsics_mve::*;

/// Defines each kernel, and the function that calls it on a frame.
macro_rules! kernels {
    ($($call:ident => fn $name:ident($($parameters:tt)*) $body:block)*) => {$(
        #[unsafe(no_mangle)]
        #[inline(never)]
        unsafe extern "C" fn $name($($parameters)*) {
            // SAFETY: the test keeps the number of elements within the arrays.
            unsafe { $body }
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn $call(frame: *mut u8) {
            // SAFETY: a frame has three arrays and the number.
            unsafe {
                let [d, a, b, n] = [0, 1, 2, 3].map(|index| frame.add(4096 * index));
                core::hint::black_box($name as unsafe extern "C" fn(_, _, _, _))(
                    d.cast(), a.cast(), b.cast(), n.cast::<i32>().read(),
                );
            }
        }
    )*};
}

kernels! {
    call_add_q7 => fn add_q7(mut d: *mut i8, mut a: *mut i8, mut b: *mut i8, mut n: i32) {
        while n > 0 {
            let p = vctp8q(n as u32);
            vst1q_p_s8(d, vqaddq_s8(vld1q_z_s8(a, p), vld1q_z_s8(b, p)), p);
            (d, a, b, n) = (d.add(16), a.add(16), b.add(16), n - 16);
        }
    }

    call_dot_q15 => fn dot_q15(d: *mut i64, mut a: *mut i16, mut b: *mut i16, mut n: i32) {
        let mut sum = 0;
        while n > 0 {
            let p = vctp16q(n as u32);
            sum = vmlaldavaq_p_s16(sum, vld1q_z_s16(a, p), vld1q_z_s16(b, p), p);
            (a, b, n) = (a.add(8), b.add(8), n - 8);
        }
        *d = sum;
    }

    call_peak_q31 => fn peak_q31(d: *mut u32, mut a: *mut i32, _b: *mut u8, mut n: i32) {
        let mut peaks = vdupq_n_u32(0);
        while n > 0 {
            let p = vctp32q(n as u32);
            peaks = vmaxaq_m_s32(peaks, vld1q_z_s32(a, p), p);
            (a, n) = (a.add(4), n - 4);
        }
        *d = vmaxvq_u32(0, peaks);
    }

    call_look_up => fn look_up(mut d: *mut u8, mut a: *mut u8, table: *mut u8, mut n: i32) {
        while n > 0 {
            let p = vctp8q(n as u32);
            vst1q_p_u8(d, vldrbq_gather_offset_z_u8(table, vld1q_z_u8(a, p), p), p);
            (d, a, n) = (d.add(16), a.add(16), n - 16);
        }
    }

    call_to_grey => fn to_grey(mut d: *mut u8, mut a: *mut u8, _b: *mut u8, n: i32) {
        let weights = [vdupq_n_u8(77), vdupq_n_u8(150), vdupq_n_u8(29)];
        for _ in 0..n / 16 {
            let [red, green, blue, _] = vld4q_u8(a).val;
            let sum = vmulhq_u8(red, weights[0]) + vmulhq_u8(green, weights[1]);
            vst1q_u8(d, sum + vmulhq_u8(blue, weights[2]));
            (d, a) = (d.add(16), a.add(64));
        }
    }

    call_fir => fn fir(d: *mut i16, a: *mut i16, b: *mut i16, n: i32) {
        let taps = from_raw_parts(b, n as usize + 1);
        fir_example::fir(from_raw_parts_mut(d, 64), from_raw_parts(a, 63 + taps.len()), taps);
    }

    call_matrix => fn matrix(d: *mut i8, a: *mut i8, b: *mut i8, n: i32) {
        let depth = n as usize;
        let scale = matrix_example::Scale { multiplier: 0x5a82_799a, shift: 8, zero: -3 };
        let (row, columns) = (from_raw_parts(a, depth), from_raw_parts(b, 16 * depth));
        matrix_example::multiply_row(from_raw_parts_mut(d, 16), row, columns, scale);
    }
}
