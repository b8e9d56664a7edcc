//! The core's registers, its vector table, and the places where code can run.

use core::arch::{asm, naked_asm};
use core::sync::atomic::{AtomicUsize, Ordering::SeqCst};

/// A system register. Each constant of this type is one that privileged code may read and write.
#[derive(Clone, Copy)]
pub struct Register(pub usize);

impl Register {
    pub fn read(self) -> u32 {
        // SAFETY: see the type.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    pub fn write(self, value: u32) {
        // SAFETY: see the type.
        unsafe {
            (self.0 as *mut u32).write_volatile(value);
            asm!("dsb; isb");
        }
    }
}

pub const SYST_CSR: Register = Register(0xe000_e010);
pub const SYST_RVR: Register = Register(0xe000_e014);
pub const SYST_CVR: Register = Register(0xe000_e018);
pub const ICSR: Register = Register(0xe000_ed04);
pub const VTOR: Register = Register(0xe000_ed08);
const SHPR1: Register = Register(0xe000_ed18);
const SHPR2: Register = Register(0xe000_ed1c);
const SHPR3: Register = Register(0xe000_ed20);
pub const SHCSR: Register = Register(0xe000_ed24);
pub const CFSR: Register = Register(0xe000_ed28);
pub const HFSR: Register = Register(0xe000_ed2c);
pub const CPACR: Register = Register(0xe000_ed88);
const FPCCR: Register = Register(0xe000_ef34);

pub const PENDSTCLR: u32 = 1 << 25;
pub const PENDSTSET: u32 = 1 << 26;
pub const PENDSVSET: u32 = 1 << 28;
pub const USGFAULTACT: u32 = 1 << 3;
pub const USGFAULTPENDED: u32 = 1 << 12;
const USGFAULTENA: u32 = 1 << 18;
pub const NOCP: u32 = 1 << 19;

const ASPEN: u32 = 1 << 31;
pub const LSPEN: u32 = 1 << 30;
const CLRONRET: u32 = 1 << 28;
const TREAT_AS_SECURE: u32 = 1 << 26;

/// Values of FPCCR. The last two are the first in the Non-secure state, which lacks their bits.
pub const STACKINGS: [(&str, u32); 4] = [
    ("lazy", ASPEN | LSPEN),
    ("eager", ASPEN),
    ("whole-bank", ASPEN | LSPEN | TREAT_AS_SECURE),
    ("clearing", ASPEN | LSPEN | CLRONRET),
];

pub fn set_stacking(fpccr: u32) {
    // SAFETY: no exception is active, and the floating-point registers are declared lost.
    unsafe {
        asm!("mrs r0, control; bic r0, #0xc; msr control, r0; isb; str r1, [r2]; dsb; isb",
            out("r0") _, in("r1") fpccr, in("r2") FPCCR.0, clobber_abi("C"));
    }
}

/// UsageFault has the priority 0x80, and SVCall the lowest of the three.
pub fn set_priorities(has_usage_fault: bool, systick: u32) {
    SHCSR.write(if has_usage_fault { USGFAULTENA } else { 0 });
    SHPR1.write(0x80 << 16);
    SHPR2.write(0xc0 << 24);
    SHPR3.write(systick << 24);
}

pub const HARD_FAULT: usize = 3;
pub const USAGE_FAULT: usize = 6;
const SUPERVISOR_CALL: usize = 11;
pub const PEND_SV: usize = 14;
pub const SYSTICK: usize = 15;

#[repr(align(512))]
pub struct Vectors(pub [AtomicUsize; 16]);

impl Vectors {
    pub const fn new() -> Self {
        Self([const { AtomicUsize::new(0) }; 16])
    }
}

static VECTORS: Vectors = Vectors::new();

pub fn set_vector(exception: usize, handler: unsafe extern "C" fn()) {
    VECTORS.0[exception].store(handler as usize, SeqCst);
}

pub fn install_vectors() {
    set_vector(HARD_FAULT, crate::HardFault);
    set_vector(USAGE_FAULT, crate::UsageFault);
    set_vector(SUPERVISOR_CALL, supervisor_call);
    VTOR.write(&raw const VECTORS as u32);
}

/// The caller names its handler in `r10`.
#[unsafe(naked)]
extern "C" fn supervisor_call() {
    naked_asm!("bx r10")
}

pub type Place = fn(extern "C" fn());

pub const PLACES: [(&str, Place); 3] = [
    ("in a thread", |body| body()),
    ("on the process stack", on_process_stack),
    ("in a handler", in_handler),
];

fn on_process_stack(body: extern "C" fn()) {
    // SAFETY: nothing else uses the memory below that address, and CONTROL.SPSEL is restored.
    unsafe {
        asm!(
            "msr psp, r0",
            "mrs r0, control; orr r0, #2; msr control, r0; isb",
            "blx r1",
            "mrs r0, control; bic r0, #2; msr control, r0; isb",
            in("r0") 0x2003_0000,
            in("r1") body,
            clobber_abi("C"),
        );
    }
}

fn in_handler(body: extern "C" fn()) {
    // SAFETY: a function of C's ABI is a valid handler.
    unsafe { asm!("svc 0", in("r10") body) };
}
