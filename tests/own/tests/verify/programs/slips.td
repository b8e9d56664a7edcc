// Real instructions, each with a slip in its semantics or its encoding. The last has none.

include "riscv.td"

def wrong_sign : Binary<u64, OP, 6, 0x05, "max(a, b)">;
def clz_of_zero : Unary<u64, OP_IMM, 1, 0x600, "min(leading_zeros(a), 63)">;
// `div` of the lowest number by -1 wraps. Neither number is in the text.
def saturating_division : Binary<i64, OP, 4, 0x01, "if b == 0 { -1 } else { sat::<i64>(a / b) }">;
def one_value : Unary<u64, OP_IMM, 1, 0x602, "if a == 0x0123_4567_89ab_cdef { 0 } else { count_ones(a) }">;
def one_pair : Binary<u64, OP, 5, 0x05, "if a == 0xdead_beef && b == 0x1234_5678_9abc { b } else { min(a, b) }">;
def one_triple : Accumulating<0x10, "if c == 111_111 && a == 222_222 && b == 333_333 { 0 } else { (c + a * b) as isize }">;
// `sltiu` with 1999, which only the neighbour of the constant shows.
def off_by_one : Unary<u64, OP_IMM, 3, 1999, "(a < 2000) as u64">;
def one_count : Counted<u64, OP_IMM, 5, 0x18, 6, "if n * n == 1369 { a } else { rotate_right(a, n) }">;
def one_value_and_constant : Constant12<i64, 4, "if n == -1234 && a == 987_654_321 { 0 } else { a ^ n }">;
def lowest_constant : Constant12<i64, 0, "(a + sat::<i12>(n - 1) + 1) as i64">;
def one_lane : Unary<u64, OP_IMM, 5, 0x287,
    "lanes::<u8>(|i| if lane::<u8>(a, i) == 0 || (i == 5 && lane::<u8>(a, i) == 0x93) { 0 } else { 255 })">;
def one_field : Unary<u64, OP_IMM, 5, 0x6b8, "if (a >> 19) as u32 == 0x7654_3211 { a } else { swap_bytes(a) }">;
def one_sum : Binary<u64, OP, 7, 0x05, "if (a + b) as u64 == 0x5bd1_e995 && a > b << 8 { 0 } else { max(a, b) }">;
def signed_index : IndexedLoad<0x08, "load::<i32>(a + (((b as i32) << n) as isize))">;
def one_loaded_value : IndexedLoad<0x08, "let x = load::<i32>(a + ((b << n) as isize)); if x == 0x600d_f00d { 0 } else { x }">;
def short_store : IndexedStore<0x08, "store::<u16>(a + ((b << n) as isize), c as u16);">;
def crossed_bits : Op<i64, (ins i64:$a, SImm<12>:$n),
    Word<OP_IMM, 4, [Field<31, 28, "n", 8>, Field<27, 27, "n", 6>, Field<26, 26, "n", 7>, Field<25, 20, "n">]>, "a ^ n">;

def sound : Binary<u64, OP, 7, 0x05, "max(a, b)">;
