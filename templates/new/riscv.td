// Custom RISC-V instructions. Edit them, then write the crate with:
//
//   intrinsics-gen gen defs/*.td --out .
//
// `Semantics` say what each computes. With them the crate and the header run on a
// PC, and this tests your core or its simulator:
//
//   intrinsics-gen verify defs/*.td --cc "riscv64-linux-gnu-gcc -static" --run SIMULATOR

include "riscv.td"

def : InstructionSet<"{{ name }}", "Custom RISC-V instructions.">, Version<0, 1, 0> {
  let c_prefix = "{{ name }}_";
}

// Two registers, then the major opcode, funct3 and funct7. `usize` fills a register on RV32 and on RV64.
def average : R<usize, (ins usize:$a, usize:$b), "The mean of `a` and `b`, rounded down.", Custom0, 0b000, 0>,
    Semantics<[{ (a + b) >> 1 }]>;

// A signed immediate, from -2048 to 2047.
def add_saturating : I<isize, (ins isize:$a, SImm<12>:$addend), "Adds a constant, and saturates.", Custom0, 0b001>,
    Semantics<[{ sat::<isize>(a + addend) }]>;

// A scaled and split immediate: a multiple of 4, whose bits 13-7 and 6-2 lie apart.
def accumulate : S<void, (ins Pointer<u32>:$a, SImm<12, 2>:$offset, u32:$b),
    "Adds `b` to the word that lies `offset` bytes after `a`.", Custom0, 0b010>,
    Semantics<[{ *(a + offset) = (*(a + offset) + b) as u32; }]> {
  let effects = WritesMemory;
  let safety = "The core must have this instruction, and the word must be aligned and valid for reading and writing.";
}
