// The formats of RISC-V. No compiler is told of the extensions, so none can use them for a model.

include "intrinsics.td"
include "semantics.td"

def : InstructionSet<"real", "Instructions that QEMU runs."> { let c_prefix = "real_"; }

def X : RegisterClass<"reg", "r", [
  Register<"zero", 0>, Register<"ra", 1>, Register<"sp", 2>, Register<"gp", 3>, Register<"tp", 4>,
  Registers<"t", 0, 2, 5>, Registers<"s", 0, 1, 8>, Registers<"a", 0, 7, 10>,
  Registers<"s", 2, 11, 18>, Registers<"t", 3, 6, 28>,
]>;
def RiscV : Backend<"RISC-V", [{any(target_arch = "riscv32", target_arch = "riscv64")}], "defined __riscv"> {
  let registers = X;
}
def Rv64 : Requirement<"Rv64", "RV64", [{target_arch = "riscv64"}], "__riscv_xlen == 64">;

defvar OP = 0x33;
defvar OP_32 = 0x3b;
defvar OP_IMM = 0x13;
defvar OP_IMM_32 = 0x1b;
defvar THEAD = 0x0b;

class Word<int major, int funct3, list<EncodingPart> top, string rd = "result", string rs1 = "a">
    : Encoding<".insn 4,", 32,
               !listconcat(top, [Field<19, 15, rs1>, Fixed<14, 12, funct3>, Field<11, 7, rd>, Fixed<6, 0, major>])>;

class Op<Type result, dag operands, Encoding word, code text>
    : Intrinsic<result, operands, "A real instruction.">, Semantics<text> {
  let lowerings = [Encoded<RiscV, word>];
}
class Unary<Type t, int major, int funct3, int funct12, code text>
    : Op<t, (ins t:$a), Word<major, funct3, [Fixed<31, 20, funct12>]>, text>;
class Binary<Type t, int major, int funct3, int funct7, code text>
    : Op<t, (ins t:$a, t:$b), Word<major, funct3, [Fixed<31, 25, funct7>, Field<24, 20, "b">]>, text>;
class Counted<Type t, int major, int funct3, int funct6, int width, code text>
    : Op<t, (ins t:$a, UImm<width>:$n),
         Word<major, funct3, [Fixed<31, !add(20, width), !shl(funct6, !sub(6, width))>, Field<!add(19, width), 20, "n">]>, text>;
class Constant12<Type t, int funct3, code text>
    : Op<t, (ins t:$a, SImm<12>:$n), Word<OP_IMM, funct3, [Field<31, 20, "n">]>, text>;

class TiedTo<string operand, Encoding word> : Encoded<RiscV, word> { let tied = operand; }

// The destination, `c`, is read too.
class Accumulating<int funct7, code text>
    : Intrinsic<isize, (ins isize:$c, isize:$a, isize:$b), "A real instruction.">, Semantics<text> {
  let lowerings = [TiedTo<"c", Word<THEAD, 1, [Fixed<31, 25, funct7>, Field<24, 20, "b">]>>];
}

defvar indexed = [Field<26, 25, "n">, Field<24, 20, "b">];
class IndexedLoad<int funct5, code text>
    : Op<isize, (ins ConstPointer<i32>:$a, isize:$b, UImm<2>:$n),
         Word<THEAD, 4, !listconcat([Fixed<31, 27, funct5>], indexed)>, text> {
  let effects = ReadsMemory;
  let safety = "The word must be valid for reading.";
}
class IndexedStore<int funct5, code text>
    : Op<void, (ins usize:$c, Pointer<u32>:$a, isize:$b, UImm<2>:$n),
         Word<THEAD, 5, !listconcat([Fixed<31, 27, funct5>], indexed), "c">, text> {
  let effects = WritesMemory;
  let safety = "The word must be valid for writing.";
}
