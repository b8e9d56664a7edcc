//! The four float formats.

use super::bits::Bits;
use super::{Bf16, F16};

/// A binary float format, laid out as in IEEE 754.
pub trait Format: Bits + PartialOrd {
    #[doc(hidden)]
    const FRACTION_WIDTH: u32;
}

impl Format for F16 {
    const FRACTION_WIDTH: u32 = 10;
}

impl Format for Bf16 {
    const FRACTION_WIDTH: u32 = 7;
}

impl Format for f32 {
    const FRACTION_WIDTH: u32 = 23;
}

impl Format for f64 {
    const FRACTION_WIDTH: u32 = 52;
}

#[inline(always)]
pub(crate) fn one<T: Format>() -> T {
    let bias = (1 << (T::WIDTH - T::FRACTION_WIDTH - 2)) - 1;
    T::from_word(bias << T::FRACTION_WIDTH)
}
