// Arm's Custom Datapath Extension: the 38 intrinsics of ACLE.

include "rust.td"

def Cde : InstructionSet<"cde", "Arm Custom Datapath Extension intrinsics."> {
  let imports = ["crate::lowering", "crate::model::Value", "crate::types::*"];
  let package = "intrinsics-cde";
  let half_floats = ["F16"];
  let c_prefix = "__arm_";
  let tests = 0;
  let c_prologue = CPrologue # [{
#ifdef __ARM_FEATURE_MVE
/* ACLE's CDE chapter lets this take a uint8x16_t too, which arm_mve.h does not. */
#undef __arm_vreinterpretq_u8
#define __arm_vreinterpretq_u8(value) ((uint8x16_t)(value))
#endif
}];
}

let c_if = ? in {
  def VolatileModule : Module<"volatile", "The same intrinsics, for units that hold state."> {
    let description = [{
      Each call is assembly that runs exactly once, in the order of the program, even if its
      result is unused and whatever the Cargo features.
    }];
  }

  def RawModule : Module<"raw", "The same intrinsics, for wrappers that compute their immediate."> {
    let immediates_trait = "Immediates";
    let description = [{
      Stable Rust cannot compute a const argument from generic ones, but it can compute an
      associated constant. The ranges are checked by `cargo build`, not by `cargo check`.
    }];
    let rustdoc = [{
      ```
      use intrinsics_cde::raw;

      struct Rotate<const BY: u32>;

      impl<const BY: u32> raw::Immediates for Rotate<BY> {
          const CP: u32 = 0;
          const IMM: u32 = 0b10 << 5 | BY;
      }

      unsafe fn rotate<const BY: u32>(n: u32) -> u32 {
          unsafe { raw::cx2::<Rotate<BY>>(n) }
      }
      ```
    }];
  }

  def RawVolatileModule
      : Module<"raw_volatile", "The intrinsics of `volatile`, taking immediates as `raw` does."> {
    let exports = ["crate::raw::Immediates"];
    let immediates_trait = "Immediates";
  }
}

// Assembly that reads no memory could move above the write that enables its
// coprocessor. Saying that it does costs nothing, and duplicates still merge.
defvar AfterEnabling = ReadsMemory;
def EveryTime : Effects<1, 0, 1>;

class CdeIntrinsic<Form form, string name_, Type result_, Type first, Type other>
    : Intrinsic<result_, (ins), ""> {
  defvar bank = form.bank;
  defvar register = !cond(bank.is_core: "R", !eq(bank, SingleBank): "S",
                          !eq(bank, DoubleBank): "D", true: "Q");
  defvar what = !cond(!eq(bank, CoreBank): "a core register",
                      !eq(bank, PairBank): "a pair of core registers",
                      true: !if(!eq(bank, SingleBank), "an ", "a ") # register # " register");
  defvar read = !if(form.accumulates, ["acc"], []<string>) # form.sources;
  defvar types = !foreach(i, !range(form.inputs),
                          !if(!and(!eq(bank, PairBank), !ne(form.inputs[i], "acc")), u32,
                              !if(i, other, first)));

  let name = name_;
  let topic = !cond(bank.is_core: "core_registers", !eq(bank, VectorBank): "vector_registers",
                    true: "fp_registers");
  let operands = !con((ins Coprocessor:$cp), !dag(ins, types, form.inputs),
                      (ins UImm<form.imm_width>:$imm),
                      !if(form.predicated, (ins mve_pred16_t:$pred), (ins)));
  let summary = "Custom operation `IMM` of coprocessor `CP`"
              # !if(!empty(read), "", " on " # !interleave(!foreach(x, read, "`" # x # "`"), ", "))
              # ", into " # what # ".";
  let description = !if(form.predicated,
      "Each bit of `pred` stands for a byte. Where it is clear, the result has the byte of `"
      # form.inputs[0] # "`.", "");
  let syntax = form.mnemonic # " p<cp>, "
             # !interleave([register # "d"] # !if(!eq(bank, PairBank), ["Rd+1"], []<string>)
                           # !foreach(source, form.sources, register # source), ", ")
             # ", #<imm>";
  let safety = "Coprocessor `CP` must be an enabled CDE coprocessor that has this operation, or "
             # "be emulated. On any other coprocessor the same bits can be a load or a store."
             # form.safety;
  let attributes = ["cfg_attr(not(cde_target), track_caller)"];
}

// One intrinsic in each module. `first` is the type of its first operand.
multiclass Everywhere<Form form, Type result, Type first, Type other> {
  defvar rust = RustLowerings<form>;
  // The casts refuse what is not 16 bytes long. As ACLE's own, these are pure,
  // since in C reading memory would cost a full clobber.
  defvar cast = !if(!eq(form.bank, VectorBank), "(uint8x16_t)", "");
  defvar c = CUse<!foreach(input, form.inputs, cast # "$" # input),
                  !if(!eq(result, T), "($T)$value", "$value"), Pure, Executed>;
  defvar assembly = rust.assembly # [OnHost<form>];

  let effects = AfterEnabling in {
    let lowerings = rust.llvm # [InShim<form, NAME, !eq(result, T), "volatile", "$cp, $imm">]
                  # assembly # CLowerings<form, c>.all in
    def "" : CdeIntrinsic<form, NAME, result, first, other>;

    let module = RawModule,
        lowerings = rust.llvm # [InShim<form, NAME, !eq(result, T), "raw_volatile", "I">] # assembly in
    def _raw : CdeIntrinsic<form, NAME, result, first, other>;
  }

  let effects = EveryTime, lowerings = assembly in {
    let module = VolatileModule in
    def _volatile : CdeIntrinsic<form, NAME, result, first, other>;

    let module = RawVolatileModule in
    def _raw_volatile : CdeIntrinsic<form, NAME, result, first, other>;
  }
}

foreach number = [1, 2, 3] in {
  foreach accumulates = [false, true] in {
    defvar a = !if(accumulates, "a", "");
    defvar any = AnyOf<Vector>;
    defvar vector = Form<VectorBank, number, accumulates>;

    defm "cx" # number # a : Everywhere<Form<CoreBank, number, accumulates>, u32, u32, u32>;
    defm "cx" # number # "d" # a : Everywhere<Form<PairBank, number, accumulates>, u64, u64, u64>;
    defm "vcx" # number # a # "_u32"
        : Everywhere<Form<SingleBank, number, accumulates>, u32, u32, u32>;
    defm "vcx" # number # "d" # a # "_u64"
        : Everywhere<Form<DoubleBank, number, accumulates>, u64, u64, u64>;

    if !not(!empty(vector.inputs)) then
      defm vector.stem : Everywhere<vector, T, T, any>;
    if !not(accumulates) then
      defm vector.stem # "_u8" : Everywhere<vector, uint8x16_t, any, any>;
    defm vector.stem # "_m" : Everywhere<Form<VectorBank, number, accumulates, 1>, T, T, any>;
  }
}

include "mve.td"
include "operators.td"
