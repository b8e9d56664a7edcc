//! The work-item that this thread is running, as intrinsics see it.
//!
//! A work-group never leaves its thread, so none of this is shared.

use std::cell::{Cell, RefCell};
use std::hint::cold_path;
use std::panic::{Location, resume_unwind};
use std::{ptr, thread};

use corosensei::Yielder;

use super::model::subgroup::Call;
use super::range::{Group, Range, volume};
use super::{Error, Party, Site};

/// What a work-item may spend at a stretch before others get a turn.
const TURN: u32 = 1 << 14;
/// The cost of an atomic operation, which may well be part of a spin loop.
pub(super) const ATOMIC_COST: u32 = 64;

/// Why a work-item hands control to the scheduler. It gets a word back.
///
/// It fits in a register, so the details wait in [`Current`]. A larger one would be stored in parts
/// and loaded whole, which stalls the CPU for longer than the switch takes.
pub(super) enum Request {
    /// Its turn is over.
    Pause,
    Barrier {
        fenced: bool,
    },
    Subgroup,
    /// Every work-item of the group has started, so the coroutine has nothing to do. Any answer
    /// but 1 ends it.
    Idle,
}

pub(super) struct Current {
    /// The launch's identity, or 0 outside one.
    pub launch: Cell<u64>,
    pub checking: Cell<bool>,
    /// The shared memory of `launch`.
    pub shared: Cell<*mut u8>,
    pub range: Cell<Range>,
    pub group: Cell<Group>,
    pub group_index: Cell<u64>,
    pub item: Cell<Item>,
    /// The place of the latest [`Request::Barrier`].
    pub barrier: Cell<Site>,
    /// The operation of the latest [`Request::Subgroup`].
    pub call: Cell<Option<Call>>,
    /// The next work-item of the group to start.
    next: Cell<Item>,
    unstarted: Cell<usize>,
    /// The way out of the running coroutine, or null on the thread's own stack.
    yielder: Cell<*const Yielder<u32, Request>>,
    turn_left: Cell<u32>,
    pub failed: Cell<bool>,
}

/// A work-item's local ID and then its index in the group, in 16 bits each.
///
/// One word is stored and loaded whole, where separate fields stall the CPU on every work-item.
#[derive(Clone, Copy)]
pub(super) struct Item(u64);

const FIRST: Item = Item(0);

impl Item {
    #[inline(always)]
    pub fn id(self, axis: usize) -> u32 {
        ((self.0 >> (16 * axis)) as u16).into()
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 >> 48) as usize
    }

    /// The one after it in a group of this size, unless it is the last.
    #[inline(always)]
    fn successor(self, [width, height, _]: [u32; 3]) -> Self {
        let counted = self.0.wrapping_add(1 << 48);
        Self(if self.id(0) + 1 < width {
            counted + 1
        } else if self.id(1) + 1 < height {
            (counted | 0xffff) + 1
        } else {
            (counted | 0xffff_ffff).wrapping_add(1)
        })
    }
}

thread_local! {
    // It has no destructor, so that reading a field is one instruction.
    static CURRENT: Current = const {
        Current {
            launch: Cell::new(0),
            checking: Cell::new(false),
            shared: Cell::new(ptr::null_mut()),
            range: Cell::new(Range::EMPTY),
            group: Cell::new(Group { id: [0; 3], size: [1; 3] }),
            group_index: Cell::new(0),
            item: Cell::new(FIRST),
            barrier: Cell::new(Location::caller()),
            call: Cell::new(None),
            next: Cell::new(FIRST),
            unstarted: Cell::new(0),
            yielder: Cell::new(ptr::null()),
            turn_left: Cell::new(TURN),
            failed: Cell::new(false),
        }
    };
    static FAILURE: RefCell<Option<Error>> = const { RefCell::new(None) };
}

/// Unwinds a work-item whose launch has failed.
struct Abandoned;

#[inline(always)]
pub(super) fn with<R>(body: impl FnOnce(&Current) -> R) -> R {
    // SAFETY: a thread-local without a destructor lives as long as its thread, and the reference
    // cannot leave this call. Keeping `body` out of `LocalKey::with` lets that be inlined.
    body(unsafe { &*CURRENT.with(ptr::from_ref) })
}

/// [`with`], for the intrinsic `name`, which only a work-item may call.
#[inline(always)]
#[track_caller]
pub(super) fn in_launch<R>(name: &str, body: impl FnOnce(&Current) -> R) -> R {
    if with(|current| current.launch.get() == 0) {
        outside_launch(name);
    }
    with(body)
}

/// [`Current::suspend`], for the intrinsic `name`.
#[inline(always)]
#[track_caller]
pub(super) fn suspend(name: &str, request: Request) -> u32 {
    let answer = with(
        #[inline(always)]
        |current| current.suspend(request),
    );
    match answer {
        Some(answer) => answer,
        None => in_launch(name, |_| 0),
    }
}

#[cold]
#[track_caller]
pub(super) fn outside_launch(name: &str) -> ! {
    panic!(
        "{name} was used outside a launch: only a kernel that `Launch::run` calls has work-items"
    )
}

impl Current {
    pub fn begin_group(&self, index: u64) {
        self.group.set(self.range.get().group(index));
        self.group_index.set(index);
        self.next.set(FIRST);
        self.unstarted.set(volume(self.group.get().size));
    }

    #[inline(always)]
    pub fn has_unstarted(&self) -> bool {
        self.unstarted.get() != 0
    }

    /// Becomes the next work-item that has not started, of this group or a later one, if there is one.
    #[inline(always)]
    pub fn start_next(&self) -> bool {
        while !self.has_unstarted() {
            if self.failed.get() || self.switch(Request::Idle) != Some(1) {
                return false;
            }
        }
        let item = self.next.get();
        self.item.set(item);
        self.turn_left.set(TURN);
        self.next.set(item.successor(self.group.get().size));
        self.unstarted.set(self.unstarted.get() - 1);
        true
    }

    /// Lets `body`, which is all that a coroutine does, suspend it.
    pub fn in_coroutine(&self, yielder: &Yielder<u32, Request>, body: impl FnOnce()) {
        self.yielder.set(yielder);
        body();
        self.yielder.set(ptr::null());
    }

    /// Hands control to the scheduler, unless this is the thread's own stack.
    ///
    /// It is inlined because the CPU mispredicts a return that follows a switch of stacks.
    #[inline(always)]
    fn switch(&self, request: Request) -> Option<u32> {
        // SAFETY: the pointer is set only while its coroutine runs, so this is that coroutine.
        let yielder = unsafe { self.yielder.replace(ptr::null()).as_ref() }?;
        let answer = yielder.suspend(request);
        self.yielder.set(yielder);
        Some(answer)
    }

    /// Waits for the scheduler's answer. A work-item that is unwinding waits for nobody.
    #[inline(always)]
    fn suspend(&self, request: Request) -> Option<u32> {
        if thread::panicking() {
            cold_path();
            return None;
        }
        let item = self.item.get();
        if !self.failed.get() {
            let answer = self.switch(request)?;
            self.item.set(item);
            self.turn_left.set(TURN);
            if !self.failed.get() {
                return Some(answer);
            }
        } else if self.yielder.get().is_null() {
            return None;
        }
        abandon()
    }

    /// Counts an operation against the turn, so that a spin loop cannot starve what it waits for.
    #[inline(always)]
    pub fn spend_turn(&self, cost: u32) {
        self.turn_left
            .set(self.turn_left.get().saturating_sub(cost));
        if self.turn_left.get() == 0 {
            self.end_turn();
        }
    }

    #[cold]
    fn end_turn(&self) {
        self.suspend(Request::Pause);
    }

    /// Names a work-item of this group, for a report.
    pub fn party(&self, item: usize, action: &'static str, site: Option<Site>) -> Party {
        self.range
            .get()
            .party(self.group_index.get(), item, action, site)
    }

    /// Names the running work-item, for a report.
    pub fn this_party(&self, action: &'static str, site: Option<Site>) -> Party {
        self.party(self.item.get().index(), action, site)
    }

    /// Stops the group, with `error` as the reason unless there is one already.
    pub fn fail(&self, error: Option<Error>) {
        if cfg!(panic = "abort")
            && let Some(error) = &error
        {
            // Work-items cannot be unwound, so the launch cannot return.
            panic!("{error}");
        }
        self.checking.set(false);
        self.unstarted.set(0);
        if !self.failed.replace(true) {
            FAILURE.set(error);
        }
    }
}

pub(super) fn take_failure() -> Option<Error> {
    FAILURE.take()
}

/// Unwinds the running work-item, without the panic hook.
#[cold]
pub(super) fn abandon() -> ! {
    // Unwinding out of a destructor aborts, so the launch will return no report.
    if thread::panicking() {
        FAILURE.with_borrow(|failure| failure.iter().for_each(|error| std::eprintln!("{error}")));
    }
    resume_unwind(Box::new(Abandoned))
}

/// Ends the launch because of what the running work-item did, or panics outside one.
#[cold]
#[track_caller]
pub(super) fn fault(kind: super::ErrorKind, message: String, action: &'static str) -> ! {
    let site = Location::caller();
    if with(|current| current.launch.get() == 0) {
        panic!("{message}");
    }
    with(|current| {
        current.fail(Some(Error::new(
            kind,
            message,
            vec![current.this_party(action, Some(site))],
        )));
    });
    abandon()
}
