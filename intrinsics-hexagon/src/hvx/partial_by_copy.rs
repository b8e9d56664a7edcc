//! Accesses to the first bytes of a vector, where there are no predicated ones.

use super::{BYTES, HvxVector};

#[inline]
pub(super) fn load(bytes: &[u8]) -> HvxVector {
    let length = bytes.len().min(BYTES);
    let mut all = [0; BYTES];
    all[..length].copy_from_slice(&bytes[..length]);
    all.into()
}

#[inline]
pub(super) fn store(vector: HvxVector, bytes: &mut [u8]) {
    let length = bytes.len().min(BYTES);
    bytes[..length].copy_from_slice(&<[u8; BYTES]>::from(vector)[..length]);
}
