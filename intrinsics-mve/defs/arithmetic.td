// Sums, differences and extremes.

def : Functions<[{
  // The carry into word `n` of `a + b + first`. A word that is off passes the carry on.
  #[inline] fn carry_into(n: int, a: [u8; 16], b: [u8; 16], first: int, p: int) -> u1 {
    fold::<u1>(0..4, first, |carry, i| {
      if i < n && is_on::<u32>(p, i) { lane::<u32>(a, i) + lane::<u32>(b, i) + carry >> 32 } else { carry }
    })
  }
}]>;

// A sum of 128 bits, whose lowest word is the first lane.
multiclass Carrying<string stem, Lanes t, code addend, code carry_in, string summary> {
  defm : Forms<Operation<stem, t, t.vector, (ins t.vector:$a, t.vector:$b, Updated<u32>:$carry), summary, Merged>,
      Updating<[{
        let (addend, start) = (second, carry_in);
        let total: [u8; 16] = lanes::<u32>(|i|
          (lane::<u32>(a, i) + lane::<u32>(addend, i) + carry_into(i, a, addend, start, mask)) as u32);
        *carry = carry_into(4, a, addend, start, mask);
        predicated(total)
      }], (with addend:$second, carry_in:$carry_in)>>;
}

let topic = "addition" in {
  foreach t = Integers in {
    defm : VectorOrScalar<"vaddq", t, "Adds `a` and `b`, wrapping on overflow.", Each<"|x, y| (x + y) as T">>;
    defm : VectorOrScalar<"vsubq", t, "Subtracts `b` from `a`, wrapping on overflow.", Each<"|x, y| (x - y) as T">>;
  }

  foreach t = Floats in {
    defm : VectorOrScalar<"vaddq", t, "Adds `a` and `b`.", Meaning<"float_sums::<T>(a, second)">>;
    defm : VectorOrScalar<"vsubq", t, "Subtracts `b` from `a`.", Meaning<"float_sums::<T>(a, negated::<T>(second))">>;
  }

  foreach t = Integers in {
    defm : VectorOrScalar<"vqaddq", t, "Adds `a` and `b`, and saturates.", Each<"|x, y| sat::<T>(x + y)">, Merged>;
    defm : VectorOrScalar<"vqsubq", t, "Subtracts `b` from `a`, and saturates.", Each<"|x, y| sat::<T>(x - y)">, Merged>;
  }

  foreach t = Sized<Integers, 32>.lanes in {
    defvar inverted = "lanes::<u32>(|i| !lane::<u32>(b, i) as u32)";
    defm : Carrying<"vadcq", t, "b", "*carry & 1",
        "Adds `a`, `b` and the lowest bit of `carry` as 128-bit numbers. `carry` gets the carry out.">;
    defm : Carrying<"vadciq", t, "b", "0", "Adds `a` and `b` as 128-bit numbers. `carry` gets the carry out.">;
    defm : Carrying<"vsbcq", t, inverted, "*carry & 1",
        "Subtracts `b` from `a` as 128-bit numbers. The lowest bit of `carry` is 0 for a borrow, before and after.">;
    defm : Carrying<"vsbciq", t, inverted, "1",
        "Subtracts `b` from `a` as 128-bit numbers. `carry` becomes 0 after a borrow, and else 1.">;
  }
}

let topic = "halving" in
foreach t = Integers in {
  defm : VectorOrScalar<"vhaddq", t, "Halves the exact sum of `a` and `b`, rounding down.", Each<"|x, y| half_sum(x, y) as T">>;
  defm : VectorOrScalar<"vhsubq", t, "Halves the exact difference `a - b`, rounding down.",
                        Each<"|x, y| half_difference(x, y) as T">>;
  defm : Forms<Binary<"vrhaddq", t, "Halves the exact sum of `a` and `b`, rounding up.">, Each<"|x, y| (x + y + 1) >> 1">>;
}

let topic = "magnitudes" in {
  defvar distance = "The distance between `a` and `b`.";
  foreach t = Integers in
    defm : Forms<Binary<"vabdq", t, distance>, Each<"|x, y| (max(x, y) - min(x, y)) as T">>;
  foreach t = Floats in
    defm : Forms<Binary<"vabdq", t, distance>, Meaning<"magnitudes::<T>(float_sums::<T>(a, negated::<T>(b)))">>;

  foreach t = Signed # Floats in {
    defvar wraps = !if(!eq(t.kind, "f"), "", " The least number stays as it is.");
    defm : Forms<Unary<"vabsq", t, "The magnitude of `a`." # wraps>, Each<"|x| abs(x) as T">>;
    defm : Forms<Unary<"vnegq", t, "Negates `a`." # wraps>, Each<"|x| -x as T">>;
  }

  foreach t = Signed in {
    defm : Forms<Unary<"vqabsq", t, "The magnitude of `a`, saturated.", Merged>, Each<"|x| sat::<T>(abs(x))">>;
    defm : Forms<Unary<"vqnegq", t, "Negates `a`, and saturates.", Merged>, Each<"|x| sat::<T>(-x)">>;
  }
}

class Extreme<string name_, string adjective_> {
  string name = name_;
  string adjective = adjective_;
  dag names = (with "|x, y| " # name_ # "(x, y)":$extreme);
}
defvar Extremes = [Extreme<"min", "lesser">, Extreme<"max", "greater">];

let topic = "extremes" in
foreach extreme = Extremes in {
  defvar stem = "v" # extreme.name;
  defvar which = "The " # extreme.adjective # " of ";

  foreach t = Integers in
    defm : Forms<Binary<stem # "q", t, which # "`a` and `b`.">, Each<"|x, y| " # extreme.name # "(x, y)">>;

  foreach t = Signed in {
    defvar unsigned = Like<"u", t.width>.vector;
    defm : Forms<Operation<stem # "aq", t, unsigned, (ins unsigned:$a, t.vector:$b),
                           which # "`a` and the magnitude of `b`.", InPlace>,
                 Each<"|x, y| " # extreme.name # "(x, abs(y))">>;
  }

  foreach t = Floats in {
    defvar nan = " A number wins over a quiet NaN.";
    defvar number = "|x, y| if is_signalling::<T>(x) || is_signalling::<T>(y) { T::NAN }"
                    " else { extreme(flushed::<T>(x), flushed::<T>(y)) }";
    defm : Forms<Binary<stem # "nmq", t, which # "`a` and `b`." # nan>, Each<number, extreme.names>>;
    defm : Forms<Binary<stem # "nmaq", t, which # "the magnitudes of `a` and `b`." # nan, InPlace>,
                 Each<"|x, y| number(abs(x), abs(y))", !con((with number:$number), extreme.names)>>;
  }
}

// `C` holds a complex number.
class Turn<Lanes t, int quarters> { dag names = (with quarters:$QUARTERS, Like<"u", !mul(2, t.width)>.scalar:$C); }

class ComplexSum<int quarters, code add, code subtract> : Meaning<[{
  lanes::<T>(|i| if i % 2 == SUBTRACTED { subtract(lane::<T>(a, i), lane::<T>(b, i ^ 1)) as T }
                 else { add(lane::<T>(a, i), lane::<T>(b, i ^ 1)) as T })
}], (with add:$add, subtract:$subtract, !div(quarters, 2):$SUBTRACTED)>;

let topic = "complex" in {
  defvar pairs = " Each pair of lanes is a complex number, with its real part first.";
  foreach quarters = [1, 3] in {
    defvar sum = "`a` and `b` times " # !if(!eq(quarters, 1), "i", "-i");
    defvar rotation = "_rot" # !mul(quarters, 90);
    foreach t = Numbers in
      defm : Forms<Binary<"vcaddq" # rotation, t, "Adds " # sum # "." # pairs>,
                   !if(!eq(t.kind, "f"),
                       Meaning<"float_sums::<T>(a, turned::<C>(b, QUARTERS))", Turn<t, quarters>.names>,
                       ComplexSum<quarters, "|x, y| x + y", "|x, y| x - y">)>;
    foreach t = Signed in
      defm : Forms<Binary<"vhcaddq" # rotation, t, "Halves the exact sum of " # sum # ", rounding down." # pairs>,
                   ComplexSum<quarters, "|x, y| (x + y) >> 1", "|x, y| (x - y) >> 1">>;
  }

  foreach quarters = !range(4) in foreach t = Floats in {
    defvar rotation = !if(quarters, "_rot" # !mul(quarters, 90), "");
    defvar factor = ["the real part of ", "i times the imaginary part of ",
                     "minus the real part of ", "-i times the imaginary part of "][quarters];
    defvar names = Turn<t, quarters>.names;
    defm : Forms<Binary<"vcmulq" # rotation, t, "Multiplies `b` by " # factor # "`a`." # pairs>,
        Meaning<"float_products::<T>(parts::<C>(a, QUARTERS % 2), turned::<C>(b, QUARTERS))", names>>;
    defm : Forms<Operation<"vcmlaq" # rotation, t, t.vector, (ins t.vector:$a, t.vector:$b, t.vector:$c),
        "Multiplies `c` by " # factor # "`b`, and adds `a` before rounding." # pairs, InPlace>,
        Meaning<"fused::<T>(parts::<C>(b, QUARTERS % 2), turned::<C>(c, QUARTERS), a)", names>>;
  }
}
