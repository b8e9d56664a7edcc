//! PISA's address spaces, as the first parameter of [`Slice`](crate::Slice) and
//! [`Pointer`](crate::Pointer).

use crate::{Bf16, F16};

pub(crate) mod sealed {
    /// An address space as a value.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Kind {
        Generic,
        Global,
        Constant,
        Shared,
        Private,
    }

    pub trait Sealed: Copy + Send + Sync + 'static {
        const KIND: Kind;
    }
}

/// An address space.
pub trait Space: sealed::Sealed {}

/// An address space that a kernel may store to.
#[diagnostic::on_unimplemented(message = "a kernel cannot store to `{Self}` memory")]
pub trait Writable: Space {}

/// An address space that has atomic arithmetic, loads and stores on `T`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` memory does not have this atomic operation on `{T}`",
    note = "on 64 bits, only global memory has more than `iatom_cas`"
)]
pub trait Atomic<T>: Writable {}

macro_rules! spaces {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub enum $name {}

        impl sealed::Sealed for $name {
            const KIND: sealed::Kind = sealed::Kind::$name;
        }

        impl Space for $name {}
    )*};
}

spaces! {
    /// Any of the other spaces, told apart at run time.
    Generic,
    /// Memory that every work-item sees.
    Global,
    /// Memory that every work-item sees and none changes.
    Constant,
    /// Memory that each work-group has its own copy of.
    Shared,
    /// A work-item's own variables.
    Private,
}

impl Writable for Generic {}
impl Writable for Global {}
impl Writable for Shared {}
impl Writable for Private {}

macro_rules! atomic {
    ($space:ident: $($type:ty),*) => {$(
        impl Atomic<$type> for $space {}
    )*};
}

atomic!(Global: u16, i16, u32, i32, u64, i64, F16, Bf16, f32, f64);
atomic!(Shared: u16, i16, u32, i32, F16, Bf16, f32);
atomic!(Generic: u16, i16, u32, i32, F16, Bf16, f32);
