//! The host executor and its models, against the specification's rules and plain Rust.
//!
//! Rounding is checked against MPFR and the CPU by `tests/pisa` in the workspace.

mod atomics;
mod checks;
mod elements;
mod floats;
mod integers;
mod launches;
mod races;
mod reconvergence;
mod subgroups;

use intrinsics_pisa::host::{Error, ErrorKind, Launch};
use intrinsics_pisa::{Element, Global, global_id_x};

fn checked(items: usize, group: usize) -> Launch<1> {
    Launch::new([items], [group]).checks(true)
}

/// What `kernel` returns in each work-item of one group, which must not depend on the checks.
#[track_caller]
fn results<T: Element + Default>(items: usize, kernel: impl Fn() -> T + Sync) -> Vec<T>
where
    Vec<T>: PartialEq + std::fmt::Debug,
{
    let [with, without] = [true, false].map(|checks| {
        let mut results = vec![T::default(); items];
        let output = Global::new(&mut results);
        let launch = Launch::new([items], [items]).checks(checks);
        launch
            .run(|| output.store(global_id_x() as usize, kernel()))
            .unwrap();
        results
    });
    assert_eq!(with, without);
    with
}

#[track_caller]
fn failure(outcome: Result<(), Error>, kind: ErrorKind) -> Error {
    let error = outcome.expect_err("the launch should fail");
    assert_eq!(error.kind(), kind, "{error}");
    error
}

/// The global ID of each party, with the text of its line in `source`.
fn parties<'a>(error: &Error, source: &'a str) -> Vec<(u64, &'a str)> {
    let line = |number: u32| source.lines().nth(number as usize - 1).unwrap().trim();
    let parties = error.parties().iter();
    parties
        .map(|it| {
            (
                it.work_item().global_id()[0],
                line(it.location().unwrap().line()),
            )
        })
        .collect()
}

/// Scattered bits for each number.
fn noise(seed: impl TryInto<u64>) -> u64 {
    let seed = seed
        .try_into()
        .ok()
        .unwrap()
        .wrapping_add(1)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (seed ^ seed >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}
