//! What fits a register.

pub trait Sealed {}

/// A type that fills a register: a 32-bit or 64-bit number, or a vector. Conversions keep the bits.
pub trait Value: Copy + Sealed {
    /// The type of the same size that the intrinsics and [`Model`](super::Model) use:
    /// `u32`, `u64` or [`uint8x16_t`](crate::uint8x16_t).
    type Register: Value;

    /// The register that holds it.
    fn into_register(self) -> Self::Register;

    /// What `register` holds.
    fn from_register(register: Self::Register) -> Self;

    /// Its bits, extended with zeros, as an [`Operation`](super::Operation) has them. A vector's
    /// first lane is lowest.
    fn to_u128(self) -> u128;

    /// The value in the low bits.
    fn from_u128(bits: u128) -> Self;
}

macro_rules! numbers {
    ($($number:ty: $register:ty),*) => {$(
        impl Sealed for $number {}

        impl Value for $number {
            type Register = $register;

            #[inline(always)]
            fn into_register(self) -> $register {
                <$register>::from_ne_bytes(self.to_ne_bytes())
            }

            #[inline(always)]
            fn from_register(register: $register) -> Self {
                Self::from_ne_bytes(register.to_ne_bytes())
            }

            #[inline]
            fn to_u128(self) -> u128 {
                self.into_register().into()
            }

            #[inline]
            fn from_u128(bits: u128) -> Self {
                Self::from_register(bits as $register)
            }
        }
    )*};
}

numbers!(u32: u32, i32: u32, f32: u32, u64: u64, i64: u64, f64: u64);
