//! Multiplies two matrices of `i8` in tiles, four products to an instruction.

mod kernel;

use intrinsics_pisa::host::{Error, Launch};
use intrinsics_pisa::{Global, I8x4};
use kernel::TILE;

const ROWS: usize = 32;
const COLUMNS: usize = 48;
const DEPTH: usize = 128;

fn packed(bytes: &[i8]) -> Vec<u32> {
    let (words, _) = bytes.as_chunks();
    words
        .iter()
        .map(|&word| I8x4::from_array(word).to_bits())
        .collect()
}

fn main() -> Result<(), Error> {
    let a: Vec<i8> = (0..ROWS * DEPTH).map(|n| (n * n / 3) as i8).collect();
    let b: Vec<i8> = (0..COLUMNS * DEPTH)
        .map(|n| (n * 37 + n / 11) as i8)
        .collect();
    let mut expected = Vec::new();
    for row in a.chunks(DEPTH) {
        for column in b.chunks(DEPTH) {
            let products = row
                .iter()
                .zip(column)
                .map(|(&a, &b)| i32::from(a) * i32::from(b));
            expected.push(products.sum::<i32>());
        }
    }

    let (mut a, mut b, mut product) = (packed(&a), packed(&b), vec![0; ROWS * COLUMNS]);
    let (a, b, output) = (
        Global::new(&mut a),
        Global::new(&mut b),
        Global::new(&mut product),
    );
    let mut launch = Launch::new([COLUMNS, ROWS], [TILE, TILE]);
    let tiles = [launch.shared(TILE * TILE), launch.shared(TILE * TILE)];
    launch.run(|| kernel::matrix_product(a, b, output, DEPTH / 4, tiles))?;

    assert_eq!(product, expected);
    println!("the first row starts {:?}", &product[..4]);
    Ok(())
}

#[test]
fn agrees_with_plain_rust() -> Result<(), Error> {
    main()
}
