//! A FIR filter, with no `unsafe`.

use intrinsics_mve::*;

/// Each output is the Q15 dot product of `taps` with the inputs from its own index on.
#[inline]
pub fn fir(output: &mut [i16], input: &[i16], taps: &[i16]) {
    for (output, window) in output.iter_mut().zip(input.windows(taps.len())) {
        let mut sum = 0;
        let mut done = 0;
        while done < taps.len() {
            let samples = int16x8_t::load_partial(&window[done..]);
            let weights = int16x8_t::load_partial(&taps[done..]);
            sum = vmlaldavaq_s16(sum, samples, weights);
            done += int16x8_t::LANES;
        }
        *output = ((sum >> 15) as i32).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }
}
