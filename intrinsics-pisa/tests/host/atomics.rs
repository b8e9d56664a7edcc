//! Atomic operations, against the specification's chapter 8.

use intrinsics_pisa::host::Launch;
use intrinsics_pisa::*;

use crate::{checked, noise};

macro_rules! updates {
    ($name:ident, $type:ty, $values:expr, $($operation:ident => $rule:expr,)*) => {
        #[test]
        fn $name() {
            let values: &[$type] = &$values;
            for (&old, &value) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {$(
                let mut cells = [old; 3];
                let returned = $operation::<RELAXED, _, _>(Global::new(&mut cells).at(1), value);
                let rule: fn($type, $type) -> $type = $rule;
                assert_eq!((returned, cells), (old, [old, rule(old, value), old]), stringify!($operation));
            )*}
        }
    };
}

macro_rules! integer_updates {
    ($($name:ident: $type:ty),*) => {$(
        updates! {
            $name, $type, [0, 1, 5, <$type>::MIN, <$type>::MAX, noise(1) as $type, !noise(1) as $type],
            iatom_add => <$type>::wrapping_add,
            iatom_sub => <$type>::wrapping_sub,
            iatom_min => Ord::min,
            iatom_max => Ord::max,
            iatom_and => |a, b| a & b,
            iatom_or => |a, b| a | b,
            iatom_xor => |a, b| a ^ b,
            iatom_xchg => |_, b| b,
        }
    )*};
}

integer_updates!(on_u16: u16, on_i16: i16, on_u32: u32, on_i32: i32, on_u64: u64, on_i64: i64);

updates! {
    wrapping_counters, u64, [0, 1, 4, 5, 6, u64::MAX],
    iatom_incwrap => |old, limit| if old >= limit { 0 } else { old + 1 },
    iatom_decwrap => |old, limit| if old == 0 || old > limit { limit } else { old - 1 },
}

updates! {
    on_f32, f32, [0.1, -3.0, 1e-40, 1e30],
    fatom_add => |a, b| a + b,
    fatom_sub => |a, b| a - b,
    fatom_min => f32::min,
    fatom_max => f32::max,
}

#[test]
fn compare_and_swap_compares_bits() {
    let mut launch = checked(1, 1);
    let (float, integer) = (launch.shared::<f32>(1).at(0), launch.shared::<u64>(1).at(0));
    let kernel = || {
        float.store(0.0);
        assert_eq!(cas_fatom::<ACQ_REL, _, _>(float, -0.0, 1.0), 0.0);
        assert_eq!(cas_fatom::<ACQ_REL, _, _>(float, 0.0, f32::NAN), 0.0);
        assert!(cas_fatom::<ACQ_REL, _, _>(float.generic(), f32::NAN, 2.0).is_nan());
        assert_eq!(float.load(), 2.0);

        integer.store(1 << 40);
        assert_eq!(iatom_cas::<RELAXED, _, _>(integer, 0, 1), 1 << 40);
        assert_eq!(iatom_cas::<RELAXED, _, _>(integer, 1 << 40, 2), 1 << 40);
        assert_eq!(integer.load(), 2);
    };
    launch.run(kernel).unwrap();
}

#[test]
fn no_update_is_lost_between_threads() {
    let (mut integers, mut double, mut half) = ([0_u32; 3], [0.0], [F16::default()]);
    let (counts, sum, small) = (
        Global::new(&mut integers),
        Global::new(&mut double),
        Global::new(&mut half),
    );
    let kernel = || {
        iatom_add::<RELAXED, _, _>(counts.at(0), 1);
        fatom_add::<RELAXED, _, _>(sum.at(0), 0.5_f64);
        if lane_id() == 0 {
            fatom_sub::<RELAXED, _, _>(small.at(0), F16::from_f32(1.0));
            while iatom_xchg::<ACQUIRE, _, _>(counts.at(1), 1) != 0 {}
            counts.store(2, counts.load(2) + 1);
            atomic_store::<RELEASE, _, _>(counts.at(1), 0);
        }
    };
    Launch::new([64_000], [64])
        .checks(false)
        .threads(4)
        .run(kernel)
        .unwrap();
    assert_eq!(
        (integers, double, half[0].to_f32()),
        ([64_000, 0, 2000], [32_000.0], -2000.0)
    );
}

#[test]
fn a_subgroup_that_spins_does_not_block_the_one_that_it_waits_for() {
    for checks in [true, false] {
        let mut turn = [127_u32];
        let cell = Global::new(&mut turn).at(0);
        let kernel = || {
            if lane_id() == 31 {
                while atomic_load::<ACQUIRE, _, _>(cell) != local_id_x() {}
                iatom_sub::<RELEASE, _, _>(cell, 32);
            }
        };
        Launch::new([128], [128])
            .checks(checks)
            .run(kernel)
            .unwrap();
        assert_eq!(turn, [u32::MAX]);
    }
}
