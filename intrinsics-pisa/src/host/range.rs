//! A range of work-items, and its division into work-groups.

use std::array::from_fn;

use super::{Error, ErrorKind, Party, Site, WorkItem};

/// The most work-items in a group. It keeps each dimension within what LLVM declares.
const LARGEST_GROUP: u64 = 65_536;

/// A valid range. Unused dimensions have size 1.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub dimensions: usize,
    pub global_size: [u64; 3],
    pub global_offset: [u64; 3],
    pub enqueued_local_size: [u32; 3],
    pub group_count: [u32; 3],
    pub groups: u64,
}

/// One work-group of a range.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub id: [u32; 3],
    pub size: [u32; 3],
}

impl Range {
    pub const EMPTY: Self = Self {
        dimensions: 1,
        global_size: [0; 3],
        global_offset: [0; 3],
        enqueued_local_size: [1; 3],
        group_count: [0; 3],
        groups: 0,
    };

    pub fn new(global: &[usize], local: &[usize], offset: &[u64]) -> Result<Self, Error> {
        let invalid = |message| Err(Error::new(ErrorKind::InvalidLaunch, message, Vec::new()));
        let dimensions = global.len();
        if !(1..=3).contains(&dimensions) {
            return invalid(format!(
                "a launch has 1, 2 or 3 dimensions, not {dimensions}"
            ));
        }
        let padded = |sizes: &[usize]| from_fn(|axis| sizes.get(axis).map_or(1, |&n| n as u64));
        let (global_size, local_size) = (padded(global), padded(local));
        if !product(local_size).is_some_and(|items| (1..=LARGEST_GROUP).contains(&items)) {
            return invalid(format!(
                "a work-group has 1 to {LARGEST_GROUP} work-items, so its size cannot be {local:?}"
            ));
        }
        let global_offset = from_fn(|axis| offset.get(axis).copied().unwrap_or(0));
        if (0..3).any(|axis| global_size[axis].checked_add(global_offset[axis]).is_none()) {
            return invalid(format!(
                "the size {global:?} plus the offset {offset:?} exceeds 64 bits"
            ));
        }
        let counts = from_fn(|axis| global_size[axis].div_ceil(local_size[axis]));
        let fits = counts.iter().all(|&count| u32::try_from(count).is_ok());
        let Some(groups) = product(counts).filter(|_| fits) else {
            return invalid(format!(
                "the size {global:?} makes too many work-groups of {local:?}: \
                 their number has 32 bits in each dimension, and 64 in all"
            ));
        };
        Ok(Self {
            dimensions,
            global_size,
            global_offset,
            enqueued_local_size: local_size.map(|size| size as u32),
            group_count: counts.map(|count| count as u32),
            groups,
        })
    }

    /// The group at `index`, counting along x first. The last in each dimension may be smaller.
    pub fn group(&self, index: u64) -> Group {
        let id = position(index, self.group_count);
        let size = from_fn(|axis| {
            let full = u64::from(self.enqueued_local_size[axis]);
            full.min(self.global_size[axis] - u64::from(id[axis]) * full) as u32
        });
        Group { id, size }
    }

    /// Names the work-item at index `item` of the group at index `group`, for a report.
    pub fn party(
        &self,
        group: u64,
        item: usize,
        action: &'static str,
        site: Option<Site>,
    ) -> Party {
        let group = self.group(group);
        let local_id = position(item as u64, group.size);
        let global_id = from_fn(|axis| {
            let first = u64::from(group.id[axis]) * u64::from(self.enqueued_local_size[axis]);
            self.global_offset[axis] + first + u64::from(local_id[axis])
        });
        let dimensions = self.dimensions;
        let work_item = WorkItem {
            group_id: group.id,
            local_id,
            global_id,
            dimensions,
        };
        Party {
            work_item,
            action,
            site,
        }
    }
}

/// The number of work-items in a group of this size.
pub(super) fn volume(size: [u32; 3]) -> usize {
    size.iter().product::<u32>() as usize
}

fn product([x, y, z]: [u64; 3]) -> Option<u64> {
    x.checked_mul(y)?.checked_mul(z)
}

fn position(index: u64, size: [u32; 3]) -> [u32; 3] {
    let [x, y, _] = size.map(u64::from);
    [index % x, index / x % y, index / x / y].map(|coordinate| coordinate as u32)
}
