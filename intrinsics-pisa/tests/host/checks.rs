//! Each check but that for races: a kernel that trips it, and a near miss that does not.

use intrinsics_pisa::host::{ErrorKind, Launch};
use intrinsics_pisa::*;

use crate::{checked, failure, parties};

const SOURCE: &str = include_str!("checks.rs");

#[test]
fn an_index_past_the_end_is_reported_with_or_without_checks() {
    let mut data = [0; 100];
    let data = Global::new(&mut data);
    let kernel = || {
        data.store(global_id_x() as usize, 1);
    };
    for checks in [true, false] {
        let error = failure(
            Launch::new([101], [32]).checks(checks).run(kernel),
            ErrorKind::OutOfBounds,
        );
        assert!(
            error
                .to_string()
                .starts_with("index 100 is out of bounds for a global slice of length 100")
        );
        assert_eq!(
            parties(&error, SOURCE),
            [(100, "data.store(global_id_x() as usize, 1);")]
        );
        Launch::new([100], [32]).checks(checks).run(kernel).unwrap();
    }
}

#[test]
#[should_panic = "a private array is made inside a kernel"]
fn work_items_cannot_share_a_private_array() {
    _ = Private::new(&mut [0_u32]);
}

#[test]
fn a_part_of_a_slice_has_its_own_bounds() {
    let mut launch = checked(1, 1);
    let (tile, _neighbour) = (launch.shared::<u8>(8), launch.shared::<u8>(8));
    failure(
        launch.run(|| tile.slice(2..6).store(4, 0)),
        ErrorKind::OutOfBounds,
    );
    failure(launch.run(|| _ = tile.slice(2..9)), ErrorKind::OutOfBounds);
    failure(
        launch.run(|| _ = tile.slice(tile.len()..7)),
        ErrorKind::OutOfBounds,
    );
    launch.run(|| tile.slice(2..8).store(5, 0)).unwrap();
}

#[test]
fn shared_memory_must_be_written_by_its_own_group_first() {
    let run = |writers: u64| {
        let mut launch = checked(128, 64);
        let tile = launch.shared::<u16>(64);
        launch.run(|| {
            let local = local_id_x() as usize;
            if global_id_x() < writers {
                tile.store(local, 1);
            }
            workgroup_barrier();
            _ = tile.load(63 - local);
        })
    };
    let error = failure(run(127), ErrorKind::UninitializedRead);
    assert!(
        error
            .to_string()
            .starts_with("element 63 of a shared slice was read before")
    );
    assert_eq!(
        parties(&error, SOURCE),
        [(64, "_ = tile.load(63 - local);")]
    );
    run(128).unwrap();
}

#[test]
fn an_atomic_update_reads_and_an_atomic_store_does_not() {
    let mut launch = checked(1, 1);
    let counter = launch.shared::<u32>(1).at(0);
    let count = || _ = iatom_add::<RELAXED, _, _>(counter, 1);
    failure(launch.run(count), ErrorKind::UninitializedRead);
    let kernel = || {
        atomic_store::<RELAXED, _, _>(counter, 0);
        count();
    };
    launch.run(kernel).unwrap();
}

#[test]
fn a_group_must_not_split_between_barriers() {
    let run = |split: u64| {
        checked(128, 64).run(|| {
            if global_id_x() < split {
                workgroup_barrier(); // early
            }
            workgroup_barrier(); // late
        })
    };
    let error = failure(run(67), ErrorKind::DivergentBarrier);
    let waiting = parties(&error, SOURCE);
    assert_eq!(waiting.len(), 64);
    assert_eq!(
        waiting[2..4],
        [
            (66, "workgroup_barrier(); // early"),
            (67, "workgroup_barrier(); // late")
        ]
    );
    assert!(
        error
            .to_string()
            .contains("work-item [3] of group [1] and 60 more waited at ")
    );
    run(64).unwrap();
}

#[test]
fn a_barrier_in_a_loop_needs_the_same_turns_but_excuses_those_who_returned() {
    let turns = || {
        for _ in 0..=local_id_x() % 3 {
            workgroup_barrier();
        }
    };
    checked(64, 64).run(turns).unwrap();
    let and_another = || {
        turns();
        workgroup_barrier();
    };
    failure(
        checked(64, 64).run(and_another),
        ErrorKind::DivergentBarrier,
    );
}

#[test]
fn waiting_for_a_store_behind_a_barrier_is_a_deadlock() {
    let run = |signals_first: bool| {
        let mut flag = [0_u32];
        let flag = Global::new(&mut flag).at(0);
        checked(34, 34).run(|| {
            let is_signaller = local_id_x() == 33;
            if is_signaller && signals_first {
                atomic_store::<RELEASE, _, _>(flag, 1);
            }
            if local_id_x() == 0 {
                while atomic_load::<ACQUIRE, _, _>(flag) == 0 {}
            }
            _ = activemask();
            workgroup_barrier();
            if is_signaller {
                atomic_store::<RELEASE, _, _>(flag, 1);
            }
        })
    };
    let error = failure(run(false), ErrorKind::Deadlock);
    let waiting = parties(&error, SOURCE);
    assert_eq!(
        waiting[0],
        (0, "while atomic_load::<ACQUIRE, _, _>(flag) == 0 {}")
    );
    assert_eq!(waiting[1], (1, "_ = activemask();"));
    assert_eq!(waiting[33], (33, "workgroup_barrier();"));
    run(true).unwrap();
}

#[test]
fn two_locks_taken_in_opposite_orders_deadlock() {
    let run = |orders: [[usize; 2]; 2]| {
        let mut locks = [0_u32; 2];
        let locks = Global::new(&mut locks);
        checked(2, 2).spin_limit(10_000).run(|| {
            for lock in orders[local_id_x() as usize] {
                while iatom_cas::<ACQUIRE, _, _>(locks.at(lock), 0, 1) != 0 {}
                // Long enough for the other to get a turn.
                (0..300).for_each(|_| _ = atomic_load::<RELAXED, _, _>(locks.at(lock)));
            }
            (0..2).for_each(|lock| atomic_store::<RELEASE, _, _>(locks.at(lock), 0));
        })
    };
    assert_eq!(
        failure(run([[0, 1], [1, 0]]), ErrorKind::Deadlock)
            .parties()
            .len(),
        2
    );
    run([[0, 1], [0, 1]]).unwrap();
}

#[test]
fn a_group_may_wait_for_an_earlier_one_only() {
    let run = |waiter: u32| {
        let mut flag = [0_u32];
        let flag = Global::new(&mut flag).at(0);
        checked(8, 4)
            .spin_limit(10_000)
            .run(|| match group_id_x() == waiter {
                // The whole group goes round together.
                true => {
                    while ired::<IRED_OR, _>(atomic_load::<RELAXED, _, _>(flag), !0, 0) == 0 {
                        workgroup_barrier();
                    }
                }
                false => atomic_store::<RELAXED, _, _>(flag, 1),
            })
    };
    assert_eq!(failure(run(0), ErrorKind::Deadlock).parties().len(), 4);
    run(1).unwrap();
}

#[test]
fn a_plain_spin_is_a_deadlock_but_a_long_loop_over_a_table_is_not() {
    let mut table = [0_u32; 8];
    let table = Global::new(&mut table);
    let launch = checked(4, 4).spin_limit(1000);
    failure(
        launch.run(|| while table.load(0) == 0 {}),
        ErrorKind::Deadlock,
    );
    launch
        .run(|| (0..10_000).for_each(|turn| _ = table.load(0) + table.load(turn % 8)))
        .unwrap();
}

#[test]
fn a_mask_is_the_same_in_every_lane() {
    let run = |mask: fn() -> u32| checked(32, 32).run(|| _ = ired::<IRED_SUM, u32>(1, mask(), 0));
    let error = failure(run(|| 0xffff << (lane_id() & 16)), ErrorKind::InvalidMask);
    assert!(error.to_string().contains("0x0000ffff and 0xffff0000"));
    run(|| 0xffff).unwrap();
}

#[test]
fn redfirstidx_needs_an_active_lane() {
    let run = |lanes| checked(lanes, lanes).run(|| assert_eq!(redfirstidx(0xf0), 4));
    failure(run(4), ErrorKind::InvalidMask);
    run(5).unwrap();
}
