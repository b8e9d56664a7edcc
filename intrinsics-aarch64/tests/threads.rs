//! Forcing all threads. That would disturb the tests of `functions`, so these have their own process.

use std::sync::mpsc;
use std::{panic, thread};

use intrinsics_aarch64::target::FmvFeatures;
use intrinsics_aarch64::testing::{
    for_each_version, for_each_version_on_all_threads, force, force_on_all_threads,
};
use intrinsics_aarch64::{cpu, multiversion};

multiversion! {
    #[target_version("sve2")]
    fn which() -> &'static str { "sve2" }
    #[target_version("dotprod")]
    fn which() -> &'static str { "dotprod" }
    #[target_version("default")]
    fn which() -> &'static str { "default" }
}

fn on_a_new_thread<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| scope.spawn(job).join().unwrap())
}

/// It is one test, so that nothing else forces threads meanwhile.
#[test]
fn every_thread_gets_each_version() {
    let mut runnable = vec!["sve2", "dotprod", "default"];
    runnable.retain(|it| cpu::features().is_superset_of(it.parse().unwrap()));

    // As in a pool, the worker starts early, has run the function, and is alone in calling it.
    let ((ask, questions), (reply, answers)) = (mpsc::channel(), mpsc::channel());
    thread::spawn(move || questions.iter().for_each(|()| reply.send(which()).unwrap()));
    let on_the_pool = || {
        ask.send(()).unwrap();
        answers.recv().unwrap()
    };
    assert_eq!(on_the_pool(), runnable[0]);
    let mut seen = Vec::new();
    for_each_version_on_all_threads(|_| seen.push(on_the_pool()));
    seen.dedup();
    assert_eq!(seen, runnable);

    // Two tests at once take turns.
    let test = || {
        for_each_version_on_all_threads(|_| assert_eq!(on_a_new_thread(which), which()));
    };
    thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(test)));

    // Another thread's own test still reaches every version.
    let own_test = || {
        let mut seen = Vec::new();
        for_each_version(|_| seen.push(which()));
        seen.dedup();
        seen
    };
    let none = FmvFeatures::EMPTY;
    assert_eq!(
        force_on_all_threads(none, || on_a_new_thread(own_test)).unwrap(),
        runnable
    );

    // Forcing nests, and ends with a panic.
    force_on_all_threads(cpu::features(), || {
        let fail = || panic::resume_unwind(Box::new(on_a_new_thread(which)));
        let outcome = panic::catch_unwind(|| force_on_all_threads(none, fail));
        assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"default"));
        assert_eq!(on_the_pool(), runnable[0]);
    })
    .unwrap();
    assert_eq!(force(none, on_the_pool), Some(runnable[0]));
}
