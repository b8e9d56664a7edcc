// Products, lane by lane.

// `a`, and what it makes of the vector `b` and the number `c`.
class MultiplyAdd<string stem_, Lanes t, string summary_>
    : Operation<stem_, t, t.vector, (ins t.vector:$a, t.vector:$b, t.scalar:$c), summary_, InPlace, "_n">;

class Ternary<string stem_, Lanes t, string summary_>
    : Operation<stem_, t, t.vector, (ins t.vector:$a, t.vector:$b, t.vector:$c), summary_, InPlace>;

class Widening<string stem_, Lanes t, Type factor, string summary_, list<Predication> forms_, string variant_ = "">
    : Operation<stem_, t, Like<t.kind, !mul(t.width, 2)>.vector, (ins t.vector:$a, factor:$b),
                summary_, forms_, variant_>;

class Polynomial<Half half, Lanes t>
    : Widening<"vmull" # half.letter # "q_poly", t, t.vector,
               "Multiplies the " # half.lanes # " of `a` and `b` without carries, into lanes twice as wide.", Lanewise> {
  let suffix = "_p" # t.width;
}

let topic = "multiplication" in {
  foreach t = Numbers in
    defm : VectorOrScalar<"vmulq", t, "Multiplies `a` and `b`" # !if(!eq(t.kind, "f"), ".", ", wrapping on overflow.")>;

  foreach t = Integers in {
    defm : Forms<Binary<"vmulhq", t, "The high half of `a * b`.">>;
    defm : Forms<Binary<"vrmulhq", t, "The high half of `a * b`, rounded.">>;
    defm : Forms<MultiplyAdd<"vmlaq", t, "`a + b * c`, wrapping on overflow.">>;
    defm : Forms<MultiplyAdd<"vmlasq", t, "`a * b + c`, wrapping on overflow.">>;
  }

  foreach t = Floats in {
    defm : Forms<Ternary<"vfmaq", t, "`a + b * c`, rounded once.">>;
    defm : Forms<Ternary<"vfmsq", t, "`a - b * c`, rounded once.">>;
    defm : Forms<MultiplyAdd<"vfmaq", t, "`a + b * c`, rounded once.">>;
    defm : Forms<MultiplyAdd<"vfmasq", t, "`a * b + c`, rounded once.">>;
  }

  foreach half = Halves in {
    foreach t = Integers in
      defm : Forms<Widening<"vmull" # half.letter # "q_int", t, t.vector,
          "Multiplies the " # half.lanes # " of `a` and `b`, into lanes twice as wide.", Lanewise>>;
    foreach t = [lanes_u8, lanes_u16] in
      defm : Forms<Polynomial<half, t>>;
  }
}

// The lanes are fractions from -1 to 1, so a product is the high half of twice the integers'.
let topic = "fixed_point" in {
  foreach t = Signed in foreach rounds = [false, true] in {
    defvar stem = !if(rounds, "vqrdm", "vqdm");
    defvar how = " as fractions, rounding " # !if(rounds, "to the nearest", "down") # ", and saturates.";
    defm : VectorOrScalar<stem # "ulhq", t, "Multiplies `a` and `b`" # how, Merged>;
    defm : Forms<MultiplyAdd<stem # "lahq", t, "Computes `a + b * c`" # how>>;
    defm : Forms<MultiplyAdd<stem # "lashq", t, "Computes `a * b + c`" # how>>;

    foreach adds = [false, true] in foreach exchanges = [false, true] in {
      defvar sign = !if(adds, " + ", " - ");
      defvar sum = !if(exchanges, "b[i] * c[i - 1]" # sign # "b[i - 1] * c[i]",
                                  "b[i] * c[i]" # sign # "b[i + 1] * c[i + 1]");
      defm : Forms<Ternary<stem # !if(adds, "ladh", "lsdh") # !if(exchanges, "xq", "q"), t,
          "In each " # !if(exchanges, "odd", "even") # " lane `i`, computes `" # sum # "`" # how
          # " The other lanes come from `a`.">>;
    }
  }

  foreach half = Halves in foreach t = [lanes_s16, lanes_s32] in {
    defvar stem = "vqdmull" # half.letter # "q";
    defvar how = ", into lanes twice as wide, and saturates.";
    defm : Forms<Widening<stem, t, t.vector,
        "Doubles the products of the " # half.lanes # " of `a` and `b`" # how, Merged>>;
    defm : Forms<Widening<stem, t, t.scalar,
        "Doubles the products of the " # half.lanes # " of `a` and the number `b`" # how, Merged, "_n">>;
  }
}
