//! IEEE 754 formats, and what the scalar core and HVX both do with them.

/// A binary format.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(super) exponent_bits: u32,
    pub(super) fraction_bits: u32,
}

impl Format {
    #[inline]
    pub(super) const fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    #[inline]
    pub(super) const fn sign(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    #[inline]
    pub(super) const fn infinity(self) -> u64 {
        self.sign() - (1 << self.fraction_bits)
    }

    /// The biased exponent.
    #[inline]
    pub(super) fn exponent(self, bits: u64) -> i32 {
        ((bits & self.infinity()) >> self.fraction_bits) as i32
    }

    /// The power of two that a finite number's last bit is worth.
    #[inline]
    pub(super) fn last_place(self, bits: u64) -> i32 {
        self.exponent(bits).max(1) - self.bias() - self.fraction_bits as i32
    }
}

pub(crate) trait Float: Copy + PartialOrd {
    const FORMAT: Format;

    fn raw(self) -> u64;
    /// Takes as many low bits as it has.
    fn from_raw(bits: u64) -> Self;
    fn is_nan(self) -> bool;
}

macro_rules! floats {
    ($($float:ty: $exponent_bits:literal $fraction_bits:literal),*) => {$(
        impl Float for $float {
            const FORMAT: Format =
                Format { exponent_bits: $exponent_bits, fraction_bits: $fraction_bits };

            #[inline(always)]
            fn raw(self) -> u64 {
                self.to_bits().into()
            }
            #[inline(always)]
            fn from_raw(bits: u64) -> Self {
                Self::from_bits(bits as _)
            }
            #[inline(always)]
            fn is_nan(self) -> bool {
                self.is_nan()
            }
        }
    )*};
}

floats!(f32: 8 23, f64: 11 52);

/// Two to a power that a normal `f64` can hold.
#[inline(always)]
pub(super) fn power_of_two(power: i32) -> f64 {
    f64::from_bits(((power + 1023) as u64) << 52)
}

/// The nearest integer, with ties to even. `core` has no such function.
#[inline(always)]
pub(crate) fn nearest(value: impl Into<f64>) -> f64 {
    let (value, all_integers) = (value.into(), power_of_two(52));
    if value.abs() < all_integers {
        (value.abs() + all_integers - all_integers).copysign(value)
    } else {
        value
    }
}

/// IEEE 754's `maximum`: NaN wins, and +0 is greater than -0.
#[inline(always)]
pub(crate) fn maximum<F: Float>(a: F, b: F) -> F {
    match (a == b, a > b || a.is_nan()) {
        (true, _) => F::from_raw(a.raw() & b.raw()),
        (_, true) => a,
        _ => b,
    }
}

/// IEEE 754's `minimum`.
#[inline(always)]
pub(crate) fn minimum<F: Float>(a: F, b: F) -> F {
    match (a == b, a < b || a.is_nan()) {
        (true, _) => F::from_raw(a.raw() | b.raw()),
        (_, true) => a,
        _ => b,
    }
}
