//! Counts bytes, with atomic operations on shared and on global memory.

mod kernel;

use intrinsics_pisa::host::{Error, Launch};
use intrinsics_pisa::{Constant, Global};

fn main() -> Result<(), Error> {
    let bytes: Vec<u8> = (0..20_000_u32).map(|n| (n * n / 7) as u8).collect();
    let mut expected = [0; 256];
    for &byte in &bytes {
        expected[usize::from(byte)] += 1;
    }

    let mut counts = [0; 256];
    let (input, output) = (Constant::new(&bytes), Global::new(&mut counts));
    let mut launch = Launch::new([1000], [96]);
    let bins = launch.shared(256);
    launch.run(|| kernel::histogram(input, output, bins))?;

    assert_eq!(counts, expected);
    println!("the first bins hold {:?}", &counts[..8]);
    Ok(())
}

#[test]
fn agrees_with_plain_rust() -> Result<(), Error> {
    main()
}
