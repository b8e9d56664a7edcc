// Making vectors, reaching single lanes, and changing the width of lanes.

class Broadcast<Lanes t>
    : Operation<"vdupq", t, t.vector, (ins t.scalar:$a), "`a` in every lane.", Lanewise, "_n"> {
  let own_shims = [DontCare];
}

class Uninitialized<Lanes t>
    : Operation<"vuninitializedq", t, t.vector, (ins),
                "A vector whose lanes do not matter. They are zero, since Rust has no indeterminate values.", [Plain]> {
  let rust = t.vector.rust # "::default()";
}

class Reinterpret<Lanes to, Lanes from>
    : Operation<"vreinterpretq", from, to.vector, (ins from.vector:$a),
                "The same bytes as a `" # to.vector.rust # "`.", [Plain]> {
  let suffix = "_" # to.vector.suffix # "_" # from.vector.suffix;
  let rust = "Value::from_register($a.into_register())";
}

let topic = "lanes" in {
  foreach t = Numbers in
    defm : Forms<Broadcast<t>>;

  foreach t = AllLanes in {
    defvar index = Range<0, !sub(t.count, 1)>;
    defm : Forms<Uninitialized<t>>;
    defm : Forms<Operation<"vcreateq", t, t.vector, (ins u64:$a, u64:$b),
                           "The vector whose low half has the bits of `a`, and its high half those of `b`.", [Plain]>>;
    defm : Forms<Operation<"vgetq_lane", t, t.scalar, (ins t.vector:$a, index:$idx), "Lane `IDX` of `a`.", [Plain]>>;
    defm : Forms<Operation<"vsetq_lane", t, t.vector, (ins t.scalar:$a, t.vector:$b, index:$idx),
                           "`b`, with `a` in lane `IDX`.", [Plain]>>;
  }
}

let topic = "casts" in
foreach to = AllLanes in foreach from = AllLanes in if !ne(to, from) then
  defm : Forms<Reinterpret<to, from>>;

// The lanes count from `a`. With `_wb`, the next call goes on where this one ends.
multiclass Counting<string stem, Lanes t, dag limit, string summary> {
  defvar rest = !con(limit, (ins HeliumStep:$imm));
  defm : Forms<Operation<stem, t, t.vector, !con((ins u32:$a), rest), summary, Lanewise, "_n">>;
  defm : Forms<Operation<stem, t, t.vector, !con((ins Updated<u32>:$a), rest),
                         summary # " `a` becomes the number after the last lane's.", Lanewise, "_wb">>;
}

let topic = "sequences" in
foreach t = Unsigned in {
  defm : Counting<"vidupq", t, (ins), "Counts up from `a` in steps of `IMM`.">;
  defm : Counting<"vddupq", t, (ins), "Counts down from `a` in steps of `IMM`.">;
  defm : Counting<"viwdupq", t, (ins u32:$b), "Counts up from `a` in steps of `IMM`, with 0 in place of `b`.">;
  defm : Counting<"vdwdupq", t, (ins u32:$b), "Counts down from `a` in steps of `IMM`, with `b - IMM` after 0.">;
}

// Puts what it makes of `b` into every other lane of `a`, whose lanes are of `kind` and half as wide.
class Narrowing<string stem_, Half half, Lanes t, string kind, string what, dag more = (ins), string variant_ = "">
    : Operation<stem_ # half.letter # "q", t, Like<kind, !div(t.width, 2)>.vector,
                !con((ins Like<kind, !div(t.width, 2)>.vector:$a, t.vector:$b), more),
                "Puts " # what # " into the " # half.lanes # " of `a`.", InPlace, variant_>;

let topic = "widths" in
foreach half = Halves in {
  foreach t = Sized<Integers, 8, 16>.lanes in
    defm : Forms<Operation<"vmovl" # half.letter # "q", t, Like<t.kind, !mul(t.width, 2)>.vector,
                           (ins t.vector:$a), "Widens the " # half.lanes # " of `a`.", Lanewise>>;

  foreach t = Sized<Integers, 16, 32>.lanes in {
    defm : Forms<Narrowing<"vmovn", half, t, t.kind, "the low half of each lane of `b`">>;
    defm : Forms<Narrowing<"vqmovn", half, t, t.kind, "`b`, saturated,">>;
    if !eq(t.kind, "s") then
      defm : Forms<Narrowing<"vqmovun", half, t, "u", "`b`, saturated as unsigned,">>;
  }
}
