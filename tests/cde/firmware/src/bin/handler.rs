//! Runs the pairs of functions in a guest, such as `programs/twins.S`, in each state that a core can
//! be in, and compares the registers that they leave.

#![no_std]
#![no_main]

use core::arch::{asm, naked_asm};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use firmware::{GUEST, Memory, println};
use intrinsics_cde::{coprocessor, model};

#[path = "../twin.rs"]
mod twin;

firmware::start!(other_fault);

const SHCSR: *mut u32 = 0xe000_ed24 as *mut u32;
const CFSR: *mut u32 = 0xe000_ed28 as *mut u32;
const HFSR: *mut u32 = 0xe000_ed2c as *mut u32;
const SHPR2: *mut u32 = 0xe000_ed1c as *mut u32;
const FPCCR: *mut u32 = 0xe000_ef34 as *mut u32;
const USGFAULTENA: u32 = 1 << 18;
const ASPEN: u32 = 1 << 31;
const LSPEN: u32 = 1 << 30;
const TREAT_AS_SECURE: u32 = 1 << 26;

extern "C" fn compare_twins() {
    type Function = Option<unsafe extern "C" fn(*mut Memory)>;
    // SAFETY: the guest's table ends with an empty entry, at which the reading stops.
    let pairs = (0..).map(|index| unsafe { (GUEST as *const [Function; 2]).add(index).read() });
    let mut pairs = pairs.map_while(|[a, b]| Some([a?, b?])).peekable();
    assert!(pairs.peek().is_some(), "the guest has no pair");
    for (index, pair) in pairs.enumerate() {
        for seed in 0..16 {
            let mut results = [Memory::new(seed), Memory::new(seed)];
            for (function, memory) in pair.into_iter().zip(&mut results) {
                // The flags take all their values.
                memory.0[8] = memory.0[8] & !(0xf << 60) | u128::from(seed) << 60;
                // SAFETY: a twin touches only its memory.
                unsafe { function(memory) };
            }
            let [native, emulated] = results.each_ref().map(|memory| &memory.0[..13]);
            assert!(
                native == emulated,
                "pair {index} differs:\n{native:032x?}\n{emulated:032x?}"
            );
        }
    }
}

fn in_thread() {
    compare_twins();
}

fn on_process_stack() {
    let mut stack = [0u64; 1500];
    // SAFETY: the function runs on a stack that nothing else uses, and CONTROL.SPSEL is restored.
    unsafe {
        asm!(
            "msr psp, r0",
            "mrs r0, control; orr r0, #2; msr control, r0; isb",
            "bl {}",
            "mrs r0, control; bic r0, #2; msr control, r0; isb",
            sym compare_twins,
            in("r0") stack.as_mut_ptr_range().end,
            clobber_abi("C"),
        );
    }
}

fn with_interrupts_masked() {
    // SAFETY: nothing needs an interrupt.
    unsafe { asm!("cpsid i") };
    compare_twins();
    let primask: u32;
    // SAFETY: as above.
    unsafe { asm!("mrs {}, primask", "cpsie i", out(reg) primask) };
    assert_eq!(primask, 1);
}

static RUN_IN_HANDLER: AtomicBool = AtomicBool::new(false);

#[unsafe(export_name = "SVCall")]
extern "C" fn supervisor_call() {
    if RUN_IN_HANDLER.swap(false, Relaxed) {
        compare_twins();
    }
    // SAFETY: it makes the thread privileged.
    unsafe { asm!("mrs r0, control; bic r0, #1; msr control, r0; isb", out("r0") _) };
}

fn in_handler() {
    RUN_IN_HANDLER.store(true, Relaxed);
    // SAFETY: the handler is above.
    unsafe { asm!("svc 0") };
}

fn unprivileged() {
    // SAFETY: the twins need no privilege, and the call below restores it.
    unsafe { asm!("mrs r0, control; orr r0, #1; msr control, r0; isb", out("r0") _) };
    compare_twins();
    // SAFETY: the handler is above.
    unsafe { asm!("svc 0") };
}

/// Passes on what a handler that stood in the vector table would see.
#[unsafe(naked)]
extern "C" fn other_fault() {
    naked_asm!(
        "movs r0, #0; msr msplim, r0",
        "mov r0, sp; mov r1, lr; mov r2, r4; b {}",
        sym report,
    )
}

extern "C" fn report(frame: &[u32; 8], exc_return: u32, r4: u32) {
    // SAFETY: the register is readable.
    let cfsr = unsafe { CFSR.read_volatile() };
    let (r0, pc) = (frame[0], frame[6] as isize - GUEST as isize);
    println!("handed on: r0={r0} r4={r4} pc=guest+{pc} lr={exc_return:#x} cfsr={cfsr:#x}");
    firmware::exit(0);
}

fn main() {
    let places: [(&str, fn()); 5] = [
        ("in a thread", in_thread),
        ("on the process stack", on_process_stack),
        ("with interrupts masked", with_interrupts_masked),
        ("in a handler", in_handler),
        ("unprivileged", unprivileged),
    ];
    let stackings = [
        ("lazy", ASPEN | LSPEN),
        ("eager", ASPEN),
        ("whole-bank", ASPEN | LSPEN | TREAT_AS_SECURE),
        ("no", 0),
    ];
    // SAFETY: this is privileged code, and nothing else runs.
    unsafe {
        coprocessor::enable::<1>();
        // Lets a UsageFault preempt SVCall.
        SHPR2.write_volatile(0x80 << 24);
    }
    model::with_model::<1, _>(&mut twin::Twin, || {
        for (index, (stacking, fpccr)) in stackings.into_iter().enumerate() {
            for (place, run) in places {
                // SAFETY: no exception is active, so the stacking can change.
                unsafe {
                    SHCSR.write_volatile(if index == 1 { 0 } else { USGFAULTENA });
                    asm!("mrs r0, control; bic r0, #0xc; msr control, r0; isb", out("r0") _, clobber_abi("C"));
                    FPCCR.write_volatile(fpccr);
                    asm!("dsb; isb");
                }
                run();
                // SAFETY: the registers are readable.
                assert_eq!(
                    unsafe { [CFSR, HFSR].map(|status| status.read_volatile()) },
                    [0, 0]
                );
                println!("{stacking} stacking, {place}");
            }
        }
    });
}
