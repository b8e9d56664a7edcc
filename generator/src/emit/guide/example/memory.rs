//! What an example's pointers and references point to.

use super::view::View;
use crate::semantics::evaluate;

/// Where a microcontroller has its RAM.
pub(super) const FIRST_ADDRESS: u64 = 0x2000_0000;
/// So far apart, each place is aligned for anything.
const SPACING: u64 = 0x1_0000;

pub(super) struct Place {
    pub name: String,
    pub address: u64,
    pub view: View,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// It is a reference's variable, and no buffer.
    pub is_variable: bool,
    /// One past the highest byte that was read or written.
    pub reached: usize,
    pub is_read: bool,
    pub written: Vec<bool>,
}

impl Place {
    pub fn is_written(&self) -> bool {
        self.written.contains(&true)
    }
}

#[derive(Default)]
pub(super) struct Memory {
    pub places: Vec<Place>,
}

impl Memory {
    /// Gives its address.
    pub fn add(&mut self, name: String, view: View, bytes: Vec<u8>, is_variable: bool) -> u64 {
        let before = self
            .places
            .iter()
            .filter(|it| it.is_variable == is_variable);
        // Buffers get the short addresses, since only theirs are shown.
        let first = FIRST_ADDRESS << u32::from(is_variable);
        let address = first + before.count() as u64 * SPACING;
        self.places.push(Place {
            name,
            address,
            view,
            written: vec![false; bytes.len()],
            after: bytes.clone(),
            before: bytes,
            is_variable,
            reached: 0,
            is_read: false,
        });
        address
    }
}

impl evaluate::Memory for Memory {
    fn reach(&mut self, address: u64, bytes: usize, is_store: bool) -> Option<&mut [u8]> {
        let (start, base) = ((address % SPACING) as usize, address - address % SPACING);
        let place = self.places.iter_mut().find(|it| it.address == base)?;
        let reached = place.after.get_mut(start..start + bytes)?;
        place.reached = place.reached.max(start + bytes);
        place.is_read |= !is_store;
        let written = place.written.iter_mut().skip(start).take(bytes);
        written.for_each(|it| *it |= is_store);
        Some(reached)
    }
}
