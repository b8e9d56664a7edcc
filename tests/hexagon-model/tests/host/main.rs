//! What can be checked with Rust alone.

#[cfg(debug_assertions)]
mod guards;
mod ieee;
mod qfloat;
mod widths;

use intrinsics_hexagon_model_tests::{cases, difference, digest, reference, run};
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

#[test]
fn floats_equal_the_reference_in_both_lengths() {
    for oracle in [64, 128].map(reference::oracle) {
        let calls = oracle
            .cases
            .iter()
            .zip(oracle.before.iter().zip(&oracle.after));
        let differences =
            calls.filter_map(|(case, (before, after))| difference(case, after, &run(case, before)));
        let differences = String::from_iter(differences);
        assert!(differences.is_empty(), "{differences}");
    }
}

/// The manual gives these numbers.
#[test]
fn the_other_intrinsics_are_counted() {
    let others = || catalog().iter().filter(|it| !it.in_qemu && it.bytes != 64);
    let with_reference = reference::oracle(128).cases;
    let qfloat = with_reference
        .iter()
        .filter(|it| it.intrinsic.syntax.contains(".qf"));
    let [approximate, dma, unconfirmed] =
        [cases::is_approximate, cases::is_dma, cases::is_unconfirmed]
            .map(|is_it| others().filter(|it| is_it(it)).count());
    assert_eq!(
        (qfloat.count(), approximate, dma, unconfirmed),
        (23, 20, 6, 7)
    );
    assert_eq!(
        others().count(),
        with_reference.len() + approximate + dma + unconfirmed
    );
}
