// Real RISC-V instructions, by the encodings of the unprivileged specification. This follows
// `by_hand.td`, and uses its registers and back ends.

class Real<Type result, dag operands, list<EncodingPart> parts> : Intrinsic<result, operands, "A real instruction."> {
  let opcode = Encoding<".insn 4,", 32, !listconcat(parts, [Field<19, 15, "a">])>;
  let lowerings = [Encoded<RiscV, opcode>];
}
class Alu<dag operands, int funct3, int major, list<EncodingPart> top>
    : Real<usize, operands, !listconcat(top, [Fixed<14, 12, funct3>, Field<11, 7, "result">, Fixed<6, 0, major>])>;

def andn : Alu<(ins usize:$a, usize:$b), 0b111, 0b0110011, [Fixed<31, 25, 0b0100000>, Field<24, 20, "b">]>;
def sh2add : Alu<(ins usize:$a, usize:$b), 0b100, 0b0110011, [Fixed<31, 25, 0b0010000>, Field<24, 20, "b">]>;
def cpop : Alu<(ins usize:$a), 0b001, 0b0010011, [Fixed<31, 20, 0x602>]>;
def rori : Alu<(ins usize:$a, UImm<5>:$n), 0b101, 0b0010011, [Fixed<31, 25, 0b0110000>, Field<24, 20, "n">]>;
def binvi : Alu<(ins usize:$a, UImm<5>:$n), 0b001, 0b0010011, [Fixed<31, 25, 0b0110100>, Field<24, 20, "n">]>;

// Narrow operands, which fill their registers: `maxu`.
def maxu : Alu<(ins u8:$a, i16:$b), 0b111, 0b0110011, [Fixed<31, 25, 0b0000101>, Field<24, 20, "b">]>;

// Signed.
def xori : Alu<(ins usize:$a, SImm<12>:$n), 0b100, 0b0010011, [Field<31, 20, "n">]>;

// Signed, scaled and split: `sw`, at aligned offsets.
def sw : Real<void, (ins Pointer<u32>:$a, SImm<10, 2>:$n, u32:$b), [
    Field<31, 25, "n", 5>, Field<24, 20, "b">, Fixed<14, 12, 0b010>, Field<11, 9, "n", 2>, Fixed<8, 0, 0b0100011>]> {
  let effects = WritesMemory;
  let safety = "The word must be valid for writing.";
}

// Scaled, and split in three out of order: `c.lw`, which reaches x8 to x15.
def CompressedLoad : Encoded<RiscV, Encoding<".insn 2,", 16, [
    Fixed<15, 13, 0b010>, Field<12, 10, "n", 3>, Field<9, 7, "a">, Field<6, 6, "n", 2>, Field<5, 5, "n", 6>,
    Field<4, 2, "result">, Fixed<1, 0, 0>]>> {
  let slots = [In<"a", Pinned<X, "a3", 13>>, Out<"result", Pinned<X, "a2", 12>>];
}
def lw : Intrinsic<u32, (ins ConstPointer<u32>:$a, UImm<5, 2>:$n), "A real instruction."> {
  let effects = ReadsMemory;
  let safety = "The word must be valid for reading.";
  let lowerings = [CompressedLoad];
}
