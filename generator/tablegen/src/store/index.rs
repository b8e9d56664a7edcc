//! Tables keyed by values. In a large program nearly all the time of a lookup is cache misses, so
//! these are laid out to take one at most, where a general hash table takes two.

use std::num::NonZeroU32;

use super::{Id, Name, RecordId};

/// Hashes that differ only below this lead to neighbouring slots.
const NEIGHBOURS: u32 = 16;

/// A key's hash, from a general hash of all but its last part.
///
/// Programs count, as in `R1`, `R2` and `anonymous_7`, so the next key mostly finds its slot in the cache.
#[inline]
pub fn hash_of(most: u64, last: u8) -> u32 {
    let mixed = (most
        .wrapping_add(u64::from(last) / u64::from(NEIGHBOURS))
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        >> 32) as u32;
    mixed / NEIGHBOURS * NEIGHBOURS + u32::from(last) % NEIGHBOURS
}

/// Finds values by their hashes, with linear probing.
pub struct Index {
    /// A power of two in number. `?`, which is never entered, marks the free ones.
    slots: Vec<(Id, u32)>,
    count: usize,
}

impl Index {
    pub fn new() -> Self {
        Self {
            slots: vec![(Id::UNSET, 0); 256],
            count: 0,
        }
    }

    /// The slots to try, in order. Taking the hash's high bits keeps that order when the table grows.
    #[inline]
    fn probes(&self, hash: u32) -> impl Iterator<Item = usize> + use<> {
        let size = self.slots.len();
        let first = ((u64::from(hash) * size as u64) >> 32) as usize + (hash % NEIGHBOURS) as usize;
        (first..).map(move |position| position & (size - 1))
    }

    #[inline]
    pub fn find(&self, hash: u32, is_same: impl Fn(Id) -> bool) -> Option<Id> {
        for position in self.probes(hash) {
            let (id, stored) = self.slots[position];
            if id == Id::UNSET {
                break;
            }
            if stored == hash && is_same(id) {
                return Some(id);
            }
        }
        None
    }

    pub fn enter(&mut self, hash: u32, id: Id) {
        self.count += 1;
        if self.count * 3 > self.slots.len() * 2 {
            let larger = vec![(Id::UNSET, 0); self.slots.len() * 2];
            for (id, hash) in std::mem::replace(&mut self.slots, larger) {
                if id != Id::UNSET {
                    self.place(hash, id);
                }
            }
        }
        self.place(hash, id);
    }

    #[inline]
    fn place(&mut self, hash: u32, id: Id) {
        if let Some(free) = self
            .probes(hash)
            .find(|&position| self.slots[position].0 == Id::UNSET)
        {
            self.slots[free] = (id, hash);
        }
    }
}

/// Records by name. Names are mostly new values, so an array by id is written in order.
/// It holds their ids inverted, which leaves zero for none.
#[derive(Default)]
pub struct Directory(Vec<Option<NonZeroU32>>);

impl Directory {
    #[inline]
    pub fn get(&self, name: Name) -> Option<RecordId> {
        Some(RecordId(!(*self.0.get(name.index())?)?.get()))
    }

    pub fn insert(&mut self, name: Name, record: RecordId) -> Option<RecordId> {
        self.0.resize(self.0.len().max(name.index() + 1), None);
        let earlier = self.get(name);
        self.0[name.index()] = NonZeroU32::new(!record.0);
        earlier
    }
}

/// The place of each of some distinct names, in the order that they came.
#[derive(Clone, Default)]
pub struct Positions {
    /// A power of two in number, and at most half taken. `?` marks the free ones.
    slots: Vec<(Name, u32)>,
    count: u32,
}

impl Positions {
    /// The slot that has `name`, or the free one where it belongs.
    #[inline]
    fn slot(&self, name: Name) -> Option<(usize, (Name, u32))> {
        let mut slot = ((name.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize;
        loop {
            slot &= self.slots.len().wrapping_sub(1);
            let &entry = self.slots.get(slot)?;
            if entry.0 == name || entry.0 == Id::UNSET {
                return Some((slot, entry));
            }
            slot += 1;
        }
    }

    #[inline]
    pub fn get(&self, name: Name) -> Option<usize> {
        let (_, (found, position)) = self.slot(name)?;
        (found != Id::UNSET).then_some(position as usize)
    }

    pub fn push(&mut self, name: Name) {
        if self.count as usize * 2 >= self.slots.len() {
            let larger = vec![(Id::UNSET, 0); (self.slots.len() * 2).max(8)];
            for entry in std::mem::replace(&mut self.slots, larger) {
                self.place(entry);
            }
        }
        self.place((name, self.count));
        self.count += 1;
    }

    fn place(&mut self, entry: (Name, u32)) {
        if let Some((slot, _)) = self.slot(entry.0) {
            self.slots[slot] = entry;
        }
    }
}
