//! The system registers that the handler uses.

use core::arch::asm;

/// Each register below is an offset from here, within reach of one load.
pub const BASE: usize = 0xe000_ed00;
pub const SHCSR: usize = 0x24;
pub const CFSR: usize = 0x28;
pub const HFSR: usize = 0x2c;
pub const CPACR: usize = 0x88;
pub const FPCCR: usize = 0x234;
pub const FPCAR: usize = 0x238;
pub const FPDSCR: usize = 0x23c;
pub const MVFR0: usize = 0x240;
pub const MVFR1: usize = 0x244;

// In SHCSR.
const USGFAULTACT: u32 = 1 << 3;
const USGFAULTPENDED: u32 = 1 << 12;

// In CFSR.
pub const NOCP: u32 = 1 << 19;
/// After these the frame or the instruction may be unreadable, or the fault is another's: errors
/// in fetching and stacking, an imprecise bus error, a bad exception return, and stack overflow.
pub const UNSOUND: u32 = 0x0014_3d39;

// In HFSR.
pub const VECTTBL: u32 = 1 << 1;
pub const FORCED: u32 = 1 << 30;

// In CPACR. Coprocessor 11 must have the bits of coprocessor 10.
pub const FP_PRIVILEGED: u32 = 1 << 20;
pub const FP_UNPRIVILEGED: u32 = 1 << 21;

// In FPCCR.
pub const LSPACT: u32 = 1 << 0;
pub const LAZY_UNPRIVILEGED: u32 = 1 << 1;
pub const TREAT_AS_SECURE: u32 = 1 << 26;
pub const ASPEN: u32 = 1 << 31;

// In MVFR0 and MVFR1.
pub const DOUBLE_PRECISION: u32 = 0xf00;
pub const MVE: u32 = 0xf00;

// In CONTROL.
const UNPRIVILEGED: u32 = 1 << 0;
/// FPCA and SFPA.
pub const FP_CONTEXT: u32 = 0b11 << 2;

/// Its exception number.
pub const USAGE_FAULT: u32 = 6;

/// Whether any of `bits` is set in `register`.
pub fn has(register: usize, bits: u32) -> bool {
    // SAFETY: the registers above are readable in a handler, and reading them does nothing.
    unsafe { ((BASE + register) as *const u32).read_volatile() & bits != 0 }
}

pub fn is_thread_privileged() -> bool {
    let control: u32;
    // SAFETY: it only reads a register.
    unsafe { asm!("mrs {}, control", out(reg) control, options(nomem, nostack, preserves_flags)) };
    control & UNPRIVILEGED == 0
}

/// Clears the status bits of the fault that is about to return.
///
/// All faults share one NOCP bit, so it stays while another UsageFault has yet to read it.
pub fn acknowledge() {
    // SAFETY: writing a one clears that status bit, and no other.
    let clear = |register, bit| unsafe { ((BASE + register) as *mut u32).write_volatile(bit) };
    let exception: u32;
    // SAFETY: it only reads a register.
    unsafe { asm!("mrs {}, ipsr", out(reg) exception, options(nomem, nostack, preserves_flags)) };
    let waiting = if exception == USAGE_FAULT {
        // An instruction that an interrupt emulated from here on would leave its NOCP to us.
        // SAFETY: it only masks interrupts, and the exception's return undoes it.
        unsafe { asm!("cpsid f", options(nostack, preserves_flags)) };
        USGFAULTPENDED
    } else {
        clear(HFSR, FORCED);
        USGFAULTPENDED | USGFAULTACT
    };
    if !has(SHCSR, waiting) {
        clear(CFSR, NOCP);
    }
}
