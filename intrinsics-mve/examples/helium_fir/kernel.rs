//! A FIR filter, with no `unsafe`.

use intrinsics_mve::*;

/// Each output is the Q15 dot product of `taps` with the inputs from its own index on.
#[inline]
pub fn fir(output: &mut [i16], input: &[i16], taps: &[i16]) {
    for (output, window) in output.iter_mut().zip(input.windows(taps.len())) {
        let scaled = (dot(window, taps) >> 15) as i32;
        *output = scaled.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }
}

/// This becomes one tail-predicated loop.
#[inline]
fn dot(a: &[i16], b: &[i16]) -> i64 {
    let b = &b[..a.len()];
    let (mut sum, mut done) = (0, 0);
    while done < a.len() {
        let (x, y) = (
            int16x8_t::load_partial(&a[done..]),
            int16x8_t::load_partial(&b[done..]),
        );
        sum = vmlaldavaq_s16(sum, x, y);
        done += int16x8_t::LANES;
    }
    sum
}
