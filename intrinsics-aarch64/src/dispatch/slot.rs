//! A cache for each function of the version that it runs.
//!
//! Filled caches are on a list, so that they can be emptied when the features change.

use core::ptr;
use core::sync::atomic::Ordering::{Relaxed, SeqCst};
use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

use crate::cpu;
use crate::target::FmvFeatures;

/// A version's address or index, once it is known.
#[derive(Debug)]
pub struct Slot {
    value: AtomicPtr<()>,
    /// Never changes. It is atomic only to be `Sync`.
    unresolved: AtomicPtr<()>,
    is_listed: AtomicBool,
    next: AtomicPtr<Self>,
}

static LIST: AtomicPtr<Slot> = AtomicPtr::new(ptr::null_mut());
/// How many [`Pause`]s there are.
static PAUSES: AtomicUsize = AtomicUsize::new(0);
/// How many threads may be about to fill a slot.
static FILLING: AtomicUsize = AtomicUsize::new(0);

const NO_INDEX: usize = usize::MAX;

impl Slot {
    /// A slot for an address, which holds that of the `resolver` until it is filled.
    #[must_use]
    pub const fn new(resolver: *mut ()) -> Self {
        Self {
            value: AtomicPtr::new(resolver),
            unresolved: AtomicPtr::new(resolver),
            is_listed: AtomicBool::new(false),
            next: AtomicPtr::new(ptr::null_mut()),
        }
    }

    /// A slot for [`index`](Self::index).
    #[must_use]
    pub const fn for_index() -> Self {
        Self::new(ptr::without_provenance_mut(NO_INDEX))
    }

    /// What it holds.
    #[inline(always)]
    pub fn get(&self) -> *mut () {
        self.value.load(Relaxed)
    }

    /// The index of the first of `masks` that the CPU has, or their number.
    #[inline(always)]
    pub fn index(&'static self, masks: &[u64]) -> usize {
        let cached = self.get().addr();
        // One comparison for each version, best first, so that the best pays for no other test.
        match (0..=masks.len()).find(|&index| index == cached) {
            Some(index) => index,
            None => self.resolve(masks, ptr::without_provenance_mut).addr(),
        }
    }

    /// Chooses a version, and keeps the `value` of its index unless the choice may change. It never blocks.
    #[cold]
    pub fn resolve(&'static self, masks: &[u64], value: fn(usize) -> *mut ()) -> *mut () {
        let choose = |features: FmvFeatures| {
            value(
                masks
                    .iter()
                    .position(|mask| mask & !features.bits() == 0)
                    .unwrap_or(masks.len()),
            )
        };
        // Early boot code gets here, where exclusive accesses may still fault.
        if cpu::known().is_none() {
            return choose(FmvFeatures::EMPTY);
        }
        #[cfg(all(feature = "std", not(target_os = "none")))]
        crate::testing::observe(masks);

        // Threads that are paused stay out of the count, or they could keep a new pause waiting.
        if PAUSES.load(SeqCst) != 0 {
            return choose(cpu::features());
        }
        FILLING.fetch_add(1, SeqCst);
        let may_keep = PAUSES.load(SeqCst) == 0;
        let chosen = choose(cpu::features());
        if may_keep {
            self.enlist();
            self.value.store(chosen, SeqCst);
        }
        FILLING.fetch_sub(1, SeqCst);
        chosen
    }

    fn enlist(&'static self) {
        if !self.is_listed.swap(true, SeqCst) {
            // A pause reads the list only when nobody is filling, so the link may come second.
            self.next
                .store(LIST.swap(ptr::from_ref(self).cast_mut(), SeqCst), SeqCst);
        }
    }
}

/// While one lives, every slot is empty and every call chooses its version anew.
pub(crate) struct Pause(());

impl Pause {
    pub(crate) fn new() -> Self {
        PAUSES.fetch_add(1, SeqCst);
        while FILLING.load(SeqCst) != 0 {
            core::hint::spin_loop();
        }
        let mut link = &LIST;
        // SAFETY: only `enlist` adds to the list, and only `'static` slots.
        while let Some(slot) = unsafe { link.load(SeqCst).as_ref() } {
            slot.value.store(slot.unresolved.load(Relaxed), SeqCst);
            link = &slot.next;
        }
        Self(())
    }
}

impl Drop for Pause {
    fn drop(&mut self) {
        PAUSES.fetch_sub(1, SeqCst);
    }
}
