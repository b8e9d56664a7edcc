//! The hand-written part of the device lowering.

pub(crate) mod memory;
pub(crate) mod vector;

/// The hardware reconverges by itself.
#[inline(always)]
pub(crate) fn converge<R>(body: impl FnOnce() -> R) -> R {
    body()
}
