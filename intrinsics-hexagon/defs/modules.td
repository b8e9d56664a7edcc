// The crate's modules, and what the C header starts with.

def Hexagon : InstructionSet<"hexagon", "Qualcomm Hexagon scalar and HVX intrinsics."> {
  let imports = ["crate::lowering::*"];
  // For the host model. `lib.rs` keeps them private.
  let half_floats = ["F16", "Bf16"];
  let tests = 0;
  let c_prologue = [{
#ifndef __hexagon__
#error "intrinsics_hexagon.h needs clang with --target=hexagon"
#endif

/* This header stands in for three of clang's, which define the same names.
   With their guards set, hexagon_types.h and the SDK's headers may follow it. */
#ifdef __HEXAGON_PROTOS_H_
#error "include intrinsics_hexagon.h before hexagon_protos.h and hexagon_types.h"
#endif
#define __HEXAGON_PROTOS_H_ 1
#define _HVX_HEXAGON_PROTOS_H_ 1
#define _HEXAGON_CIRC_BREV_INTRINSICS_H_ 1

#ifdef __HVX__
typedef long HVX_Vector __attribute__((__vector_size__(__HVX_LENGTH__), __aligned__(__HVX_LENGTH__)));
typedef long HVX_VectorPair __attribute__((__vector_size__(2 * __HVX_LENGTH__), __aligned__(2 * __HVX_LENGTH__)));
typedef long HVX_VectorPred __attribute__((__vector_size__(__HVX_LENGTH__), __aligned__(__HVX_LENGTH__)));
typedef long HVX_UVector __attribute__((__vector_size__(__HVX_LENGTH__), __aligned__(4)));
#endif
}];
}

def ScalarModule : Module<"scalar", "The scalar core's intrinsics."> {
  let description = [{A register is an `i32` or `f32`, and a pair an `i64` or `f64`, whatever lanes an instruction sees in it. A scalar predicate is the low eight bits of an `i32`.}];
}

// One of HVX's two vector lengths.
class Width<int bytes_, string suffix_>
    : Module<"v" # bytes_, "HVX intrinsics for " # bytes_ # "-byte vectors."> {
  int bytes = bytes_;
  // Ends the names of clang's builtins.
  string suffix = suffix_;

  let imports = ["crate::hvx::v" # bytes_ # "::*"];
  let exports = ["crate::hvx::v" # bytes_ # "::{HvxVector, HvxVectorPair, HvxVectorPred}"];
  let c_if = "defined __HVX__ && __HVX_LENGTH__ == " # bytes_;
}

def v64 : Width<64, "">;
def v128 : Width<128, "_128B">;
