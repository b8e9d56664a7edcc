// Rounding, and conversions to and from floats.

class Rounding<string letter_, string direction_> {
  string letter = letter_;
  string direction = direction_;
}

defvar Roundings = [
  Rounding<"", "toward zero">, Rounding<"m", "down">, Rounding<"p", "up">,
  Rounding<"a", "to the nearest, with ties away from zero">,
  Rounding<"n", "to the nearest, with ties to even">];

// Its name ends with the result's suffix, and then the operand's.
class Convert<string stem_, Lanes to, Lanes from, dag operands_, string summary_,
              list<Predication> forms_ = Lanewise, string variant_ = "">
    : Operation<stem_, from, to.vector, operands_, summary_, forms_, variant_> {
  let suffix = "_" # to.vector.suffix # "_" # from.vector.suffix;
}

class ToInteger<Rounding rounding, Lanes to, Lanes from>
    : Convert<"vcvt" # rounding.letter # "q", to, from, (ins from.vector:$a),
              "Converts to integers, rounding " # rounding.direction # ". It saturates, and a NaN gives zero."> {
  let own_shims = !if(!empty(rounding.letter), [Plain], []<Predication>);
}

let topic = "rounding" in
foreach t = Floats in {
  foreach rounding = Roundings in
    defm : Forms<Unary<"vrnd" # rounding.letter # "q", t, "Rounds to whole numbers: " # rounding.direction # ".">>;
  defm : Forms<Unary<"vrndxq", t, "Rounds to the nearest whole numbers, with ties to even, and flags an inexact result.">>;
}

let topic = "conversions" in {
  foreach float = Floats in foreach integer = Sized<Integers, float.width>.lanes in {
    defvar point = Range<1, float.width>;
    foreach rounding = Roundings in
      defm : Forms<ToInteger<rounding, integer, float>>;
    defm : Forms<Convert<"vcvtq", float, integer, (ins integer.vector:$a), "Converts to the nearest floats.">>;
    defm : Forms<Convert<"vcvtq", float, integer, (ins integer.vector:$a, point:$imm),
        "Converts from fixed point with `IMM` bits of fraction to the nearest floats.", Lanewise, "_n">>;
    defm : Forms<Convert<"vcvtq", integer, float, (ins float.vector:$a, point:$imm),
        "Converts to fixed point with `IMM` bits of fraction, rounding toward zero. It saturates, and a NaN gives zero.",
        Lanewise, "_n">>;
  }

  foreach half = Halves in {
    defvar stem = "vcvt" # half.letter # "q";
    defm : Forms<Convert<stem, lanes_f32, lanes_f16, (ins float16x8_t:$a), "Widens the " # half.lanes # " of `a`.">>;
    defm : Forms<Convert<stem, lanes_f16, lanes_f32, (ins float16x8_t:$a, float32x4_t:$b),
        "Rounds `b` to half precision, into the " # half.lanes # " of `a`.", InPlace>>;
  }
}
