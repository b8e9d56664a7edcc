//! A launch, and the threads that share out its work-groups.

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{ptr, thread};

use super::current;
use super::memory::Address;
use super::range::{Range, volume};
use super::scheduler::Scheduler;
use super::{Error, ErrorKind, check, stacks};
use crate::{Element, Shared};

/// A range of work-items in `N` dimensions, on which kernels can run.
///
/// ```
/// use intrinsics_pisa::host::Launch;
/// use intrinsics_pisa::{Global, global_id_x, global_id_y};
///
/// // Groups of 4 by 2, of which those at the edges are smaller.
/// let launch = Launch::new([5, 3], [4, 2]).offset([10, 0]);
/// let mut grid = [0; 15];
/// let output = Global::new(&mut grid);
/// launch.run(|| {
///     let (x, y) = (global_id_x(), global_id_y());
///     output.store((y * 5 + x - 10) as usize, x);
/// })?;
/// assert_eq!(grid[10..], [10, 11, 12, 13, 14]);
/// # Ok::<(), intrinsics_pisa::host::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Launch<const N: usize> {
    global_size: [usize; N],
    local_size: [usize; N],
    offset: [u64; N],
    settings: Settings,
}

#[derive(Debug)]
struct Settings {
    /// Ties shared slices to the launch that has room for them, so a launch is not `Clone`.
    identity: u64,
    shared_words: usize,
    checks: bool,
    threads: Option<NonZero<usize>>,
    stack_size: usize,
    spin_limit: u64,
}

impl<const N: usize> Launch<N> {
    /// `global_size` work-items, in groups of `local_size`.
    ///
    /// `N` is 1, 2 or 3, and a group has at most 65,536 work-items. Where the sizes do not divide,
    /// the last group is smaller.
    pub fn new(global_size: [usize; N], local_size: [usize; N]) -> Self {
        static IDENTITIES: AtomicU64 = AtomicU64::new(1);
        let settings = Settings {
            identity: IDENTITIES.fetch_add(1, Relaxed),
            shared_words: 0,
            checks: cfg!(debug_assertions),
            threads: None,
            stack_size: stacks::USUAL_SIZE,
            spin_limit: 1 << 22,
        };
        Self {
            global_size,
            local_size,
            offset: [0; N],
            settings,
        }
    }

    /// Sets the global ID of the first work-item.
    pub fn offset(mut self, offset: [u64; N]) -> Self {
        self.offset = offset;
        self
    }

    /// Turns the checks on or off. They are on by default in a build with debug assertions.
    ///
    /// With checks, work-groups run in order on one thread, so a kernel always gets the same report.
    pub fn checks(mut self, on: bool) -> Self {
        self.settings.checks = on;
        self
    }

    /// Sets how many threads run work-groups when checks are off. The default, or 0, is one a core.
    pub fn threads(mut self, count: usize) -> Self {
        self.settings.threads = NonZero::new(count);
        self
    }

    /// Sets the size of a work-item's stack, which is 256 KiB by default and at least 64 KiB.
    ///
    /// Overflowing it ends the process, as on any thread.
    pub fn stack_size(mut self, bytes: usize) -> Self {
        self.settings.stack_size = bytes;
        self
    }

    /// Sets when the checks call a wait a deadlock. The default is 4,194,304.
    ///
    /// That is when a work-group has read unchanged memory again `reads` times, one of its
    /// work-items made a 64th of those reads, and nothing was changed or newly read meanwhile.
    pub fn spin_limit(mut self, reads: u64) -> Self {
        self.settings.spin_limit = reads;
        self
    }

    /// Gives each work-group `len` elements of shared memory, which only this launch's kernels can
    /// use.
    #[must_use]
    pub fn shared<T: Element>(&mut self, len: usize) -> Shared<'static, T> {
        let Settings {
            identity,
            shared_words,
            ..
        } = &mut self.settings;
        let start = Address::shared(*identity, shared_words.wrapping_mul(8));
        let bytes = len.saturating_mul(size_of::<T>());
        *shared_words = shared_words.saturating_add(bytes.div_ceil(8));
        // SAFETY: the address resolves only while this launch runs, which it does only once all of
        // `shared_words` is allocated. No other slice gets these words.
        unsafe { Shared::from_parts(start, len) }
    }

    /// Calls `kernel` once for each work-item, and waits for them all.
    ///
    /// # Errors
    ///
    /// If the range is invalid, the kernel panics or a check fails: see [`ErrorKind`]. The launch
    /// then stops early, and buffers hold what was written until then. If several groups fail, the
    /// error is that of the first.
    pub fn run(&self, kernel: impl Fn() + Sync) -> Result<(), Error> {
        let range = Range::new(&self.global_size, &self.local_size, &self.offset)?;
        // Work-items that never wait run one after another, with the kernel inlined here.
        let run_unstarted = || {
            while current::with(
                #[inline(always)]
                |current| current.start_next(),
            ) {
                kernel();
            }
        };
        self.settings.run(range, &run_unstarted)
    }
}

/// Hands out work-groups in order, so that one may wait for any before it.
struct Queue {
    next: AtomicU64,
    batch: u64,
    /// The first group that has failed, or else the number of groups.
    end: AtomicU64,
}

impl Settings {
    fn run(&self, range: Range, run_unstarted: &(dyn Fn() + Sync)) -> Result<(), Error> {
        let threads = match self.checks {
            true => 1,
            false => self
                .threads
                .or_else(|| thread::available_parallelism().ok())
                .map_or(1, NonZero::get),
        };
        let threads = range.groups.min(threads as u64);
        // Small groups go in batches, as long as every thread still gets many.
        let worthwhile = 2048 / volume(range.enqueued_local_size) as u64;
        let batch = worthwhile.min(range.groups / threads.max(1) / 16).max(1);
        let queue = Queue {
            next: AtomicU64::new(0),
            batch,
            end: AtomicU64::new(range.groups),
        };

        // The caller's thread takes no part: it may itself be a work-item, or unwinding.
        let failures = thread::scope(|scope| {
            let mut failures = Vec::new();
            let mut workers = Vec::new();
            for _ in 0..threads {
                let builder = thread::Builder::new().name("pisa work-group".to_owned());
                match builder.spawn_scoped(scope, || self.work(range, &queue, run_unstarted)) {
                    Ok(worker) => workers.push(worker),
                    Err(cause) => {
                        queue.end.store(0, Relaxed);
                        failures.push((0, refused(format!("cannot start a thread: {cause}"))));
                        break;
                    }
                }
            }
            for worker in workers {
                let outcome = worker
                    .join()
                    .unwrap_or_else(|bug| std::panic::resume_unwind(bug));
                failures.extend(outcome);
            }
            failures
        });
        failures
            .into_iter()
            .min_by_key(|&(group, _)| group)
            .map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Runs work-groups on this thread, until there are no more or one fails.
    fn work(&self, range: Range, queue: &Queue, run_unstarted: &dyn Fn()) -> Option<(u64, Error)> {
        let mut shared = Vec::<Word>::new();
        if let Err(cause) = shared.try_reserve_exact(self.shared_words) {
            queue.end.store(0, Relaxed);
            return Some((
                0,
                refused(format!("cannot allocate the shared memory: {cause}")),
            ));
        }
        let shared = shared.as_mut_ptr();
        let _entered = Entered::new(self, range, shared.cast());
        let mut scheduler = Scheduler::new(run_unstarted, self.stack_size);
        let others_failed = || queue.end.load(Relaxed) < range.groups;
        loop {
            let first = queue.next.fetch_add(queue.batch, Relaxed);
            for group in first..first + queue.batch {
                if group >= queue.end.load(Relaxed) {
                    return None;
                }
                // SAFETY: that many words are reserved, and no work-item is running.
                unsafe { shared.write_bytes(0, self.shared_words) };
                if !scheduler.run_group(group, &others_failed) {
                    queue.end.fetch_min(group, Relaxed);
                    return current::take_failure().map(|error| (group, error));
                }
            }
        }
    }
}

/// A unit of shared memory, aligned for any scalar even where `u64` is not.
type Word = AtomicU64;

fn refused(message: String) -> Error {
    Error::new(ErrorKind::OutOfResources, message, Vec::new())
}

/// While it lives, this thread is inside a launch.
struct Entered;

impl Entered {
    fn new(settings: &Settings, range: Range, shared: *mut u8) -> Self {
        if settings.checks {
            check::begin(range, settings.spin_limit);
        }
        current::with(|current| {
            current.launch.set(settings.identity);
            current.checking.set(settings.checks);
            current.shared.set(shared);
            current.range.set(range);
        });
        Self
    }
}

impl Drop for Entered {
    // The destructors of a kernel's thread-locals run later, when the shared memory is gone.
    fn drop(&mut self) {
        current::with(|current| {
            current.launch.set(0);
            current.checking.set(false);
            current.shared.set(ptr::null_mut());
        });
    }
}
