//! What the programs share.

#![cfg_attr(target_os = "none", no_std)]

use intrinsics_cde::model::{self, Model, Value};
use intrinsics_cde::{coprocessor, uint8x16_t};
#[cfg(target_os = "none")]
use semihosting::io::{Read, Write};
#[cfg(target_os = "none")]
pub use semihosting::{println, process::exit};
#[cfg(not(target_os = "none"))]
use std::io::{Read, Write};
#[cfg(not(target_os = "none"))]
pub use std::println;

#[path = "../../src/mix.rs"]
mod mix;

pub use mix::Memory;
use mix::mix;

/// Where the table of a program from another compiler stands.
pub const GUEST: usize = 0x1004_0000;

// A soft-float build leaves the floating-point registers for `coprocessor::enable` to open.
#[cfg(target_os = "none")]
#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C" fn reset() {
    core::arch::naked_asm!(
        ".if {}",
        "movw r0, #0xed88; movt r0, #0xe000; mov r1, #0xf00000; str r1, [r0]; dsb; isb",
        ".endif",
        "b start",
        const cfg!(target_abi = "eabihf") as u32,
    )
}

/// Makes `main` the program, and emulates CDE in it.
#[macro_export]
macro_rules! start {
    () => {
        $crate::start!(other_fault);

        extern "C" fn other_fault() {
            panic!("a fault that is no CDE instruction");
        }
    };
    ($other_fault:path) => {
        intrinsics_cde::fault_handler!(HardFault => $other_fault);
        intrinsics_cde::fault_handler!(UsageFault => $other_fault);

        #[cfg(target_os = "none")]
        #[unsafe(no_mangle)]
        extern "C" fn start() -> ! {
            main();
            $crate::exit(0)
        }
    };
}

/// The model of one coprocessor, in which every method and every bit matters.
struct Mixer(u32);

macro_rules! methods {
    ($($result:ty, $source:ty: $($method:ident($($acc:ident)?; $($operand:ident)*))*;)*) => {$($(
        fn $method(&mut self, $($acc: $result,)? $($operand: $source,)* imm: u32) -> Option<$result> {
            let operands = [$($acc.to_u128(),)? $($operand.to_u128()),*];
            Some(Value::from_u128(mix(stringify!($method), self.0, imm, &operands)))
        }
    )*)*};
}

impl Model for Mixer {
    methods! {
        u32, u32: cx1(;) cx1a(a;) cx2(; n) cx2a(a; n) cx3(; n m) cx3a(a; n m);
        u64, u32: cx1d(;) cx1da(a;) cx2d(; n) cx2da(a; n) cx3d(; n m) cx3da(a; n m);
        u32, u32: vcx1(;) vcx1a(a;) vcx2(; n) vcx2a(a; n) vcx3(; n m) vcx3a(a; n m);
        u64, u64: vcx1d(;) vcx1da(a;) vcx2d(; n) vcx2da(a; n) vcx3d(; n m) vcx3da(a; n m);
        uint8x16_t, uint8x16_t: vcx1q(;) vcx1qa(a;) vcx2q(; n) vcx2qa(a; n) vcx3q(; n m) vcx3qa(a; n m);
    }
}

/// Runs `body` with a mixer on each coprocessor.
pub fn with_mixers(body: impl FnOnce()) {
    macro_rules! nest {
        () => { body() };
        ($cp:literal $($rest:literal)*) => {{
            // SAFETY: this is privileged code, and nothing else runs.
            unsafe { coprocessor::enable::<$cp>() };
            model::with_model::<$cp, _>(&mut Mixer($cp), || nest!($($rest)*))
        }};
    }
    nest!(0 1 2 3 4 5 6 7);
}

/// An entry of a table of cases, in Rust or in C.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Case {
    pub run: Option<unsafe extern "C" fn(*mut Memory)>,
    pub needs_mve: u32,
}

pub fn has_mve() -> bool {
    const MVFR1: *const u32 = 0xe000_ef44 as *const u32;
    // SAFETY: the register exists on the target.
    cfg!(not(target_os = "none")) || unsafe { MVFR1.read_volatile() } & 0xf00 != 0
}

/// Serves the differential tester with the cases that the core can run, up to the first empty entry.
pub fn run_cases(cases: impl Iterator<Item = Case> + Clone) {
    let cases = cases.map_while(|case| Some((case.run?, case.needs_mve != 0)));
    let cases = cases.filter(|&(_, needs_mve)| has_mve() || !needs_mve);
    // QEMU's console reads the standard input too, so this needs a position of its own in that file.
    #[cfg(target_os = "none")]
    let (mut input, mut output) = (
        semihosting::fs::File::open(c"/dev/stdin").unwrap(),
        semihosting::io::stdout().unwrap(),
    );
    #[cfg(not(target_os = "none"))]
    let (mut input, mut output) = (std::io::stdin(), std::io::stdout());

    let mut batch = [[0; 4]; 3];
    while input.read_exact(batch.as_flattened_mut()).is_ok() {
        let [index, size, count] = batch.map(|word| u32::from_le_bytes(word) as usize);
        assert_eq!(size, size_of::<Memory>());
        let (run, _) = cases.clone().nth(index).unwrap();
        for _ in 0..count {
            let mut memory = Memory([0; _]);
            let frame = &raw mut memory;
            // SAFETY: any bytes are a memory, and a case touches only its own.
            unsafe {
                input.read_exact(&mut *frame.cast::<Bytes>()).unwrap();
                run(frame);
                output.write_all(&*frame.cast::<Bytes>()).unwrap();
            }
        }
    }
}

type Bytes = [u8; size_of::<Memory>()];

/// Takes three arrays and the number of iterations.
pub type Kernel = unsafe extern "C" fn(*mut u32, *const u32, *const u32, usize);

/// Defines a benchmark's kernels, and a `main` that runs them.
#[macro_export]
macro_rules! kernels {
    ($(fn $name:ident($d:pat, $a:pat, $b:pat, $n:pat) $body:block)*) => {
        $(
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $name($d: *mut u32, $a: *const u32, $b: *const u32, $n: usize) {
                // SAFETY: each array has `n` vectors, and the coprocessor has a model.
                unsafe { $body }
            }
        )*

        fn main() {
            $crate::run_kernels([$($name),*]);
        }
    };
}

/// Runs each kernel twice, or a guest's if there is one, and prints digests of the results.
pub fn run_kernels<const N: usize>(kernels: [Kernel; N]) {
    // SAFETY: the memory is zero unless a guest has its table there.
    let guest = unsafe { (GUEST as *const [Option<Kernel>; N]).read() };
    with_mixers(|| {
        for (ours, theirs) in kernels.into_iter().zip(guest) {
            for n in [16, 32] {
                let [mut d, a, b] = [0, 1, 2].map(Memory::new);
                let kernel = core::hint::black_box(theirs.unwrap_or(ours));
                // SAFETY: each memory has 64 vectors.
                unsafe {
                    kernel(
                        d.0.as_mut_ptr().cast(),
                        a.0.as_ptr().cast(),
                        b.0.as_ptr().cast(),
                        n,
                    )
                };
                println!("{:016x}", d.digest());
            }
        }
    });
}
