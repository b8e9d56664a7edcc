//! Multiplies a matrix of 4-bit weights by a vector of 8-bit values, as a language model does.

mod kernel;

use std::array::from_fn;

use intrinsics_pisa::host::{Error, Launch};
use intrinsics_pisa::{F16, Global, I8x4};
use kernel::{Activations, BLOCK, Weights};

const ROWS: usize = 6;
const COLUMNS: usize = 40 * BLOCK;

/// The scale that fits `values` into integers of up to `largest`, and those integers.
fn quantise(values: &[f32; BLOCK], largest: f32) -> (F16, [i8; BLOCK]) {
    let peak = values.iter().map(|value| value.abs()).fold(0.0, f32::max);
    let scale = F16::from_f32(peak / largest);
    (
        scale,
        values.map(|value| (value / scale.to_f32()).round() as i8),
    )
}

fn blocks(len: usize, largest: f32) -> Vec<(F16, [i8; BLOCK])> {
    let values = Vec::from_iter((0..len).map(|n| (n as f32 * 0.37).sin() * (n % 101) as f32));
    let (blocks, _) = values.as_chunks();
    blocks.iter().map(|it| quantise(it, largest)).collect()
}

fn words<const N: usize>(byte: impl Fn(usize) -> i8) -> [u32; N] {
    from_fn(|word| I8x4::from_array(from_fn(|lane| byte(4 * word + lane))).to_bits())
}

fn dequantise(blocks: &[(F16, [i8; BLOCK])]) -> impl Iterator<Item = f64> {
    let values = |&(scale, quants): &(F16, [i8; BLOCK])| {
        quants.map(|quant| f64::from(scale) * f64::from(quant))
    };
    blocks.iter().flat_map(values)
}

fn main() -> Result<(), Error> {
    let (matrix, vector) = (blocks(ROWS * COLUMNS, 7.0), blocks(COLUMNS, 127.0));
    let weights = Vec::from_iter(matrix.iter().map(|&(scale, quants)| Weights {
        scale,
        nibbles: words(|byte| (quants[byte] + 8) | (quants[byte + 16] + 8) << 4),
    }));
    let activations = Vec::from_iter(vector.iter().map(|&(scale, quants)| Activations {
        scale,
        bytes: words(|byte| quants[byte]),
    }));

    let mut product = [0.0; ROWS];
    let (weights, activations) = (Global::read_only(&weights), Global::read_only(&activations));
    let output = Global::new(&mut product);
    Launch::new([ROWS * 32], [32]).run(|| kernel::matvec(weights, activations, output))?;

    for (row, got) in matrix.chunks(vector.len()).zip(product) {
        let terms = || dequantise(row).zip(dequantise(&vector)).map(|(a, b)| a * b);
        // A term passes through at most seven roundings.
        let tolerance = terms().map(f64::abs).sum::<f64>() * 4.0 * f64::from(f32::EPSILON);
        assert!((f64::from(got) - terms().sum::<f64>()).abs() <= tolerance);
    }
    println!("the product is {product:?}");
    Ok(())
}

#[test]
fn agrees_with_plain_rust() -> Result<(), Error> {
    main()
}
