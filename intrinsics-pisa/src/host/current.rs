//! The work-item that this thread is running, as intrinsics see it.
//!
//! A work-group never leaves its thread, so none of this is shared.

use std::cell::{Cell, RefCell};
use std::panic::{Location, resume_unwind};
use std::{ptr, thread};

use corosensei::Yielder;

use super::model::subgroup::Call;
use super::range::{Group, Range};
use super::{Error, Party, Site};

/// How many operations that could be part of a spin loop run before others get a turn.
const TURN: u32 = 256;

/// Why a work-item hands control to the scheduler. It gets a word back.
pub(super) enum Request {
    /// Its turn is over.
    Pause,
    Barrier {
        site: Site,
        fenced: bool,
    },
    Subgroup(Call),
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
    /// The next work-item of the group to start.
    next: Cell<Item>,
    /// The way out of the running coroutine, or null on the thread's own stack.
    yielder: Cell<*const Yielder<u32, Request>>,
    turn_left: Cell<u32>,
    pub failed: Cell<bool>,
}

/// A work-item within its group.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub index: u32,
    pub id: [u32; 3],
}

const FIRST: Item = Item {
    index: 0,
    id: [0; 3],
};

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
            next: Cell::new(FIRST),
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
        self.turn_left.set(TURN);
    }

    #[inline(always)]
    pub fn has_unstarted(&self) -> bool {
        self.next.get().id[2] < self.group.get().size[2] && !self.failed.get()
    }

    /// Becomes the next work-item that has not started, if there is one.
    #[inline(always)]
    pub fn start_next(&self) -> bool {
        if !self.has_unstarted() {
            return false;
        }
        let item @ Item {
            index,
            id: [x, y, z],
        } = self.next.get();
        let [width, height, _] = self.group.get().size;
        let id = match (x + 1 < width, y + 1 < height) {
            (true, _) => [x + 1, y, z],
            (false, true) => [0, y + 1, z],
            (false, false) => [0, 0, z + 1],
        };
        self.item.set(item);
        self.next.set(Item {
            index: index + 1,
            id,
        });
        true
    }

    /// Lets `body`, which is all that a coroutine does, suspend it.
    pub fn in_coroutine(&self, yielder: &Yielder<u32, Request>, body: impl FnOnce()) {
        self.yielder.set(yielder);
        body();
        self.yielder.set(ptr::null());
    }

    /// Waits for the scheduler's answer. A work-item that is unwinding waits for nobody.
    #[inline]
    pub fn suspend(&self, request: Request) -> u32 {
        let (item, yielder) = (self.item.get(), self.yielder.get());
        if yielder.is_null() || thread::panicking() {
            return 0;
        }
        let mut answer = 0;
        if !self.failed.get() {
            self.yielder.set(ptr::null());
            // SAFETY: the pointer is set only while its coroutine runs, so this is that coroutine.
            answer = unsafe { &*yielder }.suspend(request);
            self.yielder.set(yielder);
            self.item.set(item);
        }
        if self.failed.get() {
            abandon();
        }
        answer
    }

    /// Counts an operation against the turn, so that a spin loop cannot starve what it waits for.
    #[inline(always)]
    pub fn spend_turn(&self) {
        self.turn_left.set(self.turn_left.get() - 1);
        if self.turn_left.get() == 0 {
            self.end_turn();
        }
    }

    #[cold]
    fn end_turn(&self) {
        self.turn_left.set(TURN);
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
        self.party(self.item.get().index as usize, action, site)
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
