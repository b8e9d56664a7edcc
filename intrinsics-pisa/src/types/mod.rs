//! The value types that Rust lacks, and the bit-level view of every value type.

pub(crate) mod bits;
pub(crate) mod format;
mod operators;
mod packed;

pub use packed::{Bf16x2, F16x2, I8x4, I16x2, U16x2};

use crate::{Bf16, F16};

/// A float type that [`ftrunc`](crate::ftrunc) can narrow to `To`, and that
/// [`fext`](crate::fext) can make from it.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a wider float type than `{To}`")]
pub trait WiderThan<To: format::Format>: format::Format {}

impl WiderThan<F16> for f32 {}
impl WiderThan<Bf16> for f32 {}
impl WiderThan<F16> for f64 {}
impl WiderThan<Bf16> for f64 {}
impl WiderThan<f32> for f64 {}
