//! Runs the pairs of `programs/faults.S` among interrupts and real faults, in either Security state.

#![no_std]
#![no_main]

use core::ffi::{CStr, c_char};

use intrinsics_cde::{coprocessor, model};

mod own_handler;
mod probe;
mod scenarios;
mod security;
mod system;
#[path = "../../twin.rs"]
mod twin;

firmware::start!(own_handler::own_handler);

/// The Security state and the scenario, which QEMU's loader puts here.
fn request() -> (&'static str, &'static str) {
    // SAFETY: the test has loaded a C string there.
    let text = unsafe { CStr::from_ptr(0x2007_0000 as *const c_char) };
    text.to_str().unwrap().split_once(' ').unwrap()
}

fn main() {
    match request().0 {
        "secure" => run(),
        "non_secure" => security::leave_for(run, request().1 != "secure_hard_fault"),
        state => panic!("no state `{state}`"),
    }
}

extern "C" fn run() -> ! {
    // SAFETY: this is privileged code, and nothing else runs.
    unsafe { coprocessor::enable::<1>() };
    system::install_vectors();
    model::with_model::<1, _>(&mut twin::Twin, || match request().1 {
        "late_arrival" => scenarios::late_arrival(),
        "non_secure_arrival" => scenarios::non_secure_arrival(),
        "interrupts" => scenarios::interrupts(),
        "real_faults" => scenarios::real_faults(),
        "access" => scenarios::access(),
        "stack_selection" => scenarios::stack_selection(),
        "secure_hard_fault" => scenarios::secure_hard_fault(),
        name => panic!("no scenario `{name}`"),
    });
    firmware::exit(0)
}
