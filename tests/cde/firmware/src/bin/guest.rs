//! Runs the cases of a guest.

#![no_std]
#![no_main]

use firmware::{Case, GUEST};

firmware::start!();

fn main() {
    // SAFETY: the guest's table ends with an empty entry, at which the reading stops.
    let cases = (0..).map(|index| unsafe { (GUEST as *const Case).add(index).read() });
    firmware::with_mixers(|| firmware::run_cases(cases));
}
