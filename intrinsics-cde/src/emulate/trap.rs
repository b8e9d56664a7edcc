//! The fault: finding the interrupted code's registers, and putting them back.

use core::arch::{asm, naked_asm};
use core::mem::offset_of;

use super::Instruction;
use super::execute::{FpRegisters, PC, Registers};
use crate::model::{Bank, Failure};

const SHCSR: usize = 0xe000_ed24;
const CFSR: usize = 0xe000_ed28;
const HFSR: usize = 0xe000_ed2c;
const CPACR: usize = 0xe000_ed88;
const FPCCR: usize = 0xe000_ef34;
const FPDSCR: usize = 0xe000_ef3c;
const MVFR0: usize = 0xe000_ef40;
const MVFR1: usize = 0xe000_ef44;

const USGFAULTACT: u32 = 1 << 3;
const NOCP: u32 = 1 << 19;
/// After these the frame or the instruction may be unreadable, or the fault is another's: errors
/// in fetching and stacking, an imprecise bus error, and stack overflow.
const UNSOUND: u32 = 0x0010_3d39;
const FORCED: u32 = 1 << 30;
const FP_ACCESS: u32 = 1 << 20;
const ASPEN: u32 = 1 << 31;
const TREAT_AS_SECURE: u32 = 1 << 26;
/// In MVFR0 and MVFR1.
const DOUBLE_PRECISION: u32 = 0xf00;
const MVE: u32 = 0xf00;
/// In the stacked xPSR.
const SECURE_FP_ACTIVE: u32 = 1 << 20;

// The bits of EXC_RETURN.
const SECURE_HANDLER: u32 = 1 << 0;
const PROCESS_STACK: u32 = 1 << 2;
const BASIC_FRAME: u32 = 1 << 4;
const DEFAULT_STACKING: u32 = 1 << 5;
const SECURE_STACK: u32 = 1 << 6;

// The words of a frame.
const STACKED: [usize; 7] = [0, 1, 2, 3, 12, 14, PC];
const XPSR_AT: usize = 7;
const S0_AT: usize = 8;
const FPSCR_AT: usize = 24;
const VPR_AT: usize = 25;
const S16_AT: usize = 26;
const LONGEST: usize = 42;

/// What [`trap`] puts on the main stack, and takes back afterwards.
#[repr(C)]
struct Saved {
    /// Written only if the floating-point registers are enabled.
    fp: FpRegisters,
    r4_to_r11: [u32; 8],
    /// The main stack pointer to return with. Below the first value is room for a frame to grow.
    main_stack: *mut u32,
    exc_return: u32,
}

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
        // Skips to `to` unless the system register at `address` has one of `bits`.
        ".macro cde_unless address, bits, to",
        "movw r2, #:lower16:\\address; movt r2, #:upper16:\\address",
        "ldr r2, [r2]; tst r2, #\\bits; beq \\to",
        ".endm",

        // Leave most other faults before touching the stack, which may be what failed.
        "mov r1, r0; movs r0, #0",
        "cde_unless {CFSR}, {NOCP}, 4f",
        "movw r3, #:lower16:{UNSOUND}; movt r3, #:upper16:{UNSOUND}; tst r2, r3; bne 4f",

        "mov r0, sp; sub sp, #{ROOM}",
        "push {{r0, r1}}; push {{r4-r11}}; sub sp, #{FP_SIZE}; mov r4, lr",
        "cde_unless {CPACR}, {FP_ACCESS}, 2f",
        // This first floating-point instruction also completes any lazy stacking.
        ".inst.w 0xec8d0a20 @ vstmia sp, {{s0-s31}}",
        ".inst.w 0xeef10a10 @ vmrs r0, fpscr",
        "str r0, [sp, #{FPSCR}]",
        // Without automatic stacking we inherit the faulting code's modes and predicates.
        "movw r0, #:lower16:{FPDSCR}; movt r0, #:upper16:{FPDSCR}; ldr r0, [r0]",
        ".inst.w 0xeee10a10 @ vmsr fpscr, r0",
        "movs r0, #0; str r0, [sp, #{VPR}]",
        "cde_unless {MVFR1}, {MVE}, 2f",
        ".inst.w 0xeefc1a10 @ vmrs r1, vpr",
        ".inst.w 0xeeec0a10 @ vmsr vpr, r0",
        "str r1, [sp, #{VPR}]",

        "2: mov r0, sp; bl {emulate}",

        "cde_unless {CPACR}, {FP_ACCESS}, 3f",
        ".inst.w 0xec9d0a20 @ vldmia sp, {{s0-s31}}",
        "ldr r1, [sp, #{FPSCR}]",
        ".inst.w 0xeee11a10 @ vmsr fpscr, r1",
        "cde_unless {MVFR1}, {MVE}, 3f",
        "ldr r1, [sp, #{VPR}]",
        ".inst.w 0xeeec1a10 @ vmsr vpr, r1",
        "3: mov lr, r4; add sp, #{FP_SIZE}; pop {{r4-r11}}; ldrd r2, r1, [sp]; mov sp, r2",
        "4: bx lr",
        ".purgem cde_unless",
        emulate = sym emulate,
        ROOM = const 4 * (LONGEST - S0_AT),
        FP_SIZE = const size_of::<FpRegisters>(),
        FPSCR = const offset_of!(FpRegisters, fpscr),
        VPR = const offset_of!(FpRegisters, vpr),
        CFSR = const CFSR,
        NOCP = const NOCP,
        UNSOUND = const UNSOUND,
        CPACR = const CPACR,
        FP_ACCESS = const FP_ACCESS,
        FPDSCR = const FPDSCR,
        MVFR1 = const MVFR1,
        MVE = const MVE,
    )
}

/// Whether any of `bits` is set in a system register.
fn has(address: usize, bits: u32) -> bool {
    // SAFETY: the addresses above are readable in a handler, and reading them does nothing.
    unsafe { (address as *const u32).read_volatile() & bits != 0 }
}

/// Whether the fault was a CDE instruction that has now run.
///
/// # Safety
///
/// `saved` is what [`trap`] built.
unsafe extern "C" fn emulate(saved: *mut Saved) -> bool {
    let fp_enabled = has(CPACR, FP_ACCESS);
    // SAFETY: the caller's promise, once the part that `trap` may have skipped is written.
    let saved = unsafe {
        if !fp_enabled {
            (&raw mut (*saved).fp).write(FpRegisters::default());
        }
        &mut *saved
    };
    let Some(mut frame) = Frame::find(saved) else {
        return false;
    };
    let mut registers = frame.load(saved);
    let address = registers.core[PC];
    let Some(instruction) = fetch(address).and_then(Instruction::decode) else {
        return false;
    };

    let (bank, ..) = instruction.form.shape();
    let uses_fp = !matches!(bank, Bank::Core | Bank::Pair);
    if uses_fp && !fp_enabled {
        // The real unit would fault too.
        return false;
    }
    let has_registers = match bank {
        Bank::Double => has(MVFR1, MVE) || has(MVFR0, DOUBLE_PRECISION),
        Bank::Vector => has(MVFR1, MVE),
        _ => true,
    };
    // Like any floating-point instruction, the real one would begin a context where there is none.
    let is_secure = saved.exc_return & SECURE_STACK != 0;
    let has_context = frame.has_fp && (!is_secure || registers.xpsr & SECURE_FP_ACTIVE != 0);
    let begins_context = uses_fp && !has_context && has(FPCCR, ASPEN);
    if begins_context {
        // The handler has just begun its own, so it knows what a fresh one holds.
        (registers.fp.fpscr, registers.fp.vpr) = (saved.fp.fpscr, saved.fp.vpr);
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

    if begins_context && !frame.has_fp {
        frame.add_fp(saved);
    }
    frame.store(saved, registers);
    acknowledge();
    true
}

/// The 32-bit instruction at `address`, if that is what stands there.
fn fetch(address: u32) -> Option<u32> {
    // SAFETY: the core has fetched this instruction, and the second half is read only if it has one.
    let half = |index| u32::from(unsafe { (address as *const u16).add(index).read_volatile() });
    let first = half(0);
    (first >= 0xe800).then(|| first << 16 | half(1))
}

/// Clears the fault's status bits.
fn acknowledge() {
    let exception: u32;
    // SAFETY: it only reads a register.
    unsafe { asm!("mrs {}, ipsr", out(reg) exception, options(nomem, nostack, preserves_flags)) };
    let is_hard_fault = exception == 3;
    // SAFETY: writing a one clears that status bit, and no other.
    unsafe {
        if is_hard_fault {
            (HFSR as *mut u32).write_volatile(FORCED);
        }
        // A UsageFault handler that was preempted may not have seen its own NOCP yet.
        if !(is_hard_fault && has(SHCSR, USGFAULTACT)) {
            (CFSR as *mut u32).write_volatile(NOCP);
        }
    }
}

/// What the core stacked on taking the fault.
struct Frame {
    start: *mut u32,
    has_fp: bool,
    /// Whether a frame with floating-point registers has all of them, not just the first 16.
    whole_bank: bool,
}

impl Frame {
    /// `None` if the fault came from the other Security state, or by way of it.
    fn find(saved: &Saved) -> Option<Self> {
        let is = |bit| saved.exc_return & bit != 0;
        if is(SECURE_STACK) != is(SECURE_HANDLER) || !is(DEFAULT_STACKING) {
            return None;
        }
        let mut start = saved.main_stack;
        if is(PROCESS_STACK) {
            // SAFETY: it only reads a register.
            unsafe { asm!("mrs {}, psp", out(reg) start, options(nostack, preserves_flags)) };
        }
        let whole_bank = is(SECURE_STACK) && has(FPCCR, TREAT_AS_SECURE);
        Some(Self {
            start,
            has_fp: !is(BASIC_FRAME),
            whole_bank,
        })
    }

    fn length(&self) -> usize {
        match (self.has_fp, self.whole_bank) {
            (false, _) => S0_AT,
            (true, false) => S16_AT,
            (true, true) => LONGEST,
        }
    }

    /// Pairs each register that the frame holds with its word there.
    fn each(&self, registers: &mut Registers, visit: impl Fn(&mut u32, *mut u32)) {
        let words = (0..self.length()).map(|index| self.start.wrapping_add(index));
        for (index, word) in words.enumerate() {
            let register = match index {
                ..XPSR_AT => &mut registers.core[STACKED[index]],
                XPSR_AT => &mut registers.xpsr,
                S0_AT..FPSCR_AT => &mut registers.fp.s[index - S0_AT],
                FPSCR_AT => &mut registers.fp.fpscr,
                VPR_AT => &mut registers.fp.vpr,
                S16_AT.. => &mut registers.fp.s[index - S16_AT + 16],
            };
            visit(register, word);
        }
    }

    fn load(&self, saved: &Saved) -> Registers {
        let mut registers = Registers {
            core: [0; 16],
            xpsr: 0,
            fp: saved.fp,
        };
        registers.core[4..12].copy_from_slice(&saved.r4_to_r11);
        self.each(&mut registers, |register, word| {
            // SAFETY: the word is in the frame.
            *register = unsafe { word.read_volatile() }
        });
        registers
    }

    fn store(&self, saved: &mut Saved, mut registers: Registers) {
        // SAFETY: the word is in the frame.
        self.each(&mut registers, |register, word| unsafe {
            word.write_volatile(*register)
        });
        saved.r4_to_r11.copy_from_slice(&registers.core[4..12]);
        saved.fp.s = registers.fp.s;
        if !self.has_fp {
            saved.fp.vpr = registers.fp.vpr;
        }
    }

    /// Makes room for the floating-point registers, leaving every word to be stored again.
    ///
    /// Returning through a long frame is what makes the floating-point context active. Without
    /// that, the next interrupt would not preserve the result.
    fn add_fp(&mut self, saved: &mut Saved) {
        self.has_fp = true;
        self.start = self.start.wrapping_sub(self.length() - S0_AT);
        saved.exc_return &= !BASIC_FRAME;
        if saved.exc_return & PROCESS_STACK == 0 {
            saved.main_stack = self.start;
            return;
        }
        let limit: *mut u32;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, psplim", out(reg) limit, options(nostack, preserves_flags)) };
        assert!(
            self.start >= limit,
            "the process stack has no room for a floating-point frame"
        );
        // SAFETY: the frame still ends where it did, and a handler does not run on this stack.
        unsafe { asm!("msr psp, {}", in(reg) self.start, options(nostack, preserves_flags)) };
    }
}
