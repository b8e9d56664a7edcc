// RISC-V: its registers, its formats and its custom opcodes. `docs/riscv.md` has examples.
//
//   def mean : R<usize, (ins usize:$a, usize:$b), "The mean.", Custom0, 0b000, 0b0000000>,
//              Semantics<[{ (a + b) >> 1 }]>;

#ifndef INTRINSICS_RISCV_TD
#define INTRINSICS_RISCV_TD

include "intrinsics.td"
include "immediates.td"
include "operand-rules.td"
include "releases.td"
include "semantics.td"

//------------------------------------------------------------------------------
// What an instruction can require
//------------------------------------------------------------------------------

def Rv32 : Requirement<"Rv32", "RV32", [{target_arch = "riscv32"}], "__riscv_xlen == 32">;
def Rv64 : Requirement<"Rv64", "RV64", [{target_arch = "riscv64"}], "__riscv_xlen == 64">;
def Rv32E : Requirement<"Rv32E", "RV32E", [{target_abi = "ilp32e"}], "defined __riscv_32e">;
def Compressed : Requirement<"Compressed", "compressed instructions (C or Zca)",
    [{any(target_feature = "c", target_feature = "zca")}],
    "defined __riscv_compressed || defined __riscv_zca">;

// Stable rustc hides `f` and `d` from `cfg`. Its targets with F have Zicsr, and
// those with D have Zifencei too.
def SingleFloats : Requirement<"SingleFloats", "the F extension",
    [{any(target_feature = "f", target_feature = "zicsr")}], "__riscv_flen >= 32">;
def DoubleFloats : Requirement<"DoubleFloats", "the D extension",
    [{any(target_feature = "d", all(target_feature = "zicsr", target_feature = "zifencei"))}],
    "__riscv_flen >= 64">;

//------------------------------------------------------------------------------
// Registers
//------------------------------------------------------------------------------

// The integer registers. On RV32E the compiler chooses among the first sixteen.
def X : RegisterClass<"reg", "r", [
  Register<"zero", 0>, Register<"ra", 1>, Register<"sp", 2>, Register<"gp", 3>, Register<"tp", 4>,
  Registers<"t", 0, 2, 5>, Registers<"s", 0, 1, 8>, Registers<"a", 0, 7, 10>,
  Registers<"s", 2, 11, 18>, Registers<"t", 3, 6, 28>,
]>;

// The same, for an instruction that reads only their low 32 bits.
def XW : LowBits<X, 32>;

// The float registers.
def F : RegisterClass<"freg", "f", [
  Registers<"ft", 0, 7, 0>, Registers<"fs", 0, 1, 8>, Registers<"fa", 0, 7, 10>,
  Registers<"fs", 2, 11, 18>, Registers<"ft", 8, 11, 28>,
]>;

// One register: `(ins Xn<5>:$a)`.
class Xn<int number_> : Pinned<X, "x" # number_, number_>;
class Fn<int number_> : Pinned<F, "f" # number_, number_>;

// Those that three bits reach, and that rustc does not keep for itself.
def XC : Among<!foreach(n, !range(10, 16), Xn<n>)>;
def FC : Among<!foreach(n, !range(10, 16), Fn<n>)>;

// An even register and the next, for a `u64` on RV32 and a `u128` on RV64.
defvar RiscVPairs = !foreach(n, [10, 12, 14, 6], [Xn<n>, Xn<!add(n, 1)>]<Pinned>);
def Pair32 : Pairs<32, RiscVPairs>;
def Pair64 : Pairs<64, RiscVPairs>;

//------------------------------------------------------------------------------
// Operands
//------------------------------------------------------------------------------

// For an instruction that reads only the low 32 bits, as `addw` does. They are
// `i32` and `u32`, but RV64 spends no instruction on extending them.
def i32w : Type<"i32", "int32_t">;
def u32w : Type<"u32", "uint32_t">;

def u128 : Type<"u128", "__uint128_t">;

// The bits of a 16-bit float of either format, in a float register.
def half_bits : Type<"u16", "uint16_t">;

def Address : Type<"*mut core::ffi::c_void", "void *">;
def ConstAddress : Type<"*const core::ffi::c_void", "void const *">;

// The field `rm`. `prefix` starts the names of its constants.
class RoundingMode<string prefix = ""> : Enumeration<"RoundingMode", [
  Choice<prefix # "RNE", 0, "Round to nearest, and a tie to even.", "rne">,
  Choice<prefix # "RTZ", 1, "Round towards zero.", "rtz">,
  Choice<prefix # "RDN", 2, "Round down.", "rdn">,
  Choice<prefix # "RUP", 3, "Round up.", "rup">,
  Choice<prefix # "RMM", 4, "Round to nearest, and a tie away from zero.", "rmm">,
  Choice<prefix # "DYN", 7, "Round as the register `frm` says.", "dyn">,
]>;

// Nobody has said what it does, so it stays in order with all else.
def UnknownEffects : Effects<1, 1, 1>;

def RiscV : Backend<"RISC-V", [{any(target_arch = "riscv32", target_arch = "riscv64")}], "defined __riscv"> {
  let registers = X;
  let passing = [
    InRegisters<i32w, XW>, InRegisters<u32w, XW>,
    InRegisters<f32, F>, InRegisters<f64, F>, InRegisters<half_bits, F>,
    // The bits above a narrow float must be ones.
    InRust<half_bits, "f32", "f32::from_bits(0xffff_0000 | $value as u32)", "$value.to_bits() as u16">,
    InC<half_bits, "float",
        "({ uint32_t __b = 0xffff0000u | $value; float __f; __builtin_memcpy(&__f, &__b, 4); __f; })",
        "uint32_t __b; __builtin_memcpy(&__b, &$value, 4); (uint16_t)__b">,
  ];
}

//------------------------------------------------------------------------------
// Instructions
//------------------------------------------------------------------------------

class RiscVNames<dag list_> {
  list<string> all = !foreach(i, !range(!size(list_)), !getdagname(list_, i));
}
class RiscVKinds<dag list_> {
  list<OperandKind> all = !foreach(i, !range(!size(list_)), !getdagarg<OperandKind>(list_, i));
  list<Type> types = !foreach(kind, !filter(kind, all, !isa<Type>(kind)), !cast<Type>(kind));
}

// What the types and the registers of an instruction need of the build.
class RiscVNeeds<list<Type> outer, dag registers> {
  defvar types = !foldl(outer, outer, all, type,
      !if(!isa<OfBuiltInOperandRules>(type), !listconcat(all, type.parts), all));
  defvar classes = !foreach(i, !range(!size(registers)), !getdagarg<RegisterClass>(registers, i));
  list<Requirement> all = !listconcat(
      !cond(!not(!empty(!filter(type, types, !eq(type, f64)))): [DoubleFloats],
            !not(!empty(!filter(type, types, !or(!eq(type, f32), !eq(type, half_bits))))): [SingleFloats],
            true: []<Requirement>),
      !if(!empty(!filter(it, classes, !eq(it, Pair32))), []<Requirement>, [Rv32]),
      !if(!empty(!filter(it, classes, !eq(it, Pair64))), []<Requirement>, [Rv64]));
}

class RiscVLowering<Encoding encoding, string tied_, dag registers, list<list<string>> distinct_,
                    Verification verified_>
    : Encoded<RiscV, encoding>, Allocation<registers, distinct_> {
  let tied = tied_;
  let keeps_inputs = 1;
  let verified = verified_;
}

// What all formats share.
class RiscVInstruction<Type result_, dag operands_, string summary_, Encoding encoding>
    : Intrinsic<result_, operands_, summary_>, Rules, Implies<[]> {
  // The operand that the result overwrites: by default a register that is named `rd`.
  string tied = !if(!or(!eq(result_, void), !isa<Tuple>(result_)), "",
      !interleave(!foreach(i, !filter(i, !range(!size(operands_)),
          !and(!eq(!getdagname(operands_, i), "rd"), !isa<Type>(!getdagarg<OperandKind>(operands_, i)))),
          "rd"), ""));
  // Other registers than the type's own: `(ins Pair32:$a, XC:$result)`.
  dag registers = (ins);
  // Operands that must not share a register: `[["result", "base"]]`.
  list<list<string>> distinct = [];
  Verification verified = NotVerified;
  list<Requirement> format_needs = [];

  let opcode = encoding;
  let lowerings = [RiscVLowering<opcode, tied, registers, distinct, verified>];
  let implied = !listconcat(format_needs,
      RiscVNeeds<!listconcat([result_], RiscVKinds<operands_>.types), registers>.all);
  let safety = "The core must have this instruction" # !cond(
      !eq(effects, UnknownEffects): ". Its effects are not stated: it must write no register but its results, "
          # "read none of those that is no operand, and touch only memory that is valid for that.",
      !or(effects.reads, effects.writes): ", and all the memory that it touches must be valid for that.",
      true: ".");
}

// Any instruction of 16, 32, 48 or 64 bits, as a manual draws it. A bare name has five bits:
//
//   "imm[11:5] b a 010 imm[4:0] 0100011"
class Instruction<Type result_, dag operands_, string summary_, string diagram>
    : RiscVInstruction<result_, operands_, summary_, Diagram<".insn $bytes,", [16, 32, 48, 64], 5, diagram>>;

// The same, with its assembly in place of a summary.
class Imported<Type result_, dag operands_, string syntax_, string diagram>
    : Instruction<result_, operands_, "`" # syntax_ # "`", diagram> {
  let syntax = syntax_;
}

//------------------------------------------------------------------------------
// Formats
//------------------------------------------------------------------------------
//
// The result goes in the field `rd`, as does an operand of that name. The last
// immediate goes in the immediate's field, if there is one, less the `shift` of a
// `UImm` or an `SImm`. The other operands fill `rs1`, `rs2` and `rs3` in their order.
// A field that is left over is zero.

// The major opcodes that the standard leaves to vendors.
defvar Custom0 = 0b0001011;
defvar Custom1 = 0b0101011;
defvar Custom2 = 0b1011011;
defvar Custom3 = 0b1111011;

// Gives each operand its field.
class RiscVFields<Type result, dag operands, bit has_immediate, int most> {
  defvar names = RiscVNames<operands>.all;
  defvar kinds = RiscVKinds<operands>.all;
  defvar others = !filter(i, !range(!size(operands)), !ne(names[i], "rd"));
  defvar last = !foldl(-1, others, found, i, !if(!and(has_immediate, !isa<Immediate>(kinds[i])), i, found));
  defvar sources = !foreach(i, !filter(i, others, !ne(i, last)), names[i]);

  string rd = !cond(!ne(!size(others), !size(names)): "rd", !eq(result, void): "", true: "result");
  list<string> left_over = !foreach(i, !filter(i, !range(sources), !ge(i, most)), sources[i]);
  list<string> rs = !listconcat(sources, ["", "", ""]);
  string imm = !foldl("", others, found, i, !if(!eq(i, last), names[i], found));
  int shift = !foldl(0, others, found, i, !if(!and(!eq(i, last), !or(!isa<UImm>(kinds[i]), !isa<SImm>(kinds[i]))),
      !logtwo(!cast<Range>(kinds[i]).step), found));
}

class RiscVFormat<Type result_, dag operands_, string summary_, RiscVFields f, Encoding encoding>
    : RiscVInstruction<result_, operands_, summary_, encoding> {
  assert !empty(f.left_over), "this format has no field for `" # !interleave(f.left_over, "`, `")
      # "`: call an operand `rd` to put it there, or draw the encoding with `Instruction`";
}

class RiscVField<int high, int low, string name, int from = 0> {
  EncodingPart part = !if(!empty(name), Fixed<high, low, 0>, Field<high, low, name, from>);
}

class RiscVWord<list<EncodingPart> parts_> : Encoding<".insn 4,", 32, parts_>;

class RiscVR<RiscVFields f, int major, int funct3, list<EncodingPart> top> : RiscVWord<!listconcat(top, [
    RiscVField<19, 15, f.rs[0]>.part, Fixed<14, 12, funct3>, RiscVField<11, 7, f.rd>.part, Fixed<6, 0, major>])>;

// funct7 rs2 rs1 funct3 rd major
class R<Type result_, dag operands_, string summary_, int major, int funct3, int funct7,
        RiscVFields f = RiscVFields<result_, operands_, 0, 2>>
    : RiscVFormat<result_, operands_, summary_, f,
        RiscVR<f, major, funct3, [Fixed<31, 25, funct7>, RiscVField<24, 20, f.rs[1]>.part]>>;

// rs3 funct2 rs2 rs1 funct3 rd major
class R4<Type result_, dag operands_, string summary_, int major, int funct3, int funct2,
         RiscVFields f = RiscVFields<result_, operands_, 0, 3>>
    : RiscVFormat<result_, operands_, summary_, f, RiscVR<f, major, funct3, [
        RiscVField<31, 27, f.rs[2]>.part, Fixed<26, 25, funct2>, RiscVField<24, 20, f.rs[1]>.part]>>;

// imm[11:0] rs1 funct3 rd major
class I<Type result_, dag operands_, string summary_, int major, int funct3,
        RiscVFields f = RiscVFields<result_, operands_, 1, 1>>
    : RiscVFormat<result_, operands_, summary_, f,
        RiscVR<f, major, funct3, [RiscVField<31, 20, f.imm, f.shift>.part]>>;

// imm[11:5] rs2 rs1 funct3 imm[4:0] major
class S<Type result_, dag operands_, string summary_, int major, int funct3,
        RiscVFields f = RiscVFields<result_, operands_, 1, 2>>
    : RiscVFormat<result_, operands_, summary_, f, RiscVWord<[
        RiscVField<31, 25, f.imm, !add(f.shift, 5)>.part, RiscVField<24, 20, f.rs[1]>.part,
        RiscVField<19, 15, f.rs[0]>.part, Fixed<14, 12, funct3>, RiscVField<11, 7, f.imm, f.shift>.part,
        Fixed<6, 0, major>]>>;

// imm[19:0] rd major
class U<Type result_, dag operands_, string summary_, int major,
        RiscVFields f = RiscVFields<result_, operands_, 1, 0>>
    : RiscVFormat<result_, operands_, summary_, f, RiscVWord<[
        RiscVField<31, 12, f.imm, f.shift>.part, RiscVField<11, 7, f.rd>.part, Fixed<6, 0, major>]>>;

// A compressed format. With `is_short`, its register fields have three bits.
class RiscVHalf<Type result_, dag operands_, string summary_, RiscVFields f, bit is_short,
                list<EncodingPart> parts>
    : RiscVFormat<result_, operands_, summary_, f, Encoding<".insn 2,", 16, parts>> {
  defvar names = !listconcat(RiscVNames<operands_>.all, ["result"]);
  defvar kinds = !listconcat(RiscVKinds<operands_>.all, [result_]<OperandKind>);
  defvar short = !filter(i, !range(names), !and(is_short, !isa<Type>(kinds[i]), !ne(kinds[i], void)));
  let registers = !dag(ins, !foreach(i, short,
      !if(!or(!eq(kinds[i], f32), !eq(kinds[i], f64), !eq(kinds[i], half_bits)), FC, XC)),
      !foreach(i, short, names[i]));
  let format_needs = [Compressed];
}

// funct4 rd rs2 op
class CR<Type result_, dag operands_, string summary_, int op, int funct4,
         RiscVFields f = RiscVFields<result_, operands_, 0, 1>>
    : RiscVHalf<result_, operands_, summary_, f, 0, [Fixed<15, 12, funct4>, RiscVField<11, 7, f.rd>.part,
        RiscVField<6, 2, f.rs[0]>.part, Fixed<1, 0, op>]>;

// funct3 imm[5] rd imm[4:0] op
class CI<Type result_, dag operands_, string summary_, int op, int funct3,
         RiscVFields f = RiscVFields<result_, operands_, 1, 0>>
    : RiscVHalf<result_, operands_, summary_, f, 0, [Fixed<15, 13, funct3>,
        RiscVField<12, 12, f.imm, !add(f.shift, 5)>.part, RiscVField<11, 7, f.rd>.part,
        RiscVField<6, 2, f.imm, f.shift>.part, Fixed<1, 0, op>]>;

// funct3 imm[5:0] rs2 op
class CSS<Type result_, dag operands_, string summary_, int op, int funct3,
          RiscVFields f = RiscVFields<result_, operands_, 1, 1>>
    : RiscVHalf<result_, operands_, summary_, f, 0, [Fixed<15, 13, funct3>,
        RiscVField<12, 7, f.imm, f.shift>.part, RiscVField<6, 2, f.rs[0]>.part, Fixed<1, 0, op>]>;

// funct3 imm[7:0] rd' op
class CIW<Type result_, dag operands_, string summary_, int op, int funct3,
          RiscVFields f = RiscVFields<result_, operands_, 1, 0>>
    : RiscVHalf<result_, operands_, summary_, f, 1, [Fixed<15, 13, funct3>,
        RiscVField<12, 5, f.imm, f.shift>.part, RiscVField<4, 2, f.rd>.part, Fixed<1, 0, op>]>;

class RiscVCL<Type result_, dag operands_, string summary_, int op, int funct3, RiscVFields f, string data>
    : RiscVHalf<result_, operands_, summary_, f, 1, [Fixed<15, 13, funct3>,
        RiscVField<12, 10, f.imm, !add(f.shift, 2)>.part, RiscVField<9, 7, f.rs[0]>.part,
        RiscVField<6, 5, f.imm, f.shift>.part, RiscVField<4, 2, data>.part, Fixed<1, 0, op>]>;

// funct3 imm[4:2] rs1' imm[1:0] rd' op
class CL<Type result_, dag operands_, string summary_, int op, int funct3,
         RiscVFields f = RiscVFields<result_, operands_, 1, 1>>
    : RiscVCL<result_, operands_, summary_, op, funct3, f, f.rd>;

// funct3 imm[4:2] rs1' imm[1:0] rs2' op
class CS<Type result_, dag operands_, string summary_, int op, int funct3,
         RiscVFields f = RiscVFields<result_, operands_, 1, 2>>
    : RiscVCL<result_, operands_, summary_, op, funct3, f, f.rs[1]>;

// funct6 rd' funct2 rs2' op
class CA<Type result_, dag operands_, string summary_, int op, int funct6, int funct2,
         RiscVFields f = RiscVFields<result_, operands_, 0, 1>>
    : RiscVHalf<result_, operands_, summary_, f, 1, [Fixed<15, 10, funct6>, RiscVField<9, 7, f.rd>.part,
        Fixed<6, 5, funct2>, RiscVField<4, 2, f.rs[0]>.part, Fixed<1, 0, op>]>;

// funct3 imm[5] funct2 rd' imm[4:0] op
class CB<Type result_, dag operands_, string summary_, int op, int funct3, int funct2,
         RiscVFields f = RiscVFields<result_, operands_, 1, 0>>
    : RiscVHalf<result_, operands_, summary_, f, 1, [Fixed<15, 13, funct3>,
        RiscVField<12, 12, f.imm, !add(f.shift, 5)>.part, Fixed<11, 10, funct2>, RiscVField<9, 7, f.rd>.part,
        RiscVField<6, 2, f.imm, f.shift>.part, Fixed<1, 0, op>]>;

#endif // INTRINSICS_RISCV_TD
