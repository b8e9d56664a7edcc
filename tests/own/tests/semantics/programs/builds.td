// The instructions subtract and the semantics add, so a result shows which ran.

include "intrinsics.td"
include "semantics.td"

def : InstructionSet<"builds", "Instructions that differ from their semantics."> { let c_prefix = "builds_"; }

def Core : Backend<"RV32", [{target_arch = "riscv32"}], "defined __riscv && __riscv_xlen == 32"> {
  let registers = RegisterClass<"reg", "r">;
}
def Zbb : Requirement<"Zbb", "Zbb", [{target_feature = "zbb"}], "defined __riscv_zbb">;

class Op : Intrinsic<u32, (ins u32:$a, u32:$b), "Adds or subtracts.">, Semantics<[{ (a + b) as u32 }]> {
  let lowerings = [Asm<Core, "sub $result, $a, $b">];
}
def plain : Op;
def extended : Op { let requires = [Zbb]; }
