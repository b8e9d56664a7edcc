//! The types that a vector's lanes can have.

use crate::{Bf16, F16};

/// A type of which a vector can hold lanes: `u8`, `i8`, `u16`, `i16`, `u32`, `i32`, `f32`, [`F16`] or [`Bf16`].
pub trait Lane: Copy + sealed::Sealed {}

mod sealed {
    /// The type has no padding, every bit pattern is a value, and its size divides a vector's.
    pub trait Sealed {}
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl sealed::Sealed for $lane {}
        impl Lane for $lane {}
    )*};
}

lanes!(u8, i8, u16, i16, u32, i32, f32, F16, Bf16);
