//! What the macros' code calls. That code is the same on every architecture, so that a mistake in it
//! shows on all of them.

mod either;
#[cfg_attr(not(target_arch = "aarch64"), path = "no_slot.rs")]
pub(crate) mod slot;

use core::marker::PhantomData;

pub use self::either::Either;
pub use self::slot::Slot;

/// The mask of a version that cannot run in this build.
pub const NEVER: u64 = u64::MAX;

/// The mask to test for a version.
#[must_use]
pub const fn needs(mask: u64, is_in_build: bool) -> u64 {
    if !cfg!(target_arch = "aarch64") {
        NEVER
    } else if is_in_build && !cfg!(feature = "always-dispatch") {
        0
    } else {
        mask
    }
}

/// The index of the version to run, if the build alone decides it. The default comes after `masks`.
#[must_use]
pub const fn fixed(masks: &[u64]) -> Option<usize> {
    let mut index = 0;
    while index < masks.len() && masks[index] == NEVER {
        index += 1;
    }
    if index == masks.len() || masks[index] == 0 {
        Some(index)
    } else {
        None
    }
}

/// Gives type inference a value of a type that has no name.
#[must_use]
pub fn value_of<T>(_: PhantomData<T>) -> T {
    unreachable!("the macros call it only after `if false`")
}
