// What can be checked depends on the build.

include "host.td"

def Avx : Requirement<"Avx", "AVX-512", [{target_feature = "avx512f"}], "defined __AVX512F__">;
def Fallback : Backend<"fallback", "unix", "defined __unix__">;

class Same : Intrinsic<u32, (ins u32:$a), "Gives its operand.">;
class Meant : Same, Semantics<"a">;

def sound : Meant { let lowerings = [Code<X86, "$a">]; }
def hidden_slip : Meant { let lowerings = [Code<X86, "$a">, Code<Fallback, "$a | 1">]; }
def hidden_nonsense : Meant { let lowerings = [Code<X86, "$a">, Code<Fallback, "$a + undeclared">]; }
def slip_in_rust : Meant { let lowerings = [Code<InC_, "$a">, Code<InRust_, "$a.max(1)">]; }
def panic_in_rust : Meant { let lowerings = [Code<InC_, "$a">, Code<InRust_, "assert!($a != 2); $a">]; }
def nonsense_in_rust : Meant { let lowerings = [Code<InC_, "$a">, Code<InRust_, "$a.nonsense()">]; }
def unmeant : Same { let lowerings = [Code<X86, "$a">]; }
def foreign : Meant { let lowerings = [Code<Elsewhere, "$a">]; }
def demanding : Meant { let lowerings = [Code<X86, "$a">]; let requires = [Avx]; }
