//! Loads and stores on the host.
//!
//! Memory that other threads may see is touched only atomically, so a kernel's data race is no
//! race to Rust. Shared memory belongs to one thread.

use std::panic::Location;
use std::ptr;
use std::sync::atomic::Ordering::{self, Relaxed};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use super::check::{self, Effect, Target};
use super::{ErrorKind, current};
use crate::space::sealed::Kind;
use crate::space::{Space, Writable};
use crate::{Constant, Element, Global, Pointer};

/// Where a slice starts.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    /// For shared memory, an offset.
    pointer: *mut u8,
    /// The space, which is never the generic one.
    kind: Kind,
    /// For shared memory, the identity of its launch.
    launch: u64,
}

// SAFETY: constant memory is only read, shared memory is found anew on each thread, and the rest
// is touched only atomically.
unsafe impl Send for Address {}
// SAFETY: as above.
unsafe impl Sync for Address {}

impl Address {
    /// Some 32-bit hosts align `u64` less than their atomic operations need.
    #[inline]
    #[track_caller]
    fn atomic<T>(start: *mut T, kind: Kind) -> Self {
        let is_aligned =
            align_of::<T>() == size_of::<T>() || start.addr().is_multiple_of(size_of::<T>());
        assert!(
            is_aligned,
            "a buffer must be aligned to the size of its elements"
        );
        Self {
            pointer: start.cast(),
            kind,
            launch: 0,
        }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn private<T>(start: *mut T) -> Self {
        assert!(
            current::with(|current| current.launch.get() != 0),
            "a private array is made inside a kernel: use `Global::new` before the launch"
        );
        Self::atomic(start, Kind::Private)
    }

    #[track_caller]
    pub(crate) fn on_device(address: u64) -> Self {
        panic!(
            "{address:#x} is a device's address: on the host, make a slice with `new` or `Launch::shared`"
        )
    }

    pub(super) fn shared(launch: u64, offset: usize) -> Self {
        Self {
            pointer: ptr::without_provenance_mut(offset),
            kind: Kind::Shared,
            launch,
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
        assert!(
            current::with(|current| current.launch.get() == 0),
            "a global buffer is made before the launch: use `Private::new` inside a kernel"
        );
        let start = Address::atomic(elements.as_mut_ptr(), Kind::Global);
        // SAFETY: the elements are borrowed exclusively for `'a`.
        unsafe { Self::from_parts(start, elements.len()) }
    }
}

impl<'a, T: Element> Constant<'a, T> {
    /// Lends a buffer to kernels on the host, for them to read.
    #[must_use]
    pub fn new(elements: &'a [T]) -> Self {
        let pointer = elements.as_ptr().cast_mut().cast();
        // SAFETY: the elements are borrowed for `'a`, and constant memory is never written.
        unsafe {
            Self::from_parts(
                Address {
                    pointer,
                    kind: Kind::Constant,
                    launch: 0,
                },
                elements.len(),
            )
        }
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
            self.start.kind
        } else {
            S::KIND
        }
    }

    /// The element's place in the host's memory.
    #[inline(always)]
    #[track_caller]
    fn resolve(self) -> *mut T {
        let pointer = self.start.advance::<T>(self.index).pointer;
        if !matches!(self.kind(), Kind::Shared) {
            return pointer.cast();
        }
        let (launch, shared) =
            current::with(|current| (current.launch.get(), current.shared.get()));
        if launch != self.start.launch {
            foreign_shared_memory(launch);
        }
        shared.wrapping_add(pointer.addr()).cast()
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn read(self, order: Ordering) -> T {
        let pointer = self.resolve();
        match self.kind() {
            // SAFETY: the element is live and initialised, and no other thread writes it.
            Kind::Shared | Kind::Constant => unsafe { pointer.read() },
            _ => with_atomic!(pointer, |cell| T::from_word(cell.load(order) as _)),
        }
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn write(self, value: T, order: Ordering) {
        let pointer = self.resolve();
        match self.kind() {
            Kind::Constant => invalid_access("constant memory cannot be written"),
            // SAFETY: the element is live, and no other thread can reach it.
            Kind::Shared => unsafe { pointer.write(value) },
            _ => with_atomic!(pointer, |cell| cell.store(T::to_word(value) as _, order)),
        }
    }

    /// Replaces the element in one step, unless `change` declines, and returns what it was.
    #[inline(always)]
    #[track_caller]
    pub(super) fn update(self, change: impl Fn(T) -> Option<T>) -> T {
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
        let target = Target {
            is_shared: matches!(self.kind(), Kind::Shared),
            address: self.resolve().addr(),
            size: size_of::<T>(),
            index: self.index,
        };
        check::access(target, effect, changes, Location::caller());
    }
}

#[inline(always)]
#[track_caller]
pub(crate) fn load<S: Space, T: Element>(pointer: Pointer<'_, S, T>) -> T {
    if pointer.is_checked() {
        return checked_load(pointer);
    }
    pointer.read(Relaxed)
}

#[inline(always)]
#[track_caller]
pub(crate) fn store<S: Writable, T: Element>(pointer: Pointer<'_, S, T>, value: T) {
    if pointer.is_checked() {
        return checked_store(pointer, value);
    }
    pointer.write(value, Relaxed);
}

#[cold]
#[inline(never)]
#[track_caller]
fn checked_load<S: Space, T: Element>(pointer: Pointer<'_, S, T>) -> T {
    pointer.report(Effect::Read, false);
    let value = pointer.read(Relaxed);
    // Spinning on a plain load is a race, which shows only if the writer gets a turn.
    current::with(|current| current.spend_turn(1));
    value
}

#[cold]
#[inline(never)]
#[track_caller]
fn checked_store<S: Space, T: Element>(pointer: Pointer<'_, S, T>, value: T) {
    pointer.report(
        Effect::Write,
        T::to_word(pointer.read(Relaxed)) != T::to_word(value),
    );
    pointer.write(value, Relaxed);
}

#[cold]
#[track_caller]
pub(crate) fn out_of_bounds(space: Kind, start: usize, end: Option<usize>, len: usize) -> ! {
    let what = end.map_or(format!("index {start}"), |end| {
        format!("range {start}..{end}")
    });
    let space = format!("{space:?}").to_lowercase();
    let message = format!("{what} is out of bounds for a {space} slice of length {len}");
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
