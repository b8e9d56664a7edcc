// Arm Helium, the M-profile Vector Extension: the explicit names of ACLE.

include "families.td"
include "host.td"

def Mve : InstructionSet<"mve", "Arm Helium intrinsics.">, CFunctions<"!defined __ARM_MVE_PRESERVE_USER_NAMESPACE"> {
  let package = "intrinsics-mve";
  let imports = ["crate::types::*", "intrinsics_cde::F16", "intrinsics_cde::model::Value"];
  let exports = ["intrinsics_cde::imm::{self}"] # !foreach(it, SharedNames, "intrinsics_cde::" # it);
  let tests = 0;
  let c_prefix = "__arm_";
  let c_prologue = !strconcat(CTypes, CAddresses);
  let c_epilogue = CUninitialized;
}

include "arithmetic.td"
include "bits.td"
include "floats.td"
include "lanes.td"
include "memory.td"
include "multiplication.td"
include "predicates.td"
include "reductions.td"
include "shifts.td"
