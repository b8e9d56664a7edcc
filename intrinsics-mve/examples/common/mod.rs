//! What starts each example. It calls `check::run`.

#[cfg(target_os = "none")]
#[cortex_m_rt::entry]
fn start() -> ! {
    crate::check::run();
    semihosting::process::exit(0)
}

#[cfg(not(target_os = "none"))]
pub fn main() {
    crate::check::run();
}
