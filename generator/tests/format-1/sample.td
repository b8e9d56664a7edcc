// FROZEN: a file in format 1 that uses every class of the prelude. Later versions must open it
// unchanged, and keep its functions' behaviour. Its instructions are x86-64's, so that it can run.

include "intrinsics.td"
include "host-model.td"

def : InstructionSet<"sample", "Every class of format 1."> {
  let format = 1;
  let description = "A sample.";
  let c_prefix = "s_";
  let c_prologue = "typedef struct { uint32_t bits; } s_word;";
  let c_epilogue = "#define S_SAMPLE 1";
  let tests = 1;
  let package = "sample";
  let manifest = "[features]\nllvm = []";
  let crate_attributes = ["deny(missing_docs)"];
  let imports = ["core::num::Wrapping"];
  let exports = ["core::num::Wrapping as Word"];
}

def Raw : Module<"raw", "Immediates from a trait."> {
  let immediates_trait = "Immediates";
  let c_if = ?;
}
def Extra : Module<"extra", "Items and fragments."> {
  let rustdoc = "```\nassert_eq!(sample::extra::NAMES, [\"twice\"]);\n```";
  let c_if = "defined __x86_64__";
  let items = [{
    /// The intrinsics of this module.
    pub const NAMES: &[&str] = &[$names];
  }];
}

def Word : Type<"Wrapping<u32>", "s_word">;
def Integers : TypeSet<"Integer", [u32, u64], "An integer."> { let supertraits = ["Into<u64>"]; }
def T : TypeParameter<"T", Integers>;

def UP : Choice<"UP", 0, "To the left.", "rol">;
def DOWN : Choice<"DOWN", 1, "To the right.", "ror">;
def Direction : Enumeration<"Direction", [UP, DOWN]>;

def General : RegisterClass<"reg", "r">;
def Narrow : RegisterClass<"reg", "r"> { let rust_modifier = "e"; let c_modifier = "k"; }
def Eax : Pinned<RegisterClass<"reg", "a">, "rax", 0>;
def Ecx : Pinned<RegisterClass<"reg", "c">, "rcx", 1>;
def Rsi : Pinned<RegisterClass<"reg", "S">, "rsi", 6> { let text = "%rsi"; }
def Edx : Pinned<RegisterClass<"reg", "d">, "rdx", 2>;

defvar on_x86 = [{target_arch = "x86_64"}];
def X86 : Backend<"x86-64", on_x86, "defined __x86_64__"> {
  let registers = General;
  let asm_options = ["att_syntax"];
  let c_dialects = 1;
  let c_number_modifier = "P";
  let verified = Verification<"executed natively">;
  let passing = [InRegisters<u32, Narrow>];
}
def RustX86 : Backend<"Rust", on_x86, ?> {
  let registers = Narrow;
  let asm_options = ["att_syntax"];
  let passing = [InRust<Word, "u32", "$value.0", "Wrapping($value)">];
  let verified = Executed;
}
def CX86 : Backend<"C", ?, ""> {
  let registers = Narrow;
  let passing = [InC<Word, "uint32_t", "$value.bits", "(s_word){$value}">];
  let verified = EncodingChecked;
}
def Nightly : Backend<"LLVM", [{feature = "llvm"}], "defined __clang__"> { let rust_immediate = "i32"; }
def Rust : Backend<"Rust", "", ?> { let verified = NotVerified; }
def Nowhere : Backend<"another core", [{target_arch = "riscv64"}], "defined __riscv"> {
  let registers = RegisterClass<"reg", "r", [Register<"ra", 1>, Registers<"a", 0, 7, 10>]>;
}
def Host : HostModel<[{target_arch = "riscv64"}]>;

def Sse2 : Requirement<"Sse2", "SSE2", [{target_feature = "sse2"}], "defined __SSE2__">;
def Big : Requirement<"BigEndian", "a big-endian core", [{target_endian = "big"}], "0">;

class Updating<Backend on, string text> : Asm<on, text> { let tied = "a"; let keeps_flags = 0; }

def add : Intrinsic<u64, (ins u64:$a, SImm<8>:$n), "Adds."> {
  let description = "It wraps.";
  let syntax = "add r64, imm8";
  let facts = [Fact<"Latency", "1">];
  let aliases = ["addq"];
  let requires = [Sse2];
  let lowerings = [Updating<X86, "addq $$$n, $result">];
}

def rotate : Intrinsic<u32, (ins u32:$a, Direction:$way, Range<1, 31>:$n), "Rotates."> {
  let topic = "shifts";
  let lowerings = [Updating<X86, "${way:text}l $$${n:hex}, $a">];
}

def step : Intrinsic<Word, (ins Word:$a, Flag<"inc", "dec">:$up), "Counts."> {
  let c_name = "s_count";
  let lowerings = [Updating<RustX86, "${up:text}l $a">, Updating<CX86, "${up:text}l $a">];
}

def WideProduct : Asm<X86, "mulq $b"> {
  let slots = [InOut<"result", Eax, "$a">, EarlyOut<"high", Edx>];
  let keeps_flags = 0;
}
def multiply : Intrinsic<u64, (ins u64:$a, u64:$b), "The low half of a product."> {
  let lowerings = [Asm<Nowhere, "mul $result, $a, $b">, WideProduct];
}

def Shift : Asm<X86, "movq $a, %rsi\nshlq %cl, %rsi\nleaq $twice(%rsi), $sum"> {
  let slots = [In<"count", Ecx>, Constant<"twice", "$n * 2">, Out<"sum", General>];
  let clobbers = ["rsi"];
  let keeps_flags = 0;
  let uses_stack = 1;
  let result = "$sum + 1";
}
def shift_add : Intrinsic<usize, (ins usize:$a, usize:$count, UImm<4, 2>:$n), "`(a << count) + 2 * n + 1`."> {
  let lowerings = [Shift];
}

// `mov $value, %eax`, by its bytes.
def MoveBytes : Asm<X86, "$0\n$1", [
    Encoding<".byte", 8, [Fixed<7, 3, 0b10111>, Field<2, 0, "result">]>,
    Encoding<".long", 32, [Fixed<31, 20, 0>, Field<19, 0, "value">]>]> {
  let slots = [Out<"result", Eax>];
}
def constant : Intrinsic<u32, (ins UImm<20>:$value), "Loads a constant."> { let lowerings = [MoveBytes]; }

def wide : Intrinsic<u64, (ins UImm<32>:$n), "Loads a constant."> {
  let lowerings = [Asm<X86, "movabsq $$$n, $result">];
}
def CopyOfRsi : Asm<X86, "movq $a, $result"> { let slots = [In<"a", Rsi>]; }
def copy : Intrinsic<u64, (ins u64:$a), "Copies."> { let lowerings = [CopyOfRsi]; }
def add_bytes : Intrinsic<u8, (ins u8:$a, u8:$b), "Adds, and wraps."> {
  let lowerings = [Code<Rust, "$a.wrapping_add($b)">, Code<CX86, "$a + $b">];
}

def load : Intrinsic<u32, (ins ConstPointer<u32>:$from), "Loads."> {
  let effects = ReadsMemory;
  let safety = "`from` must be valid for reading.";
  let lowerings = [Asm<X86, "movl ($from), $result">];
}
def store : Intrinsic<void, (ins Pointer<u32>:$to, u32:$a), "Stores."> {
  let effects = WritesMemory;
  let safety = "`to` must be valid for writing.";
  let lowerings = [Asm<X86, "movl $a, ($to)">];
}
def pause : Intrinsic<void, (ins), "Waits a little."> {
  let effects = Volatile;
  let attributes = ["cold"];
  let lowerings = [Asm<X86, "pause">];
}
def meet : Intrinsic<void, (ins), "Meets the other lanes."> {
  let effects = Convergent;
  let lowerings = [Call<Rust, "core::hint::spin_loop">];
}
def unavailable : Intrinsic<void, (ins), "Never compiles here."> {
  let effects = Effects<0, 1, 0>;
  let requires = [Big];
  let lowerings = [Asm<X86, "no such instruction">];
}

class Typed<Type type, string text> : Updating<X86, text> { let only = [type]; }
def swap : Intrinsic<T, (ins T:$a), "Reverses the bytes."> {
  let lowerings = [Typed<u32, "bswapl $a">, Typed<u64, "bswapq $a">];
}
def widen : Intrinsic<u64, (ins AnyOf<Integers>:$a, T:$b), "Adds two integers of any type."> {
  let bounds = ["$T: Default"];
  let lowerings = [Code<Rust, "$a.into() + $b.into()">, Code<CX86, "(uint64_t)$a + $b">];
}

def CountByC : Call<CX86, "__builtin_popcountll"> {
  let arguments = [Argument<"(unsigned long long)$a">];
  let returns = "int";
  let result = "(uint32_t)$result";
}
def count : Intrinsic<u32, (ins u32:$a), "Counts the ones."> {
  let name = "ones";
  let lowerings = [Llvm<Nightly, "llvm.ctpop.i32">, Call<Rust, "u32::count_ones">, CountByC];
}

def Doubling : Code<Rust, "*$a *= 2"> { let fragments = [Fragment<Extra, "names", "stringify!($THIS),">]; }
def twice : Intrinsic<void, (ins Type<"&mut u32", "uint32_t *">:$a), "Doubles a variable."> {
  let module = Extra;
  let lowerings = [Doubling, Macro<CX86, ["variable"], "$variable *= 2">];
}

def raw_add : Intrinsic<u64, (ins u64:$a, UImm<7>:$n), "Adds."> {
  let name = "add";
  let module = Raw;
  let lowerings = [Updating<X86, "addq $$$n, $a">];
}

def custom : Intrinsic<usize, (ins usize:$a, SImm<12>:$n), "What the model says."> {
  let opcode = Encoding<".insn 4,", 32,
      [Field<31, 20, "n">, Field<19, 15, "a">, Fixed<14, 12, 0>, Field<11, 7, "result">, Fixed<6, 0, 0b0001011>]>;
  let lowerings = [Encoded<Nowhere, opcode>, Modelled<Host>];
}
