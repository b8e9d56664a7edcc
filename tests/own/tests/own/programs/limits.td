// Instructions at the limits of their fields and registers. This follows `by_hand.td`,
// and uses its registers and back ends.

class Op<Type result, dag operands, list<Lowering> how> : Intrinsic<result, operands, "An operation."> {
  let lowerings = how;
}
def Nothing : Code<Backend<"Rust", "", ?>, "unimplemented!()">;

def flip : Op<u64, (ins u64:$a), [Asm<RiscV, "not $result, $a">, Nothing]>;
def Words : TypeSet<"Word", [u32, u64], "A word.">;
def T : TypeParameter<"T", Words>;
class Negate<Type type> : Asm<RiscV, "neg $result, $a"> { let only = [type]; }
def negate : Op<T, (ins T:$a), [Negate<u32>, Negate<u64>]>;
def invert : Op<T, (ins T:$a), [Asm<RiscV, "not $result, $a">]>;

// `slli`, whose count has five bits here.
def Shift : Encoded<RiscV, Encoding<".insn 4,", 32, [Fixed<31, 25, 0>, Field<24, 20, "count">,
    Field<19, 15, "a">, Fixed<14, 12, 1>, Field<11, 7, "result">, Fixed<6, 0, 0x13>]>> {
  let slots = [Constant<"count", "$bytes * 8">];
}
def shift : Op<usize, (ins usize:$a, UImm<3>:$bytes), [Shift]>;

// `lui` and `ori`, between which one number is split.
def Split : Asm<RiscV, "$0\n$1", [
    Encoding<".insn 4,", 32, [Field<31, 12, "high">, Fixed<11, 0, 0x537>]>,
    Encoding<".insn 4,", 32, [Fixed<31, 31, 0>, Field<30, 20, "low">, Fixed<19, 0, 0x56513>]>]> {
  let slots = [Constant<"high", "$n >> 12">, Constant<"low", "$n">, Out<"result", Pinned<X, "a0", 10>>];
}
def constant : Op<usize, (ins UImm<20>:$n), [Split]>;

// The compiler may choose others than these eight, which are numbered as in a compressed instruction.
def Short : RegisterClass<"reg", "r", [Registers<"s", 0, 1, 0>, Registers<"a", 0, 5, 2>]>;
def Send : Encoded<RiscV, Encoding<".insn 4,", 32, [Fixed<31, 25, 0>, Field<24, 20, "data">,
    Fixed<19, 18, 0>, Field<17, 15, "port">, Fixed<14, 0, 0x700b>]>> {
  let slots = [In<"port", Short>];
}
def send : Op<void, (ins usize:$port, usize:$data), [Send]> { let effects = Volatile; }

def old : Op<usize, (ins usize:$a), [Asm<RiscV, "mv $result, $a">]> {
  let attributes = [[{deprecated(since = "0.1.0", note = "use \"new\", inline")}]];
}

// `lw` extends the sign, so the word that it is compared with must have the same done to it.
def Differs : Asm<RiscV, "lw $result, 0($from)\nxor $result, $result, $word">;
def differs : Op<usize, (ins ConstPointer<u32>:$from, u32:$word), [Differs]> {
  let effects = ReadsMemory;
  let safety = "`from` must be valid.";
}

// This mnemonic ends as those of words do, and gives none.
def Swapped : Asm<RiscV, "csrw fflags, zero\ncsrrw $result, fflags, zero\nxor $result, $result, $word">;
def swapped : Op<usize, (ins u32:$word), [Swapped]> { let effects = Volatile; }

// `xori a6, a6, 2`. In C, a pinned register that the text does not name could be half of a pair.
def OnlyC : Backend<"C", ?, "defined __riscv"> { let registers = X; }
def Toggle : Asm<OnlyC, ".insn 4, 0x00284813"> { let slots = [InOut<"result", Pinned<X, "a6", 16>, "$a">]; }
def toggle : Op<usize, (ins bool:$a), [Toggle, Code<Backend<"Rust", "", ?>, "0">]>;
def toggle_long : Op<u8, (ins u64:$a), [Toggle, Code<Backend<"Rust", "", ?>, "0">]>;
