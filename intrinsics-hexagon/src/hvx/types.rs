//! The three types of one vector length, as LLVM sees them.

/// `repr(align)` and `repr(simd)` take only literals.
macro_rules! types {
    (vector: $bytes:literal bytes, $words:literal words; pair: $pair_bytes:literal bytes, $pair_words:literal words) => {
        const BYTES: usize = $bytes;

        #[doc = concat!("A vector register: ", $bytes, " bytes, which each instruction divides into lanes.")]
        ///
        /// It converts to and from an array of any [`Lane`](crate::Lane) type that fills it.
        /// In C it is `HVX_Vector`.
        #[derive(Clone, Copy)]
        #[cfg_attr(target_arch = "hexagon", repr(simd))]
        #[cfg_attr(not(target_arch = "hexagon"), repr(C, align($bytes)))]
        pub struct HvxVector([i32; $words]);

        /// Two vector registers, the low one first.
        ///
        /// Most widening instructions leave the even lanes in the low vector and the odd lanes in the
        /// high one. In C it is `HVX_VectorPair`.
        #[derive(Clone, Copy)]
        #[cfg_attr(target_arch = "hexagon", repr(simd))]
        #[cfg_attr(not(target_arch = "hexagon"), repr(C, align($pair_bytes)))]
        pub struct HvxVectorPair([i32; $pair_words]);

        /// A vector predicate register: one truth value for each byte of a vector.
        ///
        /// It converts to and from an array of `bool`. In memory it is a vector with 0xff in each true
        /// byte and 0 in the others, as is the `HVX_VectorPred` that a C intrinsic returns.
        #[derive(Clone, Copy)]
        #[cfg_attr(target_arch = "hexagon", repr(simd))]
        #[cfg_attr(not(target_arch = "hexagon"), repr(C, align($bytes)))]
        pub struct HvxVectorPred([i32; $words]);
    };
}

/// How Rust 1.97 and later hand a predicate to LLVM. `$suffix` ends the names of LLVM's intrinsics.
#[cfg(all(llvm_predicates, hvx_at_least = "60"))]
macro_rules! predicate_bits {
    ($bits:ty, $suffix:literal) => {
        /// It must go straight from one intrinsic to the next, because LLVM cannot always load it.
        pub(crate) type PredicateBits = $bits;

        #[allow(improper_ctypes, clashing_extern_declarations)]
        unsafe extern "unadjusted" {
            #[link_name = concat!("llvm.hexagon.V6.vandvrt", $suffix)]
            pub(crate) fn to_bits(predicate: HvxVectorPred, ones: i32) -> PredicateBits;
            #[link_name = concat!("llvm.hexagon.V6.vandqrt", $suffix)]
            pub(crate) fn from_bits(bits: PredicateBits, ones: i32) -> HvxVectorPred;
        }
    };
}
