//! The same choices as `edges.c` has.

use intrinsics_mve::*;

fn gather(start: u32) -> i32 {
    // SAFETY: the callers give four words, or test that it panics.
    vaddvq_s32(unsafe { vldrwq_gather_base_s32::<0>(vidupq_n_u32::<4>(start)) })
}

fn tail(lanes: u32) -> i32 {
    let mut five = vec![0_i16; 5];
    let (five, p) = (five.as_mut_ptr(), vctp16q(lanes));
    // SAFETY: with five lanes, the predicate keeps to the vector. With more, the sanitizer stops it.
    unsafe {
        vstrhq_p_s16(five, vaddq_n_s16(vldrhq_z_s16(five, p), 1), p);
        let ones = vldrhq_gather_offset_z_s16(five, vidupq_n_u16::<2>(0), p);
        vstrhq_scatter_shifted_offset_p_s16(five, vidupq_n_u16::<1>(0), ones + ones, p);
        vaddvq_s16(vld1q_z_s16(five, p))
    }
}

fn main() {
    let choice = std::env::args().next_back().unwrap_or_default();
    let local = [1, 2, 3, 4, 0];
    let start = expose(local.as_ptr(), if choice == "short" { 3 } else { 4 });
    match choice.as_str() {
        "twice" => _ = expose(local.as_ptr().wrapping_byte_sub(1 << 32), 4),
        "exposed" => _ = expose(local.as_ptr(), 1),
        "forgotten" => forget_exposed(),
        _ => {}
    }
    let sum = match choice.as_str() {
        "tail" => tail(5),
        "overrun" => tail(6),
        // SAFETY: a debug build panics before it loads.
        "misaligned" => vaddvq_s32(unsafe { vldrwq_s32(local.as_ptr().byte_add(2)) }),
        // SAFETY: the same.
        "misaligned vld1q" => vaddvq_s32(unsafe { vld1q_s32(local.as_ptr().byte_add(2)) }),
        "thread" => std::thread::spawn(move || gather(start))
            .join()
            .unwrap_or(0),
        _ => gather(start),
    };
    assert_eq!(sum, 10);
}
