//! Calls what `memory.td` defines. `memory.c` is its twin.

use std::{ptr, slice};

use memory::*;

unsafe extern "C" {
    fn mmap(at: usize, size: usize, access: i32, flags: i32, file: i32, offset: i64) -> *mut u8;
    fn mprotect(at: *mut u8, size: usize, access: i32) -> i32;
}

/// `count` zeroed integers, just before a page that faults.
fn guarded<T>(count: usize) -> &'static mut [T] {
    const PAGE: usize = 4096;
    const READ_WRITE: i32 = 3;
    const PRIVATE_ANONYMOUS: i32 = 0x22;
    // SAFETY: The slice lies in the first of two new pages, which stay mapped.
    unsafe {
        let end = mmap(0, 2 * PAGE, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0).wrapping_add(PAGE);
        assert_eq!(mprotect(end, PAGE, 0), 0);
        slice::from_raw_parts_mut(end.cast::<T>().sub(count), count)
    }
}

fn tail(count: usize) {
    let (from, to) = (guarded::<i16>(count), guarded::<i8>(count));
    from.copy_from_slice(&[-200, -100, 0, 100, 200, 300, 400, 500][..count]);
    let active = u16::MAX >> (16 - 2 * count);
    // SAFETY: The active lanes are those of `from`.
    let loaded = unsafe { load_active(from.as_ptr(), active) };
    assert_eq!(loaded[..count], *from);
    assert_eq!(loaded[count..], [0; 8][count..]);
    // SAFETY: The active lanes are those of `to`.
    unsafe { store_active(to.as_mut_ptr(), loaded, active) };
    assert_eq!(*to, [-128, -100, 0, 100, 127, 127, 127, 127][..count]);
}

fn main() {
    let (mut counter, mut other, mut carry) = (1, 6, 3);
    assert_eq!((add_with_carry(u32::MAX, 0, &mut carry), carry), (0, 1));
    assert_eq!((add_with_carry(2, 3, &mut carry), carry), (6, 0));
    // SAFETY: Each pointer is to a variable, or is null where that is allowed.
    unsafe {
        assert_eq!((fetch_add(&raw mut counter, -2), counter), (1, u32::MAX));
        assert_eq!(swap(&raw mut counter, &raw mut other), !6);
        assert_eq!((counter, other), (6, u32::MAX));
        assert_eq!((swap(&raw mut counter, &raw mut counter), counter), (0, 6));
        assert!(is_set(&counter) && !is_set(&carry) && !is_set(ptr::null()));
        assert_eq!(load_active(ptr::null(), 0), [0; 8]);
    }

    let mut words: [u32; 5] = [0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c, 0x13121110];
    let bytes = words.as_mut_ptr().cast::<u8>();
    // SAFETY: Every access is within `words`.
    unsafe {
        assert_eq!(load_before(bytes.add(20), 19), 0x04030201);
        assert_eq!(load_aligned(bytes.add(7)), 0x07060504);
        copy(bytes.add(3), bytes.add(1));
    }
    assert_eq!(
        words,
        [0x01020100, 0x05040302, 0x09080706, 0x0d0c0b0a, 0x13100f0e]
    );

    (1..=8).for_each(tail);

    let given = [1, 2, -3, -4, 5, i16::MIN, 7, 8];
    assert_eq!(deal(given), [1, -3, 5, 7, -2, 4, i16::MAX, -8]);
    assert_eq!(zip(given), [1, 5, 2, i16::MIN, -3, 7, -4, 8]);

    assert_eq!(scale(F16::from_f32(1.5), -3.0).to_bits(), 0xc400);

    // SAFETY: The word that holds the byte is within `words`.
    let word = unsafe { load_checked(words.as_ptr().cast::<u8>().add(6), -5) };
    assert_eq!(word, 0x05040302);
}
