//! Runs each instruction beside plain Rust. The exit status is the line of the first difference.
#![no_std]
#![no_main]

use core::hint::black_box;

use bits::*;

fn exit(status: u32) -> ! {
    // SAFETY: Linux's `exit` call.
    unsafe { core::arch::asm!("ecall", in("a0") status, in("a7") 93, options(noreturn)) }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    exit(info.location().map_or(1, |place| place.line()))
}

macro_rules! each {
    ($name:ident: $ty:ty = $($value:literal)* => $body:block) => { $({ const $name: $ty = $value; $body })* };
}

/// With this many values alive, the instructions get most of the registers.
#[inline(never)]
fn crowded(values: [usize; 26]) -> [usize; 26] {
    let mut values = values;
    for _ in 0..black_box(3) {
        each!(I: usize = 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 => {
            values[I] = sh2add(values[(I + 1) % 26], values[I]);
        });
    }
    values
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    let mut b = 1_usize;
    for round in 0..500 {
        let a = black_box([0, usize::MAX].get(round).copied().unwrap_or(b));
        b = b
            .wrapping_mul(0x9e37_79b1)
            .rotate_left(13)
            .wrapping_add(round);
        assert!(andn(a, b) == a & !b);
        assert!(sh2add(a, b) == (a << 2).wrapping_add(b));
        assert!(maxu(a as u8, b as i16) == (a & 0xff).max(b as i16 as usize));
        assert!(cpop(a) == a.count_ones() as usize);
        each!(N: u32 = 0 1 2 4 8 16 31 => {
            assert!(rori::<N>(a) == a.rotate_right(N));
            assert!(binvi::<N>(a) == a ^ (1 << N));
        });
        each!(N: i32 = -2048 -1 0 1 2 4 8 16 32 64 128 256 512 1024 2047 => {
            assert!(xori::<N>(a) == a ^ N as usize);
        });
    }

    let mut words: [u32; 1024] = core::array::from_fn(|index| index as u32);
    each!(N: u32 = 0 4 8 16 32 64 124 => {
        // SAFETY: the array has these words.
        assert!(unsafe { lw::<N>(words.as_ptr()) } == N / 4);
    });
    each!(N: i32 = -2048 -4 0 4 8 16 32 64 128 256 512 1024 2044 => {
        // SAFETY: the array has 2,048 bytes on either side.
        unsafe { sw::<N>(words.as_mut_ptr().add(512), 7777) };
        assert!(words[(512 + N / 4) as usize] == 7777);
    });

    let start: [usize; 26] = core::array::from_fn(|index| b.rotate_left(index as u32));
    let mut plain = start;
    for index in (0..26).cycle().take(3 * 26) {
        plain[index] = (plain[(index + 1) % 26] << 2).wrapping_add(plain[index]);
    }
    assert!(crowded(black_box(start)) == plain);
    exit(0)
}
