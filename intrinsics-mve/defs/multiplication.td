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
  foreach t = Integers in
    defm : VectorOrScalar<"vmulq", t, "Multiplies `a` and `b`, wrapping on overflow.", Each<"|x, y| (x * y) as T">>;
  foreach t = Floats in
    defm : VectorOrScalar<"vmulq", t, "Multiplies `a` and `b`.", Meaning<"float_products::<T>(a, second)">>;

  foreach t = Integers in {
    defm : Forms<Binary<"vmulhq", t, "The high half of `a * b`.">, Each<"|x, y| (x * y) >> T::BITS">>;
    defm : Forms<Binary<"vrmulhq", t, "The high half of `a * b`, rounded.">,
        Each<"|x, y| shifted_right(x * y, T::BITS, 1)">>;
    defm : Forms<MultiplyAdd<"vmlaq", t, "`a + b * c`, wrapping on overflow.">, Each<"|x, y, z| (x + y * z) as T">>;
    defm : Forms<MultiplyAdd<"vmlasq", t, "`a * b + c`, wrapping on overflow.">, Each<"|x, y, z| (x * y + z) as T">>;
  }

  foreach t = Floats in {
    defm : Forms<Ternary<"vfmaq", t, "`a + b * c`, rounded once.">, Meaning<"fused::<T>(b, c, a)">>;
    defm : Forms<Ternary<"vfmsq", t, "`a - b * c`, rounded once.">, Meaning<"fused::<T>(negated::<T>(b), c, a)">>;
    defm : Forms<MultiplyAdd<"vfmaq", t, "`a + b * c`, rounded once.">, Meaning<"fused::<T>(b, splat::<T>(c), a)">>;
    defm : Forms<MultiplyAdd<"vfmasq", t, "`a * b + c`, rounded once.">, Meaning<"fused::<T>(a, b, splat::<T>(c))">>;
  }

  foreach half = Halves in {
    foreach t = Integers in
      defm : Forms<Widening<"vmull" # half.letter # "q_int", t, t.vector,
          "Multiplies the " # half.lanes # " of `a` and `b`, into lanes twice as wide.", Lanewise>,
          EachOfHalf<half, "|x, y| x * y">>;
    foreach t = [lanes_u8, lanes_u16] in
      defm : Forms<Polynomial<half, t>,
          EachOfHalf<half, "|x, y| fold::<R>(0..T::BITS, 0, |total, bit| total ^ ((x >> bit & 1) * y) << bit)">>;
  }
}

// The lanes are fractions from -1 to 1, so a product is the high half of twice the integers'.
let topic = "fixed_point" in {
  foreach t = Signed in foreach rounds = [false, true] in {
    defvar stem = !if(rounds, "vqrdm", "vqdm");
    defvar how = " as fractions, rounding " # !if(rounds, "to the nearest", "down") # ", and saturates.";
    defvar names = (with !if(rounds, 1, 0):$ROUNDS);
    defm : VectorOrScalar<stem # "ulhq", t, "Multiplies `a` and `b`" # how,
                          Each<"|x, y| doubled_high::<T>(x * y, ROUNDS)", names>, Merged>;
    defm : Forms<MultiplyAdd<stem # "lahq", t, "Computes `a + b * c`" # how>,
        Each<"|x, y, z| doubled_high::<T>((x << (T::BITS - 1)) + y * z, ROUNDS)", names>>;
    defm : Forms<MultiplyAdd<stem # "lashq", t, "Computes `a * b + c`" # how>,
        Each<"|x, y, z| doubled_high::<T>(x * y + (z << (T::BITS - 1)), ROUNDS)", names>>;

    foreach adds = [false, true] in foreach exchanges = [false, true] in {
      defvar sign = !if(adds, " + ", " - ");
      defvar sum = !if(exchanges, "b[i] * c[i - 1]" # sign # "b[i - 1] * c[i]",
                                  "b[i] * c[i]" # sign # "b[i + 1] * c[i + 1]");
      defm : Forms<Ternary<stem # !if(adds, "ladh", "lsdh") # !if(exchanges, "xq", "q"), t,
          "In each " # !if(exchanges, "odd", "even") # " lane `i`, computes `" # sum # "`" # how
          # " The other lanes come from `a`.">,
          Meaning<[{
            lanes::<T>(|i| if i % 2 == X {
              let (own, other) = (lane::<T>(b, i) * lane::<T>(c, i ^ X), lane::<T>(b, i ^ 1) * lane::<T>(c, i ^ 1 ^ X));
              doubled_high::<T>(min(sat::<i64>(if ADDS == 1 { own + other } else { own - other }), 1 << 62), ROUNDS)
            } else {
              lane::<T>(a, i)
            })
          }], !con(names, (with !if(exchanges, 1, 0):$X, !if(adds, 1, 0):$ADDS))>>;
    }
  }

  foreach half = Halves in foreach t = [lanes_s16, lanes_s32] in {
    defvar stem = "vqdmull" # half.letter # "q";
    defvar how = ", into lanes twice as wide, and saturates.";
    defm : Forms<Widening<stem, t, t.vector,
        "Doubles the products of the " # half.lanes # " of `a` and `b`" # how, Merged>,
        EachOfHalf<half, "|x, y| sat::<R>(2 * x * y)">>;
    defm : Forms<Widening<stem, t, t.scalar,
        "Doubles the products of the " # half.lanes # " of `a` and the number `b`" # how, Merged, "_n">,
        EachOfHalf<half, "|x, y| sat::<R>(2 * x * y)">>;
  }
}
