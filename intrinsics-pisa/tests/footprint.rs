//! A launch's memory does not grow with its number of work-groups.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use intrinsics_pisa::host::Launch;
use intrinsics_pisa::*;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(
            LIVE.fetch_add(layout.size(), Relaxed) + layout.size(),
            Relaxed,
        );
        // SAFETY: the caller's promise is passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promise is passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn peak_bytes(groups: usize, checks: bool) -> usize {
    let mut total = [0; 2];
    let output = Global::new(&mut total);
    let mut launch = Launch::new([groups * 40], [40]).checks(checks).threads(1);
    let tile = launch.shared::<u32>(40);
    let kernel = || {
        tile.store(local_id_x() as usize, 1);
        fence::<RELEASE, WORKGROUP>();
        workgroup_barrier();
        let sum = ired::<IRED_SUM, _>(tile.load(39 - local_id_x() as usize), !0, 0);
        if lane_id() == 0 {
            while iatom_cas::<ACQUIRE, _, _>(output.at(1), 0, 1) != 0 {}
            output.store(0, output.load(0) + sum);
            iatom_sub::<RELEASE, _, _>(output.at(1), 1);
        }
    };
    let before = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    launch.run(kernel).unwrap();
    assert_eq!(total, [groups as u32 * 40, 0]);
    PEAK.load(Relaxed) - before
}

#[test]
fn twenty_times_the_groups_take_no_more_memory() {
    for checks in [false, true] {
        let (few, many) = (peak_bytes(200, checks), peak_bytes(4000, checks));
        assert!(many <= few + 1024, "{few} bytes grew to {many}");
    }
}
