//! Reads requests until the input ends, and writes each caller's trace. `driver.c` is its twin.
#![cfg_attr(target_os = "none", no_std, no_main)]

use core::arch::asm;

type Inputs = [usize; 32];
type Caller = fn(&Inputs, usize, &mut Trace);

#[repr(C)]
struct Request {
    caller: usize,
    rounds: usize,
    inputs: Inputs,
}

#[repr(C)]
struct Trace {
    length: usize,
    words: [usize; 128],
}

/// The read is volatile so that the value needs a register from here on.
#[inline]
fn input(inputs: &Inputs, index: usize) -> usize {
    // SAFETY: The pointer comes from a reference.
    unsafe { core::ptr::read_volatile(&inputs[index]) }
}

#[inline]
fn record(trace: &mut Trace, word: usize) {
    trace.words[trace.length % 128] = word;
    trace.length += 1;
}

include!("callers.rs");

#[cfg(target_os = "none")]
mod system {
    pub const READ: usize = 63;
    pub const WRITE: usize = 64;

    /// # Safety
    ///
    /// The arguments must be valid for the Linux system call `number`.
    pub unsafe fn call(number: usize, mut a: usize, b: usize, c: usize) -> usize {
        // SAFETY: The caller's promise.
        unsafe { super::asm!("ecall", inout("a0") a, in("a1") b, in("a2") c, in("a7") number) };
        a
    }

    pub fn clear_hidden_state() {
        // SAFETY: No floating-point code runs.
        unsafe { super::asm!("csrrw zero, 1, zero") }
    }

    fn exit(status: usize) -> ! {
        // SAFETY: Linux's `exit` call.
        unsafe { super::asm!("ecall", in("a0") status, in("a7") 93, options(noreturn)) }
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

#[cfg(not(target_os = "none"))]
mod system {
    pub const READ: usize = 0;
    pub const WRITE: usize = 1;

    unsafe extern "C" {
        #[link_name = "syscall"]
        pub fn call(number: usize, ...) -> usize;
    }

    pub fn clear_hidden_state() {
        // SAFETY: It declares the one register that it writes.
        unsafe { super::asm!("pxor mm0, mm0", out("mm0") _) }
    }
}

fn main() {
    let mut request = Request {
        caller: 0,
        rounds: 0,
        inputs: [0; 32],
    };
    let size = size_of::<Request>();
    // SAFETY: `request` has `size` bytes, and any bits are valid for it.
    while unsafe { system::call(system::READ, 0_usize, &raw mut request as usize, size) } == size {
        let mut trace = Trace {
            length: 0,
            words: [0; 128],
        };
        system::clear_hidden_state();
        CALLERS[request.caller](&request.inputs, request.rounds, &mut trace);
        let length = size_of::<usize>() * (1 + trace.length.min(128));
        // SAFETY: `trace` has at least `length` bytes.
        unsafe { system::call(system::WRITE, 1_usize, &raw const trace as usize, length) };
    }
}
