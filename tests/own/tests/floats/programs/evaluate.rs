//! `evaluate.c` in Rust, for RV32 under Linux. It links only if nothing in it can panic.

#![no_std]
#![no_main]

mod evaluate;
#[allow(dead_code)]
// The test puts the file here.
#[rustfmt::skip]
mod float;

use evaluate::{Kind, Operation, evaluate};

const READ: usize = 63;
const WRITE: usize = 64;
const EXIT: usize = 93;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn the_float_runtime_can_panic() -> !;
    }
    the_float_runtime_can_panic()
}

fn system_call<T>(number: usize, first: usize, buffer: &mut [T]) -> usize {
    let result;
    // SAFETY: these calls touch only the buffer, and any bytes are valid in its words.
    unsafe {
        core::arch::asm!("ecall", in("a7") number, inout("a0") first => result,
            in("a1") buffer.as_mut_ptr(), in("a2") size_of_val(buffer));
    }
    result
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    let (mut cases, mut results) = ([[0_u64; 4]; 4096], [0; 4096]);
    while let count @ 1..=4096 = system_call(READ, 0, &mut cases) / size_of::<[u64; 4]>() {
        for (result, &[numbers, a, b, c]) in results.iter_mut().zip(&cases) {
            let kind = Kind::ALL.get(numbers as usize >> 8);
            if let Some((&kind, &operation)) = kind.zip(Operation::ALL.get(numbers as usize & 0xff))
            {
                *result = evaluate(kind, operation, [a, b, c]);
            }
        }
        system_call(WRITE, 1, &mut results[..count]);
    }
    system_call::<u8>(EXIT, 0, &mut []);
}
