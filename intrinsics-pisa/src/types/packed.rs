//! Several small values in 32 bits.

use core::{array, fmt};

use super::bits::Bits;
use super::{Bf16, F16};

macro_rules! packed {
    ($(#[$attribute:meta])* $name:ident = [$lane:ty; $count:literal]) => {
        $(#[$attribute])*
        ///
        /// Element 0 is in the lowest bits.
        #[derive(Clone, Copy, Default)]
        #[repr(transparent)]
        pub struct $name(u32);

        impl $name {
            /// The value with this bit pattern.
            #[inline]
            #[must_use]
            pub const fn from_bits(bits: u32) -> Self {
                Self(bits)
            }

            /// The value's bit pattern.
            #[inline]
            #[must_use]
            pub const fn to_bits(self) -> u32 {
                self.0
            }

            /// Packs the elements.
            #[inline]
            #[must_use]
            pub fn from_array(elements: [$lane; $count]) -> Self {
                let push = |word, element| word << <$lane>::WIDTH | Bits::to_word(element);
                Self::from_word(elements.into_iter().rfold(0, push))
            }

            /// Every element is `element`.
            #[inline]
            #[must_use]
            pub fn splat(element: $lane) -> Self {
                Self::from_array([element; $count])
            }

            /// Unpacks the elements.
            #[inline]
            #[must_use]
            pub fn to_array(self) -> [$lane; $count] {
                let word = u64::from(self.0);
                array::from_fn(|index| Bits::from_word(word >> (index as u32 * <$lane>::WIDTH)))
            }
        }

        impl From<[$lane; $count]> for $name {
            #[inline]
            fn from(elements: [$lane; $count]) -> Self {
                Self::from_array(elements)
            }
        }

        impl From<$name> for [$lane; $count] {
            #[inline]
            fn from(value: $name) -> Self {
                value.to_array()
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.to_array() == other.to_array()
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.to_array()).finish()
            }
        }
    };
}

packed! {
    /// Two [`F16`], PISA's `.hfx2`.
    F16x2 = [F16; 2]
}

packed! {
    /// Two [`Bf16`], PISA's `.bfx2`.
    Bf16x2 = [Bf16; 2]
}

packed! {
    /// Four `i8`, PISA's `.8bx4`.
    #[derive(Eq)]
    I8x4 = [i8; 4]
}

packed! {
    /// Two `i16`, PISA's `.16bx2`.
    #[derive(Eq)]
    I16x2 = [i16; 2]
}

packed! {
    /// Two `u16`, PISA's `.16bx2`.
    #[derive(Eq)]
    U16x2 = [u16; 2]
}
