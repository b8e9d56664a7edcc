//! Which lanes run an operation together. The expected masks are those of lanes in lockstep that
//! reconverge at the end of each branch.

use intrinsics_pisa::host::ErrorKind;
use intrinsics_pisa::*;

use crate::{checked, failure, parties, results};

const EVEN: u32 = 0x5555_5555;

fn is_even() -> bool {
    lane_id().is_multiple_of(2)
}

#[test]
fn the_last_subgroup_has_only_the_lanes_that_exist() {
    assert_eq!(
        results(35, activemask),
        [vec![!0; 32], vec![0b111; 3]].concat()
    );
}

#[test]
fn branches_part_and_meet_again() {
    let kernel = || {
        if is_even() {
            assert_eq!(activemask(), EVEN);
            if lane_id() < 8 {
                assert_eq!(activemask(), EVEN & 0xff);
            }
            assert_eq!(ired::<IRED_SUM, u32>(1, !0, 0), 16);
        } else {
            assert_eq!(activemask(), !EVEN);
        }
        activemask()
    };
    assert_eq!(results(64, kernel), [!0; 64]);
}

#[test]
fn lanes_that_leave_a_loop_early_wait_after_it() {
    let kernel = || {
        for turn in 0..lane_id() {
            assert_eq!(activemask(), !1 << turn);
        }
        activemask()
    };
    assert_eq!(results(32, kernel), [!0; 32]);
}

#[test]
fn lanes_that_returned_or_wait_at_a_barrier_are_not_active() {
    let kernel = || {
        if lane_id() >= 8 {
            return 0;
        }
        let mask = if is_even() { activemask() } else { 1 };
        workgroup_barrier();
        mask
    };
    assert_eq!(
        results(10, kernel),
        [0x55, 1, 0x55, 1, 0x55, 1, 0x55, 1, 0, 0]
    );
}

#[test]
fn a_lane_that_is_slow_is_waited_for() {
    let mut counter = [0_u32];
    let counter = Global::new(&mut counter);
    let kernel = || {
        if lane_id() == 3 {
            (0..2000).for_each(|_| _ = iatom_add::<RELAXED, _, _>(counter.at(0), 1));
        }
        activemask()
    };
    assert_eq!(results(32, kernel), [!0; 32]);
}

/// Counts all lanes, and then calls `tail`, twice.
fn loop_with_tail(tail: impl Fn()) -> u32 {
    let mut count = 0;
    for _ in 0..2 {
        count += ired::<IRED_SUM, u32>(1, !0, 0);
        tail();
    }
    count
}

fn count_even_lanes(mask: u32) {
    if is_even() {
        assert_eq!(ired::<IRED_SUM, u32>(1, mask, 0), 16);
    }
}

#[test]
fn a_branch_at_the_end_of_a_loop_is_ambiguous_without_a_block_or_an_exact_mask() {
    let outcome = checked(32, 32).run(|| _ = loop_with_tail(|| count_even_lanes(!0)));
    let error = failure(outcome, ErrorKind::AmbiguousReconvergence);
    let line = "count += ired::<IRED_SUM, u32>(1, !0, 0);";
    assert_eq!(
        parties(&error, include_str!("reconvergence.rs")),
        [(1, line), (0, line)]
    );

    assert_eq!(
        results(32, || loop_with_tail(|| converge(|| count_even_lanes(!0)))),
        [64; 32]
    );
    assert_eq!(
        results(32, || loop_with_tail(|| count_even_lanes(EVEN))),
        [64; 32]
    );
}

#[test]
fn a_function_further_down_is_ambiguous_without_a_block() {
    let kernel = || {
        is_even().then(further_down);
        _ = activemask();
    };
    failure(
        checked(32, 32).run(kernel),
        ErrorKind::AmbiguousReconvergence,
    );

    let kernel = || {
        converge(|| is_even().then(|| assert_eq!(further_down(), EVEN)));
        activemask()
    };
    assert_eq!(results(32, kernel), [!0; 32]);
}

fn further_down() -> u32 {
    activemask()
}

#[test]
fn blocks_tell_apart_two_calls_of_one_function_and_may_nest() {
    let kernel = || {
        let mask = converge(|| match is_even() {
            true => converge(further_down),
            false => converge(|| if lane_id() < 4 { further_down() } else { 0 }),
        });
        assert_eq!(further_down(), !0);
        mask
    };
    assert_eq!(
        results(32, kernel)[..6],
        [EVEN, 0b1010, EVEN, 0b1010, EVEN, 0]
    );
}
