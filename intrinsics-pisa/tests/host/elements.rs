//! Structs and arrays in memory, read-only buffers, and indices.

use intrinsics_pisa::host::{ErrorKind, Launch};
use intrinsics_pisa::*;

use crate::{checked, failure, parties};

const SOURCE: &str = include_str!("elements.rs");

element! {
    /// It has padding after `tag` and at its end.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[repr(C)]
    struct Record {
        tag: u8,
        count: u32,
        points: [Pair<F16, 2>; 2],
        total: f64,
        flag: i8,
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C, align(4))]
    struct Pair<T: Element, const N: usize> {
        first: T,
        rest: [T; N],
    }
}

impl Default for Pair<F16, 2> {
    fn default() -> Self {
        let (first, rest) = Default::default();
        Self { first, rest }
    }
}

fn record(seed: u8) -> Record {
    let half = |offset: u8| F16::from_f32(f32::from(seed + offset));
    Record {
        tag: seed,
        count: u32::from(seed) << 20,
        points: [0, 3].map(|start| Pair {
            first: half(start),
            rest: [half(start + 1), half(start + 2)],
        }),
        total: f64::from(seed) / 3.0,
        flag: -seed.cast_signed(),
    }
}

fn headline(error: &host::Error) -> String {
    error.to_string().lines().next().unwrap().to_owned()
}

#[test]
fn a_struct_passes_through_every_space() {
    let records = [1, 2, 3, 4].map(record);
    for checks in [false, true] {
        let mut copies = [Record::default(); 8];
        let (constant, global) = (Constant::new(&records), Global::read_only(&records));
        let output = Global::new(&mut copies);
        let mut launch = Launch::new([4], [4]).checks(checks);
        let (_odd, tile, after) = (launch.shared::<u8>(3), launch.shared(4), launch.shared(4));
        let kernel = || {
            let local = local_id_x();
            let mut own = [Record::default(); 2];
            let own = Private::new(&mut own);
            own.store(1, constant.load_at(local));
            tile.store_at(local, own.generic().load(1));
            after.store_at(local, [u64::MAX; 3]);
            workgroup_barrier();
            output.store_at(local, tile.generic().load_at(3 - local));
            output.generic().store_at(4 + local, global.load_at(local));
            assert_eq!(isaddr_shared(tile.at(0).generic()), u32::MAX);
        };
        launch.run(kernel).unwrap();
        assert_eq!(copies, [4, 3, 2, 1, 1, 2, 3, 4].map(record));
    }
}

#[test]
fn different_fields_do_not_race() {
    let mut records = [record(1)];
    let fields = Global::new(&mut records).at(0).fields();
    let point = fields.points.at(1).fields();
    let kernel = || {
        match local_id_x() {
            0 => fields.tag.store(7),
            1 => fields.flag.store(fields.total.load() as i8),
            2 => point.first.store(-point.first.load()),
            3 => point.rest.at(0).store(F16::from_f32(8.0)),
            _ => point.rest.as_slice().store(1, F16::from_f32(9.0)),
        }
        iatom_add::<RELAXED, _, _>(fields.count, 1);
    };
    checked(5, 5).run(kernel).unwrap();
    let mut expected = record(1);
    (expected.tag, expected.flag, expected.count) = (7, 0, expected.count + 5);
    expected.points[1] = Pair {
        first: F16::from_f32(-4.0),
        rest: [8.0, 9.0].map(F16::from_f32),
    };
    assert_eq!(records, [expected]);
}

#[test]
fn a_race_names_its_field_and_both_lines() {
    let mut records = [record(1); 3];
    let records = Global::new(&mut records);
    let rest = records.at(2).fields().points.at(1).fields().rest;
    let outcome = checked(2, 2).run(|| {
        if local_id_x() == 0 {
            rest.at(1).store(F16::default());
        } else {
            _ = records.load(2);
        }
    });
    let error = failure(outcome, ErrorKind::DataRace);
    assert_eq!(
        headline(&error),
        "data race on `rest` at byte 20 of element 2 of a global slice"
    );
    let lines = [
        (0, "rest.at(1).store(F16::default());"),
        (1, "_ = records.load(2);"),
    ];
    assert_eq!(parties(&error, SOURCE), lines);
}

#[test]
fn a_vector_races_with_its_own_scalars_alone() {
    let mut numbers = [0_u32; 9];
    let numbers = Global::new(&mut numbers);
    let (vectors, rest) = numbers.as_chunks::<4>();
    assert_eq!((vectors.len(), rest.len()), (2, 1));
    let beside = |index: usize| {
        checked(2, 1).run(|| {
            if group_id_x() == 0 {
                numbers.store(index, 1);
            } else {
                vectors.store(1, [2; 4]);
            }
        })
    };
    beside(3).unwrap();
    beside(8).unwrap();
    let error = failure(beside(7), ErrorKind::DataRace);
    assert_eq!(
        headline(&error),
        "data race on byte 12 of element 1 of a global slice"
    );
    assert_eq!(parties(&error, SOURCE)[1], (1, "vectors.store(1, [2; 4]);"));
    assert_eq!(rest.load(0), 1);
}

#[test]
fn each_shared_field_must_be_written() {
    let mut launch = checked(1, 1);
    let tile = launch.shared::<Record>(1);
    let outcome = launch.run(|| {
        tile.at(0).fields().tag.store(1);
        assert_eq!(tile.at(0).fields().tag.load(), 1);
        _ = tile.load(0);
    });
    assert_eq!(
        headline(&failure(outcome, ErrorKind::UninitializedRead)),
        "`count` at byte 4 of element 0 of a shared slice was read before its work-group wrote it"
    );
}

#[test]
fn too_many_shared_structs_are_refused() {
    let mut launch = checked(1, 1);
    _ = launch.shared::<[u64; 4]>(usize::MAX / 32 + 2);
    failure(launch.run(|| ()), ErrorKind::OutOfResources);
}

#[test]
fn nothing_writes_to_a_read_only_buffer() {
    // A write that got through would end the process.
    static PAIRS: [[u32; 2]; 2] = [[1, 2], [3, 4]];
    let pairs = Global::read_only(&PAIRS);
    let word = pairs.slice(1..2).at(0).at(1);
    let writes: [&(dyn Fn() + Sync); 7] = [
        &|| pairs.store(0, [0, 0]),
        &|| pairs.as_chunks::<2>().0.store(0, [[0; 2]; 2]),
        &|| pairs.at(0).as_slice().generic().store(0, 0),
        &|| word.store(0),
        &|| atomic_store::<RELEASE, _, _>(word, 0),
        &|| _ = iatom_add::<RELAXED, _, _>(word.generic(), 0),
        &|| _ = iatom_cas::<RELAXED, _, _>(word, 0, 1),
    ];
    for checks in [false, true] {
        let launch = Launch::new([2], [2]).checks(checks);
        let read = || {
            assert_eq!(atomic_load::<SEQ_CST, _, _>(word), 4);
            assert_eq!(isaddr_global(word.generic()), u32::MAX);
        };
        launch.run(read).unwrap();
        for write in writes {
            // The other work-item's read must not turn it into a race.
            let outcome = launch.run(|| if local_id_x() == 0 { read() } else { write() });
            assert_eq!(
                headline(&failure(outcome, ErrorKind::InvalidAccess)),
                "a buffer from `Global::read_only` cannot be written"
            );
        }
    }
}

#[test]
fn an_index_has_any_integer_type() {
    let mut squares = [0; 4];
    let output = Global::new(&mut squares);
    let kernel = || output.store_at(local_id_x(), global_id_x().pow(2));
    checked(4, 4).run(kernel).unwrap();
    assert_eq!(
        [
            output.load_at(1_u8),
            output.load_at(2),
            output.load_at(3_u64)
        ],
        [1, 4, 9]
    );
    assert_eq!(output.slice_at(2_u32, 2).load(1), 9);

    let array = output.as_chunks::<2>().0.at(0);
    let mistakes: [(&(dyn Fn() + Sync), _); 6] = [
        (&|| _ = output.load_at(-1), "index -1"),
        (&|| _ = output.load_at(1_u64 << 32), "index 4294967296"),
        (&|| _ = output.slice_at(-1, 2), "range -1..1"),
        (&|| _ = output.slice_at(3, -1), "range 3..2"),
        (
            &|| _ = output.slice_at(u64::MAX, 2),
            "range 18446744073709551615..18446744073709551617",
        ),
        (
            &|| _ = array.at(2),
            "index 2 is out of bounds for a global array of length 2",
        ),
    ];
    for (mistake, start) in mistakes {
        let error = failure(checked(1, 1).run(mistake), ErrorKind::OutOfBounds);
        assert!(headline(&error).starts_with(start), "{error}");
    }
}

#[test]
fn load_infers_that_its_index_is_a_usize() {
    let squares = Constant::new(&[0, 1, 4]);
    let large = 50_000;
    assert_eq!(squares.load(large * large % 3), 1);
    assert_eq!(
        squares.load(2_u8.into()) + squares.load("1".parse().unwrap()),
        5
    );
}
