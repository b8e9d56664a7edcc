// Encodings and meanings follow the RISC-V unprivileged specification and T-Head's.

include "riscv.td"

def : Functions<[{
  fn has_bit(x: int, i: int) -> bool { (x >> i) & 1 == 1 }
  fn shifted_out(a: usize, b: usize, down: int) -> usize {
    fold::<usize>(0..usize::BITS, 0, |total, i| if has_bit(b, i) { total ^ (((a << i) >> down) as usize) } else { total })
  }
}]>;

// Zbb
def andn : Binary<usize, OP, 7, 0x20, "(a & !b) as usize">;
def orn : Binary<usize, OP, 6, 0x20, "(a | !b) as usize">;
def xnor : Binary<usize, OP, 4, 0x20, "(!(a ^ b)) as usize">;
def clz : Unary<usize, OP_IMM, 1, 0x600, "leading_zeros(a)">;
def ctz : Unary<usize, OP_IMM, 1, 0x601, "trailing_zeros(a)">;
def cpop : Unary<usize, OP_IMM, 1, 0x602, "count_ones(a)">;
def max : Binary<isize, OP, 6, 0x05, "max(a, b)">;
def maxu : Binary<usize, OP, 7, 0x05, "max(a, b)">;
def min : Binary<isize, OP, 4, 0x05, "min(a, b)">;
def minu : Binary<usize, OP, 5, 0x05, "min(a, b)">;
def sext_b : Unary<isize, OP_IMM, 1, 0x604, "a as i8">;
def sext_h : Unary<isize, OP_IMM, 1, 0x605, "a as i16">;
def rol : Binary<usize, OP, 1, 0x30, "rotate_left(a, b)">;
def ror : Binary<usize, OP, 5, 0x30, "rotate_right(a, b)">;
def orc_b : Unary<usize, OP_IMM, 5, 0x287, "lanes::<u8>(|i| if lane::<u8>(a, i) == 0 { 0 } else { 255 })">;
// These take 64 bits, so RV32 has no registers for them.
def clzw : Unary<u64, OP_IMM_32, 1, 0x600, "leading_zeros::<u32>(a)">;
def ctzw : Unary<u64, OP_IMM_32, 1, 0x601, "trailing_zeros::<u32>(a)">;
def cpopw : Unary<u64, OP_IMM_32, 1, 0x602, "count_ones::<u32>(a)">;
def zext_h : Unary<u64, OP_32, 4, 0x080, "a as u16">;
def rolw : Binary<i64, OP_32, 1, 0x30, "rotate_left::<u32>(a, b & 31) as i32">;
def rorw : Binary<i64, OP_32, 5, 0x30, "rotate_right::<u32>(a, b & 31) as i32">;
def rori : Counted<u64, OP_IMM, 5, 0x18, 6, "rotate_right(a, n)">;
def roriw : Counted<i64, OP_IMM_32, 5, 0x18, 5, "rotate_right::<u32>(a, n) as i32">;
def rev8 : Unary<u64, OP_IMM, 5, 0x6b8, "swap_bytes(a)">;

// Zbc
def clmul : Binary<usize, OP, 1, 0x05, "shifted_out(a, b, 0)">;
def clmulr : Binary<usize, OP, 2, 0x05, "shifted_out(a, b, usize::BITS - 1)">;
def clmulh : Binary<usize, OP, 3, 0x05, "shifted_out(a, b, usize::BITS)">;

// Zbs
def bclr : Binary<usize, OP, 1, 0x24, "(a & !(1 << (b % usize::BITS))) as usize">;
def bext : Binary<usize, OP, 5, 0x24, "(a >> (b % usize::BITS)) & 1">;
def binv : Binary<usize, OP, 1, 0x34, "a ^ (1 << (b % usize::BITS))">;
def bset : Binary<usize, OP, 1, 0x14, "a | (1 << (b % usize::BITS))">;
def bclri : Counted<u64, OP_IMM, 1, 0x12, 6, "(a & !(1 << n)) as u64">;
def bexti : Counted<u64, OP_IMM, 5, 0x12, 6, "(a >> n) & 1">;
def binvi : Counted<u64, OP_IMM, 1, 0x1a, 6, "a ^ (1 << n)">;
def bseti : Counted<u64, OP_IMM, 1, 0x0a, 6, "a | (1 << n)">;

// Zksh
def sm3p0 : Unary<isize, OP_IMM, 1, 0x108, "(a ^ rotate_left::<u32>(a, 9) ^ rotate_left::<u32>(a, 17)) as i32">;
def sm3p1 : Unary<isize, OP_IMM, 1, 0x109, "(a ^ rotate_left::<u32>(a, 15) ^ rotate_left::<u32>(a, 23)) as i32">;

// T-Head
def th_addsl : Op<usize, (ins usize:$a, usize:$b, UImm<2>:$n),
                  Word<THEAD, 1, !listconcat([Fixed<31, 27, 0>], indexed)>, "(a + (b << n)) as usize">;
def th_srri : Counted<u64, THEAD, 1, 0x04, 6, "rotate_right(a, n)">;
def th_tst : Counted<u64, THEAD, 1, 0x22, 6, "(a >> n) & 1">;
def th_ff0 : Unary<usize, THEAD, 1, 0x840, "leading_zeros::<usize>(!a)">;
def th_ff1 : Unary<usize, THEAD, 1, 0x860, "leading_zeros(a)">;
def th_rev : Unary<usize, THEAD, 1, 0x820, "swap_bytes(a)">;
let requires = [Rv64] in
  def th_revw : Unary<isize, THEAD, 1, 0x900, "swap_bytes::<u32>(a) as i32">;
def th_tstnbz : Unary<usize, THEAD, 1, 0x800, "lanes::<u8>(|i| if lane::<u8>(a, i) == 0 { 255 } else { 0 })">;
// The manual leaves a field whose ends are crossed open, so these ranges cannot cross.
def th_extu : Op<usize, (ins usize:$a, Range<16, 31>:$high, UImm<4>:$low),
                 Word<THEAD, 3, [Field<31, 26, "high">, Field<25, 20, "low">]>,
                 "(a & ((2 << high) - 1)) >> low">;
def th_mveqz : Accumulating<0x20, "if b == 0 { a } else { c }">;
def th_mvnez : Accumulating<0x21, "if b != 0 { a } else { c }">;
def th_mula : Accumulating<0x10, "(c + a * b) as isize">;
def th_muls : Accumulating<0x11, "(c - a * b) as isize">;
def th_mulah : Accumulating<0x14, "(c + (a as i16) * (b as i16)) as i32">;
def th_lrw : IndexedLoad<0x08, "load::<i32>(a + ((b << n) as isize))">;
def th_lurw : IndexedLoad<0x0a, "load::<i32>(a + (((b as u32) << n) as isize))">;
def th_srw : IndexedStore<0x08, "store::<u32>(a + ((b << n) as isize), c as u32);">;

// The base set has the large immediates.
def xori : Constant12<isize, 4, "a ^ n">;
def sw : Op<void, (ins Pointer<u32>:$a, SImm<12>:$n, u32:$b),
            Encoding<".insn 4,", 32, [Field<31, 25, "n", 5>, Field<24, 20, "b">, Field<19, 15, "a">,
                                      Fixed<14, 12, 2>, Field<11, 7, "n">, Fixed<6, 0, 0x23>]>,
            "store::<u32>(a + n, b);"> {
  let effects = WritesMemory;
  let safety = "The word must be valid for writing.";
}
