// Instructions that no core has, for what happens at compile time.
include "riscv.td"

def : InstructionSet<"checks", "Checks at compile time.">, Version<2, 13, 4> { let c_prefix = "checks_"; }

def extract : Instruction<usize, (ins usize:$a, BitIndex:$msb, BitIndex:$lsb), "Small enough for a bound.",
    "msb[5:0] lsb[5:0] a 010 result 0001011"> {
  let rules = ["msb >= lsb"];
}
def wide : Instruction<usize, (ins UImm<10>:$x, SImm<10>:$y), "Too large for one.", "x[9:0] y[9:0] result 0101011"> {
  let rules = ["!(x + y * 2 > 100 || x & 3 == 1) && y != -5"];
}
def span : R<usize, (ins UImm<5>:$first, UImm<5>:$count), "It starts with a number.", Custom0, 0, 8> {
  let rules = ["32 >= first + count"];
}
def crowded : R<usize, (ins usize:$a, usize:$b), "The first choice of `b` is taken.", Custom0, 0, 9> {
  let registers = (ins Xn<10>:$a, XC:$b, Xn<10>:$result);
}
def apart : R<usize, (ins usize:$a, usize:$b), "Three registers.", Custom0, 0, 1> {
  let distinct = [["result", "a", "b"]];
}
def Accumulator : PrivateRegisters<"Accumulator", "acc", 4>;
def read : R<usize, (ins Accumulator:$from), "Its value changes out of sight.", Custom0, 0, 2>;
def add_to : R<void, (ins Accumulator:$rd, usize:$a), "Changes it.", Custom0, 0, 3>;

def rusty : R<usize, (ins usize:$a), "For Rust.", Custom0, 0, 4>, OnlyInRust;
def classic : R<usize, (ins usize:$a, UImm<5>:$n), "For C.", Custom0, 0, 5>, Semantics<"a >> n">, OnlyInC;
def old : R<usize, (ins usize:$a), "Replaced.", Custom0, 0, 6>, Deprecated<"2.0.0", "apart", "it is \"slow\"">;
def embedded : R<usize, (ins usize:$a), "For RV32E.", Custom0, 0, 7> { let requires = [Rv32E]; }

def r4 : R4<usize, (ins usize:$a, usize:$b, usize:$c), "R4", Custom2, 5, 2>;
def css : CSS<void, (ins usize:$a, UImm<6>:$n), "CSS", 2, 5> { let effects = Volatile; }
def ciw : CIW<usize, (ins UImm<8>:$n), "CIW", 0, 4>;
def cl : CL<usize, (ins usize:$a, UImm<5>:$n), "CL", 0, 1>;
def cs : CS<void, (ins usize:$a, usize:$b, UImm<5, 1>:$n), "CS", 0, 5> { let effects = Volatile; }
def long : Instruction<usize, (ins UImm<32>:$n), "48 bits.", "n[31:0] 0000 result 0011111">;
