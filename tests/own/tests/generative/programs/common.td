// What the composed definitions share.

include "intrinsics.td"

def : InstructionSet<"composed", "Random definitions."> {
  let c_prefix = "composed_";
  let tests = 0;
}

defvar riscv_registers = [
  "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
  "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
];
def X : RegisterClass<"reg", "r", [
  Register<"zero", 0>, Register<"ra", 1>, Register<"sp", 2>, Register<"gp", 3>, Register<"tp", 4>,
  Registers<"t", 0, 2, 5>, Registers<"s", 0, 1, 8>, Registers<"a", 0, 7, 10>,
  Registers<"s", 2, 11, 18>, Registers<"t", 3, 6, 28>,
]>;
// A second numbering that every compiler can use: a field takes it from bit 1.
def Doubled : RegisterClass<"reg", "r", !foreach(n, !range(32), Register<riscv_registers[n], !mul(n, 2)>)>;

defvar compressed = [Registers<"s", 0, 1, 0>, Registers<"a", 0, 5, 2>];
def Compressed : RegisterClass<"", "cr", compressed>;
class PinnedCompressed<string register, int index> : Pinned<RegisterClass<"reg", "r", compressed>, register, index>;

class RiscV<bit in_rust, bit in_c> : Backend<"RISC-V",
    !if(in_rust, [{any(target_arch = "riscv32", target_arch = "riscv64")}], ?), !if(in_c, "defined __riscv", ?)> {
  let registers = X;
  let keeps_flags = 1;
}

def Whole : RegisterClass<"reg", "r">;
def Half : RegisterClass<"reg", "r"> { let rust_modifier = "e"; let c_modifier = "k"; }
class PinnedWhole<string register, int index, string att> : Pinned<Whole, register, index> { let text = att; }
class PinnedHalf<string register, int index, string att> : Pinned<Half, register, index> {
  let text = att;
  let rust_modifier = "e";
  let c_modifier = "k";
}

class X86<bit in_rust, bit in_c> : Backend<"x86-64",
    !if(in_rust, [{target_arch = "x86_64"}], ?), !if(in_c, "defined __x86_64__", ?)> {
  let registers = Whole;
  let asm_options = ["att_syntax"];
  let c_dialects = 1;
  let c_number_modifier = "P";
}

def NotInRust : Code<Backend<"Rust", "", ?>, "unimplemented!()">;
