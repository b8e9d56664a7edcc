// Shifts of lanes, and of numbers in core registers.

class LeftBy<Lanes t> : Range<0, !sub(t.width, 1)>;
class RightBy<int width> : Range<1, width>;

class ByImmediate<string stem_, Lanes t, Type result_, Immediate count, string summary_, list<Predication> forms_>
    : Operation<stem_, t, result_, (ins t.vector:$a, count:$imm), summary_, forms_, "_n"> {
  let keeps_variant = !if(!or(!eq(stem_, "vshlq"), !eq(stem_, "vqshlq")), forms_, []<Predication>);
}

class ShiftRight<Lanes t>
    : ByImmediate<"vshrq", t, t.vector, RightBy<t.width>, "Shifts `a` right by `IMM`.", Lanewise> {
  let own_shims = [Merging, DontCare];
}

class ByNumber<string stem_, Lanes t, string summary_, string variant_>
    : Operation<stem_, t, t.vector, (ins t.vector:$a, i32:$b), summary_, InPlace, variant_> {
  let keeps_variant = !if(!eq(variant_, "_r"), forms, [Keeping]);
}

// The count is the signed low byte of `b`: of its lanes, or of one number.
multiclass ByRegister<string stem, string scalar_variant, Lanes t, string how, list<Predication> forms, code f> {
  defvar start = "Shifts `a` left by the signed low byte of ";
  defvar end = ", or right if that is negative" # how # ".";
  defm : Forms<Operation<stem, t, t.vector, (ins t.vector:$a, Like<"s", t.width>.vector:$b),
                         start # "each lane of `b`" # end, forms>, Each<f>>;
  defm : Forms<ByNumber<stem, t, start # "`b`" # end, scalar_variant>, Each<f>>;
}

let topic = "shifts" in
foreach t = Integers in {
  defm : Forms<ShiftRight<t>, Each<"|x, n| x >> n">>;
  defm : Forms<ByImmediate<"vrshrq", t, t.vector, RightBy<t.width>, "Shifts `a` right by `IMM`, rounding to the nearest.", Lanewise>,
      Each<"|x, n| shifted_right(x, n, 1) as T">>;
  defm : Forms<ByImmediate<"vshlq", t, t.vector, LeftBy<t>, "Shifts `a` left by `IMM`.", Lanewise>,
      Each<"|x, n| (x << n) as T">>;
  defm : Forms<ByImmediate<"vqshlq", t, t.vector, LeftBy<t>, "Shifts `a` left by `IMM`, and saturates.", Merged>,
      Each<"|x, n| sat::<T>(x << n)">>;
  if !eq(t.kind, "s") then
    defm : Forms<ByImmediate<"vqshluq", t, Like<"u", t.width>.vector, LeftBy<t>,
                             "Shifts `a` left by `IMM`, and saturates as unsigned.", Merged>,
        Each<"|x, n| sat::<U>(x << n)">>;

  defm : Forms<Operation<"vsliq", t, t.vector, (ins t.vector:$a, t.vector:$b, LeftBy<t>:$imm),
      "Shifts `b` left by `IMM`, and fills the low bits from `a`.", InPlace, "_n">,
      Each<"|x, y, n| (y << n | x & ((1 << n) - 1)) as T">>;
  defm : Forms<Operation<"vsriq", t, t.vector, (ins t.vector:$a, t.vector:$b, RightBy<t.width>:$imm),
      "Shifts `b` right by `IMM`, and fills the high bits from `a`.", InPlace, "_n">,
      Each<"|x, y, n| (y as U >> n | x & !(U::MAX >> n)) as T">>;
  defm : Forms<Operation<"vshlcq", t, t.vector, (ins t.vector:$a, Updated<u32>:$b, RightBy<32>:$imm),
      "Shifts all 128 bits of `a` left by `IMM`. The low bits of `b` come in, and `b` gets those that go out.", InPlace>,
      Updating<[{
        let start = (*b & ((1 << imm) - 1)) as u32;
        *b = carried(4, *b);
        predicated(lanes::<u32>(|i| (lane::<u32>(a, i) << imm | carried(i, start)) as u32))
      }], (with [{
        |n, start| fold::<u32>(0..4, start, |bits, i| if i < n && is_on::<u32>(mask, i) { lane::<u32>(a, i) >> (32 - imm) } else { bits })
      }]:$carried)>>;
}

let topic = "variable_shifts" in
foreach t = Integers in {
  defm : ByRegister<"vshlq", "_r", t, "", Lanewise, "|x, n| shifted::<T>(x, n as i8, 0) as T">;
  defm : ByRegister<"vqshlq", "_r", t, ", and saturates", Merged, "|x, n| sat::<T>(shifted::<T>(x, n as i8, 0))">;
  defm : ByRegister<"vrshlq", "_n", t, ", rounding to the nearest", Lanewise,
      "|x, n| shifted::<T>(x, n as i8, 1) as T">;
  defm : ByRegister<"vqrshlq", "_n", t, ", rounding to the nearest, and saturates", Merged,
      "|x, n| sat::<T>(shifted::<T>(x, n as i8, 1))">;
}

let topic = "width_shifts" in
foreach half = Halves in {
  foreach t = Sized<Integers, 8, 16>.lanes in
    defm : Forms<ByImmediate<"vshll" # half.letter # "q", t, Like<t.kind, !mul(t.width, 2)>.vector, RightBy<t.width>,
                             "Widens the " # half.lanes # " of `a`, and shifts them left by `IMM`.", Lanewise>,
        EachOfHalf<half, "|x, n| x << n">>;

  foreach t = Sized<Integers, 16, 32>.lanes in foreach r = ["", "r"] in {
    defvar count = (ins RightBy<!div(t.width, 2)>:$imm);
    defvar shifted = "`b >> IMM`, rounded " # !if(!empty(r), "down", "to the nearest") # " and ";
    defvar names = (with !size(r):$ROUNDS);
    defvar saturated = IntoHalf<half, "|x| sat::<R>(shifted_right(x, imm, ROUNDS))", names>;
    defm : Forms<Narrowing<"v" # r # "shrn", half, t, t.kind, shifted # "cut to half its width,", count, "_n">,
        IntoHalf<half, "|x| shifted_right(x, imm, ROUNDS) as R", names>>;
    defm : Forms<Narrowing<"vq" # r # "shrn", half, t, t.kind, shifted # "saturated,", count, "_n">, saturated>;
    if !eq(t.kind, "s") then
      defm : Forms<Narrowing<"vq" # r # "shrun", half, t, "u", shifted # "saturated as unsigned,", count, "_n">,
          saturated>;
  }
}

class ScalarShift<string name, Lanes t, dag count, string summary_>
    : Unsuffixed<name, t, t.scalar, !con((ins t.scalar:$value), count), summary_, [Plain]>;

let topic = "scalar_shifts" in {
  defvar left = "Shifts `value` left by the signed low byte of `shift`, or right if that is negative";
  defvar right = "Shifts `value` right by the signed low byte of `shift`, or left if that is negative";
  defvar variable = (ins i32:$shift);
  defvar constant = (ins RightBy<32>:$shift);

  defm : Forms<ScalarShift<"lsll", lanes_u64, variable, left # ".">,
      Meaning<"shifted::<T>(value, shift as i8, 0) as T">>;
  defm : Forms<ScalarShift<"asrl", lanes_s64, variable, right # ".">,
      Meaning<"shifted::<T>(value, -(shift as i8), 0) as T">>;

  foreach t = Sized<AllLanes, 32, 64>.lanes in if !ne(t.kind, "f") then {
    defvar long = !if(!eq(t.width, 64), "l", "");
    defvar name = !if(!eq(t.kind, "s"), "sqrshr", "uqrshl") # long;
    defvar rounding = !if(!eq(t.kind, "s"), right, left) # ", rounding to the nearest, and saturates";
    defvar is_signed = !eq(t.kind, "s");
    defvar exact = "shifted::<T>(value, " # !if(is_signed, "-(shift as i8)", "shift as i8") # ", 1)";
    // QEMU takes no more than 48 bits to be there to shift right.
    defvar far = !if(is_signed, "shift as i8 >= 48", "shift as i8 <= -49");
    defm : Forms<ScalarShift<t.kind # "qshl" # long, t, constant, "Shifts `value` left by `SHIFT`, and saturates.">,
        Meaning<"sat::<T>(value << shift)">>;
    defm : Forms<ScalarShift<t.kind # "rshr" # long, t, constant, "Shifts `value` right by `SHIFT`, rounding to the nearest.">,
        Meaning<"shifted_right(value, shift, 1)">>;
    defm : Forms<ScalarShift<name, t, variable, rounding # ".">, Meaning<"sat::<T>(" # exact # ")">>;
    if !eq(t.width, 64) then
      defm : Forms<ScalarShift<name # "_sat48", t, variable, rounding # " to 48 bits.">,
          Meaning<"if is_far { 0 } else { sat::<" # !if(is_signed, "i48", "u48") # ">(" # exact # ") }",
                  (with far:$is_far)>>;
  }
}
