//! The arithmetic of each type of lane. Where HVX has no instruction, a few others serve.

use core::ops::{
    Add, AddAssign, Mul, MulAssign, Neg, Shl, ShlAssign, Shr, ShrAssign, Sub, SubAssign,
};

use super::q6::*;
use super::typed::HvxLanes;
use super::{BYTES, HasLength};
use crate::requires::{self, Build};
use crate::{F16, Lane, cfg_hvx};

type V = HvxVector;

/// `+`, `-` and `*`, given as functions of vectors.
macro_rules! ring {
    ($lane:ty: $needs:tt $add:expr, $subtract:expr, $multiply:expr) => {
        operator!([] HvxLanes<$lane>: $needs Add add AddAssign add_assign (Self) |a, b| a.with(b, $add));
        operator!([] HvxLanes<$lane>: $needs Sub sub SubAssign sub_assign (Self) |a, b| a.with(b, $subtract));
        operator!([] HvxLanes<$lane>: $needs Mul mul MulAssign mul_assign (Self) |a, b| a.with(b, $multiply));

        methods! { $lane: $needs
            /// The sum of its lanes. Each half is added to the other, until one lane is left.
            fn reduce_sum(self) -> $lane { self.reduce(Self::add) }
        }
    };
}

macro_rules! methods {
    ($lane:ty: [$($need:ident)*] $($(#[$doc:meta])* fn $name:ident $parameters:tt -> $result:ty $body:block)*) => {
        impl HvxLanes<$lane>
        where
            for<'a> Build: HasLength $(+ requires::$need)*,
        {$(
            $(#[$doc])*
            #[inline(always)]
            #[must_use]
            pub fn $name $parameters -> $result $body
        )*}
    };
}

macro_rules! order {
    ($lane:ty: $needs:tt $greater:ident, $min:expr, $max:expr) => {
        methods! { $lane: $needs
            /// True for each lane that is greater than `other`'s.
            fn greater(self, other: Self) -> HvxVectorPred { $greater(self.vector(), other.vector()) }
            /// True for each lane that is less than `other`'s.
            fn less(self, other: Self) -> HvxVectorPred { other.greater(self) }
            /// The lesser of each two lanes.
            fn min(self, other: Self) -> Self { self.with(other, $min) }
            /// The greater of each two lanes.
            fn max(self, other: Self) -> Self { self.with(other, $max) }
            /// Its least lane.
            fn reduce_min(self) -> $lane { self.reduce(Self::min) }
            /// Its greatest lane.
            fn reduce_max(self) -> $lane { self.reduce(Self::max) }
        }
    };
}

/// What the signed and the unsigned integer of one width share.
macro_rules! integers {
    ($($lane:ident)*: $add:ident, $subtract:ident, $multiply:ident, $shift_left:ident, $equal:ident) => {$(
        ring!($lane: [] $add, $subtract, $multiply);
        operator!([] HvxLanes<$lane>: [] Neg neg |a| Self::default() - a);
        operator!([] HvxLanes<$lane>: [] Shl shl ShlAssign shl_assign (u32) |a, count| {
            Self::new($shift_left(a.vector(), count as i32))
        });
        methods! { $lane: []
            /// True for each lane that equals `other`'s.
            fn equal(self, other: Self) -> HvxVectorPred { $equal(self.vector(), other.vector()) }
        }
    )*};
}

/// What depends on an integer's sign.
macro_rules! integer {
    ($lane:ident: $greater:ident, $min:expr, $max:expr, $add:expr, $subtract:expr, $shift_right:ident) => {
        order!($lane: [] $greater, $min, $max);
        operator!([] HvxLanes<$lane>: [] Shr shr ShrAssign shr_assign (u32) |a, count| {
            Self::new($shift_right(a.vector(), count as i32))
        });
        methods! { $lane: []
            /// Adds, and stops at the ends of the lane's range.
            fn saturating_add(self, other: Self) -> Self { self.with(other, $add) }
            /// Subtracts, and stops at the ends of the lane's range.
            fn saturating_sub(self, other: Self) -> Self { self.with(other, $subtract) }
        }
    };
}

macro_rules! signed {
    ($($lane:ident: $abs:expr;)*) => {$(
        methods! { $lane: []
            /// The magnitudes. The least value stays as it is.
            fn abs(self) -> Self { Self::new($abs(self.vector())) }
        }
    )*};
}

macro_rules! float {
    ($lane:ident, $sign:expr; $greater:ident $min:ident $max:ident; $($ieee:ident)*; $convert:ident $($qfloat:ident)*) => {
        #[cfg(hvx_ieee_fp)]
        ring!($lane: [HvxV68 IeeeFloat] $($ieee),*);
        #[cfg(not(hvx_ieee_fp))]
        ring!($lane: [HvxV68 Qfloat] $(|a, b| $convert($qfloat(a, b))),*);
        order!($lane: [HvxV68 Qfloat] $greater, $min, $max);
        operator!([] HvxLanes<$lane>: [] Neg neg |a| Self::new(a.vector() ^ V::splat($sign)));
        methods! { $lane: []
            /// Clears the signs.
            fn abs(self) -> Self { Self::new(self.vector() & V::splat(!$sign)) }
        }
    };
}

/// Functions that need only the build's vector length.
macro_rules! helpers {
    ($(fn $name:ident $parameters:tt $body:block)*) => {$(
        #[inline(always)]
        fn $name $parameters -> V where for<'a> Build: HasLength $body
    )*};
}

impl<T: Lane> HvxLanes<T> {
    #[inline(always)]
    fn with(self, other: Self, operation: impl FnOnce(V, V) -> V) -> Self {
        Self::new(operation(self.vector(), other.vector()))
    }

    #[inline(always)]
    fn reduce(mut self, combine: impl Fn(Self, Self) -> Self) -> T
    where
        for<'a> Build: HasLength,
    {
        for step in 0..Self::COUNT.ilog2() {
            let rotated = Q6_V_vror_VR(self.vector(), (BYTES >> (step + 1)) as i32);
            self = combine(self, Self::new(rotated));
        }
        self.lanes()[0]
    }
}

integers!(i8 u8: Q6_Vb_vadd_VbVb, Q6_Vb_vsub_VbVb, multiply_bytes, shift_bytes_left, Q6_Q_vcmp_eq_VbVb);
integers!(i16 u16: Q6_Vh_vadd_VhVh, Q6_Vh_vsub_VhVh, Q6_Vh_vmpyi_VhVh, Q6_Vh_vasl_VhR, Q6_Q_vcmp_eq_VhVh);
integers!(i32 u32: Q6_Vw_vadd_VwVw, Q6_Vw_vsub_VwVw, multiply_words, Q6_Vw_vasl_VwR, Q6_Q_vcmp_eq_VwVw);

integer!(i8: Q6_Q_vcmp_gt_VbVb, min_i8, max_i8, saturating_add_i8, saturating_sub_i8, shift_i8_right);
integer!(u8: Q6_Q_vcmp_gt_VubVub, Q6_Vub_vmin_VubVub, Q6_Vub_vmax_VubVub,
    Q6_Vub_vadd_VubVub_sat, Q6_Vub_vsub_VubVub_sat, shift_u8_right);
integer!(i16: Q6_Q_vcmp_gt_VhVh, Q6_Vh_vmin_VhVh, Q6_Vh_vmax_VhVh,
    Q6_Vh_vadd_VhVh_sat, Q6_Vh_vsub_VhVh_sat, Q6_Vh_vasr_VhR);
integer!(u16: Q6_Q_vcmp_gt_VuhVuh, Q6_Vuh_vmin_VuhVuh, Q6_Vuh_vmax_VuhVuh,
    Q6_Vuh_vadd_VuhVuh_sat, Q6_Vuh_vsub_VuhVuh_sat, Q6_Vuh_vlsr_VuhR);
integer!(i32: Q6_Q_vcmp_gt_VwVw, Q6_Vw_vmin_VwVw, Q6_Vw_vmax_VwVw,
    Q6_Vw_vadd_VwVw_sat, Q6_Vw_vsub_VwVw_sat, Q6_Vw_vasr_VwR);
integer!(u32: Q6_Q_vcmp_gt_VuwVuw, min_u32, max_u32, saturating_add_u32, saturating_sub_u32, Q6_Vuw_vlsr_VuwR);

signed! {
    i8: |a| max_i8(a, Q6_Vb_vsub_VbVb(V::ZERO, a));
    i16: Q6_Vh_vabs_Vh;
    i32: Q6_Vw_vabs_Vw;
}

float! {
    f32, i32::MIN;
    Q6_Q_vcmp_gt_VsfVsf Q6_Vsf_vmin_VsfVsf Q6_Vsf_vmax_VsfVsf;
    Q6_Vsf_vadd_VsfVsf Q6_Vsf_vsub_VsfVsf Q6_Vsf_vmpy_VsfVsf;
    Q6_Vsf_equals_Vqf32 Q6_Vqf32_vadd_VsfVsf Q6_Vqf32_vsub_VsfVsf Q6_Vqf32_vmpy_VsfVsf
}

float! {
    F16, i16::MIN;
    Q6_Q_vcmp_gt_VhfVhf Q6_Vhf_vmin_VhfVhf Q6_Vhf_vmax_VhfVhf;
    Q6_Vhf_vadd_VhfVhf Q6_Vhf_vsub_VhfVhf Q6_Vhf_vmpy_VhfVhf;
    Q6_Vhf_equals_Vqf16 Q6_Vqf16_vadd_VhfVhf Q6_Vqf16_vsub_VhfVhf Q6_Vqf16_vmpy_VhfVhf
}

helpers! {
    fn multiply_bytes(a: V, b: V) {
        let products = Q6_Wuh_vmpy_VubVub(a, b);
        Q6_Vb_vshuffe_VbVb(Q6_V_hi_W(products), Q6_V_lo_W(products))
    }

    fn multiply_words(a: V, b: V) {
        Q6_Vw_vmpyieacc_VwVwVuh(Q6_Vw_vmpyieo_VhVh(a, b), a, b)
    }

    fn shift_bytes_left(a: V, count: i32) {
        Q6_Vh_vasl_VhR(a, count & 7) & V::splat(u8::MAX << (count & 7))
    }

    fn shift_u8_right(a: V, count: i32) {
        cfg_hvx! {
            >= 62 => { Q6_Vub_vlsr_VubR(a, count) }
            _ => { Q6_Vuh_vlsr_VuhR(a, count & 7) & V::splat(u8::MAX >> (count & 7)) }
        }
    }

    // With 128 added the bytes are unsigned, and keep their order.
    fn shift_i8_right(a: V, count: i32) {
        let shifted = shift_u8_right(a ^ V::splat(0x80_u8), count);
        Q6_Vb_vsub_VbVb(shifted, V::splat(0x80_u8 >> (count & 7)))
    }

    fn min_i8(a: V, b: V) {
        cfg_hvx! {
            >= 62 => { Q6_Vb_vmin_VbVb(a, b) }
            _ => { Q6_Q_vcmp_gt_VbVb(a, b).select(b, a) }
        }
    }

    fn max_i8(a: V, b: V) {
        cfg_hvx! {
            >= 62 => { Q6_Vb_vmax_VbVb(a, b) }
            _ => { Q6_Q_vcmp_gt_VbVb(a, b).select(a, b) }
        }
    }

    fn min_u32(a: V, b: V) {
        Q6_Q_vcmp_gt_VuwVuw(a, b).select(b, a)
    }

    fn max_u32(a: V, b: V) {
        Q6_Q_vcmp_gt_VuwVuw(a, b).select(a, b)
    }

    fn saturating_add_i8(a: V, b: V) {
        cfg_hvx! {
            >= 62 => { Q6_Vb_vadd_VbVb_sat(a, b) }
            _ => { saturate_to_i8(Q6_Wh_vadd_WhWh(Q6_Wh_vsxt_Vb(a), Q6_Wh_vsxt_Vb(b))) }
        }
    }

    fn saturating_sub_i8(a: V, b: V) {
        cfg_hvx! {
            >= 62 => { Q6_Vb_vsub_VbVb_sat(a, b) }
            _ => { saturate_to_i8(Q6_Wh_vsub_WhWh(Q6_Wh_vsxt_Vb(a), Q6_Wh_vsxt_Vb(b))) }
        }
    }

    fn saturating_add_u32(a: V, b: V) {
        cfg_hvx! {
            >= 62 => { Q6_Vuw_vadd_VuwVuw_sat(a, b) }
            _ => { Q6_Vw_vadd_VwVw(a, min_u32(b, !a)) }
        }
    }

    fn saturating_sub_u32(a: V, b: V) {
        cfg_hvx! {
            >= 62 => { Q6_Vuw_vsub_VuwVuw_sat(a, b) }
            _ => { Q6_Vw_vsub_VwVw(a, min_u32(a, b)) }
        }
    }
}

#[cfg(not(hvx_at_least = "62"))]
helpers! {
    fn saturate_to_i8(halfwords: HvxVectorPair) {
        Q6_Vb_vasr_VhVhR_rnd_sat(Q6_V_hi_W(halfwords), Q6_V_lo_W(halfwords), 0)
    }
}
