// Making vectors, reaching single lanes, and changing the width of lanes.

class Broadcast<Lanes t>
    : Operation<"vdupq", t, t.vector, (ins t.scalar:$a), "`a` in every lane.", Lanewise, "_n"> {
  let own_shims = [DontCare];
  let polymorphic = [Merging];
}

class Uninitialized<Lanes t>
    : Operation<"vuninitializedq", t, t.vector, (ins),
                "A vector whose lanes do not matter. They are zero, since Rust has no indeterminate values.", [Plain]> {
  let rust = t.vector.rust # "::default()";
  let polymorphic = [];
}

class Reinterpret<Lanes to, Lanes from>
    : Operation<"vreinterpretq", from, to.vector, (ins from.vector:$a),
                "The same bytes as a `" # to.vector.rust # "`.", [Plain]> {
  let suffix = "_" # to.vector.suffix # "_" # from.vector.suffix;
  let rust = "Value::from_register($a.into_register())";
  let polymorphic_suffix = "_" # to.vector.suffix;
}

class Create<Lanes t>
    : Operation<"vcreateq", t, t.vector, (ins u64:$a, u64:$b),
                "The vector whose low half has the bits of `a`, and its high half those of `b`.", [Plain]> {
  let polymorphic = [];
}

let topic = "lanes" in {
  foreach t = Numbers in
    defm : Forms<Broadcast<t>, Each<"|x| x">>;

  foreach t = AllLanes in {
    defvar index = Range<0, !sub(t.count, 1)>;
    defm : Forms<Uninitialized<t>, Meaning<"lanes::<u64>(|i| 0)">>;
    defm : Forms<Create<t>, Meaning<"lanes::<u64>(|i| if i == 0 { a } else { b })">>;
    defm : Forms<Operation<"vgetq_lane", t, t.scalar, (ins t.vector:$a, index:$idx), "Lane `IDX` of `a`.", [Plain]>,
        Meaning<"lane::<T>(a, idx)">>;
    defm : Forms<Operation<"vsetq_lane", t, t.vector, (ins t.scalar:$a, t.vector:$b, index:$idx),
                           "`b`, with `a` in lane `IDX`.", [Plain]>,
        Meaning<"lanes::<T>(|i| if i == idx { a } else { lane::<T>(b, i) })">>;
  }
}

let topic = "casts" in
foreach to = AllLanes in foreach from = AllLanes in if !ne(to, from) then
  defm : Forms<Reinterpret<to, from>, Meaning<"a">>;

class Sequence<string stem_, Lanes t, dag operands_, string summary_, string variant_>
    : Operation<stem_, t, t.vector, operands_, summary_, Lanewise, variant_> {
  let polymorphic_suffix = suffix;
}

// The lanes count from `a`, and `nth` gives each. With `_wb`, the next call goes on where this one ends.
multiclass Counting<string stem, Lanes t, dag limit, string summary, code nth, code next = "0"> {
  defvar rest = !con(limit, (ins HeliumStep:$imm));
  defvar names = (with nth:$nth, next:$next);
  defm : Forms<Sequence<stem, t, !con((ins u32:$a), rest), summary, "_n">,
               Meaning<"lanes::<T>(|i| nth(a, i) as T)", names>>;
  defm : Forms<Sequence<stem, t, !con((ins Updated<u32>:$a), rest),
                        summary # " `a` becomes the number after the last lane's.", "_wb">,
               Updating<[{
                 let start = *a;
                 *a = nth(start, N) as u32;
                 predicated(lanes::<T>(|i| nth(start, i) as T))
               }], names>>;
}

let topic = "sequences" in
foreach t = Unsigned in {
  defvar stepwise = "|start, n| fold::<u32>(0..N, start, |x, step| if step < n { next(x) } else { x })";
  defm : Counting<"vidupq", t, (ins), "Counts up from `a` in steps of `IMM`.", "|start, n| start + n * imm">;
  defm : Counting<"vddupq", t, (ins), "Counts down from `a` in steps of `IMM`.", "|start, n| start - n * imm">;
  defm : Counting<"viwdupq", t, (ins u32:$b), "Counts up from `a` in steps of `IMM`, with 0 in place of `b`.",
                  stepwise, "|x| if (x + imm) as u32 == b { 0 } else { (x + imm) as u32 }">;
  defm : Counting<"vdwdupq", t, (ins u32:$b), "Counts down from `a` in steps of `IMM`, with `b - IMM` after 0.",
                  stepwise, "|x| (if x == 0 { b } else { x } - imm) as u32">;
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
                           (ins t.vector:$a), "Widens the " # half.lanes # " of `a`.", Lanewise>,
        EachOfHalf<half, "|x| x">>;

  foreach t = Sized<Integers, 16, 32>.lanes in {
    defm : Forms<Narrowing<"vmovn", half, t, t.kind, "the low half of each lane of `b`">, IntoHalf<half, "|x| x as R">>;
    defm : Forms<Narrowing<"vqmovn", half, t, t.kind, "`b`, saturated,">, IntoHalf<half, "|x| sat::<R>(x)">>;
    if !eq(t.kind, "s") then
      defm : Forms<Narrowing<"vqmovun", half, t, "u", "`b`, saturated as unsigned,">,
          IntoHalf<half, "|x| sat::<R>(x)">>;
  }
}
