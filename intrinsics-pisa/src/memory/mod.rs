//! Views of memory that carry their address space in their type.

pub mod space;

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use self::space::{Space, Writable};
use crate::platform::memory::{Address, out_of_bounds};
use crate::types::bits::Bits;

/// What memory holds: an integer or a float of up to 64 bits, or a packed value.
pub trait Element: Bits {}

impl<T: Bits> Element for T {}

/// A buffer that every work-item sees.
pub type Global<'a, T> = Slice<'a, space::Global, T>;
/// A buffer that every work-item sees and none changes.
pub type Constant<'a, T> = Slice<'a, space::Constant, T>;
/// A buffer that each work-group has its own copy of, uninitialised at first.
pub type Shared<'a, T> = Slice<'a, space::Shared, T>;
/// A work-item's own array.
pub type Private<'a, T> = Slice<'a, space::Private, T>;
/// A buffer in any address space.
pub type Generic<'a, T> = Slice<'a, space::Generic, T>;

/// Like `&'a Cell<T>`, it is invariant in `T`. Unlike it, it may cross threads.
type View<'a, S, T> = PhantomData<(&'a (), fn(S, T) -> T)>;

/// Consecutive elements in the address space `S`, which many work-items may read and write.
///
/// Kernels name it as [`Global`], [`Constant`], [`Shared`], [`Private`] or [`Generic`]. Every
/// index is checked: on the host, one that is out of bounds ends the launch with an error; on the
/// device and outside a launch, it panics.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Slice<'a, S, T> {
    start: Address,
    len: usize,
    view: View<'a, S, T>,
}

/// One element of a [`Slice`]. Atomic operations take one.
#[derive(Clone, Copy)]
pub struct Pointer<'a, S, T> {
    pub(crate) start: Address,
    pub(crate) index: usize,
    view: View<'a, S, T>,
}

impl<'a, S: Space, T: Element> Slice<'a, S, T> {
    /// # Safety
    ///
    /// For all of `'a`, `start` is the address in `S` of `len` aligned elements, which nothing but
    /// slices of `T` touches.
    #[inline(always)]
    pub(crate) unsafe fn from_parts(start: Address, len: usize) -> Self {
        Self {
            start,
            len,
            view: PhantomData,
        }
    }

    /// Views the `len` elements at `address`, as a kernel's entry point receives them on the device.
    ///
    /// # Safety
    ///
    /// `address` is that of `len` aligned elements in the space `S` (for private memory, a generic
    /// one), which outlive the slice. The whole kernel keeps the rules that the host executor
    /// checks: no data race, no read before a write, no store to constant memory and no atomic
    /// operation on private memory.
    ///
    /// # Panics
    ///
    /// On the host, which has no such addresses.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub unsafe fn from_address(address: u64, len: usize) -> Self {
        // SAFETY: the caller promises it.
        unsafe { Self::from_parts(Address::on_device(address), len) }
    }

    /// The number of elements.
    #[inline(always)]
    #[must_use]
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether it has no elements.
    #[inline(always)]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Points to the element at `index`.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn at(self, index: usize) -> Pointer<'a, S, T> {
        if index >= self.len {
            out_of_bounds(S::KIND, index, None, self.len);
        }
        Pointer {
            start: self.start,
            index,
            view: PhantomData,
        }
    }

    /// Reads the element at `index`.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn load(self, index: usize) -> T {
        self.at(index).load()
    }

    /// Writes the element at `index`.
    #[inline(always)]
    #[track_caller]
    pub fn store(self, index: usize, value: T)
    where
        S: Writable,
    {
        self.at(index).store(value);
    }

    /// The elements in `range`.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn slice(self, range: Range<usize>) -> Self {
        if range.start > range.end || range.end > self.len {
            out_of_bounds(S::KIND, range.start, Some(range.end), self.len);
        }
        Self {
            start: self.start.advance::<T>(range.start),
            len: range.len(),
            ..self
        }
    }

    /// The same elements, by their generic address.
    #[inline(always)]
    #[must_use]
    pub fn generic(self) -> Generic<'a, T> {
        Slice {
            start: self.start.generic::<S>(),
            len: self.len,
            view: PhantomData,
        }
    }
}

impl<'a, T: Element> Private<'a, T> {
    /// Views a work-item's own array.
    ///
    /// # Panics
    ///
    /// On the host, outside a launch: all work-items would share it.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn new(elements: &'a mut [T]) -> Self {
        // SAFETY: the elements are borrowed exclusively for `'a`.
        unsafe { Self::from_parts(Address::private(elements.as_mut_ptr()), elements.len()) }
    }
}

impl<'a, S: Space, T: Element> Pointer<'a, S, T> {
    /// Reads the element.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn load(self) -> T {
        crate::platform::memory::load(self)
    }

    /// Writes the element.
    #[inline(always)]
    #[track_caller]
    pub fn store(self, value: T)
    where
        S: Writable,
    {
        crate::platform::memory::store(self, value);
    }

    /// The same element, by its generic address.
    #[inline(always)]
    #[must_use]
    pub fn generic(self) -> Pointer<'a, space::Generic, T> {
        Pointer {
            start: self.start.generic::<S>(),
            index: self.index,
            view: PhantomData,
        }
    }
}

// Reading the elements could race, so neither prints them.

impl<S: Space, T> fmt::Debug for Slice<'_, S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Slice");
        fields
            .field("space", &S::KIND)
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}

impl<S: Space, T> fmt::Debug for Pointer<'_, S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Pointer");
        fields
            .field("space", &S::KIND)
            .field("index", &self.index)
            .finish_non_exhaustive()
    }
}
