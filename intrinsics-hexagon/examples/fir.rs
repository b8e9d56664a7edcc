//! A Q15 FIR filter, checked against plain Rust. It runs under QEMU and on the host.
#![cfg_attr(target_os = "none", no_std, no_main, feature(asm_experimental_arch))]

#[cfg(target_os = "none")]
#[macro_use]
mod runtime;
#[path = "kernels/fir.rs"]
mod kernel;

const SAMPLES: usize = 16 * kernel::LANES;

/// A low-pass filter whose gain is a little over one, so that loud input saturates.
const TAPS: [i16; 16] = [
    -120, -210, -90, 610, 1980, 3790, 5440, 6430, 6430, 5440, 3790, 1980, 610, -90, -210, -120,
];

fn main() {
    // A loud square wave with a ripple on it.
    let input: [i16; SAMPLES + TAPS.len() - 1] = core::array::from_fn(|n| {
        let ripple = (n * 7919 % 2001) as i16 - 1000;
        ripple + if n % 100 < 50 { 31_000 } else { -20_000 }
    });
    let (mut output, mut expected) = ([0; SAMPLES], [0; SAMPLES]);
    kernel::fir(&input, &TAPS, &mut output);
    kernel::fir_plain(&input, &TAPS, &mut expected);
    assert_eq!(output, expected);

    let saturated = output.iter().filter(|&&sample| sample == i16::MAX).count();
    println!("{SAMPLES} samples match plain Rust; {saturated} of them saturate");
}
