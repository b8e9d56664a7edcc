// Ordinary x86-64 definitions that say less than the compilers need to know.

include "intrinsics.td"

def : InstructionSet<"hazards", "Definitions that leave much unsaid."> {
  let c_prefix = "h_";
  let c_prologue = "typedef int8_t q7_t; typedef struct { uint16_t low, high; } pair;";
  let imports = ["crate::soft::*"];
  let items = [{
    macro_rules! bits { ($($index:expr),*) => { 0 $(| 1 << $index)* }; }
    /// Bits 5 and 0.
    pub const MASK: u32 = bits!(5, 0);
    /// Has the name that a private function would get.
    pub mod soft {
      /// Applies `f`.
      pub fn apply_u8(a: u8, f: impl Fn(u8) -> u8) -> u8 { f(a) }
    }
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
def widen_tied : Op<u64, (ins T:$a), [Updating<X86, "addq $$1, $a">]>;
def sum : Op<T, (ins T:$a, T:$b), [Updating<X86, "addq $b, $a">]>;
def sum_in_code : Op<T, (ins T:$a, T:$b), [Code<AnyC, "$a + $b">, Code<Rust, "$a">]>;
def square : Op<u64, (ins u32:$a), [Updating<X86, "imulq $a, $a">]>;

// In C these name narrow registers, and must go on doing so.
def swap : Op<u32, (ins u32:$a), [Updating<AnyC, "bswap $a">, Code<Rust, "$a.swap_bytes()">]>;
def extend : Op<i64, (ins i8:$a), [Asm<AnyC, "movsbq $a, $result">, Code<Rust, "$a.into()">]>;
def Rotate : Updating<AnyC, "rol ${n:b}, $a"> { let slots = [In<"n", RegisterClass<"reg", "c">>]; }
def rotate : Op<u16, (ins u16:$a, u32:$n), [Rotate, Code<Rust, "$a.rotate_left($n)">]>;
def triple : Op<u32, (ins u32:$a, u32:$b), [Asm<AnyC, "leal ($a,$b,2), $result\naddl $b, $result">, Code<Rust, "$a + 3 * $b">]>;

// An alias, a computed operand, and a float that shares an integer's register.
def widen_alias : Op<u64, (ins Type<"i8", "q7_t">:$a), [Copy]>;
def unpack : Op<u32, (ins Type<"u32", "pair">:$a), [Asm<AnyC, "movl ${a:k}, $result">, Code<Rust, "$a">]>;
def Mixed : Asm<X86, "movq $x, $result"> { let slots = [In<"x", General, "$a ^ $b">]; }
def widen_mix : Op<u64, (ins u8:$a, u8:$b), [Mixed]>;
def float_bits : Op<u32, (ins f32:$a), [Updating<AnyC, "incl $a">, Code<Rust, "$a.to_bits() + 1">]>;

// The text overwrites an input, and writes a late output too soon.
def next_sum : Op<u64, (ins u64:$a, u64:$b), [Asm<X86, "incq $a\nleaq ($a,$b), $result">]>;
def Difference : Asm<X86, "movq $$0, $result\nsubq $b, $result\naddq $a, $result"> {
  let slots = [Out<"result", General>];
}
def difference : Op<u64, (ins u64:$a, u64:$b), [Difference]>;
def Pin : Asm<X86, "incl %ecx\nmovq %rcx, $result"> { let slots = [In<"a", Pinned<General, "rcx", 1>>]; }
def next : Op<u64, (ins u64:$a), [Pin]>;
def Fill : Asm<X86, "rep stosb"> {
  let slots = [In<"to", Pinned<General, "rdi", 7>>, In<"count", Pinned<General, "rcx", 1>>, In<"byte", Pinned<General, "rax", 0>>];
  let clobbers = ["rdi"];
}
def fill : Op<void, (ins Pointer<u8>:$to, Type<"usize", "const size_t">:$count, u8:$byte), [Fill]> {
  let effects = WritesMemory;
  let safety = "The bytes must be valid.";
}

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
def ApplyToByte : Code<Rust, "apply_u8($a, $f)"> { let only = [u8]; }
def apply : Op<T, (ins Type<"impl Fn(u8) -> u8", "void">:$f, T:$a), [ApplyToByte, Code<Rust, "$a">]>;
