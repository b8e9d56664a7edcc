//! What memory can hold: scalars, and arrays and structs of them.
//!
//! Memory is only ever touched one scalar at a time, or on the device a few of an array. So padding
//! is never read, an address keeps one type, and the checks see each field by itself.

use core::mem::MaybeUninit;

use super::Pointer;
use super::space::{Space, Writable};
use crate::platform::memory as platform;
use crate::types::bits::Bits;

/// What memory holds.
///
/// That is an integer or a float of up to 64 bits, a packed value, an array of elements, or a struct
/// of elements that [`element!`](crate::element) declares.
#[diagnostic::on_unimplemented(
    message = "memory cannot hold `{Self}`",
    note = "it holds numbers of a fixed width, arrays, and structs that `intrinsics_pisa::element!` declares"
)]
pub trait Element: Copy + Send + Sync + 'static {
    #[doc(hidden)]
    #[track_caller]
    fn __load<S: Space>(from: Pointer<'_, S, Self>) -> Self;

    #[doc(hidden)]
    #[track_caller]
    fn __store<S: Writable>(to: Pointer<'_, S, Self>, value: Self);

    #[doc(hidden)]
    #[inline(always)]
    #[track_caller]
    fn __load_array<S: Space, const N: usize>(from: Pointer<'_, S, [Self; N]>) -> [Self; N] {
        load_each(from)
    }

    #[doc(hidden)]
    #[inline(always)]
    #[track_caller]
    fn __store_array<S: Writable, const N: usize>(to: Pointer<'_, S, [Self; N]>, value: [Self; N]) {
        store_each(to, value);
    }
}

/// A struct that [`element!`](crate::element) declares.
pub trait ElementStruct: Element {
    /// A struct with the same field names, each of which is a [`Pointer`].
    type Fields<'a, S: Space>;

    #[doc(hidden)]
    fn __fields<S: Space>(whole: Pointer<'_, S, Self>) -> Self::Fields<'_, S>;
}

#[diagnostic::do_not_recommend]
impl<T: Bits> Element for T {
    #[inline(always)]
    fn __load<S: Space>(from: Pointer<'_, S, T>) -> T {
        platform::load(from)
    }

    #[inline(always)]
    fn __store<S: Writable>(to: Pointer<'_, S, T>, value: T) {
        platform::store(to, value);
    }

    #[cfg(pisa_device)]
    #[inline(always)]
    fn __load_array<S: Space, const N: usize>(from: Pointer<'_, S, [T; N]>) -> [T; N] {
        crate::platform::vector::load(from)
    }

    #[cfg(pisa_device)]
    #[inline(always)]
    fn __store_array<S: Writable, const N: usize>(to: Pointer<'_, S, [T; N]>, value: [T; N]) {
        crate::platform::vector::store(to, value);
    }
}

impl<T: Element, const N: usize> Element for [T; N] {
    #[inline(always)]
    fn __load<S: Space>(from: Pointer<'_, S, Self>) -> Self {
        T::__load_array(from)
    }

    #[inline(always)]
    fn __store<S: Writable>(to: Pointer<'_, S, Self>, value: Self) {
        T::__store_array(to, value);
    }
}

/// A closure, as for `array::from_fn`, would hide the caller's place from the checks.
#[inline(always)]
#[track_caller]
fn load_each<S: Space, T: Element, const N: usize>(from: Pointer<'_, S, [T; N]>) -> [T; N] {
    let mut items = [MaybeUninit::uninit(); N];
    for (index, item) in items.iter_mut().enumerate() {
        item.write(from.at(index).load());
    }
    // SAFETY: the loop wrote every item.
    items.map(|item| unsafe { item.assume_init() })
}

#[inline(always)]
#[track_caller]
fn store_each<S: Writable, T: Element, const N: usize>(to: Pointer<'_, S, [T; N]>, items: [T; N]) {
    for (index, item) in items.into_iter().enumerate() {
        to.at(index).store(item);
    }
}

/// Declares `#[repr(C)]` structs that memory can hold.
///
/// ```
/// use intrinsics_pisa::{F16, Global, element, global_id_x, host::Launch};
///
/// element! {
///     #[derive(Clone, Copy)]
///     #[repr(C)]
///     pub struct Block {
///         pub scale: F16,
///         pub quants: [i8; 4],
///     }
/// }
///
/// let mut blocks = [Block { scale: F16::from_f32(0.5), quants: [1, 2, 3, 4] }];
/// let memory = Global::new(&mut blocks);
/// Launch::new([4], [4]).run(|| {
///     let quant = memory.at(0).fields().quants.at(global_id_x());
///     quant.store(-quant.load());
/// })?;
/// assert_eq!(memory.load(0).quants, [-1, -2, -3, -4]);
/// # Ok::<(), intrinsics_pisa::host::Error>(())
/// ```
///
/// A struct must be `Copy`, and its fields must have names and be [elements](Element). It may have
/// padding, and type and const parameters with one bound each. It cannot be packed, because PISA has
/// no unaligned access. It gets C's layout even without `#[repr(C)]`.
#[macro_export]
macro_rules! element {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident
        $(<$($word:ident $($const_name:ident)? $(: $bound:path)?),+ $(,)?>)?
        { $($fields:tt)* }
    )*) => {$(
        $(#[$attribute])*
        #[repr(C)]
        $visibility struct $name $(<$($word $($const_name)? $(: $bound)?),+>)? { $($fields)* }

        $crate::__element! {
            $name [$($($word $($const_name)? $(: $bound)?,)+)?] [] [$($(($word $($const_name)?))+)?]
            { $($fields)* }
        }
    )*};
    ($($other:tt)*) => {
        ::core::compile_error! {
            "`element!` takes structs with named fields, whose parameters are types and consts with at most one bound"
        }
    };
}

/// Takes a struct's name, its parameters, their names so far, the parameters left, and its fields.
#[doc(hidden)]
#[macro_export]
macro_rules! __element {
    ($name:ident $parameters:tt [$($done:tt)*] [(const $next:ident) $($rest:tt)*] $fields:tt) => {
        $crate::__element! { $name $parameters [$($done)* $next,] [$($rest)*] $fields }
    };
    ($name:ident $parameters:tt [$($done:tt)*] [($next:ident) $($rest:tt)*] $fields:tt) => {
        $crate::__element! { $name $parameters [$($done)* $next,] [$($rest)*] $fields }
    };
    (
        $name:ident [$($parameters:tt)*] [$($arguments:tt)*] []
        { $($(#[$attribute:meta])* $visibility:vis $field:ident: $type:ty),+ $(,)? }
    ) => {
        const _: () = {
            pub struct __Fields<'__a, __S, $($parameters)*> {
                $($visibility $field: $crate::Pointer<'__a, __S, $type>,)+
            }

            impl<$($parameters)*> $crate::ElementStruct for $name<$($arguments)*>
            where
                Self: $crate::Element,
            {
                type Fields<'__a, __S: $crate::space::Space> = __Fields<'__a, __S, $($arguments)*>;

                #[inline(always)]
                fn __fields<__S: $crate::space::Space>(
                    whole: $crate::Pointer<'_, __S, Self>,
                ) -> Self::Fields<'_, __S> {
                    // rustc refuses these references if the struct is packed.
                    let _ = |value: &Self| {
                        $(let _ = &value.$field;)+
                    };
                    __Fields {$(
                        // SAFETY: the field is there and aligned, and `__load` proves its type.
                        $field: unsafe {
                            whole.__field(
                                ::core::mem::offset_of!(Self, $field),
                                ::core::stringify!($field),
                            )
                        },
                    )+}
                }
            }

            impl<$($parameters)*> $crate::Element for $name<$($arguments)*>
            where
                Self: ::core::marker::Copy + ::core::marker::Send + ::core::marker::Sync + 'static,
                $($type: $crate::Element,)+
            {
                #[inline(always)]
                fn __load<__S: $crate::space::Space>(from: $crate::Pointer<'_, __S, Self>) -> Self {
                    let fields = <Self as $crate::ElementStruct>::__fields(from);
                    Self { $($field: $crate::Pointer::load(fields.$field),)+ }
                }

                #[inline(always)]
                fn __store<__S: $crate::space::Writable>(
                    to: $crate::Pointer<'_, __S, Self>,
                    value: Self,
                ) {
                    let fields = <Self as $crate::ElementStruct>::__fields(to);
                    $($crate::Pointer::store(fields.$field, value.$field);)+
                }
            }
        };
    };
    ($name:ident $($rest:tt)*) => {
        ::core::compile_error! {
            ::core::concat!("`", ::core::stringify!($name), "` needs a field, to be an element")
        }
    };
}
