// Conversions. Their qualifiers follow the types.

class From<TypeSet set_> : TypeParameter<"From", set_>;
class To<TypeSet set_> : TypeParameter<"To", set_>;

// Each type of `from` with each of `to`.
class Pairs<list<Type> from, list<Type> to> {
  list<list<Type>> all = !listflatten(!foreach(a, from, !foreach(b, to, [a, b])));
}

defvar Narrowings = Pairs<WideFloat.types, Halves>.all # [[f64, f32]];

// The LLVM intrinsic `name` for each pair of types. Rust cannot spell `bfloat`.
class Converts<string name, list<list<Type>> pairs> {
  list<Lowering> all = !foreach(pair, pairs,
    Calls<name, pair, About<pair[1]>.llvm # About<pair[0]>.llvm,
          !if(Has<pair, Bf16>.it, CIntrinsics, Intrinsics)>);
}

defvar ClampsToFinite = "With `SAT`, an infinity becomes the finite value next to it.";
defvar Narrows = !strconcat("A subnormal source becomes a zero of its sign, in every mode. ", ClampsToFinite);

// Rust's assembly has no 8-bit registers, so a byte passes through a local one.

class BfloatToInteger<string sign, Type to>
    : Lines<!if(!eq(About<to>.width, 8),
                ["{", ".reg .8b %byte;", "f2i." # sign # "8.bf${round:text} %byte, $a;",
                 "zext.16b.8b $result, %byte;", "}"],
                ["f2i." # sign # About<to>.width # ".bf${round:text} $result, $a;"]),
            [Bf16, to], RustAssembly>;

class IntegerToBfloat<string sign, Type from>
    : Lines<!if(!eq(About<from>.width, 8),
                ["{", ".reg .8b %byte;", "trunc.8b.16b %byte, $a;",
                 "i2f.bf." # sign # "8${round:text}${sat:text} $result, %byte;", "}"],
                ["i2f.bf." # sign # About<from>.width # "${round:text}${sat:text} $result, $a;"]),
            [from, Bf16], RustAssembly>;

multiclass IntegerConversions<string sign, TypeSet integers, string kind> {
  def "fpto" # sign # "i_rnd" # NAME
      : Operation<To<integers>, (ins From<Float>:$a, Rounding:$round), "Rounds a float to " # kind # " integer."> {
    let description = "A value out of range gives the nearest limit, and a NaN gives 0.";
    let syntax = "f2i.to.from.round d, a";
    let aliases = [instruction, "fpto" # sign # "i_md"];
    let host = Model<"convert::float_to_integer">;
    let device = !listconcat(
      Converts<"fpto" # sign # "i_rnd", Pairs<Floats, integers.types>.all>.all,
      !foreach(it, integers.types, BfloatToInteger<sign, it>));
  }

  def sign # "itofp" # NAME
      : Operation<To<Float>, (ins From<integers>:$a, Rounding:$round, Saturate:$sat),
                  "Rounds " # kind # " integer to a float."> {
    let description = ClampsToFinite;
    let syntax = "i2f.to.from.round<.dsat> d, a";
    let host = Model<"convert::integer_to_float">;
    let device = !listconcat(
      Converts<sign # "itofp", Pairs<integers.types, Floats>.all>.all,
      !foreach(it, integers.types, IntegerToBfloat<sign, it>));
  }
}

let topic = "conversion" in {

defm "" : IntegerConversions<"s", Signed, "a signed">;
defm "" : IntegerConversions<"u", Unsigned, "an unsigned">;

def ftrunc : Operation<To<ShortFloat>, (ins From<WideFloat>:$a, Rounding:$round, Saturate:$sat),
                       "Rounds a float to a narrower type. For a whole number, see `frnd_rnd`."> {
  let description = Narrows;
  let syntax = "ftrunc.to.from.round<.dsat> d, a";
  let bounds = ["$From: WiderThan<$To>"];
  let host = Model<"convert::ftrunc">;
  let device = !listconcat(
    Converts<"ftrunc", Narrowings>.all,
    !foreach(it, WideFloat.types,
             Instruction<"ftrunc.bf" # About<it>.qualifier # "${round:text}${sat:text}", ["a"], [it, Bf16],
                         RustAssembly>));
}

def fext : Operation<To<WideFloat>, (ins From<ShortFloat>:$a), "The same value in a wider float type."> {
  let syntax = "fext.to.from d, a";
  let bounds = ["$To: WiderThan<$From>"];
  let host = Model<"convert::fext">;
  let device =
    !foreach(pair, Narrowings,
             Instruction<"fext" # About<pair[0]>.qualifier # About<pair[1]>.qualifier, ["a"], [pair[1], pair[0]]>);
}

def ftrunc2 : Operation<To<FloatPair>, (ins f32:$low, f32:$high, Rounding:$round, Saturate:$sat),
                        "Rounds two `f32` to 16 bits each, and packs them."> {
  let description = Narrows;
  let syntax = "ftrunc2.to.round<.dsat> d, low, high";
  let host = Model<"convert::ftrunc2">;
  let device =
    !foreach(it, [F16x2, Bf16x2],
             PackedInstruction<"ftrunc2" # it.qualifier # "${round:text}${sat:text}", it, [], [it], ["low", "high"]>);
}

def pf2i : Operation<To<IntegerPair>, (ins From<FloatPair>:$a, Rounding:$round),
                     "Rounds two packed floats to 16-bit integers."> {
  let description = "A value out of range gives the nearest limit, and a NaN gives 0.";
  let syntax = "pf2i.to.from.round d, a";
  let host = Model<"convert::pf2i">;
  let device =
    !foreach(pair, Pairs<FloatPairs, IntegerPair.types>.all,
             PackedInstruction<"pf2i" # !if(!eq(pair[1], I16x2), ".s16x2", ".u16x2")
                                 # !cast<Packed>(pair[0]).qualifier # "${round:text}",
                               U16x2, ["a"], pair>);
}

foreach space = ["private", "shared", "global"] in
def isaddr_ # space : Operation<u32, (ins GenericPointer:$pointer),
                                "All ones if a generic pointer is to " # space # " memory, and otherwise 0."> {
  let syntax = "isaddr." # space # " d, pointer";
  let host = Model<"atomic::isaddr_" # space>;
  let device = [Calls<"isaddr_" # space>];
}

}
