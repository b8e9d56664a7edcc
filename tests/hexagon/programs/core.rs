//! As much of `core` as the intrinsics' functions need, for a compiler that has no `core` for Hexagon.
#![feature(no_core, lang_items, rustc_attrs, decl_macro, auto_traits, intrinsics)]
#![no_core]
#![rustc_coherence_is_core]

extern crate self as core;

pub mod prelude {
    pub use crate::clone::Clone;
    pub use crate::marker::{Copy, Sized};
    pub use crate::{cfg_select, concat, derive, unreachable};
}

#[prelude_import]
use prelude::*;

pub mod marker {
    #[lang = "pointee_sized"]
    pub trait PointeeSized {}
    #[lang = "meta_sized"]
    pub trait MetaSized: PointeeSized {}
    #[lang = "sized"]
    pub trait Sized: MetaSized {}
    #[lang = "copy"]
    pub trait Copy {}
    #[lang = "freeze"]
    pub unsafe auto trait Freeze {}
    #[lang = "unpin"]
    pub auto trait Unpin {}
    #[lang = "unsafe_unpin"]
    pub unsafe auto trait UnsafeUnpin {}
    #[lang = "destruct"]
    pub trait Destruct {}
    #[lang = "legacy_receiver"]
    pub trait LegacyReceiver {}
    #[lang = "bikeshed_guaranteed_no_drop"]
    pub trait BikeshedGuaranteedNoDrop {}

    impl<T: PointeeSized> LegacyReceiver for &T {}
    impl<T: PointeeSized> Copy for *const T {}
    impl<T: PointeeSized> Copy for *mut T {}
    impl<T: Copy, const N: usize> Copy for [T; N] {}

    #[rustc_builtin_macro]
    pub macro Copy($item:item) {}
}

pub mod clone {
    #[lang = "clone"]
    pub trait Clone: Sized {
        #[lang = "clone_fn"]
        fn clone(&self) -> Self;
    }
    #[lang = "trivial_clone"]
    pub unsafe trait TrivialClone {}
    pub struct AssertParamIsClone<T>(*const T);

    #[rustc_builtin_macro]
    pub macro Clone($item:item) {}
}

pub mod arch {
    #[rustc_builtin_macro]
    pub macro asm($($arguments:tt)*) {}
}

#[rustc_builtin_macro]
pub macro derive($item:item) {}

#[rustc_builtin_macro]
pub macro concat($($arguments:tt)*) {}

#[rustc_builtin_macro]
pub macro cfg_select($($arms:tt)*) {}

pub macro unreachable() {
    loop {}
}

#[lang = "drop_glue"]
fn drop_glue<T: marker::PointeeSized>(_: &mut T) {}

macro_rules! copy {
    ($($type:ty)*) => { $(impl Copy for $type {})* };
}

copy!(bool u8 i8 u16 i16 u32 i32 u64 i64 u128 usize f32 f64);

/// The compiler does these itself for integers.
macro_rules! operators {
    ($($lang:literal $trait:ident $method:ident $operator:tt;)*) => {$(
        #[lang = $lang]
        pub trait $trait<Other = Self> {
            type Output;
            fn $method(self, other: Other) -> Self::Output;
        }
        operators!(@for i32 $trait $method $operator);
        operators!(@for usize $trait $method $operator);
    )*};
    (@for $type:ident $trait:ident $method:ident $operator:tt) => {
        impl $trait for $type {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self $operator other
            }
        }
    };
}

operators! {
    "add" Add add +;
    "sub" Sub sub -;
    "mul" Mul mul *;
    "shl" Shl shl <<;
    "shr" Shr shr >>;
    "bitand" BitAnd bitand &;
    "bitor" BitOr bitor |;
}

impl usize {
    #[inline(always)]
    pub fn wrapping_add(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    pub fn wrapping_sub(self, other: Self) -> Self {
        self - other
    }
}

#[lang = "neg"]
pub trait Neg {
    type Output;
    fn neg(self) -> Self::Output;
}

macro_rules! negation {
    ($($type:ty)*) => {$(
        impl Neg for $type {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                -self
            }
        }
    )*};
}

negation!(i32 f32);

#[lang = "eq"]
pub trait PartialEq<Other = Self> {
    fn eq(&self, other: &Other) -> bool;
    fn ne(&self, other: &Other) -> bool;
}

#[lang = "partial_ord"]
pub trait PartialOrd<Other = Self> {
    fn lt(&self, other: &Other) -> bool;
    fn ge(&self, other: &Other) -> bool;
}

impl PartialEq for usize {
    fn eq(&self, other: &Self) -> bool {
        *self == *other
    }

    fn ne(&self, other: &Self) -> bool {
        *self != *other
    }
}

macro_rules! order {
    ($($type:ty)*) => {$(
        impl PartialOrd for $type {
            fn lt(&self, other: &Self) -> bool {
                *self < *other
            }

            fn ge(&self, other: &Self) -> bool {
                *self >= *other
            }
        }
    )*};
}

order!(i32 usize);

#[rustc_intrinsic]
unsafe fn offset<Pointer, Count>(pointer: Pointer, count: Count) -> Pointer;

macro_rules! pointers {
    ($($kind:tt)*) => {$(
        impl<T> *$kind T {
            #[inline(always)]
            pub unsafe fn add(self, count: usize) -> Self {
                unsafe { offset(self, count) }
            }
        }
    )*};
}

pointers!(const mut);
