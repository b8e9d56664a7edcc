//! A finite impulse response filter on Q15 samples.

use intrinsics_hexagon::{scalar::*, v128::*};

/// The samples in a vector.
pub const LANES: usize = HvxVector::BYTES / 2;

/// Sets `output[n]` to the sum of `taps[k] * input[n + k]`, rounded and saturated.
///
/// `output` is a whole number of vectors, and `input` is `taps.len() - 1` samples longer.
#[inline]
pub fn fir(input: &[i16], taps: &[i16], output: &mut [i16]) {
    assert!(output.len().is_multiple_of(LANES));
    let spans = input.windows(taps.len() + LANES - 1).step_by(LANES);
    assert!(spans.len() >= output.len() / LANES);
    for (block, span) in output.chunks_exact_mut(LANES).zip(spans) {
        let mut sums = HvxVectorPair::ZERO;
        for (&tap, samples) in taps.iter().zip(span.windows(LANES)) {
            let tap = Q6_R_combine_RlRl(tap.into(), tap.into());
            sums = Q6_Ww_vmpyacc_WwVhRh_sat(sums, HvxVector::load(samples), tap);
        }
        // The products of odd samples are in the high vector; narrowing puts them back in order.
        Q6_Vh_vasr_VwVwR_rnd_sat(Q6_V_hi_W(sums), Q6_V_lo_W(sums), 15).store(block);
    }
}

/// The same in plain Rust.
pub fn fir_plain(input: &[i16], taps: &[i16], output: &mut [i16]) {
    for (sample, span) in output.iter_mut().zip(input.windows(taps.len())) {
        let products = span
            .iter()
            .zip(taps)
            .map(|(&x, &h)| i32::from(x) * i32::from(h));
        let sum = i64::from(products.fold(0, i32::saturating_add));
        *sample = ((sum + (1 << 14)) >> 15).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }
}
