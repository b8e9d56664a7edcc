// Making predicates, and choosing by them. A predicate has a bit for each byte.

// With floats, it holds where `opposite` does not.
class Comparison<string name_, string relation_, list<Lanes> lanes_, string opposite_ = ""> {
  string opposite = opposite_;
  string name = name_;
  string relation = relation_;
  list<Lanes> lanes = lanes_;
}

defvar Comparisons = [
  Comparison<"eq", "==", Numbers>, Comparison<"ne", "!=", Numbers>,
  Comparison<"ge", ">=", Signed # Floats>, Comparison<"gt", ">", Signed # Floats>,
  Comparison<"le", "<=", Signed # Floats, ">">, Comparison<"lt", "<", Signed # Floats, ">=">,
  Comparison<"cs", ">=", Unsigned>, Comparison<"hi", ">", Unsigned>];

// Its name says nothing of a type.
class Unsuffixed<string stem_, Lanes t, Type result_, dag operands_, string summary_, list<Predication> forms_>
    : Operation<stem_, t, result_, operands_, summary_, forms_> {
  let suffix = "";
  let polymorphic = [];
}

// `holds` decides for each lane.
class Predicate<code holds, dag more = (with)>
    : Meaning<"sum(0..N, |i| if holds(i) { ONES << (16 / N * i) } else { 0 }) as u16",
              !con((with holds:$holds, "(1 << (16 / N)) - 1":$ONES), more)>;

let topic = "comparisons" in
foreach comparison = Comparisons in foreach t = comparison.lanes in {
  defvar stem = "vcmp" # comparison.name # "q";
  defvar is_float = !eq(t.kind, "f");
  defvar is_negated = !and(is_float, !not(!empty(comparison.opposite)));
  defvar summary = "A predicate for the lanes in which `a " # comparison.relation # " b`"
                 # !if(is_negated, ", or either is a NaN.", ".");
  defvar names = (with !cond(
      is_negated: "|x, y| !(flushed::<T>(x) " # comparison.opposite # " flushed::<T>(y))",
      is_float: "|x, y| flushed::<T>(x) " # comparison.relation # " flushed::<T>(y)",
      true: "|x, y| x " # comparison.relation # " y"):$f);
  defm : Forms<Operation<stem, t, mve_pred16_t, (ins t.vector:$a, t.vector:$b), summary, [Plain, Masking]>,
      Predicate<"|i| f(lane::<T>(a, i), lane::<T>(b, i))", names>>;
  defm : Forms<Operation<stem, t, mve_pred16_t, (ins t.vector:$a, t.scalar:$b), summary, [Plain, Masking], "_n">,
      Predicate<"|i| f(lane::<T>(a, i), b)", names>>;
}

// clang turns a lane of 64 bits on or off as a whole.
def FirstLongs : Predicate<"|i| i < a && is_on::<T>(mask, i)"> { let predicates = true; }

let topic = "predicates" in {
  foreach t = Unsigned # [lanes_u64] in
    defm : Forms<Unsuffixed<"vctp" # t.width # "q", t, mve_pred16_t, (ins u32:$a),
        "A predicate for the first `a` of " # t.count # " lanes, or for all if there are fewer.", [Plain, Masking]>,
        !if(!eq(t.width, 64), FirstLongs, Meaning<"(1 << (16 / N * min(a, N))) - 1">)>;

  defm : Forms<Unsuffixed<"vpnot", lanes_u8, mve_pred16_t, (ins mve_pred16_t:$a), "Inverts a predicate.", [Plain]>,
      Meaning<"!a as u16">>;

  foreach t = AllLanes in
    defm : Forms<Operation<"vpselq", t, t.vector, (ins t.vector:$a, t.vector:$b, mve_pred16_t:$p),
        "The bytes of `a` whose bits in `p` are set, and the other bytes of `b`.", [Plain]>,
        Meaning<"merged(a, b, p)">>;
}
