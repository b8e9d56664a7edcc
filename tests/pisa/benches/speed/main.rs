//! The host executor's speed: arithmetic beside `rustc_apfloat` and the CPU, and kernels beside
//! Oclgrind.

mod arithmetic;
mod kernels;

use intrinsics_harness::{Result, bench};

fn main() -> Result<()> {
    if bench::selected("pisa arithmetic") {
        arithmetic::run();
    }
    if bench::selected("pisa kernels") {
        kernels::run()?;
    }
    Ok(())
}
