//! A running total in one pass: shuffles within a sub-group, shared memory within a work-group,
//! and release and acquire between groups.

mod kernel;

use intrinsics_pisa::Global;
use intrinsics_pisa::host::{Error, Launch};

const GROUP: usize = 128;

fn main() -> Result<(), Error> {
    let mut numbers: Vec<u32> = (0..5000).map(|n| n * 7 % 13).collect();
    let mut expected = numbers.clone();
    for index in 1..expected.len() {
        expected[index] += expected[index - 1];
    }

    let groups = numbers.len().div_ceil(GROUP);
    let (mut carries, mut ready) = (vec![0; groups], vec![0; groups]);
    let (carries, ready) = (Global::new(&mut carries), Global::new(&mut ready));
    let data = Global::new(&mut numbers);
    let mut launch = Launch::new([data.len()], [GROUP]);
    let totals = launch.shared(GROUP / 32 + 1);
    launch.run(|| kernel::prefix_sum(data, carries, ready, totals))?;

    assert_eq!(numbers, expected);
    println!("the running total starts {:?}", &numbers[..8]);
    Ok(())
}

#[test]
fn agrees_with_plain_rust() -> Result<(), Error> {
    main()
}
