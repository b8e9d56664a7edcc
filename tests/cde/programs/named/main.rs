//! Prints the results of a library's calls: a guest's if there is one, or else those in Rust.

#![cfg_attr(target_os = "none", no_std, no_main)]

// The test puts the file here.
#[rustfmt::skip]
mod library;

use firmware::println;

firmware::start!();

extern "C" fn report(&[low, high]: &[u64; 2]) {
    println!("{high:016x}{low:016x}");
}

type Calls = unsafe extern "C" fn(extern "C" fn(&[u64; 2]));

fn main() {
    // SAFETY: this is privileged code, the memory is zero unless a guest has its table there, and
    // the coprocessors have models.
    library::with_models(|| unsafe {
        intrinsics_cde::coprocessor::enable::<0>();
        let guest =
            cfg!(target_os = "none").then(|| (firmware::GUEST as *const Option<Calls>).read());
        match guest.flatten() {
            Some(calls) => calls(report),
            None => library::calls(report),
        }
    });
}
