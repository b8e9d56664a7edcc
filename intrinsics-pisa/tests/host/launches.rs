//! Ranges, threads, panics, and misuse that must not be undefined.

use std::collections::{BTreeSet, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use intrinsics_pisa::host::{ErrorKind, Launch};
use intrinsics_pisa::*;

use crate::{checked, failure, results};

fn panic_text(body: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(body))
        .unwrap_err()
        .downcast()
        .unwrap()
}

#[test]
fn registers_follow_opencl_in_an_uneven_range_with_an_offset() {
    let (global, local, offset) = ([13, 7, 3], [5, 4, 2], [100, 1 << 40, 9]);
    for checks in [true, false] {
        let seen = Mutex::new(BTreeSet::new());
        let kernel = || {
            let id = [global_id_x(), global_id_y(), global_id_z()];
            let from_start: [u32; 3] = std::array::from_fn(|axis| (id[axis] - offset[axis]) as u32);
            let each = |rule: fn(u32, u32, u32) -> u32| -> [u32; 3] {
                std::array::from_fn(|axis| {
                    rule(from_start[axis], local[axis] as u32, global[axis] as u32)
                })
            };
            workgroup_barrier();
            let (local_id, size) = (
                each(|at, local, _| at % local),
                each(|at, local, all| local.min(all - at / local * local)),
            );
            assert_eq!([local_id_x(), local_id_y(), local_id_z()], local_id);
            assert_eq!([local_size_x(), local_size_y(), local_size_z()], size);
            assert_eq!(
                [group_id_x(), group_id_y(), group_id_z()],
                each(|at, local, _| at / local)
            );
            assert_eq!(
                [group_count_x(), group_count_y(), group_count_z()],
                [3, 2, 2]
            );
            assert_eq!(
                [
                    enqueued_local_size_x(),
                    enqueued_local_size_y(),
                    enqueued_local_size_z()
                ],
                [5, 4, 2]
            );
            assert_eq!(
                [global_size_x(), global_size_y(), global_size_z()],
                [13, 7, 3]
            );
            assert_eq!(
                [global_offset_x(), global_offset_y(), global_offset_z()],
                offset
            );
            assert_eq!(
                lane_id(),
                (local_id[0] + size[0] * (local_id[1] + size[1] * local_id[2])) % 32
            );
            assert_eq!((work_dim(), subgroup_size()), (3, 32));
            assert!(seen.lock().unwrap().insert(from_start));
        };
        Launch::new(global, local)
            .offset(offset)
            .checks(checks)
            .run(kernel)
            .unwrap();
        let seen = seen.into_inner().unwrap();
        assert_eq!((seen.len(), seen.last()), (13 * 7 * 3, Some(&[12, 6, 2])));
    }
}

#[test]
fn unused_dimensions_have_one_work_item() {
    let kernel = || {
        assert_eq!(
            (work_dim(), global_id_y(), local_id_z(), group_id_y()),
            (1, 0, 0, 0)
        );
        assert_eq!(
            (global_size_y(), local_size_z(), group_count_z()),
            (1, 1, 1)
        );
    };
    Launch::new([3], [2]).run(kernel).unwrap();
}

#[test]
fn an_empty_range_runs_nothing() {
    Launch::new([5, 0], [1, 1]).run(|| unreachable!()).unwrap();
}

#[test]
fn the_largest_group_runs() {
    assert!(results(65_536, local_id_x).into_iter().eq(0..65_536));
}

#[test]
fn impossible_launches_are_refused() {
    let refusals = [
        (Launch::new([], []).run(|| ()), "not 0"),
        (Launch::new([1; 4], [1; 4]).run(|| ()), "not 4"),
        (Launch::new([8], [0]).run(|| ()), "cannot be [0]"),
        (
            Launch::new([8, 8], [256, 257]).run(|| ()),
            "cannot be [256, 257]",
        ),
        (
            Launch::new([8, 8], [usize::MAX; 2]).run(|| ()),
            "1 to 65536",
        ),
        (
            Launch::new([8], [8]).offset([u64::MAX - 7]).run(|| ()),
            "exceeds 64 bits",
        ),
        (
            Launch::new([u32::MAX as usize; 3], [1; 3]).run(|| ()),
            "too many work-groups",
        ),
    ];
    for (outcome, words) in refusals {
        let error = failure(outcome, ErrorKind::InvalidLaunch);
        assert!(error.to_string().contains(words), "{error}");
    }

    let mut launch = Launch::new([1], [1]);
    let tiles = [(); 9].map(|()| launch.shared::<u64>(usize::MAX / 8));
    failure(
        launch.run(|| tiles[8].store(0, 1)),
        ErrorKind::OutOfResources,
    );
    failure(
        Launch::new([1], [1]).stack_size(usize::MAX).run(|| ()),
        ErrorKind::OutOfResources,
    );
}

#[test]
fn groups_run_at_the_same_time_on_every_core() {
    let cores = thread::available_parallelism().unwrap().get();
    let (mut arrived, threads) = ([0], Mutex::new(HashSet::new()));
    let arrived = Global::new(&mut arrived);
    let kernel = || {
        threads.lock().unwrap().insert(thread::current().id());
        iatom_add::<RELAXED, _, _>(arrived.at(0), 1);
        while atomic_load::<RELAXED, _, _>(arrived.at(0)) < cores as u32 {
            thread::yield_now();
        }
    };
    Launch::new([cores], [1]).checks(false).run(kernel).unwrap();
    assert_eq!(threads.into_inner().unwrap().len(), cores);
}

#[test]
fn checks_follow_debug_assertions() {
    let mut cell = [0];
    let cell = Global::new(&mut cell);
    let outcome = Launch::new([2], [2]).run(|| cell.store(0, local_id_x()));
    assert_eq!(outcome.is_err(), cfg!(debug_assertions));
}

#[test]
fn each_group_has_its_own_shared_memory_of_each_type() {
    let mut launch = Launch::new([4096], [64]).checks(false).threads(4);
    let (bytes, doubles) = (launch.shared::<u8>(3), launch.shared::<f64>(64));
    let kernel = || {
        let local = local_id_x() as usize;
        assert_eq!(doubles.load(local), 0.0);
        doubles.store(local, global_id_x() as f64);
        if local < 3 {
            bytes.store(local, group_id_x() as u8);
        }
        workgroup_barrier();
        assert_eq!(
            doubles.slice(60..64).load(3),
            f64::from(group_id_x() * 64 + 63)
        );
        assert_eq!(bytes.load(local % 3), group_id_x() as u8);
    };
    launch.run(kernel).unwrap();
}

#[test]
fn a_panic_comes_back_with_its_work_item_and_unwinds_the_rest() {
    struct Counted<'a>(&'a AtomicUsize);
    impl Drop for Counted<'_> {
        fn drop(&mut self) {
            workgroup_barrier();
            self.0.fetch_sub(1, Relaxed);
        }
    }

    for checks in [true, false] {
        let alive = AtomicUsize::new(0);
        let kernel = || {
            alive.fetch_add(1, Relaxed);
            let _counted = Counted(&alive);
            workgroup_barrier();
            assert!(global_id_x() < 13 || global_id_y() != 5, "bad luck");
            workgroup_barrier();
        };
        let launch = Launch::new([64, 8], [8, 4]).checks(checks).threads(4);
        let error = failure(launch.run(kernel), ErrorKind::Panic);
        assert_eq!(
            error.to_string(),
            "the kernel panicked: bad luck\n  work-item [5, 1] of group [1, 1] panicked"
        );
        assert_eq!(error.parties()[0].work_item().global_id(), [13, 5, 0]);
        assert_eq!(
            error.into_panic().unwrap().downcast_ref(),
            Some(&"bad luck")
        );
        assert_eq!(alive.into_inner(), 0);
    }
}

#[test]
fn a_group_that_waits_for_a_failed_one_is_stopped() {
    let mut flag = [0_u32];
    let flag = Global::new(&mut flag);
    let kernel = || {
        assert_eq!(group_id_x(), 0);
        while atomic_load::<ACQUIRE, _, _>(flag.at(0)) == 0 {}
    };
    let error = failure(
        Launch::new([2], [1]).checks(false).threads(2).run(kernel),
        ErrorKind::Panic,
    );
    assert_eq!(error.parties()[0].work_item().group_id(), [1, 0, 0]);
}

#[test]
fn a_kernel_cannot_hide_a_failure_by_catching_it() {
    let mut cell = [0_u8];
    let cell = Global::new(&mut cell);
    let kernel = || {
        _ = catch_unwind(workgroup_barrier);
        _ = catch_unwind(|| cell.load(local_id_x() as usize));
        _ = catch_unwind(workgroup_barrier);
    };
    failure(checked(4, 4).run(kernel), ErrorKind::OutOfBounds);
}

#[test]
fn work_item_intrinsics_say_so_outside_a_launch() {
    let tile = Launch::new([1], [1]).shared::<u32>(1);
    let calls: [(&str, &dyn Fn()); 5] = [
        ("`local_id_y`", &|| _ = local_id_y()),
        ("`global_id_x`", &|| _ = global_id_x()),
        ("`workgroup_barrier`", &workgroup_barrier),
        ("`shfl`", &|| _ = shfl::<SHFL_IDX, false, u32>(0, 0, 1, 0)),
        ("shared memory", &|| tile.store(0, 1)),
    ];
    for (name, call) in calls {
        assert!(panic_text(call).starts_with(&format!("{name} was used outside a launch")));
    }
}

#[test]
fn a_thread_that_a_kernel_starts_is_outside_the_launch() {
    let mut launch = checked(1, 1);
    let tile = launch.shared::<u32>(1);
    let kernel = || {
        let text = thread::spawn(move || panic_text(|| tile.store(0, 1)))
            .join()
            .unwrap();
        assert!(text.contains("outside a launch"));
    };
    launch.run(kernel).unwrap();
}

#[test]
fn a_kernel_may_launch_another() {
    let sums = results(2, || {
        let count = AtomicUsize::new(0);
        let inner = || {
            workgroup_barrier();
            count.fetch_add(local_id_x() as usize, Relaxed);
        };
        Launch::new([5], [5]).run(inner).unwrap();
        count.into_inner() as u32 + local_id_x()
    });
    assert_eq!(sums, [10, 11]);
}

#[test]
fn generic_pointers_know_their_space() {
    let (mut global, constant) = ([1_u32], [2_u32]);
    let (global, constant) = (Global::new(&mut global), Constant::new(&constant));
    let mut launch = checked(1, 1);
    let shared = launch.shared(1);
    let kernel = || {
        let mut own = [4];
        shared.generic().store(0, 3);
        let slices = [
            global.generic(),
            constant.generic(),
            shared.generic(),
            Private::new(&mut own).generic(),
        ];
        let pointers = slices.map(|slice| slice.at(0));
        assert_eq!(pointers.map(Pointer::load), [1, 2, 3, 4]);
        assert_eq!(pointers.map(isaddr_global), [!0, !0, 0, 0]);
        assert_eq!(pointers.map(isaddr_shared), [0, 0, !0, 0]);
        assert_eq!(pointers.map(isaddr_private), [0, 0, 0, !0]);
    };
    launch.run(kernel).unwrap();
}

#[test]
fn accesses_that_a_space_lacks_are_errors_without_checks_too() {
    let constant = Constant::new(&[1_u32]).generic();
    let foreign = Launch::new([1], [1]).shared::<u32>(1000);
    let launch = Launch::new([1], [1]).checks(false);
    let kernels: [(&(dyn Fn() + Sync), &str); 4] = [
        (
            &|| constant.store(0, 2),
            "constant memory cannot be written",
        ),
        (
            &|| _ = iatom_add::<RELAXED, _, _>(constant.at(0), 1),
            "needs global or shared memory",
        ),
        (
            &|| _ = iatom_add::<RELAXED, _, u32>(Private::new(&mut [0]).generic().at(0), 1),
            "needs global or shared",
        ),
        (&|| foreign.store(999, 1), "belongs to another `Launch`"),
    ];
    for (kernel, words) in kernels {
        let error = failure(launch.run(kernel), ErrorKind::InvalidAccess);
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_eq!(constant.load(0), 1);
    failure(
        launch.run(|| _ = Global::new(&mut [0_u8])),
        ErrorKind::Panic,
    );
}

#[test]
fn a_kernel_may_log_what_it_loads_under_a_lock() {
    let (mut cell, log) = ([0_u32], Mutex::new(Vec::new()));
    let cell = Global::new(&mut cell).at(0);
    let kernel = || {
        log.try_lock()
            .unwrap()
            .push(iatom_add::<RELAXED, _, _>(cell, 1))
    };
    checked(1024, 1024).run(kernel).unwrap();
    assert!(log.into_inner().unwrap().into_iter().eq(0..1024));
}
