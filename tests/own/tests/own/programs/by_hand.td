// RISC-V without `riscv.td`: its registers, a format and three instructions.

include "intrinsics.td"
include "semantics.td"

def : InstructionSet<"bits", "Custom RISC-V instructions."> {
  let c_prefix = "bits_";
}

// The compiler chooses registers by name, and an encoding needs their numbers.
def X : RegisterClass<"reg", "r", [
  Register<"zero", 0>, Register<"ra", 1>, Register<"sp", 2>, Register<"gp", 3>, Register<"tp", 4>,
  Registers<"t", 0, 2, 5>, Registers<"s", 0, 1, 8>, Registers<"a", 0, 7, 10>,
  Registers<"s", 2, 11, 18>, Registers<"t", 3, 6, 28>,
]>;

// When the instructions are there, in Rust and in C.
def RiscV : Backend<"RISC-V", [{any(target_arch = "riscv32", target_arch = "riscv64")}], "defined __riscv"> {
  let registers = X;
  let keeps_flags = 1;
}

// For an instruction that RV32 lacks: `let requires = [Rv64];`.
def Rv64 : Requirement<"Rv64", "RV64", [{not(target_arch = "riscv32")}], "__riscv_xlen == 64">;

// An instruction under the major opcode `custom-0`. `fields` fill bits 31-20 and 11-7.
class Custom<Type result, dag operands, string summary, int funct3, list<EncodingPart> fields>
    : Intrinsic<result, operands, summary> {
  let opcode = Encoding<".insn 4,", 32,
      !listconcat(fields, [Field<19, 15, "a">, Fixed<14, 12, funct3>, Fixed<6, 0, 0b0001011>])>;
  let lowerings = [Encoded<RiscV, opcode>];
  let safety = "The core must have this instruction.";
}

// Two registers. `usize` is as wide as a register on RV32 and on RV64.
def average : Custom<usize, (ins usize:$a, usize:$b), "The mean of `a` and `b`, rounded down.",
    0b000, [Fixed<31, 25, 0>, Field<24, 20, "b">, Field<11, 7, "result">]>,
    Semantics<[{ (a + b) >> 1 }]>;

// A signed immediate, from -2048 to 2047.
def add_saturating : Custom<isize, (ins isize:$a, SImm<12>:$addend), "Adds a constant, and saturates.",
    0b001, [Field<31, 20, "addend">, Field<11, 7, "result">]>,
    Semantics<[{ sat::<isize>(a + addend) }]>;

// A scaled and split immediate: a multiple of 4, whose bits 13-7 and 6-2 lie apart.
def accumulate : Custom<void, (ins Pointer<u32>:$a, SImm<12, 2>:$offset, u32:$b),
    "Adds `b` to the word that lies `offset` bytes after `a`.",
    0b010, [Field<31, 25, "offset", 7>, Field<24, 20, "b">, Field<11, 7, "offset", 2>]>,
    Semantics<[{ *(a + offset) = (*(a + offset) + b) as u32; }]> {
  let effects = WritesMemory;
  let safety = "The core must have this instruction, and the word must be aligned and valid for reading and writing.";
}

