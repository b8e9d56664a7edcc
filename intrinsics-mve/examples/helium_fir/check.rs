use core::array;
use core::hint::black_box;

#[cfg(target_os = "none")]
use semihosting::println;

pub fn run() {
    // A triangle, whose 29 taps end in a short vector.
    let taps: [i16; 29] = array::from_fn(|i| 170 * (15 - i.abs_diff(14) as i16));
    let input: [i16; 128] = array::from_fn(|i| (i as i16).wrapping_mul(0x0d37));
    let mut output = [0; 100];
    crate::kernel::fir(&mut output, black_box(&input), black_box(&taps));

    for (&found, window) in output.iter().zip(input.windows(taps.len())) {
        let products = window
            .iter()
            .zip(taps)
            .map(|(&x, tap)| i64::from(x) * i64::from(tap));
        assert_eq!(
            i64::from(found),
            (products.sum::<i64>() >> 15).clamp(-32768, 32767)
        );
    }
    println!("filtered {} samples as plain Rust does", output.len());
}
