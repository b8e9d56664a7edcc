//! Stacks for work-items that wait. Mapping one costs as much as thousands of switches, so they
//! outlive their launch.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use corosensei::stack::{self, DefaultStack, StackPointer};

use super::{Error, ErrorKind};

/// The size of a stack, unless a launch asks for another.
pub(super) const USUAL_SIZE: usize = 256 << 10;
/// Room for the panic hook, which runs on the work-item's stack.
const LEAST_SIZE: usize = 64 << 10;
/// How many stacks of the usual size stay mapped between launches.
const MOST_SPARE: usize = 4096;

static SPARE: Mutex<Vec<Stack>> = Mutex::new(Vec::new());

/// A stack whose top is not where the others' are within a page.
///
/// A waiting work-item's live data is at the top of its stack. If all tops were at the end of a page,
/// a whole group would compete for a few sets of the CPU's caches.
pub(super) struct Stack {
    mapping: DefaultStack,
    unused: usize,
}

impl Stack {
    fn new(size: usize) -> io::Result<Self> {
        const PAGE: usize = 4096;
        /// An odd number of cache lines, so that the tops go through every set.
        const STEP: usize = 5 * 64;
        static MADE: AtomicUsize = AtomicUsize::new(0);
        // Windows commits a stack from its top down, and takes only its own layout.
        let unused = match cfg!(windows) {
            true => 0,
            false => MADE.fetch_add(STEP, Relaxed) % PAGE,
        };
        let mapping = DefaultStack::new(size + PAGE)?;
        Ok(Self { mapping, unused })
    }
}

// SAFETY: it is the mapping's stack, with its guard page, less a few aligned bytes at the top.
unsafe impl stack::Stack for Stack {
    #[inline]
    fn base(&self) -> StackPointer {
        let base = self.mapping.base();
        StackPointer::new(base.get() - self.unused).unwrap_or(base)
    }

    #[inline]
    fn limit(&self) -> StackPointer {
        self.mapping.limit()
    }

    #[cfg(windows)]
    fn teb_fields(&self) -> stack::StackTebFields {
        self.mapping.teb_fields()
    }

    #[cfg(windows)]
    fn update_teb_fields(&mut self, limit: usize, guaranteed_bytes: usize) {
        self.mapping.update_teb_fields(limit, guaranteed_bytes);
    }
}

/// One thread's unused stacks.
pub(super) struct Stacks {
    size: usize,
    free: Vec<Stack>,
}

impl Stacks {
    pub fn new(size: usize) -> Self {
        Self {
            size: size.clamp(LEAST_SIZE, isize::MAX as usize),
            free: Vec::new(),
        }
    }

    pub fn take(&mut self) -> Result<Stack, Error> {
        let spare = || {
            let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
            spare.pop_if(|_| self.size == USUAL_SIZE)
        };
        if let Some(stack) = self.free.pop().or_else(spare) {
            return Ok(stack);
        }
        Stack::new(self.size).map_err(|cause| {
            let message = format!(
                "cannot map a stack of {} bytes, which each waiting work-item needs: {cause}",
                self.size
            );
            Error::new(ErrorKind::OutOfResources, message, Vec::new())
        })
    }

    pub fn give_back(&mut self, stack: Stack) {
        self.free.push(stack);
    }
}

impl Drop for Stacks {
    fn drop(&mut self) {
        if self.size == USUAL_SIZE {
            let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
            self.free.truncate(MOST_SPARE - spare.len());
            spare.append(&mut self.free);
        }
    }
}
