// Rounding, and conversions to and from floats.

class Rounding<string letter_, string direction_, string function> {
  dag names = (with "|x| " # function # "(flushed::<T>(x))":$whole);
  string letter = letter_;
  string direction = direction_;
}

defvar ToEven = Rounding<"n", "to the nearest, with ties to even", "round_ties_even">;
defvar Roundings = [
  Rounding<"", "toward zero", "trunc">, Rounding<"m", "down", "floor">, Rounding<"p", "up", "ceil">,
  Rounding<"a", "to the nearest, with ties away from zero", "round">, ToEven];

def : Functions<[{
  #[inline] fn two_to(n: int) -> f32 { from_bits::<f32>(127 + n << 23) }
}]>;

// Its name ends with the result's suffix, and then the operand's.
class Convert<string stem_, Lanes to, Lanes from, dag operands_, string summary_,
              list<Predication> forms_ = Lanewise, string variant_ = "">
    : Operation<stem_, from, to.vector, operands_, summary_, forms_, variant_> {
  let suffix = "_" # to.vector.suffix # "_" # from.vector.suffix;
  let polymorphic = !cond(!ne(to.kind, "f"): [Merging], !ne(from.kind, "f"): forms_, true: []<Predication>);
  let keeps_variant = forms_;
}

class ToInteger<Rounding rounding, Lanes to, Lanes from>
    : Convert<"vcvt" # rounding.letter # "q", to, from, (ins from.vector:$a),
              "Converts to integers, rounding " # rounding.direction # ". It saturates, and a NaN gives zero."> {
  let own_shims = !if(!empty(rounding.letter), [Plain], []<Predication>);
}

class ToFloat<Lanes to, Lanes from>
    : Convert<"vcvtq", to, from, (ins from.vector:$a), "Converts to the nearest floats."> {
  let own_shims = [Plain];
}

let topic = "rounding" in
foreach t = Floats in {
  foreach rounding = Roundings in
    defm : Forms<Unary<"vrnd" # rounding.letter # "q", t, "Rounds to whole numbers: " # rounding.direction # ".">,
        Each<"|x| whole(x)", rounding.names>>;
  defm : Forms<Unary<"vrndxq", t, "Rounds to the nearest whole numbers, with ties to even, and flags an inexact result.">,
      Each<"|x| whole(x)", ToEven.names>>;
}

let topic = "conversions" in {
  foreach float = Floats in foreach integer = Sized<Integers, float.width>.lanes in {
    defvar point = Range<1, float.width>;
    foreach rounding = Roundings in
      defm : Forms<ToInteger<rounding, integer, float>, Each<"|x| sat::<R>(whole(x))", rounding.names>>;
    defm : Forms<ToFloat<float, integer>, Each<"|x| x as R">>;
    defm : Forms<Convert<"vcvtq", float, integer, (ins integer.vector:$a, point:$imm),
        "Converts from fixed point with `IMM` bits of fraction to the nearest floats.", Lanewise, "_n">,
        Each<"|x, imm| (x as f32 * two_to(-imm)) as R">>;
    defm : Forms<Convert<"vcvtq", integer, float, (ins float.vector:$a, point:$imm),
        "Converts to fixed point with `IMM` bits of fraction, rounding toward zero. It saturates, and a NaN gives zero.",
        Lanewise, "_n">, Each<"|x, imm| sat::<R>(x as f32 * two_to(imm))">>;
  }

  foreach half = Halves in {
    defvar stem = "vcvt" # half.letter # "q";
    defm : Forms<Convert<stem, lanes_f32, lanes_f16, (ins float16x8_t:$a), "Widens the " # half.lanes # " of `a`.">,
        EachOfHalf<half, "|x| x as f32">>;
    defm : Forms<Convert<stem, lanes_f16, lanes_f32, (ins float16x8_t:$a, float32x4_t:$b),
        "Rounds `b` to half precision, into the " # half.lanes # " of `a`.", InPlace>, IntoHalf<half, "|x| x as f16">>;
  }
}
