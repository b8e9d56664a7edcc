//! The special registers.

use crate::host::{LANES, current};

macro_rules! registers {
    ($($name:ident($($axis:ident)?) -> $type:ty = |$current:ident| $value:expr;)*) => {$(
        #[inline(always)]
        #[track_caller]
        pub(crate) fn $name(name: &str, $($axis: usize)?) -> $type {
            current::in_launch(name, |$current| $value)
        }
    )*};
}

registers! {
    local_id(axis) -> u32 = |current| current.item.get().id(axis);
    local_size(axis) -> u32 = |current| current.group.get().size[axis];
    enqueued_local_size(axis) -> u32 = |current| current.range.get().enqueued_local_size[axis];
    group_id(axis) -> u32 = |current| current.group.get().id[axis];
    group_count(axis) -> u32 = |current| current.range.get().group_count[axis];
    global_size(axis) -> u64 = |current| current.range.get().global_size[axis];
    global_offset(axis) -> u64 = |current| current.range.get().global_offset[axis];
    global_id(axis) -> u64 = |current| {
        let size = u64::from(current.range.get().enqueued_local_size[axis]);
        let first = u64::from(current.group.get().id[axis]) * size;
        current.range.get().global_offset[axis] + first + u64::from(current.item.get().id(axis))
    };
    lane_id() -> u32 = |current| (current.item.get().index() % LANES) as u32;
    subgroup_size() -> u32 = |_current| LANES as u32;
    work_dim() -> u32 = |current| current.range.get().dimensions as u32;
}
