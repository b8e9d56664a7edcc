// include/host: stand-ins for clang's headers, with which existing C builds on a PC.

def : FurtherHeader<"host/hexagon_protos.h", [{
  #pragma GCC system_header

  #include "../intrinsics_hexagon.h"

  #ifdef INTRINSICS_HEXAGON_ON_DEVICE
  #error "include/host is for a PC: for Hexagon, use `-include intrinsics_hexagon.h` and clang's own headers"
  #endif

  /* What code for clang takes for granted. */
  #ifndef __clang__
  #if defined __FLT16_MAX__ && !defined __arm__ && !defined __aarch64__
  __extension__ typedef _Float16 __fp16;
  #endif
  #define __builtin_assume(condition) ((void)sizeof(condition))
  #endif

  /* Empties the assembly that follows: clang refuses Hexagon's registers even in a function that is never called. */
  #ifdef INTRINSICS_HEXAGON_IGNORE_ASM
  #define asm(...) __asm__("")
  #define volatile(...) volatile("")
  #define __volatile__(...) __volatile__("")
  #endif
}]>;

foreach name = ["hvx_hexagon_protos", "hexagon_circ_brev_intrinsics"] in
  def : FurtherHeader<"host/" # name # ".h", [{#include "hexagon_protos.h"}]>;

//------------------------------------------------------------------------------
// hexagon_types.h
//------------------------------------------------------------------------------

// `letter` names a lane in the accessors.
class CLane<string letter_, string type_, int width_> {
  string letter = letter_;
  string type = type_;
  int width = width_;
  bit is_signed = !ne(!substr(letter_, 0, 1), "U");
}

defvar c_lanes = [
  CLane<"D", "long long", 64>, CLane<"UD", "unsigned long long", 64>,
  CLane<"W", "int", 32>, CLane<"UW", "unsigned", 32>,
  CLane<"H", "short", 16>, CLane<"UH", "unsigned short", 16>,
  CLane<"B", "signed char", 8>, CLane<"UB", "unsigned char", 8>,
];

// Lane `n` of an integer of `width` bits. A lane that fills it has no number.
class Accessor<CLane lane_, int n, int width> {
  CLane lane = lane_;
  string name = lane_.letter # !if(!eq(lane_.width, width), "", !cast<string>(n));
  string place = lane_.width # ", " # !mul(n, lane_.width);
}

// An integer type that is seen as lanes.
class Packed<string type, int width> {
  defvar lanes = !filter(lane, c_lanes, !le(lane.width, width));
  list<Accessor> accessors = !listflatten(
      !foreach(lane, lanes, !foreach(n, !range(!div(width, lane.width)), Accessor<lane, n, width>)));
  list<CLane> signed_lanes = !filter(lane, lanes, lane.is_signed);
  string c = type;
  int size = width;
}

// The lanes' names, the highest first.
class Parts<Packed it, CLane lane> {
  list<int> numbers = !range(!sub(!div(it.size, lane.width), 1), -1, -1);
  string names = !interleave(!foreach(n, numbers, "_x" # n), ", ");
  string parameters = !interleave(!foreach(n, numbers, lane.type # " _x" # n), ", ");
  string placed = !interleave(!foreach(n, numbers,
      "INTRINSICS_HEXAGON_PLACE(_x" # n # ", " # lane.width # ", " # !mul(n, lane.width) # ")"), " | ");
}

class PackedMacros<string prefix, Packed it> {
  defvar define = "#define " # prefix;
  string text = !interleave(!listconcat(
      !foreach(one, it.accessors,
          define # "_GET_" # one.name # "(v) ((" # one.lane.type # ")INTRINSICS_HEXAGON_GET(v, " # one.place # "))"),
      !foreach(one, !filter(one, it.accessors, one.lane.is_signed),
          define # "_PUT_" # one.name # "(v, x) ((" # it.c # ")INTRINSICS_HEXAGON_PUT(v, x, " # one.place # "))"),
      !foreach(lane, it.signed_lanes,
          define # "_CREATE_" # lane.letter # "(" # Parts<it, lane>.names # ") ((" # it.c # ")(" # Parts<it, lane>.placed # "))")),
      "\n");
}

// In C++. A method with an argument gives a copy in which that lane is replaced.
class PackedClass<Packed it> {
  defvar name = "HEXAGON_Vect" # it.size # "C";
  defvar prefix = "HEXAGON_V" # it.size;
  string text = !interleave(!listconcat(
      ["class " # name # " {", "  " # it.c # " _bits;", "", "public:", "  " # name # "() : _bits(0) {}"],
      !foreach(lane, it.signed_lanes,
          "  " # name # "(" # Parts<it, lane>.parameters # ") : _bits(" # prefix # "_CREATE_" # lane.letter
              # "(" # Parts<it, lane>.names # ")) {}"),
      ["  operator " # it.c # "() const { return _bits; }"],
      !foreach(one, it.accessors,
          "  " # one.lane.type # " " # one.name # "() const { return " # prefix # "_GET_" # one.name # "(_bits); }"),
      !foreach(one, !filter(one, it.accessors, one.lane.is_signed),
          "  " # name # " " # one.name # "(" # one.lane.type # " _x) const { return " # prefix # "_PUT_" # one.name # "(_bits, _x); }"),
      ["  signed char b0() const { return B0(); }", "  " # name # " b0(signed char _x) const { return B0(_x); }", "};"]),
      "\n");
}

defvar packed_pair = Packed<"long long", 64>;
defvar packed_word = Packed<"int", 32>;

def : FurtherHeader<"host/hexagon_types.h", [{
#pragma GCC system_header

#include "hexagon_protos.h"

typedef long long __attribute__((__may_alias__)) HEXAGON_Vect64, HEXAGON_Vect, Q6Vect64, Q6Vect;
typedef int HEXAGON_Vect32, Q6Vect32, HEXAGON_Pred, Q6Pred;

#define INTRINSICS_HEXAGON_ONES(width) (~0ULL >> (64 - width))
#define INTRINSICS_HEXAGON_PLACE(x, width, at) (((unsigned long long)(long long)(x) & INTRINSICS_HEXAGON_ONES(width)) << at)
#define INTRINSICS_HEXAGON_GET(v, width, at) ((long long)(v) >> at)
#define INTRINSICS_HEXAGON_PUT(v, x, width, at) \
  (((unsigned long long)(long long)(v) & ~INTRINSICS_HEXAGON_PLACE(-1, width, at)) | INTRINSICS_HEXAGON_PLACE(x, width, at))

}] # !interleave(!listconcat(
    !foreach(prefix, ["HEXAGON_V64", "HEXAGON_V", "Q6V64", "Q6V"], PackedMacros<prefix, packed_pair>.text),
    !foreach(prefix, ["HEXAGON_V32", "Q6V32"], PackedMacros<prefix, packed_word>.text)), "\n\n") # [{

#ifdef __cplusplus
/* <termios.h> defines it. */
#pragma push_macro("B0")
#undef B0

}] # PackedClass<packed_pair>.text # "\n\n" # PackedClass<packed_word>.text # [{

#pragma pop_macro("B0")

typedef HEXAGON_Vect64C HEXAGON_VectC, Q6Vect64C, Q6VectC;
typedef HEXAGON_Vect32C Q6Vect32C;
#endif

#ifdef __HVX__
typedef int HVX_UVectorPair __attribute__((__vector_size__(2 * __HVX_LENGTH__), __aligned__(1)));

#if __HVX_LENGTH__ == 128
typedef HVX_VectorPred HEXAGON_VecPred128, Q6VecPred128;
typedef HVX_Vector HEXAGON_Vect1024, Q6Vect1024;
typedef HVX_VectorPair HEXAGON_Vect2048, Q6Vect2048;
typedef HVX_UVector HEXAGON_UVect1024;
typedef HVX_UVectorPair HEXAGON_UVect2048;
#else
typedef HVX_VectorPred HEXAGON_VecPred64, Q6VecPred64;
typedef HVX_Vector HEXAGON_Vect512, Q6Vect512;
typedef HVX_VectorPair HEXAGON_Vect1024, Q6Vect1024;
typedef HVX_UVector HEXAGON_UVect512;
typedef HVX_UVectorPair HEXAGON_UVect1024;
#endif

#define HEXAGON_HVX_GET_W(pair) (pair)
#define HEXAGON_HVX_GET_V0(pair) Q6_V_lo_W(pair)
#define HEXAGON_HVX_GET_V1(pair) Q6_V_hi_W(pair)
#define HEXAGON_HVX_GET_P(pair) Q6_V_lo_W(pair)
#define HEXAGON_HVX_PUT_W(pair, x) (x)
#define HEXAGON_HVX_PUT_V0(pair, x) Q6_W_vcombine_VV(Q6_V_hi_W(pair), x)
#define HEXAGON_HVX_PUT_V1(pair, x) Q6_W_vcombine_VV(x, Q6_V_lo_W(pair))
#define HEXAGON_HVX_PUT_P(pair, x) HEXAGON_HVX_PUT_V0(pair, x)
#define HEXAGON_HVX_CREATE_W(high, low) Q6_W_vcombine_VV(high, low)

#ifdef __cplusplus
class HVX_Vect {
  HVX_VectorPair _pair;

public:
  HVX_Vect() : _pair() {}
  HVX_Vect(HVX_VectorPair _both) : _pair(_both) {}
  HVX_Vect(HVX_Vector _high, HVX_Vector _low) { _pair = HEXAGON_HVX_CREATE_W(_high, _low); }
  operator HVX_VectorPair() const { return _pair; }
  HVX_VectorPair W() const { return _pair; }
  HVX_Vector V0() const { return HEXAGON_HVX_GET_V0(_pair); }
  HVX_Vector V1() const { return HEXAGON_HVX_GET_V1(_pair); }
  HVX_VectorPred P() const { return V0(); }
  HVX_Vect W(HVX_VectorPair _both) const { return _both; }
  HVX_Vect V0(HVX_Vector _low) const { return HVX_Vect(V1(), _low); }
  HVX_Vect V1(HVX_Vector _high) const { return HVX_Vect(_high, V0()); }
  HVX_Vect P(HVX_VectorPred _low) const { return V0(_low); }
};
#endif
#endif
}]>;
