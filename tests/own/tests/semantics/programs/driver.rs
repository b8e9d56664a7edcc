//! Answers requests until the input ends. `driver.c` is its twin.
#![cfg_attr(target_os = "none", no_std, no_main)]

use cases::*;

type Caller = fn(&[u128]) -> [u128; 2];

fn get<T: Copy>(slot: u128) -> T {
    // SAFETY: No operand is wider than a slot, and a `bool`'s slot is 0 or 1.
    unsafe { core::mem::transmute_copy(&slot) }
}

fn put<T: Copy>(value: T) -> u128 {
    let mut slot = 0;
    // SAFETY: No result is wider than a slot, and none has padding.
    unsafe { (&raw mut slot).cast::<T>().write(value) };
    slot
}

include!("callers.rs");

#[cfg(not(target_os = "none"))]
unsafe extern "C" {
    fn read(file: i32, to: *mut u128, size: usize) -> usize;
    fn write(file: i32, from: *const u128, size: usize) -> usize;
}

#[cfg(target_os = "none")]
use bare::{read, write};

#[cfg(target_os = "none")]
mod bare {
    /// The arguments must be valid for the Linux system call `number`.
    unsafe fn call(number: usize, mut a: usize, b: usize, c: usize) -> usize {
        // SAFETY: The caller's promise.
        unsafe {
            core::arch::asm!("ecall", inout("a0") a, in("a1") b, in("a2") c, in("a7") number)
        };
        a
    }

    pub unsafe fn read(file: usize, to: *mut u128, size: usize) -> usize {
        // SAFETY: The caller gives `size` bytes to write to.
        unsafe { call(63, file, to as usize, size) }
    }

    pub unsafe fn write(file: usize, from: *const u128, size: usize) -> usize {
        // SAFETY: The caller gives `size` bytes to read.
        unsafe { call(64, file, from as usize, size) }
    }

    fn exit(status: usize) -> ! {
        loop {
            // SAFETY: `exit` takes any status.
            unsafe { call(93, status, 0, 0) };
        }
    }

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        exit(101)
    }

    // SAFETY: Nothing else has this name.
    #[unsafe(no_mangle)]
    extern "C" fn _start() -> ! {
        super::main();
        exit(0)
    }
}

fn main() {
    let mut request = [0; 5];
    let size = size_of_val(&request);
    // SAFETY: `request` has `size` bytes.
    while unsafe { read(0, request.as_mut_ptr(), size) } == size {
        let results = CALLERS[request[0] as usize](&request[1..]);
        // SAFETY: It reads only `results`.
        unsafe { write(1, results.as_ptr(), size_of_val(&results)) };
    }
}
