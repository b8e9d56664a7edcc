// Real instructions that have each kind of operand, for QEMU to run beside their semantics.
include "riscv.td"

def : InstructionSet<"kinds", "Each kind of operand."> { let c_prefix = "kinds_"; }

// One of each format that a real instruction has as it is.
def sub : R<usize, (ins usize:$a, usize:$b), "`sub`", 0x33, 0, 0x20>, Semantics<"(a - b) as usize">;
def xori : I<isize, (ins isize:$a, SImm<12>:$n), "`xori`", 0x13, 4>, Semantics<"a ^ n">;
def lui : U<i32, (ins SImm<20, 12>:$n), "`lui`", 0x37>, Semantics<"n">;
def sh : S<void, (ins Pointer<u16>:$p, SImm<12>:$n, u16:$x), "`sh`", 0x23, 1>, Semantics<"*(p + n) = x;"> {
  let effects = WritesMemory;
  let rules = ["n % 2 == 0"];
}
def c_add : CR<usize, (ins usize:$rd, usize:$b), "`c.add`", 2, 0b1001>, Semantics<"(rd + b) as usize">;
def c_li : CI<isize, (ins SImm<6>:$n), "`c.li`", 1, 0b010>, Semantics<"n">;
def c_sub : CA<usize, (ins usize:$rd, usize:$b), "`c.sub`", 1, 0b100011, 0>, Semantics<"(rd - b) as usize">;
def c_andi : CB<isize, (ins isize:$rd, SImm<6>:$n), "`c.andi`", 1, 0b100, 2>, Semantics<"rd & n">;

// An immediate whose range follows the XLEN, and words that are not extended.
def srli : Instruction<usize, (ins usize:$a, BitIndex:$n), "`srli`", "000000 n[5:0] a 101 result 0010011">,
    Semantics<"a >> n">;
def divuw : R<u32w, (ins u32w:$a, u32w:$b), "`divuw`", 0x3b, 5, 1>, Semantics<"if b == 0 { u32::MAX } else { a / b }"> {
  let requires = [Rv64];
}

// Pairs, of which one is read and written.
foreach it = [["d", "011"], ["q", "100"]] in {
  defvar type = !if(!eq(it[0], "d"), u64, u128);
  defvar pair = !if(!eq(it[0], "d"), Pair32, Pair64);
  def "amocas_" # it[0] : Instruction<type, (ins type:$rd, type:$new, Pointer<type>:$p), "`amocas`",
      "0010100 new p " # it[1] # " rd 0101111">, Semantics<"let old = *p; if old == rd { *p = new; } old"> {
    let registers = (ins pair:$rd, pair:$new);
    let effects = WritesMemory;
  }
}

// QEMU refuses these if a result has the register of the address.
def lwd : Instruction<Results<(ins i32:$low, i32:$high)>, (ins ConstPointer<i32>:$p), "`th.lwd`",
    "11100 00 high p 100 low 0001011">, Semantics<"(*p, *(p + 4))"> {
  let effects = ReadsMemory;
  let distinct = [["low", "high", "p"]];
}
def lhia : Instruction<i16, (ins Updated<ConstPointer<i16>>:$p, SImm<5, 1>:$step), "`th.lhia`",
    "00111 01 step[5:1] p 100 result 0001011">, Semantics<"let at = *p; *p = at + step; *at"> {
  let effects = ReadsMemory;
  let distinct = [["result", "p"]];
}

// Assembly has several results too. `a` is one of them.
def sum_and_less : Intrinsic<Results<(ins usize:$a, bool:$less)>, (ins usize:$a, usize:$b, Updated<u8>:$count), "Three.">,
    Semantics<"*count = (*count + 1) as u8; ((a + b) as usize, a < b)"> {
  let lowerings = [Asm<RiscV, "sltu $less, $a, $b\nadd $a, $a, $b\naddi $count, $count, 1">];
}
