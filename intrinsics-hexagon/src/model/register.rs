//! Registers, and reading and writing their lanes.

use core::{mem, ptr, slice};

use crate::hvx::{v64, v128};

/// How a lane is stored.
///
/// # Safety
///
/// The type has no padding, and every bit pattern is a value.
pub(crate) unsafe trait Lane: Copy {
    /// What the model computes with.
    type Value;
    /// An integer of twice the width.
    type Double: Integer;
    const BITS: usize = 8 * size_of::<Self>();

    fn value(self) -> Self::Value;
    /// Wraps an integer, and rounds a float.
    fn store(value: Self::Value) -> Self;
    fn bits(self) -> i64;
    fn from_bits(bits: i64) -> Self;
}

pub(crate) trait Integer: Lane<Value = i64> {
    const MIN: i64;
    const MAX: i64;
}

macro_rules! integers {
    ($($lane:ty => $double:ty),*) => {$(
        // SAFETY: it is a primitive integer.
        unsafe impl Lane for $lane {
            type Value = i64;
            type Double = $double;

            #[inline(always)]
            fn value(self) -> i64 {
                self as i64
            }
            #[inline(always)]
            fn store(value: i64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn bits(self) -> i64 {
                self as i64
            }
            #[inline(always)]
            fn from_bits(bits: i64) -> Self {
                bits as Self
            }
        }

        impl Integer for $lane {
            const MIN: i64 = Self::MIN as i64;
            const MAX: i64 = Self::MAX as i64;
        }
    )*};
}

integers!(i8 => i16, u8 => i16, i16 => i32, u16 => i32, i32 => i64, u32 => i64, i64 => i64);

macro_rules! named_lanes {
    ($($name:ident: $lane:ty),*) => {$(
        #[inline(always)]
        fn $name(&self, n: usize) -> i64 {
            self.lane::<$lane>(n)
        }
    )*};
}

/// Anything that is divided into lanes. Lane 0 is the lowest, and numbers wrap around.
///
/// # Safety
///
/// The type has no padding, and every bit pattern is a value.
pub(crate) unsafe trait Register: Copy {
    /// The bytes in one vector, or in all of a scalar.
    const SPAN: usize = size_of::<Self>();

    #[inline(always)]
    fn all<L: Lane>(&self) -> &[L] {
        const { assert!(align_of::<L>() <= align_of::<Self>()) };
        // SAFETY: the lanes are aligned and within the register, and any bits make one.
        unsafe { slice::from_raw_parts(ptr::from_ref(self).cast(), count::<L, Self>()) }
    }

    #[inline(always)]
    fn all_mut<L: Lane>(&mut self) -> &mut [L] {
        const { assert!(align_of::<L>() <= align_of::<Self>()) };
        // SAFETY: as above, and any bits make a register.
        unsafe { slice::from_raw_parts_mut(ptr::from_mut(self).cast(), count::<L, Self>()) }
    }

    #[inline(always)]
    fn lane<L: Lane>(&self, n: usize) -> L::Value {
        self.all::<L>()[n % count::<L, Self>()].value()
    }

    /// The `n`th `Narrow` lane within `Wide` lane `i`. A pair's high vector continues the count.
    ///
    /// A shift of the wide lane vectorises where a strided load would not.
    #[inline(always)]
    fn part<Wide: Integer, Narrow: Lane>(&self, i: usize, n: usize) -> Narrow::Value {
        let parts = Wide::BITS / Narrow::BITS;
        let wide = self.lane::<Wide>(i + n / parts * (Self::SPAN / size_of::<Wide>()));
        Narrow::from_bits((wide as i32 >> (n % parts * Narrow::BITS)).into()).value()
    }

    named_lanes!(b: i8, ub: u8, h: i16, uh: u16, w: i32, uw: u32);
}

/// A register of which two make a pair.
pub(crate) trait Single: Register {
    type Pair: Pair<Single = Self>;
}

pub(crate) trait Pair: Register {
    type Single: Single<Pair = Self>;

    /// The low vector for 0, and the high one for 1.
    #[inline(always)]
    fn vector(&self, k: usize) -> &Self::Single {
        const { assert!(size_of::<Self>() == 2 * size_of::<Self::Single>()) };
        const { assert!(align_of::<Self>() >= align_of::<Self::Single>()) };
        // SAFETY: size and alignment were just checked, and any bits make a register.
        unsafe { &(*ptr::from_ref(self).cast::<[Self::Single; 2]>())[k] }
    }
}

macro_rules! registers {
    ($($single:ty, $pair:ty, $other:ty;)*) => {$(
        // SAFETY: each is an integer or an array of integers that fills its alignment.
        unsafe impl Register for $single {}
        // SAFETY: as above.
        unsafe impl Register for $other {}
        // SAFETY: as above.
        unsafe impl Register for $pair {
            const SPAN: usize = size_of::<$single>();
        }

        impl Single for $single {
            type Pair = $pair;
        }
        impl Pair for $pair {
            type Single = $single;
        }
    )*};
}

registers! {
    i64, i128, i32;
    v64::HvxVector, v64::HvxVectorPair, v64::HvxVectorPred;
    v128::HvxVector, v128::HvxVectorPair, v128::HvxVectorPred;
}

/// How many lanes a register has.
#[inline(always)]
pub(super) const fn count<L, R>() -> usize {
    const { size_of::<R>() / size_of::<L>() }
}

#[inline(always)]
pub(crate) fn zero<R: Register>() -> R {
    // SAFETY: any bits make a register.
    unsafe { mem::zeroed() }
}

/// The register whose lane `i` is `lane(i)`.
#[inline(always)]
pub(crate) fn lanes<L: Lane, R: Register>(mut lane: impl FnMut(usize) -> L::Value) -> R {
    let mut result = zero::<R>();
    for (i, place) in result.all_mut().iter_mut().enumerate() {
        *place = L::store(lane(i));
    }
    result
}

/// The register whose lane `2 * i + k` is `lane(i, k)`.
#[inline(always)]
pub(crate) fn narrowed<L: Lane, R: Register>(lane: impl Fn(usize, usize) -> L::Value) -> R {
    lanes::<L::Double, R>(
        #[inline(always)]
        |i| {
            let [even, odd] = [L::store(lane(i, 0)), L::store(lane(i, 1))];
            odd.bits() << L::BITS | even.bits() & !(-1 << L::BITS)
        },
    )
}

/// The pair whose vector `k` is `vector(k)`.
#[inline(always)]
pub(crate) fn pair<P: Pair>(vector: impl Fn(usize) -> P::Single) -> P {
    combine(vector(1), vector(0))
}

#[inline(always)]
pub(crate) fn combine<S: Single>(high: S, low: S) -> S::Pair {
    const { assert!(size_of::<S::Pair>() == size_of::<[S; 2]>()) };
    // SAFETY: the sizes are equal, and any bits make a register.
    unsafe { mem::transmute_copy(&[low, high]) }
}

/// A 32-bit register or an immediate, sign-extended from 32 bits.
#[inline(always)]
pub(crate) fn int(word: impl Into<i64>) -> i64 {
    i64::from(word.into() as i32)
}

/// A lane or byte number. Only its low bits count, so a negative one counts from the end.
#[inline(always)]
pub(crate) fn index(value: i64) -> usize {
    value as usize
}

#[inline(always)]
pub(crate) fn word(value: i64) -> i32 {
    value as i32
}

#[inline(always)]
pub(crate) fn predicate(value: i64) -> i32 {
    word(value) & 0xff
}

/// The scalar predicate with a bit for each byte of a pair, set where that byte's lane `holds`.
#[inline]
pub(crate) fn flags<L: Lane>(holds: impl Fn(usize) -> bool) -> i32 {
    (0..8).fold(0, |flags, n| {
        flags | i32::from(holds(n / size_of::<L>())) << n
    })
}
