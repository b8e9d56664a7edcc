//! Exits with the result of `plain`, or with the feature `extended` of that.
#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(feature = "extended")]
use builds::extended as call;
#[cfg(not(feature = "extended"))]
use builds::plain as call;

#[cfg(not(target_os = "none"))]
fn main() {
    std::process::exit(call(7, 2).cast_signed());
}

#[cfg(target_os = "none")]
mod bare {
    fn exit(status: u32) -> ! {
        // SAFETY: Linux's `exit` call.
        unsafe { core::arch::asm!("ecall", in("a0") status, in("a7") 93, options(noreturn)) }
    }

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        exit(101)
    }

    // SAFETY: Nothing else has this name.
    #[unsafe(no_mangle)]
    extern "C" fn _start() -> ! {
        exit(super::call(7, 2))
    }
}
