// The forms of Arm's CDE instructions, their machine code and their C. Both
// `cde.td` and the definitions of `intrinsics-cde` are built on this.
//
// Assemblers know the mnemonics only with `+cdecpN`, so every instruction here
// is a `.inst.w`, and so are the moves that go with it.

#ifndef CDE_FORMS_TD
#define CDE_FORMS_TD

include "intrinsics.td"

//------------------------------------------------------------------------------
// MVE's vectors, under ACLE's names
//------------------------------------------------------------------------------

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

def mve_pred16_t : Type<"mve_pred16_t", "mve_pred16_t"> { let semantics_type = "u16"; }

//------------------------------------------------------------------------------
// Forms
//------------------------------------------------------------------------------

// Where a form's result stands.
class Bank<int words_, bit is_core_, list<int> imm_widths_> {
  int words = words_;
  bit is_core = is_core_;
  // Of the forms numbered 1, 2 and 3.
  list<int> imm_widths = imm_widths_;
}

def CoreBank : Bank<1, 1, [13, 9, 6]>;
def PairBank : Bank<2, 1, [13, 9, 6]>;
def SingleBank : Bank<1, 0, [11, 6, 3]>;
def DoubleBank : Bank<2, 0, [11, 6, 3]>;
def VectorBank : Bank<4, 0, [12, 7, 4]>;

// An instruction, less its coprocessor, registers and immediate.
class Form<Bank bank_, int number_, bit accumulates_, bit predicated_ = 0> {
  Bank bank = bank_;
  // The digit in the mnemonic: one more than the number of sources.
  int number = number_;
  bit accumulates = accumulates_;
  bit predicated = predicated_;

  int imm_width = bank_.imm_widths[!sub(number_, 1)];
  // The operand that the destination register holds beforehand, if any.
  list<string> destination = !cond(accumulates_: ["acc"], predicated_: ["inactive"],
                                   true: []<string>);
  list<string> sources = !cond(!eq(number_, 1): []<string>, !eq(number_, 2): ["n"],
                               true: ["n", "m"]);
  list<string> inputs = destination # sources;

  string mnemonic = !if(bank_.is_core, "cx", "vcx") # number_
                  # !if(!eq(bank_, PairBank), "d", "") # !if(accumulates_, "a", "")
                  # !if(predicated_, "t", "");
  // ACLE's name, less a type suffix and `_m`.
  string stem = !if(bank_.is_core, "cx", "vcx") # number_
              # !cond(!eq(bank_.words, 1): "", !eq(bank_.words, 2): "d", true: "q")
              # !if(accumulates_, "a", "");
  // What a caller promises of its registers.
  string safety = !cond(
      bank_.is_core: "",
      !eq(bank_, SingleBank): " The floating-point registers must be enabled.",
      !eq(bank_, DoubleBank): " The core must have MVE or double precision, with its registers enabled.",
      true: " The core must have MVE, with its registers enabled.");
  // Its name in `intrinsics_cde::model::Form`.
  string variant = !toupper(!substr(stem, 0, 1)) # !substr(stem, 1);
}

//------------------------------------------------------------------------------
// Machine code
//------------------------------------------------------------------------------

// The register of a slot, or else the one with this number.
class Place<string slot_, int number_ = 0> {
  string slot = slot_;
  int number = number_;
}
class Scratch<int number_> : Place<"", number_>;

// A field that holds a register's number from bit `from` upwards.
class PlaceBits<int high, int low, Place place, int from = 0> {
  defvar mask = !sub(!shl(2, !sub(high, low)), 1);
  EncodingPart part = !if(!empty(place.slot),
                          Fixed<high, low, !and(!srl(place.number, from), mask)>,
                          Field<high, low, place.slot, from>);
}

// A floating-point register has four bits from `low` on, and one at `extra`.
// That is an S register's lowest, and a D register's highest. Qn is D(2n).
class FpRegister<Bank bank, Place place, int low, int extra> {
  list<EncodingPart> parts = !if(!eq(bank, SingleBank),
      [PlaceBits<!add(low, 3), low, place, 1>.part, PlaceBits<extra, extra, place>.part],
      [PlaceBits<!add(low, 3), low, place>.part, PlaceBits<extra, extra, place, 4>.part]);
}

class Thumb<string mnemonic_, list<EncodingPart> parts_> : Encoding<".inst.w", 32, parts_> {
  string mnemonic = mnemonic_;
}

// These two take `cp` and `imm` from the operands or slots of those names.
class Cx<Form form, Place d, list<Place> sources> : Thumb<form.mnemonic, [
    Fixed<31, 29, 0b111>, Fixed<28, 28, form.accumulates>, Fixed<27, 24, 0b1110>,
    Fixed<11, 11, 0>, Field<10, 8, "cp">, Fixed<6, 6, !eq(form.bank, PairBank)>]
  # !cond(
    !eq(form.number, 1): [
      Fixed<23, 22, 0b00>, Field<21, 16, "imm", 7>, PlaceBits<15, 12, d>.part,
      Field<7, 7, "imm", 6>, Field<5, 0, "imm">],
    !eq(form.number, 2): [
      Fixed<23, 22, 0b01>, Field<21, 20, "imm", 7>, PlaceBits<19, 16, sources[0]>.part,
      PlaceBits<15, 12, d>.part, Field<7, 7, "imm", 6>, Field<5, 0, "imm">],
    true: [
      Fixed<23, 23, 1>, Field<22, 20, "imm", 3>, PlaceBits<19, 16, sources[0]>.part,
      PlaceBits<15, 12, sources[1]>.part, Field<7, 7, "imm", 2>, Field<5, 4, "imm">,
      PlaceBits<3, 0, d>.part])>;

class Vcx<Form form, Place d, list<Place> sources> : Thumb<form.mnemonic, [
    Fixed<31, 29, 0b111>, Fixed<28, 28, form.accumulates>, Fixed<27, 25, 0b110>,
    !if(!eq(form.bank, VectorBank), Field<24, 24, "imm", !sub(form.imm_width, 1)>,
                                    Fixed<24, 24, !eq(form.bank, DoubleBank)>),
    Fixed<11, 11, 0>, Field<10, 8, "cp">, Fixed<6, 6, !eq(form.bank, VectorBank)>]
  # FpRegister<form.bank, d, 12, 22>.parts
  # !cond(
    !eq(form.number, 1):
      [Fixed<23, 23, 0>, Fixed<21, 20, 0b10>, Field<19, 16, "imm", 7>,
       Field<7, 7, "imm", 6>, Field<5, 0, "imm">],
    !eq(form.number, 2):
      [Fixed<23, 23, 0>, Fixed<21, 20, 0b11>, Field<19, 16, "imm", 2>,
       Field<7, 7, "imm", 1>, Field<4, 4, "imm">]
      # FpRegister<form.bank, sources[0], 0, 5>.parts,
    true:
      [Fixed<23, 23, 1>, Field<21, 20, "imm", 1>, Field<4, 4, "imm">]
      # FpRegister<form.bank, sources[0], 16, 7>.parts
      # FpRegister<form.bank, sources[1], 0, 5>.parts)>;

// Between S register `s` and the core register of a slot.
class MoveSingle<bit to_core, int s, string slot> : Thumb<"vmov", [
    Fixed<31, 21, 0b11101110000>, Fixed<20, 20, to_core>, Field<15, 12, slot>,
    Fixed<11, 8, 0b1010>, Fixed<6, 0, 0b0010000>]
  # FpRegister<SingleBank, Scratch<s>, 16, 7>.parts>;

// Between D register `d` and the core registers of two slots.
class MoveDouble<bit to_core, int d, string low, string high> : Thumb<"vmov", [
    Fixed<31, 21, 0b11101100010>, Fixed<20, 20, to_core>, Field<19, 16, high>,
    Field<15, 12, low>, Fixed<11, 6, 0b101100>, Fixed<4, 4, 1>]
  # FpRegister<DoubleBank, Scratch<d>, 0, 5>.parts>;

// Between the predicate register and the core register of a slot.
class MovePredicate<bit to_core, string slot> : Thumb<!if(to_core, "vmrs", "vmsr"), [
    Fixed<31, 21, 0b11101110111>, Fixed<20, 20, to_core>, Fixed<19, 16, 0b1101>,
    Field<15, 12, slot>, Fixed<11, 0, 0xa10>]>;

def Vpst : Thumb<"vpst", [Fixed<31, 0, 0xfe710f4d>]>;

// `step` under the predicate `pred`. No compiler lets assembly declare that it
// changes the predicate register, so the slot `saved` keeps what that held.
class UnderPredicate<Thumb step> {
  list<Thumb> steps = [MovePredicate<1, "saved">, MovePredicate<0, "pred">, Vpst, step,
                       MovePredicate<0, "saved">];
}

// A form's instruction, with what its predicate needs.
class Issue<Form form, Place d, list<Place> sources> {
  defvar step = !if(form.bank.is_core, Cx<form, d, sources>, Vcx<form, d, sources>);
  list<Thumb> steps = !if(form.predicated, UnderPredicate<step>.steps, [step]);
}

class Steps<Backend backend_, list<Thumb> steps>
    : Asm<backend_,
          !interleave(!foreach(i, !range(steps), "$" # i # " @ " # steps[i].mnemonic), "\n"),
          steps>;

//------------------------------------------------------------------------------
// Registers
//------------------------------------------------------------------------------

defvar CoreNames = [Registers<"r", 0, 12>, Register<"sb", 9>, Register<"sl", 10>,
                    Register<"fp", 11>, Register<"ip", 12>, Register<"lr", 14>];

def CoreRegisters : RegisterClass<"reg", "r", CoreNames>;
def SingleRegisters : RegisterClass<"sreg", "t", [Registers<"s", 0, 31>]>;
def DoubleRegisters : RegisterClass<"dreg_low16", "w", [Registers<"d", 0, 15>]> {
  let c_modifier = "P";
}

// Only C has these two classes. The first names the lower register of a pair.
def PairRegisters : RegisterClass<"", "r", CoreNames> { let c_modifier = "Q"; }
def VectorRegisters
    : RegisterClass<"", "w", !foreach(q, !range(8), Register<"q" # q, !mul(q, 2)>)> {
  let c_modifier = "q";
}

class CoreRegister<int r> : Pinned<CoreRegisters, "r" # r, r>;
class DoubleRegister<int d> : Pinned<DoubleRegisters, "d" # d, d>;

//------------------------------------------------------------------------------
// Assembly
//------------------------------------------------------------------------------

// The slot that `UnderPredicate` needs.
class PredicateSlots<bit predicated, string word> {
  list<Slot> slots = !if(predicated, [EarlyOut<"saved", CoreRegisters, word>], []<Slot>);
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

class CBackend<string title_, string condition>
    : Backend<title_, ?, "defined(__thumb2__) && __ARM_ARCH >= 8 && __ARM_ARCH_PROFILE == 'M'"
                         # !if(!empty(condition), "", " && (" # condition # ")")> {
  let keeps_flags = 1;
}

def CCore : CBackend<"core registers", "">;
def CPair : CBackend<"any register pair", CAlignsPairs>;
def CPinnedPair : CBackend<"r0 and r1", "">;
def CFp : CBackend<"S and D registers", "defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)">;
def CVector : CBackend<"Q registers", "defined(__ARM_FEATURE_MVE)">;

defvar CPrologue = [{
#ifdef __ARM_BIG_ENDIAN
#error "these intrinsics are for little-endian targets"
#endif

#ifdef __ARM_FEATURE_MVE
#include <arm_mve.h>
#endif
}];

// What a C macro gives its instruction and makes of the outcome. Both have the
// registers' own type: `uint32_t`, `uint64_t` or `uint8x16_t`.
class CUse<list<string> inputs_, string result_, Effects effects_, Verification verified_> {
  // An expression for each of the form's inputs.
  list<string> inputs = inputs_;
  // `$value` is the outcome.
  string result = result_;
  Effects effects = effects_;
  Verification verified = verified_;
  // The slots `cp` and `imm`, unless those are operands.
  list<Slot> constants = [];
}

// The compiler chooses each register.
class CDirect<Backend backend_, Form form, CUse use, RegisterClass registers, string type>
    : Steps<backend_, Issue<form, Place<"d">, !foreach(name, form.sources, Place<name>)>.steps> {
  defvar first = !size(form.destination);
  let slots = [!if(first, InOut<"d", registers, use.inputs[0], type>, Out<"d", registers, type>)]
      # !foreach(i, !range(form.sources),
                 In<form.sources[i], !if(form.bank.is_core, CoreRegisters, registers),
                    use.inputs[!add(first, i)]>)
      # !if(form.predicated, [In<"pred", CoreRegisters>], []<Slot>)
      # PredicateSlots<form.predicated, "uint32_t">.slots # use.constants;
  let result = !subst("$value", "$d", use.result);
  let effects = use.effects;
  let verified = use.verified;
}

class CThroughCore<Form form, CUse use> : ThroughCore<CCore, form> {
  defvar words = !range(form.bank.words);
  let slots = !listflatten(!foreach(input, !range(form.inputs), !foreach(i, words,
                  In<form.inputs[input] # i, CoreRegisters,
                     "(uint32_t)(" # use.inputs[input] # !if(i, " >> 32)", ")")>)))
            # !foreach(i, words, Out<"out" # i, CoreRegisters, "uint32_t">) # use.constants;
  let result = !subst("$value", !if(!eq(form.bank, SingleBank), "$out0",
                                    "((uint64_t)$out1 << 32 | $out0)"), use.result);
  let effects = use.effects;
  let verified = use.verified;
}

class CLowerings<Form form, CUse use> {
  defvar bank = form.bank;
  list<Lowering> all = !cond(
    !eq(bank, CoreBank): [CDirect<CCore, form, use, CoreRegisters, "uint32_t">],
    !eq(bank, PairBank): [CDirect<CPair, form, use, PairRegisters, "uint64_t">,
                          CDirect<CPinnedPair, form, use, Pinned<PairRegisters, "r0", 0>, "uint64_t">],
    !eq(bank, SingleBank): [CDirect<CFp, form, use, SingleRegisters, "uint32_t">, CThroughCore<form, use>],
    !eq(bank, DoubleBank): [CDirect<CFp, form, use, DoubleRegisters, "uint64_t">, CThroughCore<form, use>],
    true: [CDirect<CVector, form, use, VectorRegisters, "uint8x16_t">]);
}

#endif // CDE_FORMS_TD
