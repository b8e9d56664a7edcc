// Sums, differences and extremes.

let topic = "addition" in {
  foreach t = Numbers in {
    defvar wraps = !if(!eq(t.kind, "f"), ".", ", wrapping on overflow.");
    defm : VectorOrScalar<"vaddq", t, "Adds `a` and `b`" # wraps>;
    defm : VectorOrScalar<"vsubq", t, "Subtracts `b` from `a`" # wraps>;
  }

  foreach t = Integers in {
    defm : VectorOrScalar<"vqaddq", t, "Adds `a` and `b`, and saturates.", Merged>;
    defm : VectorOrScalar<"vqsubq", t, "Subtracts `b` from `a`, and saturates.", Merged>;
  }

  // A sum of 128 bits, whose lowest word is the first lane.
  foreach t = Sized<Integers, 32>.lanes in {
    defvar operands = (ins t.vector:$a, t.vector:$b, Updated<u32>:$carry);
    defm : Forms<Operation<"vadcq", t, t.vector, operands,
        "Adds `a`, `b` and the lowest bit of `carry` as 128-bit numbers. `carry` gets the carry out.", Merged>>;
    defm : Forms<Operation<"vadciq", t, t.vector, operands,
        "Adds `a` and `b` as 128-bit numbers. `carry` gets the carry out.", Merged>>;
    defm : Forms<Operation<"vsbcq", t, t.vector, operands,
        "Subtracts `b` from `a` as 128-bit numbers. The lowest bit of `carry` is 0 for a borrow, before and after.", Merged>>;
    defm : Forms<Operation<"vsbciq", t, t.vector, operands,
        "Subtracts `b` from `a` as 128-bit numbers. `carry` becomes 0 after a borrow, and else 1.", Merged>>;
  }
}

let topic = "halving" in
foreach t = Integers in {
  defm : VectorOrScalar<"vhaddq", t, "Halves the exact sum of `a` and `b`, rounding down.">;
  defm : VectorOrScalar<"vhsubq", t, "Halves the exact difference `a - b`, rounding down.">;
  defm : Forms<Binary<"vrhaddq", t, "Halves the exact sum of `a` and `b`, rounding up.">>;
}

let topic = "magnitudes" in {
  foreach t = Numbers in
    defm : Forms<Binary<"vabdq", t, "The distance between `a` and `b`.">>;

  foreach t = Signed # Floats in {
    defvar wraps = !if(!eq(t.kind, "f"), "", " The least number stays as it is.");
    defm : Forms<Unary<"vabsq", t, "The magnitude of `a`." # wraps>>;
    defm : Forms<Unary<"vnegq", t, "Negates `a`." # wraps>>;
  }

  foreach t = Signed in {
    defm : Forms<Unary<"vqabsq", t, "The magnitude of `a`, saturated.", Merged>>;
    defm : Forms<Unary<"vqnegq", t, "Negates `a`, and saturates.", Merged>>;
  }
}

class Extreme<string name_, string adjective_> {
  string name = name_;
  string adjective = adjective_;
}
defvar Extremes = [Extreme<"min", "lesser">, Extreme<"max", "greater">];

let topic = "extremes" in
foreach extreme = Extremes in {
  defvar stem = "v" # extreme.name;
  defvar which = "The " # extreme.adjective # " of ";

  foreach t = Integers in
    defm : Forms<Binary<stem # "q", t, which # "`a` and `b`.">>;

  foreach t = Signed in {
    defvar unsigned = Like<"u", t.width>.vector;
    defm : Forms<Operation<stem # "aq", t, unsigned, (ins unsigned:$a, t.vector:$b),
                           which # "`a` and the magnitude of `b`.", InPlace>>;
  }

  foreach t = Floats in {
    defvar nan = " A number wins over a quiet NaN.";
    defm : Forms<Binary<stem # "nmq", t, which # "`a` and `b`." # nan>>;
    defm : Forms<Binary<stem # "nmaq", t, which # "the magnitudes of `a` and `b`." # nan, InPlace>>;
  }
}

defvar Complex = " Each pair of lanes is a complex number, with its real part first.";

let topic = "complex" in {
  foreach degrees = [90, 270] in {
    defvar sum = "`a` and `b` times " # !if(!eq(degrees, 90), "i", "-i");
    foreach t = Numbers in
      defm : Forms<Binary<"vcaddq_rot" # degrees, t, "Adds " # sum # "." # Complex>>;
    foreach t = Signed in
      defm : Forms<Binary<"vhcaddq_rot" # degrees, t,
                          "Halves the exact sum of " # sum # ", rounding down." # Complex>>;
  }

  foreach quarter = !range(4) in foreach t = Floats in {
    defvar rotation = !if(quarter, "_rot" # !mul(quarter, 90), "");
    defvar factor = ["the real part of ", "i times the imaginary part of ",
                     "minus the real part of ", "-i times the imaginary part of "][quarter];
    defm : Forms<Binary<"vcmulq" # rotation, t, "Multiplies `b` by " # factor # "`a`." # Complex>>;
    defm : Forms<Operation<"vcmlaq" # rotation, t, t.vector, (ins t.vector:$a, t.vector:$b, t.vector:$c),
        "Multiplies `c` by " # factor # "`b`, and adds `a` before rounding." # Complex, InPlace>>;
  }
}
