//! Calls each function of the sample, beside plain Rust.

use sample::imm::{SignedBits8, SignedImm};
use sample::*;

fn add_twice<const N: i32>(a: u64) -> u64
where
    SignedImm<N>: SignedBits8,
{
    add::<N>(add::<N>(a))
}

struct Sum<const A: u32, const B: u32>;

impl<const A: u32, const B: u32> raw::Immediates for Sum<A, B> {
    const N: u32 = A + B;
}

struct Subtracting;

impl model::Model for Subtracting {
    fn custom(&mut self, a: usize, n: i32) -> usize {
        a.wrapping_add_signed(-n as isize)
    }
}

fn main() {
    let (word, wide) = std::hint::black_box((0x8123_4567_u32, 0xf123_4567_89ab_cdef_u64));
    assert_eq!(add::<-128>(wide), wide - 128);
    assert_eq!(add_twice::<127>(wide), wide + 254);
    assert_eq!(rotate::<UP, 1>(word), word.rotate_left(1));
    assert_eq!(rotate::<DOWN, 31>(word), word.rotate_right(31));
    assert_eq!(rotate::<DOWN, 10>(word), word.rotate_right(10));
    assert_eq!(
        (step::<true>(Word(5)), step::<false>(Word(5))),
        (Word(6), Word(4))
    );
    assert_eq!(multiply(wide, 77), wide.wrapping_mul(77));
    assert_eq!(shift_add::<60>(3, 4), (3 << 4) + 121);
    assert_eq!(constant::<0xabcde>(), 0xabcde);
    assert_eq!(
        (swap(word), swap(wide)),
        (word.swap_bytes(), wide.swap_bytes())
    );
    assert_eq!(widen(word, 1_u64), u64::from(word) + 1);
    assert_eq!(sample::wide::<0x8000_0000>(), 0x8000_0000);
    assert_eq!((copy(wide), add_bytes(200, 100)), (wide, 44));
    assert_eq!(ones(word), word.count_ones());
    assert_eq!(raw::add::<Sum<100, 27>>(1), 128);
    assert_eq!(
        model::with_model(&mut Subtracting, || custom::<-2048>(1)),
        2049
    );
    assert!(std::panic::catch_unwind(|| custom::<0>(1)).is_err());

    let mut cell = 0;
    // SAFETY: `cell` is a live variable.
    unsafe { store(&raw mut cell, 21) };
    extra::twice(&mut cell);
    // SAFETY: as above.
    assert_eq!(unsafe { load(&raw const cell) }, 42);
    pause();
    meet();
    println!("done");
}
