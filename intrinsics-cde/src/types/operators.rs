//! The operators of the vector types. They work lane by lane, and integers wrap.

use core::ops::*;

use super::*;
use crate::generated::operators::*;

macro_rules! binary {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident; $($vector:ident, $right:ident: $function:ident;)*) => {$(
        impl $operator<$right> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, right: $right) -> Self {
                $function(self, right)
            }
        }

        impl $assigning<$right> for $vector {
            #[inline(always)]
            fn $assign(&mut self, right: $right) {
                *self = $function(*self, right);
            }
        }
    )*};
}

macro_rules! unary {
    ($operator:ident::$method:ident; $($vector:ident: $function:ident;)*) => {$(
        impl $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self) -> Self {
                $function(self)
            }
        }
    )*};
}

macro_rules! arithmetic {
    ($($vector:ident: $add:ident $sub:ident $mul:ident;)*) => {
        binary!(Add::add, AddAssign::add_assign; $($vector, $vector: $add;)*);
        binary!(Sub::sub, SubAssign::sub_assign; $($vector, $vector: $sub;)*);
        binary!(Mul::mul, MulAssign::mul_assign; $($vector, $vector: $mul;)*);
    };
}

macro_rules! bits {
    ($($vector:ident: $and:ident $or:ident $xor:ident $not:ident $shl:ident $shr:ident;)*) => {
        binary!(BitAnd::bitand, BitAndAssign::bitand_assign; $($vector, $vector: $and;)*);
        binary!(BitOr::bitor, BitOrAssign::bitor_assign; $($vector, $vector: $or;)*);
        binary!(BitXor::bitxor, BitXorAssign::bitxor_assign; $($vector, $vector: $xor;)*);
        binary!(Shl::shl, ShlAssign::shl_assign; $($vector, u32: $shl;)*);
        binary!(Shr::shr, ShrAssign::shr_assign; $($vector, u32: $shr;)*);
        unary!(Not::not; $($vector: $not;)*);
    };
}

arithmetic! {
    uint8x16_t: add_u8 sub_u8 mul_u8;
    uint16x8_t: add_u16 sub_u16 mul_u16;
    uint32x4_t: add_u32 sub_u32 mul_u32;
    uint64x2_t: add_u64 sub_u64 mul_u64;
    int8x16_t: add_s8 sub_s8 mul_s8;
    int16x8_t: add_s16 sub_s16 mul_s16;
    int32x4_t: add_s32 sub_s32 mul_s32;
    int64x2_t: add_s64 sub_s64 mul_s64;
    float16x8_t: add_f16 sub_f16 mul_f16;
    float32x4_t: add_f32 sub_f32 mul_f32;
}

bits! {
    uint8x16_t: bitand_u8 bitor_u8 bitxor_u8 not_u8 shl_u8 shr_u8;
    uint16x8_t: bitand_u16 bitor_u16 bitxor_u16 not_u16 shl_u16 shr_u16;
    uint32x4_t: bitand_u32 bitor_u32 bitxor_u32 not_u32 shl_u32 shr_u32;
    uint64x2_t: bitand_u64 bitor_u64 bitxor_u64 not_u64 shl_u64 shr_u64;
    int8x16_t: bitand_s8 bitor_s8 bitxor_s8 not_s8 shl_s8 shr_s8;
    int16x8_t: bitand_s16 bitor_s16 bitxor_s16 not_s16 shl_s16 shr_s16;
    int32x4_t: bitand_s32 bitor_s32 bitxor_s32 not_s32 shl_s32 shr_s32;
    int64x2_t: bitand_s64 bitor_s64 bitxor_s64 not_s64 shl_s64 shr_s64;
}

unary! {
    Neg::neg;
    int8x16_t: neg_s8;
    int16x8_t: neg_s16;
    int32x4_t: neg_s32;
    int64x2_t: neg_s64;
    float16x8_t: neg_f16;
    float32x4_t: neg_f32;
}
