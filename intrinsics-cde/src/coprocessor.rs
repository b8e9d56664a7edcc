//! Enabling a coprocessor, and asking whether it is.
//!
//! After reset every coprocessor is off, and its instructions fault.
//!
//! The intrinsics are pure, so the compiler is free to move them. The assembly of stable Rust stays
//! after [`enable`], but LLVM's intrinsics (the `nightly` feature) **can move above it**, as they do
//! in C. Nothing moves out of the closure of [`with_enabled`], so prefer that.
//!
//! QEMU has no CDE: there [`is_enabled`] is always false. On the host each thread has its own copy
//! of the two registers, and the intrinsics run whatever these hold.

use crate::imm::{Bits3, Imm};
use crate::lowering::fenced;

/// The floating-point and MVE registers count as these two coprocessors.
const FP: [u32; 2] = [10, 11];

#[derive(Clone, Copy)]
enum Control {
    /// Two bits for each coprocessor: none, privileged or full access.
    Cpacr,
    /// One bit for each, set if Non-secure code may use it.
    Nsacr,
}

const fn full_access(cp: u32) -> u32 {
    0b11 << (2 * cp)
}

/// Gives all code access to coprocessor `CP`, and to the floating-point and MVE registers that the
/// `vcx` forms use, where the core has them.
///
/// # Safety
///
/// The caller must be privileged, and nothing else may change CPACR meanwhile.
#[inline]
pub unsafe fn enable<const CP: u32>()
where
    Imm<CP>: Bits3,
{
    let bits = full_access(CP) | full_access(FP[0]) | full_access(FP[1]);
    // SAFETY: the caller's promise.
    unsafe { Control::Cpacr.write(Control::Cpacr.read() | bits) }
}

/// Calls [`enable`], then `body`, none of which can run earlier. The coprocessor stays enabled.
///
/// # Safety
///
/// As for [`enable`].
#[inline]
pub unsafe fn with_enabled<const CP: u32, R>(body: impl FnOnce() -> R) -> R
where
    Imm<CP>: Bits3,
{
    // SAFETY: the caller's promise.
    unsafe { enable::<CP>() };
    fenced(body)
}

/// Takes away access to coprocessor `CP`. The floating-point registers stay as they are.
///
/// # Safety
///
/// As for [`enable`]. No intrinsic of `CP` may run afterwards, and only those in the closure of
/// [`with_enabled`] and the [volatile](crate::volatile) ones are sure to have run before.
#[inline]
pub unsafe fn disable<const CP: u32>()
where
    Imm<CP>: Bits3,
{
    // SAFETY: the caller's promise.
    unsafe { Control::Cpacr.write(Control::Cpacr.read() & !full_access(CP)) }
}

/// Whether privileged code has access to coprocessor `CP`. It is never true of one that the chip
/// lacks, so asking after [`enable`] detects the hardware.
///
/// # Safety
///
/// The caller must be privileged.
#[inline]
#[must_use]
pub unsafe fn is_enabled<const CP: u32>() -> bool
where
    Imm<CP>: Bits3,
{
    // SAFETY: the caller's promise.
    unsafe { Control::Cpacr.read() >> (2 * CP) & 1 != 0 }
}

/// Lets Non-secure code enable coprocessor `CP`.
///
/// # Safety
///
/// The caller must be Secure and privileged, and nothing else may change NSACR meanwhile.
#[inline]
pub unsafe fn allow_non_secure<const CP: u32>()
where
    Imm<CP>: Bits3,
{
    // SAFETY: the caller's promise.
    unsafe { Control::Nsacr.write(Control::Nsacr.read() | 1 << CP) }
}

/// Lets Non-secure code enable the floating-point and MVE registers, which the `vcx` forms use.
///
/// # Safety
///
/// As for [`allow_non_secure`].
#[inline]
pub unsafe fn allow_non_secure_fp() {
    // SAFETY: the caller's promise.
    unsafe { Control::Nsacr.write(Control::Nsacr.read() | 1 << FP[0] | 1 << FP[1]) }
}

/// Whether Non-secure code may enable coprocessor `CP`.
///
/// # Safety
///
/// The caller must be Secure and privileged.
#[inline]
#[must_use]
pub unsafe fn is_allowed_non_secure<const CP: u32>() -> bool
where
    Imm<CP>: Bits3,
{
    // SAFETY: the caller's promise.
    unsafe { Control::Nsacr.read() >> CP & 1 != 0 }
}

#[cfg(cde_target)]
impl Control {
    #[inline(always)]
    fn address(self) -> *mut u32 {
        match self {
            Self::Cpacr => 0xe000_ed88 as *mut u32,
            Self::Nsacr => 0xe000_ed8c as *mut u32,
        }
    }

    #[inline(always)]
    unsafe fn read(self) -> u32 {
        // SAFETY: every Armv8-M Mainline core has the register, and the caller is privileged.
        unsafe { self.address().read_volatile() }
    }

    #[inline(always)]
    unsafe fn write(self, value: u32) {
        // SAFETY: as for reading. The barriers make later instructions see the new value.
        unsafe {
            self.address().write_volatile(value);
            core::arch::asm!("dsb", "isb", options(nostack, preserves_flags));
        }
    }
}

#[cfg(not(cde_target))]
crate::std::thread_local! {
    static CONTROLS: [core::cell::Cell<u32>; 2] = Default::default();
}

#[cfg(not(cde_target))]
impl Control {
    unsafe fn read(self) -> u32 {
        CONTROLS.with(|controls| controls[self as usize].get())
    }

    unsafe fn write(self, value: u32) {
        CONTROLS.with(|controls| controls[self as usize].set(value));
    }
}
