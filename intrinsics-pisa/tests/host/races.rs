//! Data races: for each way to order two accesses, a kernel that just lacks it and one that has it.

use intrinsics_pisa::host::{Error, ErrorKind};
use intrinsics_pisa::*;

use crate::{checked, failure, parties};

const SOURCE: &str = include_str!("races.rs");

type Cell<'a> = Pointer<'a, space::Global, u32>;
type Access = fn(Cell);

#[track_caller]
fn races(outcome: Result<(), Error>) -> Error {
    failure(outcome, ErrorKind::DataRace)
}

/// Runs `items` work-items in groups of `group` on two cells that start as zero.
fn on_cells(items: usize, group: usize, kernel: impl Fn(Cell, Cell) + Sync) -> Result<(), Error> {
    let mut cells = [0; 2];
    let cells = Global::new(&mut cells);
    checked(items, group).run(|| kernel(cells.at(0), cells.at(1)))
}

#[test]
fn a_missing_barrier_is_reported_with_both_lines_every_time() {
    let run = |has_barrier: bool| {
        let mut launch = checked(256, 64);
        let tile = launch.shared::<u32>(64);
        launch.run(|| {
            let local = local_id_x() as usize;
            tile.store(local, 1);
            workgroup_barrier();
            let next = tile.load((local + 1) % 64);
            if has_barrier || group_id_x() < 2 {
                workgroup_barrier();
            }
            tile.store(local, next + 1);
        })
    };
    let error = races(run(false));
    assert!(
        error
            .to_string()
            .starts_with("data race on element 1 of a shared slice")
    );
    let expected = [
        (128, "let next = tile.load((local + 1) % 64);"),
        (129, "tile.store(local, next + 1);"),
    ];
    assert_eq!(parties(&error, SOURCE), expected);
    assert!((0..5).all(|_| races(run(false)).to_string() == error.to_string()));
    run(true).unwrap();
}

#[test]
fn two_accesses_race_if_one_writes_and_one_is_plain() {
    // Each with whether it writes, and whether it is atomic.
    let accesses: [(Access, bool, bool); 6] = [
        (|cell| _ = cell.load(), false, false),
        (|cell| cell.store(0), true, false),
        (|cell| _ = atomic_load::<RELAXED, _, _>(cell), false, true),
        (
            |cell| _ = iatom_cas::<RELAXED, _, _>(cell, 7, 8),
            false,
            true,
        ),
        (|cell| atomic_store::<RELAXED, _, _>(cell, 1), true, true),
        (|cell| _ = iatom_add::<RELAXED, _, _>(cell, 1), true, true),
    ];
    for (first, first_writes, first_is_atomic) in accesses {
        for (second, second_writes, second_is_atomic) in accesses {
            let conflict =
                (first_writes || second_writes) && !(first_is_atomic && second_is_atomic);
            for (group, has_barrier) in [(1, false), (1, true), (2, false), (2, true)] {
                let outcome = on_cells(2, group, |cell, _| {
                    (global_id_x() == 0).then(|| first(cell));
                    has_barrier.then(workgroup_barrier);
                    (global_id_x() == 1).then(|| second(cell));
                });
                let is_ordered = has_barrier && group == 2;
                let expected = (conflict && !is_ordered).then_some(ErrorKind::DataRace);
                assert_eq!(outcome.err().map(|error| error.kind()), expected);
            }
        }
    }
}

#[test]
fn a_later_reader_does_not_hide_an_earlier_one() {
    let run = |first_reader| {
        on_cells(8, 8, |cell, _| {
            (local_id_x() >= first_reader).then(|| cell.load());
            (local_id_x() == 7).then(|| cell.store(1));
        })
    };
    races(run(0));
    races(run(6));
    run(7).unwrap();
}

#[test]
fn neighbouring_bytes_do_not_race() {
    let mut bytes = [0_u8; 1000];
    let bytes = Global::new(&mut bytes);
    checked(1000, 7)
        .run(|| bytes.store(global_id_x() as usize, 1))
        .unwrap();
    races(checked(1001, 7).run(|| {
        bytes
            .generic()
            .slice(0..1000)
            .store(global_id_x() as usize % 1000, 1)
    }));
}

/// Work-item 0 writes and calls `send`, and work-item 1 calls `receive` and reads.
fn message(group: usize, send: fn(Cell), receive: fn(Cell)) -> Result<(), Error> {
    on_cells(2, group, |data, flag| {
        if global_id_x() == 0 {
            data.store(42);
            send(flag);
        } else {
            receive(flag);
            assert_eq!(data.load(), 42);
        }
    })
}

fn set<const ORDER: i32>(flag: Cell)
where
    imm::SignedImm<ORDER>: imm::StoreOrder,
{
    atomic_store::<ORDER, _, _>(flag, 1);
}

fn wait<const ORDER: i32>(flag: Cell)
where
    imm::SignedImm<ORDER>: imm::LoadOrder,
{
    while atomic_load::<ORDER, _, _>(flag) == 0 {}
}

#[test]
fn a_message_needs_a_release_and_an_acquire() {
    for group in [1, 2] {
        message(group, set::<RELEASE>, wait::<ACQUIRE>).unwrap();
        message(group, set::<SEQ_CST>, wait::<SEQ_CST>).unwrap();
        races(message(group, set::<RELAXED>, wait::<ACQUIRE>));
        races(message(group, set::<RELEASE>, wait::<RELAXED>));
    }
}

#[test]
fn a_release_does_not_cover_what_follows_it() {
    races(on_cells(2, 1, |data, flag| {
        if global_id_x() == 0 {
            set::<RELEASE>(flag);
            data.store(42);
        } else {
            wait::<ACQUIRE>(flag);
            _ = data.load();
        }
    }));
}

#[test]
fn fences_must_reach_the_space_and_the_scope() {
    macro_rules! fenced {
        ($group:literal, $before:expr, $after:expr) => {
            message(
                $group,
                |flag| ($before, set::<RELAXED>(flag)).1,
                |flag| (wait::<RELAXED>(flag), $after).1,
            )
        };
    }
    fenced!(1, fence::<RELEASE, GPU>(), fence::<ACQUIRE, GPU>()).unwrap();
    fenced!(
        1,
        fence_global::<ACQ_REL, SYSTEM>(),
        fence_global::<SEQ_CST, GPU>()
    )
    .unwrap();
    fenced!(
        2,
        fence::<RELEASE, WORKGROUP>(),
        fence::<ACQUIRE, WORKGROUP>()
    )
    .unwrap();
    races(fenced!(
        1,
        fence::<RELEASE, WORKGROUP>(),
        fence::<ACQUIRE, GPU>()
    ));
    races(fenced!(
        1,
        fence::<RELEASE, GPU>(),
        fence::<ACQUIRE, WORKGROUP>()
    ));
    races(fenced!(
        1,
        fence_shared::<RELEASE, GPU>(),
        fence::<ACQUIRE, GPU>()
    ));
    races(fenced!(
        1,
        fence::<RELEASE, GPU>(),
        fence_shared::<ACQUIRE, GPU>()
    ));
    races(fenced!(1, fence::<ACQUIRE, GPU>(), fence::<RELEASE, GPU>()));
}

#[test]
fn an_update_continues_a_release_sequence_and_a_store_ends_it() {
    let run = |relay: fn(Cell)| {
        on_cells(3, 1, |data, flag| match global_id_x() {
            0 => (data.store(1), set::<RELEASE>(flag)).1,
            1 => relay(flag),
            _ => _ = (wait::<ACQUIRE>(flag), data.load()),
        })
    };
    run(|flag| _ = iatom_add::<RELAXED, _, _>(flag, 1)).unwrap();
    races(run(set::<RELAXED>));
}

#[test]
fn a_lock_orders_all_who_take_it() {
    let run = |unlock: fn(Cell)| {
        on_cells(2000, 100, |count, lock| {
            while iatom_cas::<ACQUIRE, _, _>(lock, 0, 1) != 0 {}
            count.store(count.load() + 1);
            unlock(lock);
        })
    };
    run(|lock| atomic_store::<RELEASE, _, _>(lock, 0)).unwrap();
    races(run(|lock| atomic_store::<RELAXED, _, _>(lock, 0)));
}

#[test]
fn the_last_group_may_read_what_the_others_released_through_a_barrier() {
    let run = |has_barrier: bool| {
        let (mut data, mut tickets) = ([0_u32; 640], [0_u32]);
        let (data, tickets) = (Global::new(&mut data), Global::new(&mut tickets));
        let mut launch = checked(640, 8);
        let is_last = launch.shared::<u8>(1);
        launch.run(|| {
            data.store(global_id_x() as usize, 1);
            has_barrier.then(workgroup_barrier);
            if local_id_x() == 0 {
                is_last.store(
                    0,
                    (iatom_add::<ACQ_REL, _, _>(tickets.at(0), 1) == 79).into(),
                );
            }
            workgroup_barrier();
            if is_last.load(0) == 1 {
                assert!((0..640).all(|index| data.load(index) == 1));
            }
        })
    };
    run(true).unwrap();
    races(run(false));
}

/// One lane writes, all call `between`, and the `reader` reads.
fn exchange(reader: u32, between: impl Fn() + Sync) -> Result<(), Error> {
    on_cells(64, 64, |data, _| {
        (local_id_x() == 1).then(|| data.store(1));
        between();
        (local_id_x() == reader).then(|| data.load());
    })
}

#[test]
fn the_bare_barrier_needs_both_fences() {
    let run = |before: bool, after: bool| {
        exchange(40, || {
            before.then(fence::<RELEASE, WORKGROUP>);
            workgroup_barrier_unfenced();
            after.then(fence::<ACQUIRE, WORKGROUP>);
        })
    };
    run(true, true).unwrap();
    races(run(true, false));
    races(run(false, true));
}

#[test]
fn lanes_exchange_through_memory_with_subgroup_fences_around_a_meeting() {
    let fenced = || _ = (fence_subgroup(), activemask(), fence_subgroup());
    exchange(0, fenced).unwrap();
    races(exchange(32, fenced));
    races(exchange(0, || _ = activemask()));
    races(exchange(0, fence_subgroup));
}

#[test]
fn order_and_its_absence_are_remembered_across_thousands_of_groups() {
    let run = |first: fn(Cell)| {
        on_cells(3000, 1, |data, count| match global_id_x() {
            7 => (data.store(1), first(count)).1,
            2999 => _ = (wait::<ACQUIRE>(count), data.load()),
            _ => _ = iatom_add::<ACQ_REL, _, _>(count, 1),
        })
    };
    run(|count| _ = iatom_add::<RELEASE, _, _>(count, 1)).unwrap();
    races(run(|count| _ = iatom_add::<ACQUIRE, _, _>(count, 1)));
    races(run(|count| {
        _ = (
            fence_shared::<RELEASE, GPU>(),
            iatom_add::<RELAXED, _, _>(count, 1),
        )
    }));
}

#[test]
fn a_spin_on_a_plain_load_lets_the_writer_run_and_race() {
    races(on_cells(2, 2, |flag, _| match local_id_x() {
        0 => while flag.load() == 0 {},
        _ => flag.store(1),
    }));
}
