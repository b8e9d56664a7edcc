// What each intrinsic computes: in words, and as `Semantics`.
//
// model/rules.td explains the rules, which state each family once.

def Host : Backend<"host model", [{not(target_arch = "hexagon")}], "!defined INTRINSICS_HEXAGON_ON_DEVICE">;

def MatchesQemu : Verification<"equal to clang under QEMU, bit for bit">;
def MatchesOtherLength : Verification<"checked against the 128-byte model; QEMU has no 64-byte mode">;
def MatchesEmulator : Verification<"equal to an emulator's reference values; not checked against hardware">;
def MatchesEmulatorV73
    : Verification<"equal to an emulator's reference values for v73; close and not exact from v79 on; not checked against hardware">;
def Approximate : Verification<"v73's qfloat arithmetic, with no reference for this instruction; close and not exact">;

class OnDevice<string name, string reason>
    : Requirement<name, "a Hexagon target: " # reason, [{target_arch = "hexagon"}], "defined INTRINSICS_HEXAGON_ON_DEVICE">;
def DmaEngine : OnDevice<"DmaEngine", "the host model has no DMA engine">;
def KnownResult : OnDevice<"KnownResult", "the host model leaves it out, because nothing could confirm its result">;
// C does not ask for it, because existing sources name these in functions that they never call.
def ApproximateQfloat
    : Requirement<"ApproximateQfloat", "a Hexagon target, or in Rust the `approximate-qfloat` feature, which is not bit-exact",
                  [{any(target_arch = "hexagon", feature = "approximate-qfloat")}], "">;

include "model/forms.td"
include "model/rules.td"
include "model/bits.td"
include "model/scalar.td"
include "model/packed.td"
include "model/multiply.td"
include "model/hvx.td"
include "model/hvx_multiply.td"
include "model/encodings.td"
include "model/scalar_float.td"
include "model/hvx_float.td"
include "model/qfloat.td"
include "model/memory.td"
include "model/meaning.td"

// `q6` is the intrinsic's name, and `bytes` the vector length, or 0 for a scalar one.
class Modelled<string q6, Operand output, list<Operand> inputs, int bytes,
               Meaning meaning = Reading<q6, output, inputs, !ne(bytes, 0)>.meaning>
    : Semantics<?, !con(meaning.names, (with bytes:$N))> {
  string model_summary = meaning.summary;
  list<Requirement> model_requires = meaning.requires;

  let semantics_text = meaning.text;
  let semantics_lanes = meaning.lanes;
  let semantics_backend = Host;
  let semantics_scale = !if(!eq(bytes, 128), 2, 1);
  let semantics_verified = !cond(
      !not(!empty(meaning.requires)) : Approximate,
      meaning.is_qfloat : MatchesEmulatorV73,
      !not(Corrections<q6>.in_qemu) : MatchesEmulator,
      !eq(bytes, 64) : MatchesOtherLength,
      true : MatchesQemu);
}
