//! Calls `spin(10)`, prints `hello` and exits, with no library but `core`.

#![no_std]
#![no_main]

use core::arch::global_asm;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

unsafe extern "C" {
    /// Executes two instructions, or packets, for each turn and one to return.
    fn spin(turns: u32);
    fn print_and_exit(text: *const u8, length: usize) -> !;
}

#[unsafe(no_mangle)]
extern "C" fn start() -> ! {
    // Out of the optimiser's sight, so that `core`'s own code has to be linked and run.
    let bytes = core::hint::black_box(c"hello\n".to_bytes());
    let text = core::str::from_utf8(bytes).unwrap();
    // SAFETY: both are defined below, and the text is followed by a zero byte.
    unsafe {
        spin(10);
        print_and_exit(text.as_ptr(), text.len())
    }
}

#[cfg(target_arch = "arm")]
global_asm!(
    ".section .vectors, \"a\"; .word 0x20010000, _start",
    ".text",
    ".globl _start, spin, print_and_exit",
    ".thumb_func; _start: b start",
    ".thumb_func; spin: subs r0, #1; bne spin; bx lr; .size spin, . - spin",
    ".thumb_func; print_and_exit: mov r1, r0; movs r0, #4; bkpt 0xab",
    "movs r0, #0x18; ldr r1, =0x20026; bkpt 0xab",
);

#[cfg(target_arch = "hexagon")]
global_asm!(
    ".globl _start, spin, print_and_exit",
    "_start: jump start",
    ".type spin, @function",
    "spin: { r0 = add(r0, #-1); p0 = cmp.gt(r0, #1) }",
    "if (p0) jump spin",
    "jumpr r31",
    ".size spin, . - spin",
    "print_and_exit: { r2 = r1; r1 = r0; r0 = #1; r6 = #64 }",
    "trap0(#1)",
    "{ r0 = #0; r6 = #94 }",
    "trap0(#1)",
    options(raw),
);

#[cfg(target_arch = "aarch64")]
global_asm!(
    ".globl _start, spin, print_and_exit",
    "_start: b start",
    "spin: sub w0, w0, #1; cbnz w0, spin; ret; .size spin, . - spin",
    "print_and_exit: mov x2, x1; mov x1, x0; mov x0, #1; mov x8, #64; svc #0",
    "mov x0, #0; mov x8, #94; svc #0",
);

#[cfg(any(target_arch = "riscv32", target_arch = "riscv64"))]
global_asm!(
    ".globl _start, spin, print_and_exit",
    "_start: tail start",
    "spin: 2: addi a0, a0, -1; bnez a0, 2b; ret; .size spin, . - spin",
    "print_and_exit: mv a2, a1; mv a1, a0; li a0, 1; li a7, 64; ecall",
    "li a0, 0; li a7, 94; ecall",
);
