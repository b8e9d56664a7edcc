//! Runs the real instructions where there is no CDE: under QEMU, or on a core without the unit.
//!
//! There each instruction raises a fault. A handler from [`fault_handler!`](crate::fault_handler)
//! decodes it, asks the coprocessor's [model](crate::model) for the result, and resumes.
//!
//! - It follows IT blocks, VPT blocks and tail predication, and serves code on either stack, with or
//!   without lazy floating-point stacking.
//! - It also serves the models of any other copy of this crate that has the `emulate` feature.
//! - It hands on any other fault, and any instruction of a coprocessor that has no model.
//! - It panics, with the instruction's disassembly, if the model lacks the operation or the core
//!   lacks its registers.
//!
//! The handler and the model run with interrupts masked, and a model must use no CDE instruction.
//! Interrupt handlers of any priority may use them. Code that can take no fault cannot be emulated:
//! the HardFault and NMI handlers, and what runs with FAULTMASK set.
//!
//! A handler serves its own Security state. A fault that escalates goes to the Secure state unless
//! `AIRCR.BFHFNMINS` is set, so without that bit Non-secure code needs a UsageFault that can preempt it.
//!
//! While CFSR reports an error in fetching, in stacking or in an exception return, an imprecise bus
//! error or a stack overflow, every fault is handed on. So a handler of yours that resumes must clear
//! the bits that it has read.

mod decode;
#[cfg(cde_target)]
mod execute;
#[cfg(cde_target)]
mod frame;
#[cfg(cde_target)]
mod system;
#[cfg(cde_target)]
mod trap;

pub use decode::Instruction;
#[cfg(cde_target)]
#[doc(hidden)]
pub use trap::trap;

/// Defines the exception handler `$name`, which emulates CDE instructions and hands any other fault
/// to `$next`.
///
/// The fault is a HardFault unless UsageFault is enabled and can preempt, so always define that one,
/// and UsageFault too if you enable it. With `cortex-m-rt`:
///
/// ```
/// intrinsics_cde::fault_handler!(HardFault => other_fault);
/// intrinsics_cde::fault_handler!(UsageFault => other_fault);
///
/// extern "C" fn other_fault() {
///     panic!("a fault that is no CDE instruction");
/// }
/// ```
///
/// `$next` is entered as if it stood in the vector table: the stack pointers, `lr`, `r4` to `r11`
/// and the fault status registers are as the core left them. If a real fault and an emulated
/// instruction overlap, CFSR may also have the latter's NOCP bit. On the host this defines nothing.
#[macro_export]
macro_rules! fault_handler {
    ($name:ident => $next:path) => {
        const _: unsafe extern "C" fn() = $next;
        $crate::emulate::__fault_handler!($name, $next);
    };
}

#[cfg(cde_target)]
#[doc(hidden)]
#[macro_export]
macro_rules! __fault_handler {
    ($name:ident, $next:path) => {
        #[allow(non_snake_case)]
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name() {
            ::core::arch::naked_asm!(
                "mov r0, lr",
                "bl {trap}",
                "mov lr, r1",
                "cmp r0, #0",
                "it ne",
                "bxne lr",
                "b {next}",
                trap = sym $crate::emulate::trap,
                next = sym $next,
            )
        }
    };
}

#[cfg(not(cde_target))]
#[doc(hidden)]
#[macro_export]
macro_rules! __fault_handler {
    ($name:ident, $next:path) => {};
}

// Where this crate is a module of another, `macro_export` puts the macros outside it.
#[doc(hidden)]
pub use {__fault_handler, fault_handler};
