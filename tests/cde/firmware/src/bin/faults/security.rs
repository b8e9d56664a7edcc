//! Setting up the Non-secure state. The program is linked at addresses that can be either.

use core::arch::{asm, naked_asm};
use core::sync::atomic::Ordering::SeqCst;

use intrinsics_cde::coprocessor;

use crate::system::{self, HARD_FAULT, PEND_SV, Register, VTOR, Vectors};

/// With this bit an address names the same memory, and is always Secure.
pub const SECURE_ALIAS: usize = 1 << 28;

const AIRCR: Register = Register(0xe000_ed0c);
const SAU_CTRL: Register = Register(0xe000_edd0);
const SAU_RNR: Register = Register(0xe000_edd8);
const SAU_RBAR: Register = Register(0xe000_eddc);
const SAU_RLAR: Register = Register(0xe000_ede0);
pub const ICSR_NS: Register = Register(0xe002_ed04);
const VTOR_NS: Register = Register(0xe002_ed08);
const CPACR_NS: Register = Register(0xe002_ed88);

const VECTKEY: u32 = 0x05fa << 16;
const BFHFNMINS: u32 = 1 << 13;

/// It takes effect once the SAU is on.
fn make_non_secure(region: u32, start: u32, size: u32) {
    SAU_RNR.write(region);
    SAU_RBAR.write(start);
    SAU_RLAR.write((start + size - 32) | 1);
}

/// Runs `program` in the Non-secure state. The Secure state keeps an emulating HardFault handler.
pub fn leave_for(program: extern "C" fn() -> !, gives_hard_fault: bool) -> ! {
    static SECURE_VECTORS: Vectors = Vectors::new();
    let handler = crate::HardFault as *const () as usize;
    SECURE_VECTORS.0[HARD_FAULT].store(handler | SECURE_ALIAS, SeqCst);
    VTOR.write((&raw const SECURE_VECTORS as usize | SECURE_ALIAS) as u32);
    AIRCR.write(VECTKEY | if gives_hard_fault { BFHFNMINS } else { 0 });
    // SAFETY: this is Secure, privileged code, and nothing else runs.
    unsafe { coprocessor::allow_non_secure_fp() };
    CPACR_NS.write(system::CPACR.read());
    make_non_secure(0, 0, 0x8_0000);
    make_non_secure(1, 0x2000_0000, 0x8_0000);
    // SAFETY: the alias holds the same code, and the new stack is free memory.
    unsafe {
        asm!("bx {}", in(reg) switch as *const () as usize | SECURE_ALIAS,
            in("r0") program as usize & !1, in("r1") 0x2002_0000, in("r2") SAU_CTRL.0,
            options(noreturn))
    }
}

/// It must run at the Secure alias, since it makes the other one Non-secure.
#[unsafe(naked)]
extern "C" fn switch() {
    naked_asm!(
        "msr msp_ns, r1",
        "movs r1, #0; msr control, r1",
        "movs r1, #1; str r1, [r2]; dsb; isb",
        "bxns r0",
    )
}

/// Gives the Non-secure state a PendSV handler that only returns. The rest stays Secure.
pub fn install_non_secure_pend_sv() {
    const TABLE: u32 = 0x6_0000;
    const HANDLER: u32 = TABLE + 0x100;
    const BX_LR: u16 = 0x4770;
    // SAFETY: this memory lies past the program and its guest.
    unsafe {
        (TABLE as *mut u32).add(PEND_SV).write_volatile(HANDLER | 1);
        (HANDLER as *mut u16).write_volatile(BX_LR);
    }
    make_non_secure(0, TABLE, 0x200);
    SAU_CTRL.write(1);
    VTOR_NS.write(TABLE);
}
