//! An image filter that uses predicates, checked against plain Rust. It runs under QEMU and on the host.
#![cfg_attr(target_os = "none", no_std, no_main, feature(asm_experimental_arch))]

#[cfg(target_os = "none")]
#[macro_use]
mod runtime;
#[path = "kernels/filter.rs"]
mod kernel;

const WIDTH: usize = 256;
const HEIGHT: usize = 34;
const LIMIT: u8 = 40;

fn main() {
    // A gradient, with white specks.
    let image: [u8; WIDTH * HEIGHT] = core::array::from_fn(|n| match n % 37 {
        0 => 255,
        _ => (n % WIDTH / 2 + n / WIDTH) as u8,
    });
    let mut output = [0; WIDTH * (HEIGHT - 2)];
    let mut expected = output;
    kernel::despeckle(&image, WIDTH, LIMIT, &mut output);
    kernel::despeckle_plain(&image, WIDTH, LIMIT, &mut expected);
    assert_eq!(output, expected);

    let changed = output
        .iter()
        .zip(&image[WIDTH..])
        .filter(|(new, old)| new != old);
    println!(
        "{} pixels match plain Rust; {} of them changed",
        output.len(),
        changed.count()
    );
}
