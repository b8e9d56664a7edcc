//! Multiversioning at EL1 on QEMU's `virt` board.

#![no_std]
#![no_main]

use core::arch::{asm, global_asm};

use intrinsics_aarch64::cpu;
use semihosting::println;

global_asm!(
    ".globl _start",
    "_start:",
    // Lets floating point and SVE through.
    "mov x0, 0x330000",
    "msr cpacr_el1, x0",
    "isb",
    "mov x0, 0x41000000",
    "mov sp, x0",
    "b {main}",
    main = sym main,
);

intrinsics_aarch64::multiversion! {
    #[target_version("sve2")]
    fn version() -> &'static str {
        // SAFETY: it reads the vector length into a spare register.
        unsafe { asm!("cntb {}", out(reg) _) };
        "sve2"
    }
    #[target_version("sve")]
    fn version() -> &'static str { "sve" }
    #[target_version("dotprod")]
    fn version() -> &'static str { "dotprod" }
    #[target_version("simd")]
    fn version() -> &'static str { "simd" }
    #[target_version("default")]
    fn version() -> &'static str { "default" }
}

extern "C" fn main() -> ! {
    println!("at reset: {}", version());
    // SAFETY: this is EL1, `_start` has switched the units on, and QEMU's atomics need no MMU.
    unsafe { cpu::set_features(cpu::read_id_registers()) };
    println!("ID registers: {}", version());
    // SAFETY: every CPU has CRC32 from Armv8.1-A on, and so does the Cortex-A53.
    unsafe { cpu::set_features("crc".parse().unwrap()) };
    println!("mask: {}", version());
    semihosting::process::exit(0)
}
