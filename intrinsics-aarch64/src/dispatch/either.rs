//! The one type that a function returns as `impl Trait`, when its versions return several.
//!
//! The macros' list of traits, `FORWARDED`, is those that this has.

use core::fmt::{self, Debug, Display, Formatter};
use core::iter::FusedIterator;
use core::pin::Pin;
use core::task::{Context, Poll};

/// What one version returned, or what a later one did.
#[derive(Clone, Copy)]
pub enum Either<A, B> {
    /// The one version's.
    This(A),
    /// A later one's.
    Later(B),
}

macro_rules! forward {
    ($either:expr, $inner:ident => $call:expr) => {
        match $either {
            Either::This($inner) => $call,
            Either::Later($inner) => $call,
        }
    };
}

impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Either<A, B> {
    type Item = A::Item;

    #[inline]
    fn next(&mut self) -> Option<A::Item> {
        forward!(self, inner => inner.next())
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        forward!(self, inner => inner.size_hint())
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<A::Item> {
        forward!(self, inner => inner.nth(n))
    }

    #[inline]
    fn fold<T, F: FnMut(T, A::Item) -> T>(self, start: T, step: F) -> T {
        forward!(self, inner => inner.fold(start, step))
    }
}

impl<A, B> DoubleEndedIterator for Either<A, B>
where
    A: DoubleEndedIterator,
    B: DoubleEndedIterator<Item = A::Item>,
{
    #[inline]
    fn next_back(&mut self) -> Option<A::Item> {
        forward!(self, inner => inner.next_back())
    }
}

impl<A: ExactSizeIterator, B: ExactSizeIterator<Item = A::Item>> ExactSizeIterator
    for Either<A, B>
{
}

impl<A: FusedIterator, B: FusedIterator<Item = A::Item>> FusedIterator for Either<A, B> {}

impl<A: Future, B: Future<Output = A::Output>> Future for Either<A, B> {
    type Output = A::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<A::Output> {
        // SAFETY: nothing moves the inner future. `Either` has no destructor, and is `Unpin` only if
        // both futures are.
        unsafe {
            forward!(self.get_unchecked_mut(), inner => Pin::new_unchecked(inner).poll(context))
        }
    }
}

impl<A: Debug, B: Debug> Debug for Either<A, B> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        forward!(self, inner => inner.fmt(f))
    }
}

impl<A: Display, B: Display> Display for Either<A, B> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        forward!(self, inner => inner.fmt(f))
    }
}
