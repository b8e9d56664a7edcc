//! The types of LLVM's intrinsics, and their precondition.

/// The low and the high word.
pub(crate) type Pair = (u32, u32);

/// `cp`, if LLVM knows it for a CDE coprocessor. It would abort on any other.
pub(crate) const fn configured(cp: u32) -> i32 {
    macro_rules! check {
        ($($number:literal $cfg:ident)*) => {$(
            assert!(
                cp != $number || cfg!($cfg),
                concat!(
                    "with the `nightly` feature of intrinsics-cde, coprocessor ", $number,
                    " needs `-C target-feature=+cdecp", $number, "` in the rustflags",
                ),
            );
        )*};
    }
    check!(0 cde_cp0 1 cde_cp1 2 cde_cp2 3 cde_cp3 4 cde_cp4 5 cde_cp5 6 cde_cp6 7 cde_cp7);
    cp as i32
}

#[cfg(cde_llvm_vector)]
pub(crate) use vector::*;

#[cfg(cde_llvm_vector)]
mod vector {
    use core::mem::transmute_copy;

    use crate::Vector;

    #[derive(Clone, Copy)]
    #[repr(simd)]
    pub(crate) struct Simd([u8; 16]);

    #[inline(always)]
    pub(crate) fn simd(vector: impl Vector) -> Simd {
        // SAFETY: both are 16 plain bytes.
        unsafe { transmute_copy(&vector) }
    }

    #[inline(always)]
    pub(crate) fn from_simd<V: Vector>(simd: Simd) -> V {
        // SAFETY: both are 16 plain bytes.
        unsafe { transmute_copy(&simd) }
    }
}
