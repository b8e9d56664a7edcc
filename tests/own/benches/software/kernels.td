include "intrinsics.td"
include "semantics.td"

def : InstructionSet<"kernels", "Packed arithmetic."> {
  let c_prefix = "kernels_";
  let c_prologue = [{
typedef struct { uint8_t lanes[16]; } uint8x16_t;
typedef struct { int8_t lanes[16]; } int8x16_t;
typedef struct { int16_t lanes[8]; } int16x8_t;
}];
}

def U8x16 : Type<"[u8; 16]", "uint8x16_t">;
def I8x16 : Type<"[i8; 16]", "int8x16_t">;
def I16x8 : Type<"[i16; 8]", "int16x8_t">;

class Add<Type t> : Intrinsic<t, (ins t:$a, t:$b), "Adds and saturates.">,
    Semantics<[{ lanes::<i16>(|i| sat::<i16>(lane::<i16>(a, i) + lane::<i16>(b, i))) }]>;
class Dot<Type t, int count> : Intrinsic<i32, (ins t:$a, t:$b), "Sums the products.">,
    Semantics<[{ sum(0..N, |i| lane::<i8>(a, i) * lane::<i8>(b, i)) }], (with count:$N)>;
class Average<Type t> : Intrinsic<t, (ins t:$a, t:$b), "Averages, rounding up.">,
    Semantics<[{ lanes::<u8>(|i| (lane::<u8>(a, i) + lane::<u8>(b, i) + 1) >> 1) }]>;

def add_word : Add<u32>;
def add_vector : Add<I16x8>;
def dot_word : Dot<u32, 4>;
def dot_vector : Dot<I8x16, 16>;
def average_word : Average<u32>;
def average_vector : Average<U8x16>;
