//! The least that a bare-metal program needs under `qemu-hexagon`: a start, `println!` and an exit.

use core::arch::{asm, global_asm};
use core::fmt::{self, Write};

const WRITE: usize = 64;
const EXIT: usize = 94;

macro_rules! println {
    ($($message:tt)*) => { $crate::runtime::print(format_args!($($message)*)) };
}

// Vectors on the stack need its pointer aligned.
global_asm!(".text", ".globl _start", "_start:", "r29 = and(r29, #-128)", "call {}", sym start);

extern "C" fn start() -> ! {
    crate::main();
    exit(0)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    println!("{info}");
    exit(101)
}

fn exit(status: usize) -> ! {
    // SAFETY: Linux's `exit_group` takes any status.
    unsafe { asm!("trap0(#1)", in("r6") EXIT, in("r0") status, options(noreturn)) }
}

pub fn print(line: fmt::Arguments) {
    _ = writeln!(Stdout, "{line}");
}

struct Stdout;

impl Write for Stdout {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let written: usize;
        // SAFETY: Linux's `write` only reads the text.
        unsafe {
            asm!("trap0(#1)", in("r6") WRITE, inout("r0") 1 => written, in("r1") text.as_ptr(), in("r2") text.len());
        }
        (written == text.len()).then_some(()).ok_or(fmt::Error)
    }
}
