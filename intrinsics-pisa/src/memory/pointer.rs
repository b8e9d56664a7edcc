//! One element, or a part of one.

use core::fmt;
use core::marker::PhantomData;

use super::space::{self, Space, Writable};
use super::{Element, ElementIndex, ElementStruct, Slice, View, index};
use crate::platform::memory::Address;

/// One element of a [`Slice`], or a part of one. Atomic operations take one.
#[derive(Clone, Copy)]
pub struct Pointer<'a, S, T> {
    pub(crate) address: Address,
    pub(crate) place: Place,
    pub(super) view: View<'a, S, T>,
}

/// How a report names what a pointer points to.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// The element's index in the slice through which it was reached.
    index: usize,
    /// For a part of the element, the byte at which it starts.
    offset: Option<usize>,
    /// The innermost field that holds the part.
    field: Option<&'static str>,
}

impl Place {
    #[inline(always)]
    pub(super) fn element(index: usize) -> Self {
        Self {
            index,
            offset: None,
            field: None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(field) = self.field {
            write!(f, "`{field}` at ")?;
        }
        if let Some(offset) = self.offset {
            write!(f, "byte {offset} of ")?;
        }
        write!(f, "element {}", self.index)
    }
}

impl<'a, S: Space, T: Element> Pointer<'a, S, T> {
    /// Reads the element. An array or a struct is read part by part, not in one step.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn load(self) -> T {
        T::__load(self)
    }

    /// Writes the element.
    #[inline(always)]
    #[track_caller]
    pub fn store(self, value: T)
    where
        S: Writable,
    {
        T::__store(self, value);
    }

    /// The same element, by its generic address.
    #[inline(always)]
    #[must_use]
    pub fn generic(self) -> Pointer<'a, space::Generic, T> {
        Pointer {
            address: self.address.generic::<S>(),
            place: self.place,
            view: PhantomData,
        }
    }

    /// A pointer to each field of a struct, under the field's name.
    #[inline(always)]
    #[must_use]
    pub fn fields(self) -> T::Fields<'a, S>
    where
        T: ElementStruct,
    {
        T::__fields(self)
    }

    /// # Safety
    ///
    /// As for `part`.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub unsafe fn __field<F>(self, offset: usize, name: &'static str) -> Pointer<'a, S, F> {
        // SAFETY: the caller promises it.
        unsafe { self.part(offset, Some(name)) }
    }

    /// # Safety
    ///
    /// `T` has a field or an item of type `P` at the byte `offset`, which is aligned for it.
    #[inline(always)]
    unsafe fn part<P>(self, offset: usize, field: Option<&'static str>) -> Pointer<'a, S, P> {
        Pointer {
            address: self.address.advance::<u8>(offset),
            place: Place {
                index: self.place.index,
                offset: Some(self.place.offset.unwrap_or(0) + offset),
                field,
            },
            view: PhantomData,
        }
    }
}

impl<'a, S: Space, T: Element, const N: usize> Pointer<'a, S, [T; N]> {
    /// Points to the array's item at `index`.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn at(self, index: impl ElementIndex) -> Pointer<'a, S, T> {
        let index = index::below(index, N, S::KIND, "array");
        // SAFETY: the item is in the array.
        unsafe { self.part(index * size_of::<T>(), self.place.field) }
    }

    /// The array's items.
    #[inline(always)]
    #[must_use]
    pub fn as_slice(self) -> Slice<'a, S, T> {
        // SAFETY: an array is `N` consecutive items.
        unsafe { Slice::from_parts(self.address, N) }
    }
}

// Reading the element could race, so it is not printed.
impl<S: Space, T> fmt::Debug for Pointer<'_, S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Pointer");
        fields
            .field("space", &S::KIND)
            .field("index", &self.place.index)
            .finish_non_exhaustive()
    }
}
