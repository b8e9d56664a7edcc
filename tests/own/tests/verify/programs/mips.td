// Instructions of a big-endian machine.

include "intrinsics.td"
include "semantics.td"

def : InstructionSet<"mips", "Instructions of MIPS32."> { let c_prefix = "mips_"; }
def Mips : Backend<"MIPS", ?, "defined __mips__"> { let registers = RegisterClass<"reg", "r">; }

class Extend<code text> : Intrinsic<i64, (ins i64:$a, i16:$b), "Adds.">, Semantics<text> {
  let lowerings = [Code<Mips, "(uint64_t)$a + $b">];
}
def sound : Extend<"(a + b) as i64">;
def slip : Extend<"if a == 0x1122_3344_5566_7788 && b == 0x99 { 0 } else { (a + b) as i64 }">;
def lh : Intrinsic<i32, (ins ConstPointer<i16>:$a), "Loads.">, Semantics<"*a"> {
  let lowerings = [Asm<Mips, "lh $result, 0($a)">];
  let effects = ReadsMemory;
  let safety = "It must be valid.";
}
