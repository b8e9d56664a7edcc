//! Each loop on imported instructions or, with the feature `native`, as the compiler finds them by itself.
#![no_std]
#![no_main]

use core::hint::black_box;

macro_rules! either {
    ($ours:expr, $native:expr) => {
        // SAFETY: the core has the instructions, and a pointer stays within the data.
        if cfg!(feature = "native") {
            $native
        } else {
            unsafe { $ours }
        }
    };
}

#[unsafe(no_mangle)]
#[inline(never)]
fn word_products(data: &[i32]) -> i32 {
    let pairs = data.as_chunks::<2>().0.iter();
    pairs.fold(0, |sum, &[a, b]| {
        either!(
            bench::th_mulaw(sum, a, b),
            sum.wrapping_add(a.wrapping_mul(b))
        )
    })
}

#[unsafe(no_mangle)]
#[inline(never)]
fn word_rotations(data: &[i32]) -> u32 {
    data.iter().fold(1, |hash, &x| {
        either!(bench::th_srriw::<5>(hash), hash.rotate_right(5)).wrapping_add(x as u32)
    })
}

#[unsafe(no_mangle)]
#[inline(never)]
fn bit_fields(data: &[i32]) -> usize {
    data.iter().map(|&x| x as usize).fold(1, |sum, x| {
        either!(
            bench::th_addsl::<2>(bench::th_extu::<20, 4>(x), sum),
            (x >> 4 & 0x1ffff).wrapping_add(sum << 2)
        )
    })
}

#[unsafe(no_mangle)]
#[inline(never)]
fn post_increment(data: &[i32]) -> isize {
    let (core::ops::Range { start: mut p, end }, mut sum) = (data.as_ptr_range(), 0);
    while p != end {
        // SAFETY: `p` is before the end.
        sum += either!(bench::th_lwia::<1, 2>(&mut p), unsafe {
            p = p.add(1);
            *p.sub(1) as isize
        });
    }
    sum
}

/// The first argument's first digit is the length in thousands. The answers are written out.
#[unsafe(no_mangle)]
extern "C" fn run(stack: &[&u8; 3]) -> ! {
    let all: [i32; 4096] = core::array::from_fn(|i| (i as u32).wrapping_mul(0x9e37_79b9) as i32);
    let data = black_box(&all[..1000 * usize::from(stack[2] - b'0')]);
    let answers = [
        word_products(data) as u64,
        word_rotations(data).into(),
        bit_fields(data) as u64,
        post_increment(data) as u64,
    ];
    let answer = answers.into_iter().fold(0, u64::wrapping_add);
    // SAFETY: Linux's calls `write` and `exit`.
    unsafe {
        core::arch::asm!("ecall; li a0, 0; li a7, 93; ecall", in("a0") 1, in("a1") &answer, in("a2") 8, in("a7") 64, options(noreturn))
    }
}

core::arch::global_asm!(".globl _start; _start: mv a0, sp; j run");

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
