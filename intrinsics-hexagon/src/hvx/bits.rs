//! `&`, `|`, `^` and `!`, and selection by a predicate.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::q6::*;
use super::typed::HvxLanes;
use super::{BYTES, HasLength};
use crate::Lane;
use crate::requires::Build;

macro_rules! bit_operators {
    ($($operator:ident $method:ident $assign:ident $assign_method:ident: $vectors:ident $predicates:ident;)*) => {$(
        operator!([] HvxVector: [] $operator $method $assign $assign_method (Self) |a, b| $vectors(a, b));
        operator!([] HvxVectorPred: [] $operator $method $assign $assign_method (Self) |a, b| $predicates(a, b));
        operator!([] HvxVectorPair: [] $operator $method $assign $assign_method (Self) |a, b| {
            Q6_W_vcombine_VV($vectors(Q6_V_hi_W(a), Q6_V_hi_W(b)), $vectors(Q6_V_lo_W(a), Q6_V_lo_W(b)))
        });
        operator!([T: Lane] HvxLanes<T>: [] $operator $method $assign $assign_method (Self) |a, b| {
            Self::new($vectors(a.vector(), b.vector()))
        });
    )*};
}

bit_operators! {
    BitAnd bitand BitAndAssign bitand_assign: Q6_V_vand_VV Q6_Q_and_QQ;
    BitOr bitor BitOrAssign bitor_assign: Q6_V_vor_VV Q6_Q_or_QQ;
    BitXor bitxor BitXorAssign bitxor_assign: Q6_V_vxor_VV Q6_Q_xor_QQ;
}

operator!([] HvxVector: [] Not not |a| Q6_V_vnot_V(a));
operator!([] HvxVectorPred: [] Not not |a| Q6_Q_not_Q(a));
operator!([] HvxVectorPair: [] Not not |a| Q6_W_vcombine_VV(!Q6_V_hi_W(a), !Q6_V_lo_W(a)));
operator!([T: Lane] HvxLanes<T>: [] Not not |a| Self::new(!a.vector()));

impl HvxVectorPred
where
    for<'a> Build: HasLength,
{
    /// True for the first `count` lanes of type `T`, or for all if there are no more.
    #[inline(always)]
    #[must_use]
    pub fn first<T: Lane>(count: usize) -> Self {
        let end = count.min(BYTES / size_of::<T>()) * size_of::<T>();
        Q6_Q_vcmp_gt_VubVub(HvxVector::splat(end as u8), HvxVector::INDICES)
    }

    /// The bytes of `yes` where it is true, and of `no` elsewhere (`vmux`). They are vectors or [`HvxLanes`].
    #[inline(always)]
    #[must_use]
    pub fn select<V: From<HvxVector> + Into<HvxVector>>(self, yes: V, no: V) -> V {
        Q6_V_vmux_QVV(self, yes.into(), no.into()).into()
    }
}
