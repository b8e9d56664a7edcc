// The crate's modules.

def Hexagon : InstructionSet<"hexagon", "Qualcomm Hexagon scalar and HVX intrinsics."> {
  let package = "intrinsics-hexagon";
  let imports = ["crate::lowering::*"];
  let half_floats = ["F16", "Bf16"];
  let tests = 0;
  let c_prologue = CPrologue;
}

def ScalarModule : Module<"scalar", "The scalar core's intrinsics."> {
  let description = [{A register is an `i32` or `f32`, and a pair an `i64` or `f64`, whatever lanes an instruction sees in it. A scalar predicate is the low eight bits of an `i32`.}];
}

// One of HVX's two vector lengths.
class Length<int bytes_, string suffix_>
    : Module<"v" # bytes_, "HVX intrinsics for " # bytes_ # "-byte vectors."> {
  int bytes = bytes_;
  // Ends the names of clang's builtins.
  string suffix = suffix_;

  let imports = ["crate::hvx::v" # bytes_ # "::*"];
  let exports = ["crate::hvx::v" # bytes_ # "::{HvxVector, HvxVectorPair, HvxVectorPred}"];
  let c_if = "defined __HVX__ && __HVX_LENGTH__ == " # bytes_;
}

def v64 : Length<64, "">;
def v128 : Length<128, "_128B">;
