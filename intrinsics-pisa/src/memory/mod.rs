//! Views of memory that carry their address space in their type.

mod element;
mod index;
mod pointer;
pub mod space;

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

pub use self::element::{Element, ElementStruct};
pub use self::index::ElementIndex;
pub(crate) use self::pointer::Place;
pub use self::pointer::Pointer;
use self::space::{Space, Writable};
use crate::platform::memory::Address;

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

impl<'a, S: Space, T: Element> Slice<'a, S, T> {
    /// # Safety
    ///
    /// For all of `'a`, `start` is the address in `S` of `len` aligned elements, whose scalars nothing
    /// touches but slices and pointers that give them the same types.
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
    /// checks: no data race, no read before a write, no store to constant or read-only memory and
    /// no atomic operation on private memory.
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

    /// Points to the element at `index`, which may be of any integer type.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn pointer_at(self, index: impl ElementIndex) -> Pointer<'a, S, T> {
        let index = index::below(index, self.len, S::KIND, "slice");
        Pointer {
            address: self.start.advance::<T>(index),
            place: Place::element(index),
            view: PhantomData,
        }
    }

    /// Reads the element at `index`, which may be of any integer type.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn load_at(self, index: impl ElementIndex) -> T {
        self.pointer_at(index).load()
    }

    /// Writes the element at `index`, which may be of any integer type.
    #[inline(always)]
    #[track_caller]
    pub fn store_at(self, index: impl ElementIndex, value: T)
    where
        S: Writable,
    {
        self.pointer_at(index).store(value);
    }

    /// The `len` elements from `start`, both of which may be of any integer type.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn slice_at(self, start: impl ElementIndex, len: impl ElementIndex) -> Self {
        let start = index::widen(start);
        self.between(start, start + index::widen(len))
    }

    // These four cannot be generic too: callers count on them to infer `usize`. `load(byte.into())`
    // would not compile, and in `for i in 0..70_000 { load(i * i % 7) }` an `i32` would overflow.

    /// [`pointer_at`](Self::pointer_at), for a `usize`.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn at(self, index: usize) -> Pointer<'a, S, T> {
        self.pointer_at(index)
    }

    /// [`load_at`](Self::load_at), for a `usize`.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn load(self, index: usize) -> T {
        self.load_at(index)
    }

    /// [`store_at`](Self::store_at), for a `usize`.
    #[inline(always)]
    #[track_caller]
    pub fn store(self, index: usize, value: T)
    where
        S: Writable,
    {
        self.store_at(index, value);
    }

    /// The elements in `range`.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn slice(self, range: Range<usize>) -> Self {
        self.between(index::widen(range.start), index::widen(range.end))
    }

    #[inline(always)]
    #[track_caller]
    fn between(self, start: i128, end: i128) -> Self {
        let (start, len) = index::within(start, end, self.len, S::KIND);
        Self {
            start: self.start.advance::<T>(start),
            len,
            ..self
        }
    }

    /// The elements as arrays of `N`, and those that are left over.
    ///
    /// On the device, an array of 32-bit or 64-bit scalars is moved by vector loads and stores.
    ///
    /// ```
    /// let (vectors, rest) = intrinsics_pisa::Constant::new(&[1, 2, 3, 4, 5]).as_chunks::<4>();
    /// assert_eq!((vectors.load(0), rest.load(0)), ([1, 2, 3, 4], 5));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn as_chunks<const N: usize>(self) -> (Slice<'a, S, [T; N]>, Self) {
        const { assert!(N != 0, "a chunk must have an element") };
        let count = self.len / N;
        // SAFETY: an array is consecutive items, and so many arrays lie within the slice.
        let chunks = unsafe { Slice::from_parts(self.start, count) };
        (chunks, self.slice(count * N..self.len))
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

// Reading the elements could race, so they are not printed.
impl<S: Space, T> fmt::Debug for Slice<'_, S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Slice");
        fields
            .field("space", &S::KIND)
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}
