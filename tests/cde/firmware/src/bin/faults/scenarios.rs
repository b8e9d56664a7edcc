//! Each scenario prints a line for each setting in which it has passed.

use core::arch::{asm, naked_asm};
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};

use firmware::println;

use crate::own_handler::{IS_CARELESS, Seen, own_handler, take_seen};
use crate::probe::{Probe, Registers};
use crate::security::{self, ICSR_NS};
use crate::system::{self, *};

const INPUT: Registers = Registers::ARBITRARY;
const EMULATED: [Probe; 2] = [Probe::WithContext, Probe::WithoutContext];
const UNDEFINSTR: u32 = 1 << 16;
const FORCED: u32 = 1 << 30;

/// Priorities of SysTick, against UsageFault's.
const HIGHER: u32 = 0x40;
const EQUAL: u32 = 0x80;
const LOWER: u32 = 0xa0;

/// Runs `body` under each kind of stacking, in each place.
fn everywhere(body: extern "C" fn()) {
    for (stacking, fpccr) in STACKINGS {
        for (place, run) in PLACES {
            set_stacking(fpccr);
            run(body);
            println!("{stacking} stacking, {place}");
        }
    }
}

fn assert_no_status() {
    assert_eq!([CFSR.read(), HFSR.read()], [0, 0], "status bits are left");
}

/// The address that the last tick interrupted.
static TICKED_AT: AtomicU32 = AtomicU32::new(0);
/// The bits of SHCSR that any tick has seen.
static TICKS_SAW: AtomicU32 = AtomicU32::new(0);
static TICK_FAULTS: AtomicBool = AtomicBool::new(false);

#[unsafe(naked)]
extern "C" fn tick() {
    naked_asm!("mov r0, sp; tst lr, #4; it ne; mrsne r0, psp; ldr r0, [r0, #24]; b {}", sym on_tick)
}

/// Runs emulated instructions, or has a real fault.
extern "C" fn on_tick(interrupted: u32) {
    SYST_CSR.write(0);
    ICSR.write(PENDSTCLR);
    TICKED_AT.store(interrupted, SeqCst);
    TICKS_SAW.fetch_or(SHCSR.read(), SeqCst);
    if TICK_FAULTS.load(SeqCst) {
        Probe::Undefined.native(INPUT);
        let seen = take_seen();
        assert_eq!((seen.faults, seen.cfsr & !NOCP), (1, UNDEFINSTR));
    } else {
        let input = INPUT.with(1, 1).with(2, 2);
        let probe = Probe::WithContext;
        assert_eq!(probe.emulated(input), probe.native(input), "in the tick");
    }
}

/// A probe, and what it does when nothing interrupts it.
struct Trial {
    probe: Probe,
    registers: Registers,
    seen: Seen,
}

impl Trial {
    fn new(probe: Probe) -> Self {
        let registers = probe.native(INPUT);
        let seen = take_seen();
        Self {
            probe,
            registers,
            seen,
        }
    }

    fn check(&self, registers: Registers) {
        let mut seen = take_seen();
        if self.seen.faults > 0 {
            // An instruction that is emulated during a real UsageFault may add this bit.
            seen.cfsr &= self.seen.cfsr | !NOCP;
            CFSR.write(NOCP);
        }
        assert_eq!(seen, self.seen, "{:?}", self.probe);
        assert_eq!(registers, self.registers, "{:?}", self.probe);
        assert_no_status();
    }
}

/// Calls `run` for each probe and kind of tick that go together.
fn with_each_trial(run: impl Fn(&Trial)) {
    let real = [Probe::Undefined, Probe::NoModel].map(|probe| (probe, false));
    let emulated = [false, true].map(|tick_faults| EMULATED.map(|probe| (probe, tick_faults)));
    for (probe, tick_faults) in emulated.into_iter().flatten().chain(real) {
        TICK_FAULTS.store(tick_faults, SeqCst);
        run(&Trial::new(probe));
    }
}

/// Runs a trial with a tick after `delay` instructions. Gives the address that it interrupted, or
/// `None` if it came too late.
fn run_interrupted(trial: &Trial, delay: u32) -> Option<u32> {
    TICKED_AT.store(0, SeqCst);
    SYST_RVR.write(delay);
    SYST_CVR.write(0);
    SYST_CSR.write(0b111);
    let registers = trial.probe.emulated(INPUT);
    let address = TICKED_AT.load(SeqCst);
    while TICKED_AT.load(SeqCst) == 0 {}
    trial.check(registers);
    (address != 0).then_some(address)
}

/// A tick at each instruction of a probe, and of the fault handlers under it, that can take one.
fn sweep(trial: &Trial) {
    let (mut delay, mut stride, mut last, mut points) = (0, 1, None, 0);
    loop {
        let address = run_interrupted(trial, delay + stride);
        if address.is_some() && address == last {
            // All the ticks of a masked stretch wait for its end, so hurry through it.
            delay += stride;
            stride *= 2;
        } else if stride > 1 {
            stride = 1;
        } else if address.is_some() {
            (delay, last, points) = (delay + 1, address, points + 1);
        } else {
            break;
        }
    }
    assert!(points > 30, "the ticks miss the probe");
}

pub fn interrupts() {
    extern "C" fn body() {
        with_each_trial(sweep);
    }

    set_vector(SYSTICK, tick);
    // A sweep is slow, so the stackings and the places take turns.
    let mut settings = STACKINGS.iter().cycle().zip(PLACES.iter().cycle());
    for (title, has_usage_fault, priority, turns) in [
        ("higher", true, HIGHER, 4),
        ("equal", true, EQUAL, 2),
        ("lower", true, LOWER, 1),
        ("escalated", false, HIGHER, 2),
    ] {
        set_priorities(has_usage_fault, priority);
        for (&(stacking, fpccr), (place, run)) in settings.by_ref().take(turns) {
            set_stacking(fpccr);
            run(body);
            println!("{title}, {stacking} stacking, {place}");
        }
        let has_preempted = TICKS_SAW.swap(0, SeqCst) & USGFAULTACT != 0;
        assert_eq!(has_preempted, has_usage_fault && priority == HIGHER);
    }
}

/// The address of an ICSR, and the bit that makes the late interrupt pending.
static LATECOMER: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];
/// Odd while a UsageFault waits behind the late interrupt.
static ENTRIES: AtomicU32 = AtomicU32::new(0);

/// With `-icount` no interrupt comes while QEMU takes a fault. So this leaves the core as one would:
/// in the interrupt's handler, on the fault's frame, with the fault pending.
#[unsafe(naked)]
extern "C" fn overtaken_usage_fault() {
    naked_asm!(
        "ldr r0, ={ENTRIES}; ldr r1, [r0]; adds r1, #1; str r1, [r0]",
        "tst r1, #1; bne 2f; b {UsageFault}",
        "2: cpsid f",
        "ldr r0, ={SHCSR}; ldr r1, [r0]; orr r1, #{USGFAULTPENDED}; str r1, [r0]",
        "ldr r0, ={LATECOMER}; ldrd r0, r1, [r0]; str r1, [r0]; dsb",
        "bx lr",
        ".ltorg",
        ENTRIES = sym ENTRIES,
        LATECOMER = sym LATECOMER,
        UsageFault = sym crate::UsageFault,
        SHCSR = const SHCSR.0,
        USGFAULTPENDED = const USGFAULTPENDED,
    )
}

fn set_latecomer(icsr: Register, bit: u32) {
    LATECOMER[0].store(icsr.0 as u32, SeqCst);
    LATECOMER[1].store(bit, SeqCst);
    set_priorities(true, HIGHER);
}

fn run_overtaken(trial: &Trial) {
    set_vector(USAGE_FAULT, overtaken_usage_fault);
    let registers = trial.probe.emulated(INPUT);
    set_vector(USAGE_FAULT, crate::UsageFault);
    assert!(ENTRIES.swap(0, SeqCst) >= 2);
    trial.check(registers);
}

/// A tick overtakes each UsageFault, which then follows it by tail-chaining.
pub fn late_arrival() {
    extern "C" fn body() {
        with_each_trial(run_overtaken);
        assert!(TICKS_SAW.swap(0, SeqCst) & USGFAULTPENDED != 0);
    }

    set_vector(SYSTICK, tick);
    set_latecomer(ICSR, PENDSTSET);
    everywhere(body);
}

/// The same with a Non-secure interrupt, for which the core adds `r4` to `r11` to the frame.
pub fn non_secure_arrival() {
    extern "C" fn body() {
        for probe in EMULATED {
            run_overtaken(&Trial::new(probe));
        }
    }

    security::install_non_secure_pend_sv();
    set_latecomer(ICSR_NS, PENDSVSET);
    everywhere(body);
}

/// The user's handler sees what it would see from the vector table.
pub fn real_faults() {
    let probes = [
        Probe::Undefined,
        Probe::NoModel,
        Probe::EscalatedCall,
        Probe::OutsideThumb,
        Probe::HalfDone,
    ];
    let run = |probe: Probe, after: Option<Probe>| {
        if let Some(earlier) = after {
            IS_CARELESS.store(true, SeqCst);
            earlier.native(INPUT);
            IS_CARELESS.store(false, SeqCst);
            take_seen();
        }
        (probe.emulated(INPUT), take_seen())
    };
    for (stacking, fpccr) in STACKINGS {
        for has_usage_fault in [true, false] {
            // An earlier fault may have left its status bits.
            for after in [None, Some(Probe::Undefined), Some(Probe::NoModel)] {
                set_stacking(fpccr);
                set_priorities(has_usage_fault, HIGHER);
                for probe in probes {
                    // Nothing tells this from a fault of the CDE instruction: a documented limit.
                    if (probe, after) == (Probe::EscalatedCall, Some(Probe::NoModel)) {
                        continue;
                    }
                    set_vector(HARD_FAULT, own_handler);
                    set_vector(USAGE_FAULT, own_handler);
                    let direct = run(probe, after);
                    assert_eq!(direct.1.faults, 1, "{probe:?}");
                    system::install_vectors();
                    assert_eq!(run(probe, after), direct, "{probe:?}");
                }
                let probe = Probe::WithContext;
                assert_eq!(run(probe, after), (probe.native(INPUT), Seen::default()));
                CFSR.write(!0);
                HFSR.write(!0);
                println!("{stacking} stacking, UsageFault {has_usage_fault}, after {after:?}");
            }
        }
    }
}

/// An emulated instruction runs or faults as QEMU's own does, whatever CPACR grants.
pub fn access() {
    const UNPRIVILEGED: u32 = 1;
    const CONTEXT: u32 = 0xc;
    let probes = [
        Probe::RestrictedCore,
        Probe::RestrictedFp,
        Probe::RestrictedUnderHandler,
    ];
    let accesses = [("none", 0), ("privileged", 0x50_0000), ("full", 0xf0_0000)];
    for (stacking, fpccr) in STACKINGS {
        for (access, cpacr) in accesses {
            for probe in probes {
                for control in [0, UNPRIVILEGED, CONTEXT, CONTEXT | UNPRIVILEGED] {
                    let is_denied = cpacr >> (20 + (control & UNPRIVILEGED)) & 1 == 0;
                    // There no exception can be taken, not even the probe's own SVCall.
                    if is_denied && control & CONTEXT != 0 && fpccr & LSPEN == 0 {
                        continue;
                    }
                    for has_usage_fault in [true, false] {
                        set_stacking(fpccr);
                        set_priorities(has_usage_fault, HIGHER);
                        let input = INPUT.with(8, cpacr).with(9, control);
                        set_vector(HARD_FAULT, own_handler);
                        set_vector(USAGE_FAULT, own_handler);
                        let native = (probe.native(input), take_seen());
                        let must_fault = is_denied && probe == Probe::RestrictedFp;
                        assert_eq!(native.1.faults, u32::from(must_fault));
                        system::install_vectors();
                        let emulated = (probe.emulated(input), take_seen());
                        assert_eq!(emulated, native, "{probe:?}, CONTROL {control:#x}");
                        assert_no_status();
                    }
                }
                println!("{stacking} stacking, {access} access, {probe:?}");
            }
        }
    }
}

pub fn stack_selection() {
    set_priorities(true, HIGHER);
    for (stacking, fpccr) in STACKINGS {
        set_stacking(fpccr);
        let trial = Trial::new(Probe::ProcessStackSelected);
        trial.check(trial.probe.emulated(INPUT));
        println!("{stacking} stacking");
    }
}

/// While HardFault is Secure, Non-secure code is served only through its own UsageFault.
pub fn secure_hard_fault() {
    set_priorities(true, HIGHER);
    for probe in EMULATED {
        Trial::new(probe).check(probe.emulated(INPUT));
    }
    println!("emulated");

    // SAFETY: nothing needs an interrupt. The word is `cx2 p1, r0, r0, #0`, which changes nothing.
    unsafe { asm!("cpsid i; .inst.w 0xee400100; cpsie i") };
    let seen = take_seen();
    let is_secure_handler = seen.exc_return & 1 != 0;
    assert_eq!(
        (seen.faults, seen.hfsr, is_secure_handler),
        (1, FORCED, true)
    );
    println!("handed on");
}
