//! Indices of any integer type.

use super::space::sealed::Kind;
use crate::platform::memory::out_of_bounds;

mod sealed {
    pub trait Sealed: Copy {
        /// The same number, in a type that holds every index.
        fn widen(index: Self) -> i128;
    }
}

/// An integer of up to 64 bits, as an index. A negative one is out of bounds.
#[diagnostic::on_unimplemented(message = "an index is an integer, not `{Self}`")]
pub trait ElementIndex: sealed::Sealed {}

macro_rules! indices {
    ($($type:ty),*) => {$(
        impl sealed::Sealed for $type {
            #[inline(always)]
            fn widen(index: Self) -> i128 {
                index as i128
            }
        }

        impl ElementIndex for $type {}
    )*};
}

indices!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// `index`, which must be below `len`.
#[inline(always)]
#[track_caller]
pub(super) fn below<I: ElementIndex>(index: I, len: usize, space: Kind, noun: &str) -> usize {
    match usize::try_from(I::widen(index)) {
        Ok(index) if index < len => index,
        _ => out_of_bounds(space, noun, I::widen(index), None, len),
    }
}

/// The start and the length of a range, which must lie within `len`.
#[inline(always)]
#[track_caller]
pub(super) fn within(start: i128, end: i128, len: usize, space: Kind) -> (usize, usize) {
    if start < 0 || start > end || end > len as i128 {
        out_of_bounds(space, "slice", start, Some(end), len);
    }
    (start as usize, (end - start) as usize)
}

#[inline(always)]
pub(super) fn widen<I: ElementIndex>(index: I) -> i128 {
    I::widen(index)
}
