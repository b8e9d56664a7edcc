// Instructions of x86-64, which need no simulator.

include "intrinsics.td"
include "semantics.td"

def : InstructionSet<"host", "Instructions of this machine."> {
  let c_prefix = "host_";
  let c_prologue = "#include <emmintrin.h>\n#include <stdlib.h>";
  let imports = ["core::arch::x86_64::*"];
}

def X86 : Backend<"x86-64", [{target_arch = "x86_64"}], "defined __x86_64__">;
def InC_ : Backend<"C", ?, "defined __x86_64__">;
def InRust_ : Backend<"Rust", [{target_arch = "x86_64"}], ?>;
def Elsewhere : Backend<"Hexagon", [{target_arch = "hexagon"}], "defined __hexagon__">;

class Op<Type result, dag operands, code text, code in_c, code in_rust>
    : Intrinsic<result, operands, "An operation.">, Semantics<text> {
  let lowerings = [Code<InC_, in_c>, Code<InRust_, in_rust>];
}
// Rust gets it right.
class Increment<code in_c> : Op<u32, (ins u32:$a), "(a + 1) as u32", in_c, "$a.wrapping_add(1)">;
