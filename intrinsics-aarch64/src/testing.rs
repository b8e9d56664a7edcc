//! Running each version of a function, not only the best.
//!
//! Forcing holds for the calling thread alone, so tests may run in parallel. While it lasts, calls
//! on all threads are slower, as each chooses its version anew.
//!
//! A function has no dispatch if the build has all that its best version needs, except in the unit
//! tests of its own crate. To force its versions from elsewhere, turn on this crate's feature
//! `always-dispatch` under `[dev-dependencies]`.

use core::cell::Cell;
use core::mem::ManuallyDrop;
use std::thread::LocalKey;
use std::vec::Vec;

use crate::cpu;
use crate::target::FmvFeatures;

std::thread_local! {
    static FORCED: Cell<Option<FmvFeatures>> = const { Cell::new(None) };
    /// The masks that calls have asked about, while [`for_each_version`] runs. It has no destructor,
    /// so that calls from other destructors work.
    static SEEN: Cell<Option<ManuallyDrop<Vec<u64>>>> = const { Cell::new(None) };
}

/// Calls `body` as if the CPU had only `features`, or returns `None` if it lacks some of them.
///
/// A version's own string forces that version.
///
/// ```
/// use intrinsics_aarch64::{cpu_supports, testing};
///
/// assert_eq!(testing::force("default".parse()?, || cpu_supports!("sve2")), Some(false));
/// # Ok::<(), intrinsics_aarch64::target::Error>(())
/// ```
#[must_use = "`None` means that the body did not run"]
pub fn force<R>(features: FmvFeatures, body: impl FnOnce() -> R) -> Option<R> {
    cpu::features().is_superset_of(features).then(|| {
        #[cfg(target_arch = "aarch64")]
        let _pause = crate::dispatch::Pause::new();
        let _restore = Restore(&FORCED, FORCED.replace(Some(features)));
        body()
    })
}

/// Calls `body` with all of the CPU's features, then with those of each version that the CPU can
/// run of each function that `body` calls, the default included.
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
    let mut queue = std::vec![cpu::features().bits()];
    let mut done = 0;
    while let Some(&mask) = queue.get(done) {
        let features = FmvFeatures::from_bits(mask);
        // A version that the CPU cannot run is left out.
        _ = force(features, || body(features));
        done += 1;
        let seen = SEEN
            .replace(Some(ManuallyDrop::default()))
            .map(ManuallyDrop::into_inner);
        for mask in seen.into_iter().flatten().chain([0]) {
            if !queue.contains(&mask) {
                queue.push(mask);
            }
        }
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
    FORCED.get()
}

/// Notes the versions of a function that is being called.
#[cfg(target_arch = "aarch64")]
pub(crate) fn observe(masks: &[u64]) {
    // Taking the list out keeps an allocator that has versions from finding it.
    if let Some(mut seen) = SEEN.take() {
        for mask in masks {
            if *mask != crate::dispatch::NEVER && !seen.contains(mask) {
                seen.push(*mask);
            }
        }
        SEEN.set(Some(seen));
    }
}
