//! Sums a buffer: first each work-group in shared memory, then those sums by sub-group.

mod kernel;

use intrinsics_pisa::Global;
use intrinsics_pisa::host::{Error, Launch};

const GROUP: usize = 256;

fn main() -> Result<(), Error> {
    let mut numbers: Vec<u32> = (0..10_000).map(|n| n * n % 1009).collect();
    let expected: u32 = numbers.iter().sum();
    let mut partial_sums = vec![0; numbers.len().div_ceil(GROUP)];
    let mut total = [0];

    let (input, sums) = (Global::new(&mut numbers), Global::new(&mut partial_sums));
    let mut launch = Launch::new([input.len()], [GROUP]);
    let tile = launch.shared(GROUP);
    launch.run(|| kernel::tree_sum(input, sums, tile))?;

    let output = Global::new(&mut total);
    Launch::new([sums.len()], [GROUP]).run(|| kernel::subgroup_sum(sums, output))?;

    assert_eq!(total, [expected]);
    println!("the sum is {expected}");
    Ok(())
}

#[test]
fn agrees_with_plain_rust() -> Result<(), Error> {
    main()
}
