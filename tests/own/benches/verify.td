// With those of the tests, 100 real instructions.

include "real.td"

// RV64I
def add : Binary<i64, OP, 0, 0x00, "(a + b) as i64">;
def sub : Binary<i64, OP, 0, 0x20, "(a - b) as i64">;
def sll : Binary<u64, OP, 1, 0x00, "(a << (b & 63)) as u64">;
def slt : Binary<i64, OP, 2, 0x00, "(a < b) as i64">;
def sltu : Binary<u64, OP, 3, 0x00, "(a < b) as u64">;
def xor : Binary<u64, OP, 4, 0x00, "a ^ b">;
def srl : Binary<u64, OP, 5, 0x00, "a >> (b & 63)">;
def sra : Binary<i64, OP, 5, 0x20, "a >> (b & 63)">;
def or : Binary<u64, OP, 6, 0x00, "a | b">;
def and : Binary<u64, OP, 7, 0x00, "a & b">;
def addw : Binary<i64, OP_32, 0, 0x00, "(a + b) as i32">;
def subw : Binary<i64, OP_32, 0, 0x20, "(a - b) as i32">;
def sllw : Binary<i64, OP_32, 1, 0x00, "(a << (b & 31)) as i32">;
def srlw : Binary<i64, OP_32, 5, 0x00, "((a as u32) >> (b & 31)) as i32">;
def sraw : Binary<i64, OP_32, 5, 0x20, "(a as i32) >> (b & 31)">;
def addi : Constant12<i64, 0, "(a + n) as i64">;
def slti : Constant12<i64, 2, "(a < n) as i64">;
def sltiu : Constant12<u64, 3, "(a < (n as u64)) as u64">;
def ori : Constant12<i64, 6, "a | n">;
def andi : Constant12<i64, 7, "a & n">;
def slli : Counted<u64, OP_IMM, 1, 0x00, 6, "(a << n) as u64">;
def srli : Counted<u64, OP_IMM, 5, 0x00, 6, "a >> n">;
def srai : Counted<i64, OP_IMM, 5, 0x10, 6, "a >> n">;

// M
def mul : Binary<i64, OP, 0, 0x01, "(a * b) as i64">;
def mulh : Binary<i64, OP, 1, 0x01, "((a * b) >> 64) as i64">;
def mulhsu : Binary<i64, OP, 2, 0x01, "((a * (b as u64)) >> 64) as i64">;
def mulhu : Binary<u64, OP, 3, 0x01, "(a * b) >> 64">;
def div : Binary<i64, OP, 4, 0x01, "if b == 0 { -1 } else { (a / b) as i64 }">;
def divu : Binary<u64, OP, 5, 0x01, "if b == 0 { u64::MAX } else { a / b }">;
def rem : Binary<i64, OP, 6, 0x01, "(a % b) as i64">;
def remu : Binary<u64, OP, 7, 0x01, "a % b">;
def mulw : Binary<i64, OP_32, 0, 0x01, "(a * b) as i32">;

// Zba
foreach n = [1, 2, 3] in
  def "sh" # n # "add" : Binary<u64, OP, !mul(n, 2), 0x10, "((a << " # n # ") + b) as u64">;
def add_uw : Binary<u64, OP_32, 0, 0x04, "((a as u32) + b) as u64">;

// Zknh
def : Functions<[{
  fn rotations<T>(a: int, x: int, y: int, z: int) -> T { rotate_right::<T>(a, x) ^ rotate_right::<T>(a, y) ^ rotate_right::<T>(a, z) }
  fn sigma<T>(a: int, x: int, y: int, z: int) -> T { rotate_right::<T>(a, x) ^ rotate_right::<T>(a, y) ^ ((a as T) >> z) }
}]>;
def sha256sum0 : Unary<i64, OP_IMM, 1, 0x100, "rotations::<u32>(a, 2, 13, 22) as i32">;
def sha256sum1 : Unary<i64, OP_IMM, 1, 0x101, "rotations::<u32>(a, 6, 11, 25) as i32">;
def sha256sig0 : Unary<i64, OP_IMM, 1, 0x102, "sigma::<u32>(a, 7, 18, 3) as i32">;
def sha256sig1 : Unary<i64, OP_IMM, 1, 0x103, "sigma::<u32>(a, 17, 19, 10) as i32">;
def sha512sum0 : Unary<u64, OP_IMM, 1, 0x104, "rotations::<u64>(a, 28, 34, 39)">;
def sha512sum1 : Unary<u64, OP_IMM, 1, 0x105, "rotations::<u64>(a, 14, 18, 41)">;
def sha512sig0 : Unary<u64, OP_IMM, 1, 0x106, "sigma::<u64>(a, 1, 8, 7)">;
def sha512sig1 : Unary<u64, OP_IMM, 1, 0x107, "sigma::<u64>(a, 19, 61, 6)">;
