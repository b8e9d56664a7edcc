//! The handler that a user would give `fault_handler!`. It notes a fault, clears it, and goes on.

use core::arch::naked_asm;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};

use crate::system::{CFSR, CPACR, HFSR};

/// What the handler saw of the last fault.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seen {
    pub faults: u32,
    pub cfsr: u32,
    pub hfsr: u32,
    pub cpacr: u32,
    pub exception: u32,
    pub exc_return: u32,
    pub primask: u32,
    pub control: u32,
}

/// The fields of [`Seen`], in order.
static NOTES: [AtomicU32; 8] = [const { AtomicU32::new(0) }; 8];

/// Makes the handler leave the status bits set.
pub static IS_CARELESS: AtomicBool = AtomicBool::new(false);

pub fn take_seen() -> Seen {
    let take = |index: usize| NOTES[index].swap(0, SeqCst);
    Seen {
        faults: take(0),
        cfsr: take(1),
        hfsr: take(2),
        cpacr: take(3),
        exception: take(4),
        exc_return: take(5),
        primask: take(6),
        control: take(7),
    }
}

/// It is assembly, because it also runs with the floating-point registers closed.
#[unsafe(naked)]
pub extern "C" fn own_handler() {
    naked_asm!(
        "ldr r0, ={NOTES}; ldr r1, [r0]; adds r1, #1; str r1, [r0]",
        "ldr r12, ={CFSR}; ldr r2, [r12]; ldr r3, [r12, #{HFSR} - {CFSR}]; strd r2, r3, [r0, #4]",
        "ldr r1, [r12, #{CPACR} - {CFSR}]; str r1, [r0, #12]",
        "mrs r1, ipsr; strd r1, lr, [r0, #16]",
        "mrs r1, primask; str r1, [r0, #24]; mrs r1, control; str r1, [r0, #28]",
        "ldr r0, ={IS_CARELESS}; ldrb r0, [r0]; cbnz r0, 2f",
        "str r2, [r12]; str r3, [r12, #{HFSR} - {CFSR}]",
        // The frame is on this state's main or process stack, or on the Non-secure main stack.
        "2: mov r0, sp; tst lr, #4; it ne; mrsne r0, psp",
        "and r1, lr, #0x41; cmp r1, #1; it eq; mrseq r0, msp_ns",
        "ldr r1, [r0, #24]; adds r1, #4; str r1, [r0, #24]",
        // Thumb state, with no beat done.
        "ldr r1, [r0, #28]; orr r1, #1 << 24; bic r1, #0xf000; str r1, [r0, #28]",
        "bx lr",
        ".ltorg",
        NOTES = sym NOTES,
        IS_CARELESS = sym IS_CARELESS,
        CFSR = const CFSR.0,
        HFSR = const HFSR.0,
        CPACR = const CPACR.0,
    )
}
