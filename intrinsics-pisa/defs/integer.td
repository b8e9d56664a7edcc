// Integer arithmetic and logic.

let topic = "integer" in {

class DotProduct<string signs, Type accumulator, string a, string b, string summary_>
    : Operation<accumulator, (ins accumulator:$acc, u32:$a, u32:$b, Saturate:$sat), summary_> {
  let name = "dp4a_" # signs;
  let description = "With `SAT`, the sum is clamped to the accumulator's range, and otherwise it "
                  # "wraps. The accumulator comes first, where CUDA has it last.";
  let syntax = "dp4a." # signs # !if(!eq(signs, "uu"), "", "<.dsat>") # ".32b d, acc, a, b";
  let host = Model<"integer::dp4a::<" # a # ", " # b # ", _>">;
  let device = [Calls<name>];
}

def : DotProduct<"ss", i32, "i8", "i8", "Adds to `acc` the dot product of the signed bytes of `a` and `b`.">;
def : DotProduct<"su", i32, "i8", "u8", "Adds to `acc` the dot product of the signed bytes of `a` and the unsigned bytes of `b`.">;
def : DotProduct<"us", i32, "u8", "i8", "Adds to `acc` the dot product of the unsigned bytes of `a` and the signed bytes of `b`.">;
def : DotProduct<"uu", u32, "u8", "u8", "Adds to `acc` the dot product of the unsigned bytes of `a` and `b`.">;

}

def SmadOperand : IntegerSet<"SmadOperand", [i16, i32, i64, I16x2], "What `smad` works on.">;
def SignedLanes : IntegerSet<"SignedLanes", [I8x4, I16x2], "Signed integers, packed in 32 bits.">;
def IntegerPair : IntegerSet<"IntegerPair", [I16x2, U16x2], "Two 16-bit integers.">;

// An instruction on `type`, which is packed, and for which LLVM has no intrinsic.
class OnPacked<Packed type, dag more, string model, string mnemonic, string summary_>
    : Operation<type, !con((ins type:$a, type:$b), more), summary_> {
  let host = Model<"integer::" # model>;
  let device = [PackedInstruction<mnemonic # type.qualifier, type, ["a", "b"], []>];
}

class OnLanes<TypeSet set, dag more, string model, string mnemonic, string summary_>
    : Operation<T<set>, !con((ins T<set>:$a, T<set>:$b), more), summary_> {
  let host = Model<"integer::" # model>;
  let device = Assembled<set.types, mnemonic, ["a", "b"]>.all;
}

class Shift<Packed type, string model, string mnemonic, string summary_>
    : Operation<type, (ins type:$a, u32:$counts), summary_> {
  let description = "Bits 0 to 5 of `counts` are for element 0, and bits 16 to 21 for element 1.";
  let syntax = mnemonic # ".16bx2 d, a, counts";
  let host = Model<"integer::" # model>;
  let device = [PackedInstruction<mnemonic # ".16bx2", type, ["a"], [], ["counts"]>];
}

let topic = "integer" in {

def smad : Operation<T<SmadOperand>, (ins T<SmadOperand>:$a, T<SmadOperand>:$b, T<SmadOperand>:$c),
                     "`a * b + c`, wrapping."> {
  let syntax = "smad.type d, a, b, c";
  let host = Model<"integer::smad">;
  let device = CalledOrAssembled<SmadOperand.types, "smad", "smad", ["a", "b", "c"]>.all;
}

let syntax = "iadd<.dsat>.type d, a, b" in
def iadd : OnLanes<SignedLanes, (ins Saturate:$sat), "iadd", "iadd${sat:text}",
                   "Adds each pair of elements, clamping with `SAT` and otherwise wrapping.">;
let syntax = "isub<.dsat>.16bx2 d, a, b" in
def isub : OnPacked<I16x2, (ins Saturate:$sat), "isub", "isub${sat:text}",
                    "Subtracts each pair of elements, clamping with `SAT` and otherwise wrapping.">;
let syntax = "smul.16bx2 d, a, b" in
def smul : OnPacked<I16x2, (ins), "smul", "smul", "Multiplies each pair of elements, wrapping.">;
let syntax = "smin.type d, a, b" in
def smin : OnLanes<SignedLanes, (ins), "min", "smin", "The lesser of each pair of signed elements.">;
let syntax = "smax.type d, a, b" in
def smax : OnLanes<SignedLanes, (ins), "max", "smax", "The greater of each pair of signed elements.">;
let syntax = "umin.16bx2 d, a, b" in
def umin : OnPacked<U16x2, (ins), "min", "umin", "The lesser of each pair of unsigned elements.">;
let syntax = "umax.16bx2 d, a, b" in
def umax : OnPacked<U16x2, (ins), "max", "umax", "The greater of each pair of unsigned elements.">;

def ucmp : Operation<U16x2, (ins Comparison:$comparison, U16x2:$a, U16x2:$b),
                     "Compares each pair of unsigned elements, giving all ones for true."> {
  let syntax = "ucmp.comparison.16bx2 d, a, b";
  let host = Model<"integer::ucmp">;
  let device = [PackedInstruction<"ucmp${comparison:text}.16bx2", U16x2, ["a", "b"], []>];
}

}

class BitField<string name_, Type result_, dag operands_, string summary_>
    : Operation<result_, !con(operands_, (ins u32:$width, u32:$offset)), summary_> {
  let name = name_;
  let description = "The width comes before the offset. Only the low 6 bits of `width` and the "
                  # "low 5 of `offset` count, and a field stops at bit 31.";
  let host = Model<"integer::" # name_>;
  let device = [Calls<name_>];
}

let topic = "logic" in {

let syntax = "bfi.32b d, base, insert, width, offset" in
def : BitField<"bfi", u32, (ins u32:$base, u32:$insert), "`base`, with the low bits of `insert` in place of a bit field.">;
let syntax = "ubfe.32b d, a, width, offset" in
def : BitField<"ubfe", u32, (ins u32:$a), "A bit field of `a`, extended with zeros.">;
let syntax = "sbfe.32b d, a, width, offset" in
def : BitField<"sbfe", i32, (ins i32:$a), "A bit field of `a`, extended with its sign.">;

def bfn : Operation<T<Integer>, (ins TruthTable:$table, T<Integer>:$a, T<Integer>:$b, T<Integer>:$c),
                    "Any bitwise function of three values."> {
  let description = [{
    To get `TABLE`, apply the function to `a` = 0xAA, `b` = 0xCC and `c` = 0xF0.
    x86's `vpternlog` and PTX's `lop3` have `a` and `c` the other way round.
  }];
  let syntax = "bfn.table.32b d, a, b, c";
  let host = Model<"integer::bfn">;
  let device = Called<Integer.types, "bfn">.all;
}

def shl : Shift<U16x2, "shift_left", "shl", "Shifts each element left.">;
def shr : Shift<U16x2, "shift_right", "shr", "Shifts each element right, filling with zeros.">;
def asr : Shift<I16x2, "shift_right", "asr", "Shifts each element right, filling with its sign.">;

}
