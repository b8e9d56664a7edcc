// The ways in which operands reach a CDE instruction from inline assembly.

#ifndef CDE_ASSEMBLY_TD
#define CDE_ASSEMBLY_TD

include "encodings.td"
include "types.td"

// The slot that `UnderPredicate` needs.
class PredicateSlots<bit predicated, string word> {
  list<Slot> slots = !if(predicated, [EarlyOut<"saved", CoreRegisters, word>], []<Slot>);
}

// The compiler chooses each register.
class Direct<Backend backend_, Form form, string word>
    : Steps<backend_, Issue<form, Place<"result">,
                            !foreach(source, form.sources, Place<source>)>.steps> {
  let tied = !interleave(form.destination, "");
  let slots = PredicateSlots<form.predicated, word>.slots;
}

// The number of the scratch register of each source: an S register's or a D
// register's. Without an operand of its own, the result replaces the first.
class ScratchLayout<Form form> {
  int step = !if(!eq(form.bank, VectorBank), 2, 1);
  list<Place> sources = !foreach(i, !range(form.sources),
                                 Scratch<!mul(step, !add(i, !size(form.destination)))>);
  // Compilers drop the clobber of a Q register where they know of none.
  int count = !mul(form.bank.words, !if(!empty(form.inputs), 1, !size(form.inputs)));
  list<string> clobbers = !foreach(s, !range(count), "s" # s);
}

// Moves between the `index`th scratch value and the slots `<name>0`, `<name>1`...
class Moves<bit to_core, int words, int index, string name> {
  defvar doubles = !div(words, 2);
  list<Thumb> steps = !if(!eq(words, 1), [MoveSingle<to_core, index, name # 0>],
    !foreach(i, !range(doubles),
             MoveDouble<to_core, !add(!mul(index, doubles), i),
                        name # !mul(i, 2), name # !add(!mul(i, 2), 1)>));
}

// Operands travel in core registers, a word in each, since the compiler has no
// floating-point registers to offer.
class ThroughCore<Backend backend_, Form form> : Steps<backend_,
    !listflatten(!foreach(i, !range(form.inputs),
                          Moves<0, form.bank.words, i, form.inputs[i]>.steps))
    # Issue<form, Scratch<0>, ScratchLayout<form>.sources>.steps
    # Moves<1, form.bank.words, 0, "out">.steps> {
  let clobbers = ScratchLayout<form>.clobbers;
}

//------------------------------------------------------------------------------
// C
//------------------------------------------------------------------------------

// GCC keeps a 64-bit value in an even and an odd register only if it must.
defvar CAlignsPairs = "defined(__clang__) || defined(__ARM_FEATURE_MVE) || defined(__ARM_FEATURE_CDE)";
defvar CHasFpRegisters = "defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)";

class CBackend<string title_, string condition>
    : Backend<title_, ?, "defined(__thumb2__)" # !if(!empty(condition), "", " && (" # condition # ")")> {
  let registers = CoreRegisters;
  let verified = Executed;
}

def CCore : CBackend<"C, core registers", "">;
def CPair : CBackend<"C, any register pair", CAlignsPairs> {
  let passing = [InRegisters<u64, PairRegisters>];
}
def CPinnedPair : CBackend<"C, r0 and r1", ""> {
  let passing = [InRegisters<u64, Pinned<PairRegisters, "r0", 0>>];
}
def CFp : CBackend<"C, floating-point registers", CHasFpRegisters> {
  let passing = [InRegisters<u32, SingleRegisters>, InRegisters<u64, DoubleRegisters>];
}
def CVector : CBackend<"C, MVE registers", "defined(__ARM_FEATURE_MVE)"> {
  // The casts refuse anything that is not 16 bytes long.
  let passing = [InRegisters<Vector, VectorRegisters>,
                 InC<T, "uint8x16_t", "(uint8x16_t)$value", "($T)$value">,
                 InC<Vector, "uint8x16_t", "(uint8x16_t)$value">];
}

class CThroughCore<Form form> : ThroughCore<CCore, form> {
  defvar words = !range(form.bank.words);
  let effects = Pure;
  let slots = !listflatten(!foreach(input, form.inputs, !foreach(i, words,
                  In<input # i, CoreRegisters, "(uint32_t)($" # input # !if(i, " >> 32)", ")")>)))
            # !foreach(i, words, Out<"out" # i, CoreRegisters, "uint32_t">);
  let result = !if(!eq(form.bank, SingleBank), "$out0", "(uint64_t)$out1 << 32 | $out0");
}

// Like ACLE's own, these are pure. Reading memory would cost a full clobber in C.
class CDirect<Backend backend_, Form form> : Direct<backend_, form, "uint32_t"> {
  let effects = Pure;
}

class CLowerings<Form form> {
  list<Lowering> all = !cond(
    !eq(form.bank, CoreBank): [CDirect<CCore, form>],
    !eq(form.bank, PairBank): [CDirect<CPair, form>, CDirect<CPinnedPair, form>],
    !eq(form.bank, VectorBank): [CDirect<CVector, form>],
    true: [CDirect<CFp, form>, CThroughCore<form>]);
}

#endif // CDE_ASSEMBLY_TD
