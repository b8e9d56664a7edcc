// Ordinary x86-64 definitions that say less than the compilers need to know.

include "intrinsics.td"

def : InstructionSet<"hazards", "Definitions that leave much unsaid."> {
  let c_prefix = "h_";
  let items = [{
    macro_rules! bits { ($($index:expr),*) => { 0 $(| 1 << $index)* }; }
    /// Bits 5 and 0.
    pub const MASK: u32 = bits!(5, 0);
  }];
}

def General : RegisterClass<"reg", "r">;
def X86 : Backend<"x86-64", [{target_arch = "x86_64"}], "defined __x86_64__"> {
  let registers = General;
  let asm_options = ["att_syntax"];
}
def Rust : Backend<"Rust", "", ?>;
// It does not say what it is for.
def AnyC : Backend<"C", ?, ""> { let registers = General; }

class Op<Type result, dag operands, list<Lowering> how> : Intrinsic<result, operands, "An operation."> {
  let lowerings = how;
}
class Updating<Backend on, string text> : Asm<on, text> { let tied = "a"; }

// Addresses, with and without effects.
def Load : Asm<X86, "movq ($from), $result">;
def Pointers : TypeSet<"Address", [ConstPointer<u64>], "A pointer.">;
def load : Op<u64, (ins ConstPointer<u64>:$from), [Load]> {
  let effects = ReadsMemory;
  let safety = "`from` must be valid.";
}
def load_number : Op<u64, (ins usize:$from), [Load]>;
def load_reference : Op<u64, (ins Type<"&u64", "const uint64_t *">:$from), [Load]>;
def store_reference : Op<void, (ins Type<"&mut u64", "uint64_t *">:$to, u64:$a), [Asm<X86, "movq $a, ($to)">]>;
def OfSet : Asm<Backend<"Rust", X86.rust_if, ?>, ""> {
  let text = "mov $result, [$from]";
  let slots = [In<"from", General>, Out<"result", General>];
  let only = [ConstPointer<u64>];
}
def load_any : Op<u64, (ins TypeParameter<"P", Pointers>:$from), [OfSet]>;

// Narrow operands and results.
def Copy : Asm<X86, "movq $a, $result">;
def widen_u8 : Op<u64, (ins u8:$a), [Copy]>;
def widen_short : Op<u64, (ins Type<"core::ffi::c_short", "short">:$a), [Copy]>;
def widen_bool : Op<u64, (ins bool:$a), [Copy]>;
def Small : TypeSet<"Small", [u8, i16], "A narrow integer.">;
def T : TypeParameter<"T", Small>;
def widen_any : Op<u64, (ins AnyOf<Small>:$a), [Copy]>;
def sum : Op<T, (ins T:$a, T:$b), [Updating<X86, "addq $b, $a">]>;
def sum_in_code : Op<T, (ins T:$a, T:$b), [Code<AnyC, "$a + $b">, Code<Rust, "$a">]>;
def square : Op<u64, (ins u32:$a), [Updating<X86, "imulq $a, $a">]>;

// In C these name narrow registers, and must go on doing so.
def swap : Op<u32, (ins u32:$a), [Updating<AnyC, "bswap $a">, Code<Rust, "$a.swap_bytes()">]>;
def extend : Op<i64, (ins i8:$a), [Asm<AnyC, "movsbq $a, $result">, Code<Rust, "$a.into()">]>;

// The text overwrites an input, and writes a late output too soon.
def next_sum : Op<u64, (ins u64:$a, u64:$b), [Asm<X86, "incq $a\nleaq ($a,$b), $result">]>;
def Difference : Asm<X86, "movq $$0, $result\nsubq $b, $result\naddq $a, $result"> {
  let slots = [Out<"result", General>];
}
def difference : Op<u64, (ins u64:$a, u64:$b), [Difference]>;

// Numbers.
def carry : Op<u64, (ins u64:$a, Flag<>:$c), [Updating<X86, "addq $$$c, $a">]>;
def wide : Op<u64, (ins UImm<32>:$n), [Asm<X86, "movabsq $$$n, $result">]>;

// A snippet's own text.
def lines : Op<usize, (ins usize:$a), [Code<Rust, [{
  macro_rules! twice { ($x:expr) => { $x + $x }; }
  // $nothing
  let text = "one
  $a";
  twice!(text.len()) + $a
}]>]>;
