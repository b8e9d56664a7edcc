//! Loads and stores on the host.
//!
//! Memory that other threads may see is touched only atomically, so a kernel's data race is no
//! race to Rust. Shared memory belongs to one thread.

use std::hint::cold_path;
use std::panic::Location;
use std::ptr;
use std::sync::atomic::Ordering::{self, Relaxed};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use super::check::{self, Effect, Target};
use super::{ErrorKind, current};
use crate::space::sealed::Kind;
use crate::space::{Space, Writable};
use crate::types::bits::Bits;
use crate::{Constant, Element, Global, Pointer};

/// Where a slice starts.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    /// For shared memory, an offset.
    pointer: *mut u8,
    /// The space, which is never the generic one.
    kind: Kind,
    /// Whether it came from a `&[T]`.
    is_read_only: bool,
    /// For shared memory, the identity of its launch.
    launch: u64,
}

// SAFETY: read-only memory is only read, shared memory is found anew on each thread, and the rest
// is touched only atomically.
unsafe impl Send for Address {}
// SAFETY: as above.
unsafe impl Sync for Address {}

impl Address {
    #[inline]
    fn writable<T>(start: *mut T, kind: Kind) -> Self {
        Self {
            pointer: start.cast(),
            kind,
            is_read_only: false,
            launch: 0,
        }
    }

    #[inline]
    fn read_only<T>(start: *const T, kind: Kind) -> Self {
        Self {
            is_read_only: true,
            ..Self::writable(start.cast_mut(), kind)
        }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn private<T>(start: *mut T) -> Self {
        assert!(
            current::with(|current| current.launch.get() != 0),
            "a private array is made inside a kernel: use `Global::new` before the launch"
        );
        Self::writable(start, Kind::Private)
    }

    #[track_caller]
    pub(crate) fn on_device(address: u64) -> Self {
        panic!(
            "{address:#x} is a device's address: on the host, make a slice with `new` or `Launch::shared`"
        )
    }

    pub(super) fn shared(launch: u64, offset: usize) -> Self {
        Self {
            launch,
            ..Self::writable(ptr::without_provenance_mut::<u8>(offset), Kind::Shared)
        }
    }

    #[inline(always)]
    pub(crate) fn advance<T>(self, elements: usize) -> Self {
        Self {
            pointer: self.pointer.cast::<T>().wrapping_add(elements).cast(),
            ..self
        }
    }

    #[inline(always)]
    #[expect(clippy::extra_unused_type_parameters, reason = "the device needs it")]
    pub(crate) fn generic<S>(self) -> Self {
        self
    }
}

impl<'a, T: Element> Global<'a, T> {
    /// Lends a buffer to kernels on the host. It holds their results once the slice is done with.
    ///
    /// # Panics
    ///
    /// Inside a kernel, whose own arrays are [`Private`](crate::Private).
    #[must_use]
    #[track_caller]
    pub fn new(elements: &'a mut [T]) -> Self {
        require_no_launch();
        let start = Address::writable(elements.as_mut_ptr(), Kind::Global);
        // SAFETY: the elements are borrowed exclusively for `'a`.
        unsafe { Self::from_parts(start, elements.len()) }
    }

    /// Lends a buffer to kernels on the host, for them to read.
    ///
    /// A kernel takes it like any other `Global`. A store or an atomic update ends the launch with
    /// [`InvalidAccess`](ErrorKind::InvalidAccess), with checks on or off.
    ///
    /// # Panics
    ///
    /// Inside a kernel.
    #[must_use]
    #[track_caller]
    pub fn read_only(elements: &'a [T]) -> Self {
        require_no_launch();
        let start = Address::read_only(elements.as_ptr(), Kind::Global);
        // SAFETY: the elements are borrowed for `'a`, and a read-only address is never written.
        unsafe { Self::from_parts(start, elements.len()) }
    }
}

#[track_caller]
fn require_no_launch() {
    assert!(
        current::with(|current| current.launch.get() == 0),
        "a global buffer is made before the launch: use `Private::new` inside a kernel"
    );
}

impl<'a, T: Element> Constant<'a, T> {
    /// Lends a buffer to kernels on the host, for them to read.
    #[must_use]
    pub fn new(elements: &'a [T]) -> Self {
        let start = Address::read_only(elements.as_ptr(), Kind::Constant);
        // SAFETY: the elements are borrowed for `'a`, and a read-only address is never written.
        unsafe { Self::from_parts(start, elements.len()) }
    }
}

/// Runs `$body` with `$cell` as the atomic integer at `$pointer`.
macro_rules! with_atomic {
    ($pointer:expr, |$cell:ident| $body:expr) => {
        with_atomic!($pointer, $cell, $body, 8 AtomicU8, 16 AtomicU16, 32 AtomicU32, _ AtomicU64)
    };
    ($pointer:expr, $cell:ident, $body:expr, $($width:tt $atomic:ident),*) => {
        match T::WIDTH {$(
            $width => {
                // SAFETY: the element is live and aligned, and all who touch it do so atomically.
                let $cell = unsafe { $atomic::from_ptr($pointer.cast()) };
                $body
            }
        )*}
    };
}

impl<S: Space, T: Element> Pointer<'_, S, T> {
    /// The space that the element is really in.
    #[inline(always)]
    pub(super) fn kind(self) -> Kind {
        if matches!(S::KIND, Kind::Generic) {
            self.address.kind
        } else {
            S::KIND
        }
    }

    #[inline(always)]
    fn is_read_only(self) -> bool {
        !matches!(S::KIND, Kind::Shared | Kind::Private) && self.address.is_read_only
    }

    #[inline(always)]
    #[track_caller]
    fn require_writable(self) {
        if self.is_read_only() {
            invalid_access(match self.kind() {
                Kind::Constant => "constant memory cannot be written",
                _ => "a buffer from `Global::read_only` cannot be written",
            });
        }
    }
}

impl<S: Space, T: Bits> Pointer<'_, S, T> {
    /// The scalar's place in the host's memory.
    #[inline(always)]
    #[track_caller]
    fn resolve(self) -> *mut T {
        let pointer = self.address.pointer;
        if !matches!(self.kind(), Kind::Shared) {
            // Some 32-bit hosts align `u64` less than their atomic operations need.
            if align_of::<T>() != size_of::<T>()
                && !self.is_read_only()
                && !pointer.addr().is_multiple_of(size_of::<T>())
            {
                invalid_access("a scalar in a buffer must be aligned to its size");
            }
            return pointer.cast();
        }
        let (launch, shared) =
            current::with(|current| (current.launch.get(), current.shared.get()));
        if launch != self.address.launch {
            foreign_shared_memory(launch);
        }
        shared.wrapping_add(pointer.addr()).cast()
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn read(self, order: Ordering) -> T {
        let pointer = self.resolve();
        if matches!(self.kind(), Kind::Shared | Kind::Constant) || self.is_read_only() {
            // SAFETY: the scalar is live and initialised, and no other thread writes it.
            return unsafe { pointer.read() };
        }
        with_atomic!(pointer, |cell| T::from_word(cell.load(order) as _))
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn write(self, value: T, order: Ordering) {
        self.require_writable();
        let pointer = self.resolve();
        match self.kind() {
            // SAFETY: the scalar is live, and no other thread can reach it.
            Kind::Shared => unsafe { pointer.write(value) },
            _ => with_atomic!(pointer, |cell| cell.store(T::to_word(value) as _, order)),
        }
    }

    /// Replaces the element in one step, unless `change` declines, and returns what it was.
    #[inline(always)]
    #[track_caller]
    pub(super) fn update(self, change: impl Fn(T) -> Option<T>) -> T {
        self.require_writable();
        if !matches!(self.kind(), Kind::Global) {
            let old = self.read(Relaxed);
            if let Some(new) = change(old) {
                self.write(new, Relaxed);
            }
            return old;
        }
        with_atomic!(self.resolve(), |cell| {
            let step = |old| change(T::from_word(old as _)).map(|new| T::to_word(new) as _);
            let (Ok(old) | Err(old)) = cell.try_update(Ordering::AcqRel, Ordering::Acquire, step);
            T::from_word(old as _)
        })
    }

    /// Whether the checks are on and care about this element.
    #[inline(always)]
    pub(super) fn is_checked(self) -> bool {
        matches!(self.kind(), Kind::Global | Kind::Shared)
            && current::with(|current| current.checking.get())
    }

    /// Tells the checks of an access that is about to happen, or for an atomic one has happened.
    #[inline(always)]
    #[track_caller]
    pub(super) fn report(self, effect: Effect, changes: bool) {
        if matches!(effect, Effect::Write | Effect::AtomicWrite(_)) {
            // That is the mistake, whatever else the store races with.
            self.require_writable();
        }
        let target = Target {
            is_shared: matches!(self.kind(), Kind::Shared),
            address: self.resolve().addr(),
            size: size_of::<T>(),
            place: self.place,
        };
        check::access(target, effect, changes, Location::caller());
    }
}

// These hand the checks only copies, so that an unchecked kernel keeps its pointers in registers.

#[inline(always)]
#[track_caller]
pub(crate) fn load<S: Space, T: Bits>(pointer: Pointer<'_, S, T>) -> T {
    if pointer.is_checked() {
        share_turn();
        pointer.report(Effect::Read, false);
    }
    pointer.read(Relaxed)
}

#[inline(always)]
#[track_caller]
pub(crate) fn store<S: Writable, T: Bits>(pointer: Pointer<'_, S, T>, value: T) {
    if pointer.is_checked() {
        cold_path();
        let changes = T::to_word(pointer.read(Relaxed)) != T::to_word(value);
        pointer.report(Effect::Write, changes);
    }
    pointer.write(value, Relaxed);
}

/// Spinning on a plain load is a race, which shows only if the writer gets a turn.
#[cold]
#[inline(never)]
fn share_turn() {
    current::with(|current| current.spend_turn(1));
}

#[cold]
#[track_caller]
pub(crate) fn out_of_bounds(
    space: Kind,
    noun: &str,
    start: i128,
    end: Option<i128>,
    len: usize,
) -> ! {
    let what = end.map_or(format!("index {start}"), |end| {
        format!("range {start}..{end}")
    });
    let space = format!("{space:?}").to_lowercase();
    let message = format!("{what} is out of bounds for a {space} {noun} of length {len}");
    current::fault(ErrorKind::OutOfBounds, message, "used it")
}

#[cold]
#[track_caller]
pub(super) fn invalid_access(message: &str) -> ! {
    current::fault(ErrorKind::InvalidAccess, message.to_owned(), "tried")
}

#[cold]
#[track_caller]
fn foreign_shared_memory(launch: u64) -> ! {
    if launch == 0 {
        current::outside_launch("shared memory");
    }
    invalid_access("this shared memory belongs to another `Launch`")
}
