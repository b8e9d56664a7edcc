//! The interface of `slot.rs` for other architectures, which may have no atomic operations.
//!
//! There [`fixed`](super::fixed) always gives the default version, so nothing reads a slot.

#![expect(missing_docs, reason = "`slot.rs` has them")]

#[derive(Debug)]
pub struct Slot(());

impl Slot {
    #[must_use]
    pub const fn new(_resolver: *mut ()) -> Self {
        Self(())
    }

    #[must_use]
    pub const fn for_index() -> Self {
        Self(())
    }

    pub fn get(&self) -> *mut () {
        unreachable!("the build decides every version")
    }

    pub fn index(&self, masks: &[u64]) -> usize {
        masks.len()
    }

    pub fn resolve(&self, masks: &[u64], value: fn(usize) -> *mut ()) -> *mut () {
        value(masks.len())
    }
}
