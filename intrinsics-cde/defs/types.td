// MVE's vectors, under ACLE's names.

#ifndef CDE_TYPES_TD
#define CDE_TYPES_TD

include "intrinsics.td"

class VectorType<string name, string suffix_, Type lane_, int lane_bits_> : Type<name, name> {
  let suffix = suffix_;
  Type lane = lane_;
  int lane_bits = lane_bits_;
}

def F16 : Type<"F16", "float16_t">;

def uint8x16_t : VectorType<"uint8x16_t", "u8", u8, 8>;
def uint16x8_t : VectorType<"uint16x8_t", "u16", u16, 16>;
def uint32x4_t : VectorType<"uint32x4_t", "u32", u32, 32>;
def uint64x2_t : VectorType<"uint64x2_t", "u64", u64, 64>;
def int8x16_t : VectorType<"int8x16_t", "s8", i8, 8>;
def int16x8_t : VectorType<"int16x8_t", "s16", i16, 16>;
def int32x4_t : VectorType<"int32x4_t", "s32", i32, 32>;
def int64x2_t : VectorType<"int64x2_t", "s64", i64, 64>;
def float16x8_t : VectorType<"float16x8_t", "f16", F16, 16>;
def float32x4_t : VectorType<"float32x4_t", "f32", f32, 32>;

defvar VectorTypes = [uint8x16_t, uint16x8_t, uint32x4_t, uint64x2_t, int8x16_t, int16x8_t,
                      int32x4_t, int64x2_t, float16x8_t, float32x4_t];

def Vector : TypeSet<"Vector", VectorTypes, "Any of the ten 128-bit vector types."> {
  let supertraits = ["crate::model::Value<Register = crate::uint8x16_t>"];
}
def T : TypeParameter<"T", Vector>;

def mve_pred16_t : Type<"mve_pred16_t", "mve_pred16_t">;

#endif // CDE_TYPES_TD
