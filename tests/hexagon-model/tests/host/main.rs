//! What can be checked with Rust alone.

#[cfg(debug_assertions)]
mod guards;
mod ieee;
mod widths;

use intrinsics_hexagon_model_tests::{cases, digest, run};
use intrinsics_hexagon_tests::catalog;

#[test]
fn each_intrinsic_that_qemu_executes_has_its_checksum() {
    let committed = digest::committed();
    let runnable: Vec<_> = catalog().iter().filter(|it| it.runs_in_qemu()).collect();
    assert_eq!((runnable.len(), committed.len()), (1345, 1345));

    let mut wrong = Vec::new();
    for intrinsic in runnable {
        let sample = digest::sample(intrinsic);
        let results: Vec<_> = sample
            .iter()
            .map(|(case, frames)| run(case, frames))
            .collect();
        if committed.get(intrinsic.name.as_str()) != Some(&digest::checksum(&results).as_str()) {
            wrong.push(&intrinsic.name);
        }
    }
    assert!(
        wrong.is_empty(),
        "`cargo xtask test hexagon-model` shows how these differ: {wrong:?}"
    );
}

/// The manual gives these numbers.
#[test]
fn the_other_intrinsics_are_counted() {
    let others = || catalog().iter().filter(|it| !it.in_qemu && it.bytes != 64);
    let floats = || cases::modelled().filter(|it| !it.in_qemu && it.bytes != 64);
    let qfloat = floats().filter(|it| it.syntax.contains(".qf")).count();
    let dma = others().filter(|it| cases::is_dma(it)).count();
    let unconfirmed = others().filter(|it| cases::is_unconfirmed(it)).count();
    assert_eq!(
        (floats().count() - qfloat, qfloat, dma, unconfirmed),
        (68, 41, 6, 25)
    );
}
