//! Where the registers of the code that faulted are kept.

use core::arch::asm;

use super::execute::{FpRegisters, PC, Registers};
use super::system::{self, FPCCR, TREAT_AS_SECURE, has};

// The bits of EXC_RETURN.
const SECURE_HANDLER: u32 = 1 << 0;
const PROCESS_STACK: u32 = 1 << 2;
const THREAD: u32 = 1 << 3;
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

// The words that a Non-secure interrupt puts before a Secure frame: a signature, a gap, r4 to r11.
const R4_AT: usize = 2;
const PREFIX: usize = 10;
/// The signature before a frame with floating-point registers.
const FP_SIGNATURE: u32 = 0xfefa_125a;

/// The most bytes that a frame can grow by.
pub const GROWTH: usize = 4 * (LONGEST - S0_AT);

/// What `trap` puts on the main stack, and takes back afterwards.
#[repr(C)]
pub struct Saved {
    /// Written only if the handler has access to the floating-point registers.
    pub fp: FpRegisters,
    r4_to_r11: [u32; 8],
    /// The main stack pointer to return with. Below the first value is room for a frame to grow.
    main_stack: *mut u32,
    exc_return: u32,
}

/// What the core stacked on taking the fault, and what `trap` saved beside it.
pub struct Frame<'a> {
    saved: &'a mut Saved,
    /// Its lowest word.
    bottom: *mut u32,
}

impl<'a> Frame<'a> {
    /// `None` if the fault came from the other Security state.
    pub fn find(saved: &'a mut Saved) -> Option<Self> {
        let bottom = saved.main_stack;
        let mut frame = Self { saved, bottom };
        if frame.is_on_process_stack() {
            // SAFETY: it only reads a register.
            unsafe {
                asm!("mrs {}, psp", out(reg) frame.bottom, options(nostack, preserves_flags))
            };
        }
        (frame.is_secure() == frame.is(SECURE_HANDLER)).then_some(frame)
    }

    fn is(&self, bit: u32) -> bool {
        self.saved.exc_return & bit != 0
    }

    /// A handler can run with the process stack selected, but never uses it.
    fn is_on_process_stack(&self) -> bool {
        self.is(THREAD) && self.is(PROCESS_STACK)
    }

    /// True if the fault is tail-chained to a Non-secure interrupt that overtook it.
    fn has_prefix(&self) -> bool {
        !self.is(DEFAULT_STACKING)
    }

    pub fn is_secure(&self) -> bool {
        self.is(SECURE_STACK)
    }

    pub fn is_privileged(&self) -> bool {
        !self.is(THREAD) || system::is_thread_privileged()
    }

    pub fn has_fp(&self) -> bool {
        !self.is(BASIC_FRAME)
    }

    /// The registers as the handler's first floating-point instruction found them.
    pub fn handler_fp(&self) -> &FpRegisters {
        &self.saved.fp
    }

    /// In words, without the prefix.
    fn length(&self) -> usize {
        if !self.has_fp() {
            S0_AT
        } else if self.is_secure() && has(FPCCR, TREAT_AS_SECURE) {
            LONGEST
        } else {
            S16_AT
        }
    }

    /// Pairs each register that the frame holds with its word there.
    fn each(&self, registers: &mut Registers, with_fp: bool, visit: impl Fn(&mut u32, *mut u32)) {
        let mut start = self.bottom;
        if self.has_prefix() {
            for (index, register) in registers.core[4..12].iter_mut().enumerate() {
                visit(register, start.wrapping_add(R4_AT + index));
            }
            start = start.wrapping_add(PREFIX);
        }
        let length = if with_fp { self.length() } else { S0_AT };
        let words = (0..length).map(|index| start.wrapping_add(index));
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

    /// Without `with_fp` it leaves that part of the frame alone, which may not be written yet.
    pub fn load(&self, with_fp: bool) -> Registers {
        let mut registers = Registers {
            core: [0; 16],
            xpsr: 0,
            fp: self.saved.fp,
        };
        registers.core[4..12].copy_from_slice(&self.saved.r4_to_r11);
        self.each(&mut registers, with_fp, |register, word| {
            // SAFETY: the word is in the frame.
            *register = unsafe { word.read_volatile() }
        });
        registers
    }

    pub fn store(&mut self, registers: &mut Registers, with_fp: bool) {
        // SAFETY: the word is in the frame.
        self.each(registers, with_fp, |register, word| unsafe {
            word.write_volatile(*register)
        });
        self.saved.r4_to_r11.copy_from_slice(&registers.core[4..12]);
        self.saved.fp.s = registers.fp.s;
        if !self.has_fp() {
            self.saved.fp.vpr = registers.fp.vpr;
        }
    }

    /// Makes room for the floating-point registers, leaving every register to be stored again.
    ///
    /// Returning through a long frame is what makes the floating-point context active. Without
    /// that, the next interrupt would not preserve the result.
    pub fn add_fp(&mut self) {
        self.saved.exc_return &= !BASIC_FRAME;
        let added = self.length() - S0_AT;
        self.bottom = self.bottom.wrapping_sub(added);
        if self.is_on_process_stack() {
            let mut words = (0..added).map(|index| self.bottom.wrapping_add(index));
            assert!(
                words.all(|word| can_push_at(word, self.is_privileged())),
                "the process stack has no room for a floating-point frame"
            );
            // SAFETY: the frame still ends where it did, and a handler does not run on this stack.
            unsafe { asm!("msr psp, {}", in(reg) self.bottom, options(nostack, preserves_flags)) };
        } else {
            self.saved.main_stack = self.bottom;
        }
        if self.has_prefix() {
            // SAFETY: the word is in the frame.
            unsafe { self.bottom.write_volatile(FP_SIGNATURE) };
        }
    }
}

/// Whether the process stack's limit and the MPU would let a thread push a word at `address`.
fn can_push_at(address: *mut u32, is_privileged: bool) -> bool {
    /// In the answer of `tt`.
    const WRITABLE: u32 = 1 << 19;
    let (limit, privileged, unprivileged): (*mut u32, u32, u32);
    // SAFETY: these only read a register and the MPU's settings.
    unsafe {
        asm!("mrs {}, psplim", "tt {}, {at}", "ttt {}, {at}",
            out(reg) limit, out(reg) privileged, out(reg) unprivileged, at = in(reg) address,
            options(nostack, preserves_flags));
    }
    let rights = if is_privileged {
        privileged
    } else {
        unprivileged
    };
    address >= limit && rights & WRITABLE != 0
}
