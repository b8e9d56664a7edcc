// What each intrinsic computes: in words, and as code for other architectures.
//
// model/rules.td explains the rules, which state each family once.

def Host : Backend<"host model", [{not(target_arch = "hexagon")}], ?>;

def MatchesQemu : Verification<"equal to clang under QEMU, bit for bit">;
def MatchesOtherWidth : Verification<"checked against the 128-byte model; QEMU has no 64-byte mode">;
def FollowsIeee : Verification<"follows IEEE 754; not checked against hardware">;
def Approximate : Verification<"approximated by IEEE 754 with the `approximate-qfloat` feature; not bit-exact">;

def DmaEngine : Requirement<"DmaEngine", "a Hexagon target: the host model has no DMA engine",
                            [{target_arch = "hexagon"}], "">;
def KnownResult
    : Requirement<"KnownResult", "a Hexagon target: the host model leaves it out, because nothing could confirm its result",
                  [{target_arch = "hexagon"}], "">;
def ApproximateQfloat
    : Requirement<"ApproximateQfloat", "a Hexagon target, or the `approximate-qfloat` feature, which is not bit-exact",
                  [{any(target_arch = "hexagon", feature = "approximate-qfloat")}], "">;

include "model/rules.td"
include "model/scalar.td"
include "model/packed.td"
include "model/multiply.td"
include "model/float.td"
include "model/hvx.td"
include "model/memory.td"
include "model/syntax.td"

class OnHost<Filled filled, int bytes, Verification how>
    : Code<Host, !subst("@N", !cast<string>(bytes), filled.body)> {
  let verified = how;
}

// `q6` is the intrinsic's name, and `bytes` the vector length, or 0 for a scalar one.
class Modelled<string q6, string syntax, Operand output, list<Operand> inputs, int bytes> {
  defvar filled = Parsed<q6, syntax, output, inputs, !ne(bytes, 0)>.filled;
  defvar is_qfloat = !ge(!find(syntax, ".qf"), 0);

  string model_summary = filled.summary;
  list<Requirement> model_requires =
      !if(!empty(filled.lacks), !if(is_qfloat, [ApproximateQfloat], []<Requirement>), filled.lacks);
  list<Fact> model_facts = [];
  // They follow the intrinsic's own.
  list<Lowering> model_lowerings = !if(!not(filled.has_model), []<Lowering>, [
    OnHost<filled, bytes, !cond(is_qfloat : Approximate, !not(Corrections<q6>.in_qemu) : FollowsIeee,
                                !eq(bytes, 64) : MatchesOtherWidth, true : MatchesQemu)>]<Lowering>);
}
