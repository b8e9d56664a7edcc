//! Calls the template's operations with no model but their semantics, beside plain arithmetic.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::array::from_fn;
use core::hint::black_box;

use firmware::println;
use unit::{LEFT, RIGHT, uint8x16_t, uint16x8_t};

firmware::start!();

fn main() {
    #[cfg(all(target_os = "none", not(feature = "software")))]
    unit::model::install_semantics();

    let word = black_box(0x8000_0f01_u32);
    let a: [u8; 16] = black_box(from_fn(|i| 17 * i as u8));
    let b: [u8; 16] = black_box(from_fn(|i| 200 - 9 * i as u8));
    let sums: [u16; 8] = black_box(from_fn(|i| 0xff80 + i as u16));
    let distance = |i: usize| u16::from(a[i].abs_diff(b[i]));
    let added: [u16; 8] = from_fn(|i| sums[i].wrapping_add(distance(2 * i) + distance(2 * i + 1)));
    // The predicate ends in the middle of a lane.
    let mut partly = sums;
    partly[0] = added[0];
    partly[1] = sums[1] & 0xff00 | added[1] & 0xff;

    let (sums, a, b) = (
        uint16x8_t::from(sums),
        uint8x16_t::from(a),
        uint8x16_t::from(b),
    );
    // SAFETY: this is privileged code, and the semantics stand for the coprocessor.
    unsafe {
        unit::coprocessor::enable::<0>();
        assert_eq!(unit::popcount(word), word.count_ones());
        assert_eq!(unit::rotate::<LEFT, 5>(word), word.rotate_left(5));
        assert_eq!(unit::rotate::<RIGHT, 31>(word), word.rotate_right(31));
        assert_eq!(unit::add_distance(sums, a, b).to_array(), added);
        assert_eq!(unit::add_distance_m(sums, a, b, 0b111).to_array(), partly);
    }
    println!("right");
}
