// Logic, counts of bits, and reversals.

class WithPattern<string stem_, Lanes t, dag operands_, bit ones, string summary_, list<Predication> forms_>
    : Operation<stem_, t, t.vector,
                !con(operands_, (ins HeliumPattern<t.width, !eq(t.kind, "s"), ones>:$imm)),
                summary_, forms_, "_n"> {
  let own_shims = forms_;
  let enumerates = false;
  // Only `inactive` can show the type of a constant.
  let polymorphic = !if(ones, [Merging], forms_);
  let keeps_variant = [Keeping];
}

class Bitwise<code f>
    : Meaning<"lanes::<u32>(|i| f(lane::<u32>(a, i), lane::<u32>(b, i)) as u32)", (with f:$f)>;

let topic = "logic" in {
  foreach t = Numbers in {
    defm : Forms<Binary<"vandq", t, "The bits of `a & b`.">, Bitwise<"|x, y| x & y">>;
    defm : Forms<Binary<"vbicq", t, "The bits of `a & !b`.">, Bitwise<"|x, y| x & !y">>;
    defm : Forms<Binary<"vorrq", t, "The bits of `a | b`.">, Bitwise<"|x, y| x | y">>;
    defm : Forms<Binary<"vornq", t, "The bits of `a | !b`.">, Bitwise<"|x, y| x | !y">>;
    defm : Forms<Binary<"veorq", t, "The bits of `a ^ b`.">, Bitwise<"|x, y| x ^ y">>;
  }

  foreach t = Integers in
    defm : Forms<Unary<"vmvnq", t, "Inverts every bit of `a`.">, Each<"|x| !x as T">>;

  foreach t = Sized<Integers, 16, 32>.lanes in {
    defm : Forms<WithPattern<"vbicq", t, (ins t.vector:$a), false, "Clears the bits `IMM` in each lane of `a`.", InPlace>,
        Each<"|x, imm| (x & !imm) as T">>;
    defm : Forms<WithPattern<"vorrq", t, (ins t.vector:$a), false, "Sets the bits `IMM` in each lane of `a`.", InPlace>,
        Each<"|x, imm| (x | imm) as T">>;
    defm : Forms<WithPattern<"vmvnq", t, (ins), true, "`!IMM` in every lane.", Lanewise>, Each<"|imm| !imm as T">>;
  }
}

let topic = "bits" in {
  foreach t = Integers in
    defm : Forms<Unary<"vclzq", t, "Counts the leading zeros of each lane.">, Each<"|x| leading_zeros(x)">>;
  foreach t = Signed in
    defm : Forms<Unary<"vclsq", t, "Counts the bits after each lane's sign bit that repeat it.">,
        Each<"|x| (leading_zeros::<T>(x ^ (x >> T::BITS)) - 1) as T">>;

  foreach t = Numbers in
    defm : Forms<Operation<"vbrsrq", t, t.vector, (ins t.vector:$a, i32:$b),
        "Reverses the lowest `b` bits of each lane, and clears the others. Only the low byte of `b` counts.",
        Lanewise, "_n">, Meaning<"lanes::<U>(|i| reverse_bits(lane::<U>(a, i)) >> max(U::BITS - b as u8, 0))">>;

  foreach group = [16, 32, 64] in foreach t = Sized<Numbers, 8, !div(group, 2)>.lanes in
    defm : Forms<Unary<"vrev" # group # "q", t, "Reverses the order of the lanes within every " # group # " bits.">,
        Meaning<"lanes::<U>(|i| lane::<U>(a, i ^ LAST))", (with !sub(!div(group, t.width), 1):$LAST)>>;
}
