//! The fault: telling an instruction to emulate from a real fault, and leaving no trace of either.

use core::arch::naked_asm;
use core::mem::offset_of;

use super::Instruction;
use super::execute::{FpRegisters, PC};
use super::frame::{Frame, GROWTH, Saved};
use super::system::{self, *};
use crate::model::{Bank, Failure};

/// Whether the compiler may use floating-point registers in the handler and the models.
const BUILD_USES_FP: bool = cfg!(any(target_abi = "eabihf", cde_fp_operands));

/// In the stacked xPSR.
const SECURE_FP_ACTIVE: u32 = 1 << 20;

/// Emulates the instruction that faulted.
///
/// It takes EXC_RETURN in `r0`, and gives back whether it succeeded in `r0` and the EXC_RETURN to
/// leave with in `r1`. The floating-point instructions are numbers, since the build may lack them.
///
/// # Safety
///
/// Only `fault_handler!` may call it.
#[unsafe(naked)]
pub unsafe extern "C" fn trap() {
    naked_asm!(
        ".macro cde_constant to, value",
        "movw \\to, #:lower16:\\value; movt \\to, #:upper16:\\value",
        ".endm",

        // Leave most other faults before touching the stack, which may be what failed.
        "mov r1, r0; movs r0, #0",
        "cde_constant r12, {BASE}",
        "cde_constant r3, {UNSOUND}",
        "ldr r2, [r12, #{CFSR}]; tst r2, r3; bne 9f",
        "mrs r3, ipsr; cmp r3, #{USAGE_FAULT}; beq 2f",
        "ldr r3, [r12, #{HFSR}]; tst r3, #{FORCED}; beq 9f; tst r3, #{VECTTBL}; bne 9f; b 3f",
        // A UsageFault with no cause at all has lost it to the handler of a fault that came between.
        "2: lsrs r3, r2, #16; beq 4f",
        "3: tst r2, #{NOCP}; beq 9f",

        "4: mov r0, sp; sub sp, #{GROWTH}",
        "push {{r0, r1}}; push {{r4-r11}}; sub sp, #{FP_SIZE}; mov r4, lr; mov r5, r12",
        // No interrupt may find CPACR and FPCCR as they are about to be.
        "mrs r6, primask; cpsid i",
        "ldr r8, [r5, #{CPACR}]; ldr r9, [r5, #{FPCCR}]; ldr r10, [r5, #{FPCAR}]",

        // If the registers hold values that CPACR keeps from being stacked, we borrow them (r11).
        "mov r11, #0",
        "tst r8, #{FP_PRIVILEGED}",
        ".if {BUILD_USES_FP}; beq 5f; .else; beq 7f; .endif",
        "tst r8, #{FP_UNPRIVILEGED}; bne 6f",
        "and r0, r9, #{LSPACT} | {LAZY_UNPRIVILEGED}; cmp r0, #{LSPACT} | {LAZY_UNPRIVILEGED}; bne 6f",
        "5: mov r11, #1",
        "orr r0, r8, #{FP_PRIVILEGED} * 0b101; str r0, [r5, #{CPACR}]",
        "bic r0, r9, #{LSPACT}; str r0, [r5, #{FPCCR}]; dsb",
        // A new context would reset FPSCR and VPR before we had saved them.
        "mrs r0, control; orr r0, #{FP_CONTEXT}; msr control, r0; isb",

        // This first floating-point instruction also completes any other lazy stacking.
        "6: ldr r0, [r5, #{CPACR}]; tst r0, #{FP_PRIVILEGED}; beq 7f",
        ".inst.w 0xec8d0a20 @ vstmia sp, {{s0-s31}}",
        ".inst.w 0xeef10a10 @ vmrs r0, fpscr",
        "str r0, [sp, #{FPSCR}]",
        // Without automatic stacking we inherit the faulting code's modes and predicates.
        "ldr r0, [r5, #{FPDSCR}]",
        ".inst.w 0xeee10a10 @ vmsr fpscr, r0",
        "movs r0, #0; str r0, [sp, #{VPR}]",
        "ldr r1, [r5, #{MVFR1}]; tst r1, #{MVE}; beq 7f",
        ".inst.w 0xeefc1a10 @ vmrs r1, vpr",
        ".inst.w 0xeeec0a10 @ vmsr vpr, r0",
        "str r1, [sp, #{VPR}]",

        "7: mov r0, sp; mov r1, r8; mov r2, r9; bl {emulate}",

        "ldr r1, [r5, #{CPACR}]; tst r1, #{FP_PRIVILEGED}; beq 8f",
        ".inst.w 0xec9d0a20 @ vldmia sp, {{s0-s31}}",
        "ldr r1, [sp, #{FPSCR}]",
        ".inst.w 0xeee11a10 @ vmsr fpscr, r1",
        "ldr r1, [r5, #{MVFR1}]; tst r1, #{MVE}; beq 22f",
        "ldr r1, [sp, #{VPR}]",
        ".inst.w 0xeeec1a10 @ vmsr vpr, r1",
        // The handler's own context ends here.
        "22: mrs r1, control; bic r1, #{FP_CONTEXT}; msr control, r1; isb",
        "8: cmp r11, #0; beq 23f",
        "str r10, [r5, #{FPCAR}]; str r9, [r5, #{FPCCR}]; str r8, [r5, #{CPACR}]; dsb; isb",
        "23: msr primask, r6",
        "mov lr, r4; add sp, #{FP_SIZE}; pop {{r4-r11}}; ldrd r2, r1, [sp]; mov sp, r2",
        "9: bx lr",
        ".purgem cde_constant",
        emulate = sym emulate,
        BUILD_USES_FP = const BUILD_USES_FP as u32,
        GROWTH = const GROWTH,
        FP_SIZE = const size_of::<FpRegisters>(),
        FPSCR = const offset_of!(FpRegisters, fpscr),
        VPR = const offset_of!(FpRegisters, vpr),
        BASE = const BASE,
        CFSR = const CFSR,
        NOCP = const NOCP,
        UNSOUND = const UNSOUND,
        USAGE_FAULT = const USAGE_FAULT,
        HFSR = const HFSR,
        FORCED = const FORCED,
        VECTTBL = const VECTTBL,
        CPACR = const CPACR,
        FP_PRIVILEGED = const FP_PRIVILEGED,
        FP_UNPRIVILEGED = const FP_UNPRIVILEGED,
        FPCCR = const FPCCR,
        LSPACT = const LSPACT,
        LAZY_UNPRIVILEGED = const LAZY_UNPRIVILEGED,
        FPCAR = const FPCAR,
        FP_CONTEXT = const FP_CONTEXT,
        FPDSCR = const FPDSCR,
        MVFR1 = const MVFR1,
        MVE = const MVE,
    )
}

/// Whether the fault was a CDE instruction that has now run. `cpacr` and `fpccr` are as it left them.
///
/// # Safety
///
/// `saved` is what [`trap`] built.
unsafe extern "C" fn emulate(saved: *mut Saved, cpacr: u32, fpccr: u32) -> bool {
    // SAFETY: the caller's promise, once the part that `trap` may have skipped is written.
    let saved = unsafe {
        if !has(CPACR, FP_PRIVILEGED) {
            (&raw mut (*saved).fp).write(FpRegisters::default());
        }
        &mut *saved
    };
    // Lazy stacking may have failed since `trap` looked.
    let Some(mut frame) = Frame::find(saved).filter(|_| !has(CFSR, UNSOUND)) else {
        return false;
    };
    let mut registers = frame.load(false);
    let address = registers.core[PC];
    let word = registers.can_begin().then(|| fetch(address));
    let Some(instruction) = word.flatten().and_then(Instruction::decode) else {
        return false;
    };

    let (bank, ..) = instruction.form.shape();
    let uses_fp = !matches!(bank, Bank::Core | Bank::Pair);
    if is_denied(&frame, uses_fp, cpacr, fpccr) {
        return false;
    }
    if uses_fp {
        registers = frame.load(true);
    }
    let has_registers = match bank {
        Bank::Double => has(MVFR1, MVE) || has(MVFR0, DOUBLE_PRECISION),
        Bank::Vector => has(MVFR1, MVE),
        _ => true,
    };
    // Like any floating-point instruction, the real one would begin a context where there is none.
    let is_secure = frame.is_secure();
    let has_context = frame.has_fp() && (!is_secure || registers.xpsr & SECURE_FP_ACTIVE != 0);
    let begins_context = uses_fp && !has_context && fpccr & ASPEN != 0;
    if begins_context {
        // The handler has just begun its own, so it knows what a fresh one holds.
        let fresh = frame.handler_fp();
        (registers.fp.fpscr, registers.fp.vpr) = (fresh.fpscr, fresh.vpr);
        registers.xpsr |= if is_secure { SECURE_FP_ACTIVE } else { 0 };
    }

    let cp = instruction.cp;
    match has_registers.then(|| registers.execute(instruction)) {
        Some(Ok(())) => {}
        Some(Err(Failure::NoModel)) => return false,
        Some(Err(Failure::NoOperation)) => {
            panic!("the model of coprocessor {cp} lacks `{instruction}`, at {address:#010x}")
        }
        None if !crate::model::is_present(cp) => return false,
        None => panic!("this core lacks the registers of `{instruction}`, at {address:#010x}"),
    }

    if begins_context && !frame.has_fp() {
        frame.add_fp();
    }
    frame.store(&mut registers, uses_fp);
    system::acknowledge();
    true
}

/// Whether CPACR makes this a real fault.
fn is_denied(frame: &Frame, uses_fp: bool, cpacr: u32, fpccr: u32) -> bool {
    let grants = |is_privileged| {
        cpacr & FP_PRIVILEGED != 0 && (is_privileged || cpacr & FP_UNPRIVILEGED != 0)
    };
    let has_access = grants(frame.is_privileged());
    let must_stay_lazy = fpccr & LSPACT != 0 && !grants(fpccr & LAZY_UNPRIVILEGED == 0);
    if uses_fp {
        !has_access || must_stay_lazy
    } else {
        // The core could neither stack this context nor unstack it.
        frame.has_fp() && !has_access && !must_stay_lazy
    }
}

/// The 32-bit instruction at `address`, if that is what stands there.
fn fetch(address: u32) -> Option<u32> {
    // SAFETY: the core has fetched this instruction, and the second half is read only if it has one.
    let half = |index| u32::from(unsafe { (address as *const u16).add(index).read_volatile() });
    let first = half(0);
    (first >= 0xe800).then(|| first << 16 | half(1))
}
