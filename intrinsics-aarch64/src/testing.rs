//! Running each version of a function, not only the best.
//!
//! | The versions run on | Each version | One version |
//! |---|---|---|
//! | the calling thread | [`for_each_version`] | [`force`] |
//! | other threads too, such as a pool's | [`for_each_version_on_all_threads`] | [`force_on_all_threads`] |
//!
//! While any of these runs, calls on all threads are slower, as each chooses its version anew.
//!
//! A function has no dispatch if the build has all that its best version needs, except in the unit
//! tests of its own crate. To force its versions from elsewhere, turn on this crate's feature
//! `always-dispatch` under `[dev-dependencies]`.

use core::cell::Cell;
use core::mem::ManuallyDrop;
use core::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::LocalKey;
use std::vec::Vec;

use crate::cpu;
use crate::dispatch::NEVER;
use crate::target::FmvFeatures;

std::thread_local! {
    static FORCED: Cell<Option<FmvFeatures>> = const { Cell::new(None) };
    /// The masks that calls have asked about, while [`for_each_version`] runs. It has no destructor,
    /// so that calls from other destructors work.
    static SEEN: Cell<Option<ManuallyDrop<Vec<u64>>>> = const { Cell::new(None) };
    /// Whether this thread has the [`Turn`].
    static HAS_TURN: Cell<bool> = const { Cell::new(false) };
}

/// The features that are forced on all threads, or [`NEVER`].
static FORCED_ON_ALL: AtomicU64 = AtomicU64::new(NEVER);
/// The masks that any thread has asked about meanwhile, and then zeros. An allocator that has versions
/// comes here too, so it can be neither a `Vec` nor behind a lock.
static SEEN_BY_ALL: [AtomicU64; 1024] = [const { AtomicU64::new(0) }; _];

/// Calls `body` as if the CPU had only `features`, or returns `None` if it lacks some of them.
///
/// A version's own string forces that version. Other threads are not affected.
///
/// ```
/// use intrinsics_aarch64::{cpu_supports, testing};
///
/// assert_eq!(testing::force("default".parse()?, || cpu_supports!("sve2")), Some(false));
/// # Ok::<(), intrinsics_aarch64::target::Error>(())
/// ```
#[must_use = "`None` means that the body did not run"]
pub fn force<R>(features: FmvFeatures, body: impl FnOnce() -> R) -> Option<R> {
    available().is_superset_of(features).then(|| {
        #[cfg(target_arch = "aarch64")]
        let _pause = crate::dispatch::slot::Pause::new();
        let _restore = Restore(&FORCED, FORCED.replace(Some(features)));
        body()
    })
}

/// Calls `body` with all of the CPU's features, then with those of each version that the CPU can
/// run of each function that `body` calls, the default included.
///
/// Only the calling thread is affected, so tests may run in parallel. If `body` hands work to other
/// threads, use [`for_each_version_on_all_threads`].
///
/// ```
/// use intrinsics_aarch64::{target_clones, testing};
///
/// #[target_clones("sve2", "dotprod", "default")]
/// fn sum(bytes: &[u8]) -> u32 {
///     bytes.iter().map(|&byte| u32::from(byte)).sum()
/// }
///
/// testing::for_each_version(|features| assert_eq!(sum(&[200; 99]), 19_800, "with {features}"));
/// ```
pub fn for_each_version(mut body: impl FnMut(FmvFeatures)) {
    let _restore = Restore(&SEEN, SEEN.replace(Some(ManuallyDrop::default())));
    let seen = || {
        let seen = SEEN.replace(Some(ManuallyDrop::default()));
        seen.map(ManuallyDrop::into_inner).unwrap_or_default()
    };
    explore(|features| _ = force(features, || body(features)), seen);
}

/// [`force`], for every thread of the process.
///
/// The limits are those of [`for_each_version_on_all_threads`].
#[must_use = "`None` means that the body did not run"]
pub fn force_on_all_threads<R>(features: FmvFeatures, body: impl FnOnce() -> R) -> Option<R> {
    /// Puts the earlier mask back, even if the test panics.
    struct Earlier(u64);
    impl Drop for Earlier {
        fn drop(&mut self) {
            FORCED_ON_ALL.store(self.0, SeqCst);
        }
    }
    let _turn = Turn::take();
    force(features, || {
        let _earlier = Earlier(FORCED_ON_ALL.swap(features.bits(), SeqCst));
        body()
    })
}

/// [`for_each_version`], for every thread of the process, new or already running.
///
/// ```
/// use intrinsics_aarch64::{target_clones, testing};
///
/// #[target_clones("sve2", "dotprod", "default")]
/// fn sum(bytes: &[u8]) -> u32 {
///     bytes.iter().map(|&byte| u32::from(byte)).sum()
/// }
///
/// testing::for_each_version_on_all_threads(|features| {
///     let worker = std::thread::spawn(|| sum(&[200; 99]));
///     assert_eq!(worker.join().unwrap(), 19_800, "with {features}");
/// });
/// ```
///
/// - `body` must wait for the work that it hands out.
/// - Tests that run in parallel get the same versions meanwhile, unless they force their own.
/// - Calls from several threads take turns, so a worker that `body` waits for must not make one.
///
/// # Panics
///
/// If the functions that run have 1,024 different versions between them.
pub fn for_each_version_on_all_threads(mut body: impl FnMut(FmvFeatures)) {
    let _turn = Turn::take();
    let seen = || {
        let masks = SEEN_BY_ALL.iter().map(|mask| mask.load(SeqCst));
        let masks = Vec::from_iter(masks.take_while(|&mask| mask != 0));
        assert!(
            masks.len() < SEEN_BY_ALL.len(),
            "there are too many versions to try them all"
        );
        masks
    };
    explore(
        |features| _ = force_on_all_threads(features, || body(features)),
        seen,
    );
}

/// Tries all of the CPU's features, each mask that `seen` then gives, and none.
fn explore(mut try_with: impl FnMut(FmvFeatures), seen: impl Fn() -> Vec<u64>) {
    let mut queue = std::vec![available().bits()];
    let mut done = 0;
    while let Some(&mask) = queue.get(done) {
        try_with(FmvFeatures::from_bits(mask));
        done += 1;
        for mask in seen().into_iter().chain([0]) {
            if !queue.contains(&mask) {
                queue.push(mask);
            }
        }
    }
}

/// The features that this thread may force. What another test forces on all threads must not hide any.
fn available() -> FmvFeatures {
    FORCED.get().or_else(cpu::known).unwrap_or_default()
}

/// The right to force all threads. A thread that has it may take it again.
struct Turn(Option<MutexGuard<'static, ()>>);

impl Turn {
    fn take() -> Self {
        static LOCK: Mutex<()> = Mutex::new(());
        if HAS_TURN.replace(true) {
            return Self(None);
        }
        let guard = LOCK.lock().unwrap_or_else(PoisonError::into_inner);
        SEEN_BY_ALL.iter().for_each(|mask| mask.store(0, SeqCst));
        Self(Some(guard))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        HAS_TURN.set(self.0.is_none());
    }
}

/// Puts a thread's earlier value back, even if the test panics.
struct Restore<T: 'static>(&'static LocalKey<Cell<Option<T>>>, Option<T>);

impl<T> Drop for Restore<T> {
    fn drop(&mut self) {
        self.0.set(self.1.take());
    }
}

pub(crate) fn forced() -> Option<FmvFeatures> {
    FORCED.get().or_else(forced_on_all)
}

fn forced_on_all() -> Option<FmvFeatures> {
    let mask = FORCED_ON_ALL.load(SeqCst);
    (mask != NEVER).then(|| FmvFeatures::from_bits(mask))
}

/// Notes the versions of a function that is being called.
#[cfg(target_arch = "aarch64")]
pub(crate) fn observe(masks: &[u64]) {
    if forced_on_all().is_some() {
        for &mask in masks.iter().filter(|&&mask| mask != NEVER && mask != 0) {
            let claim = |place: &AtomicU64| place.compare_exchange(0, mask, SeqCst, SeqCst);
            _ = SEEN_BY_ALL
                .iter()
                .any(|place| claim(place).err().is_none_or(|held| held == mask));
        }
    }
    // Taking the list out keeps an allocator that has versions from finding it.
    if let Some(mut seen) = SEEN.take() {
        for mask in masks {
            if *mask != NEVER && !seen.contains(mask) {
                seen.push(*mask);
            }
        }
        SEEN.set(Some(seen));
    }
}
