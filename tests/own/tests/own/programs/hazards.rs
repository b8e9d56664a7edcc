//! Calls the functions of `hazards.td` where an optimiser would take its chance.

use std::hint::black_box;

use hazards::*;

#[inline(never)]
fn loads(cell: &mut u64) -> [u64; 4] {
    let mut sums = [0; 4];
    for n in 1..=black_box(3) {
        *cell = n;
        // SAFETY: it is a reference.
        sums[0] += unsafe { load(cell) };
        sums[1] += load_number(&raw const *cell as usize);
        sums[2] += load_reference(cell);
        sums[3] += load_any(&raw const *cell);
    }
    sums
}

#[inline(never)]
fn widened(bits: u64) -> [u64; 6] {
    [
        widen_u8(bits as u8),
        widen_short(bits as i16),
        widen_bool(bits & 1 == 1),
        widen_any(bits as u8),
        widen_any(bits as i16),
        square(bits as u32),
    ]
}

#[inline(never)]
fn overwritten(a: u64, b: u64) -> [u64; 3] {
    [next_sum(a, b) + a, next_sum(b, b) * b, difference(a, b)]
}

#[inline(never)]
fn pinned(a: u64, count: usize) -> (u64, usize, [u8; 4]) {
    let mut bytes = [0; 4];
    // SAFETY: there are enough.
    unsafe { fill(bytes.as_mut_ptr(), count, 7) };
    (next(a) * a, count, bytes)
}

fn main() {
    assert_eq!(pinned(black_box(10), black_box(3)), (110, 3, [7, 7, 7, 0]));
    assert_eq!(
        widen_mix(black_box(0x1f3_u32) as u8, black_box(0x303_u32) as u8),
        0xf0
    );
    assert_eq!(apply(|a| a + 1, 2_u8), 3);
    assert_eq!(loads(black_box(&mut 0)), [6; 4]);
    let mut cell = 1;
    store_reference(&mut cell, 7);
    assert_eq!(cell, 7);
    let (minus_three, square) = (-3_i64 as u64, 0x8000_fffd * 0x8000_fffd);
    assert_eq!(
        widened(black_box(0x1234_5678_8000_fffd)),
        [0xfd, minus_three, 1, 0xfd, minus_three, square]
    );
    assert_eq!((sum(200_u8, 100), sum(i16::MAX, 1)), (44, i16::MIN));
    assert_eq!(overwritten(black_box(10), black_box(3)), [24, 21, 7]);
    assert_eq!(
        (carry::<true>(40), wide::<0xffff_0000>()),
        (41, 0xffff_0000)
    );
    assert_eq!((MASK, lines(1)), (33, 2 * "one\n  $a".len() + 1));
    println!("done");
}
