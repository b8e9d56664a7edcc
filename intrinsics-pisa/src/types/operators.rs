//! Rust's operators on the 16-bit floats and their pairs. Each is its intrinsic, rounding to nearest.

use core::borrow::Borrow;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::format::one;
use super::{Bf16, Bf16x2, F16, F16x2};
use crate::{RE, fadd, fdiv_rnd, fmul, fneg, fsub};

macro_rules! binary {
    ($type:ty: $trait:ident $method:ident, $assign:ident $assign_method:ident = $function:expr) => {
        binary!($type, $type, $type: $trait $method = $function);
        binary!($type, $type, &$type: $trait $method = $function);
        binary!($type, &$type, $type: $trait $method = $function);
        binary!($type, &$type, &$type: $trait $method = $function);

        impl $assign for $type {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = $function(*self, other);
            }
        }

        impl $assign<&Self> for $type {
            #[inline(always)]
            fn $assign_method(&mut self, other: &Self) {
                *self = $function(*self, *other);
            }
        }
    };
    ($type:ty, $left:ty, $right:ty: $trait:ident $method:ident = $function:expr) => {
        impl $trait<$right> for $left {
            type Output = $type;

            #[inline(always)]
            fn $method(self, other: $right) -> $type {
                let (a, b): (&$type, &$type) = (self.borrow(), other.borrow());
                $function(*a, *b)
            }
        }
    };
}

macro_rules! lanewise {
    ($($type:ty),*) => {$(
        binary!($type: Add add, AddAssign add_assign = fadd::<RE, false, $type>);
        binary!($type: Sub sub, SubAssign sub_assign = fsub::<RE, false, $type>);
        binary!($type: Mul mul, MulAssign mul_assign = fmul::<RE, false, $type>);

        impl Neg for $type {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                fneg(self)
            }
        }

        impl Neg for &$type {
            type Output = $type;

            #[inline(always)]
            fn neg(self) -> $type {
                fneg(*self)
            }
        }
    )*};
}

macro_rules! fold {
    ($type:ty: $trait:ident $method:ident = $start:expr, $operator:tt) => {
        impl $trait for $type {
            #[inline]
            fn $method<I: Iterator<Item = Self>>(items: I) -> Self {
                items.fold($start, |so_far, item| so_far $operator item)
            }
        }

        impl<'a> $trait<&'a Self> for $type {
            #[inline]
            fn $method<I: Iterator<Item = &'a Self>>(items: I) -> Self {
                items.copied().$method()
            }
        }
    };
}

// PISA has no correctly rounded division of pairs.
macro_rules! scalar {
    ($($type:ty),*) => {$(
        binary!($type: Div div, DivAssign div_assign = fdiv_rnd::<RE, $type>);
        // As for `f32`, a sum starts at -0, which changes nothing that is added to it.
        fold!($type: Sum sum = <$type>::from_bits(0x8000), +);
        fold!($type: Product product = one::<$type>(), *);
    )*};
}

lanewise!(F16, Bf16, F16x2, Bf16x2);
scalar!(F16, Bf16);
