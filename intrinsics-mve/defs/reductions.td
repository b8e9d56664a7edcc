// One number from all the lanes.

// `term` is that of lane `i`. It must be zero where the lane of `v` is, which is `vector` less the lanes that are off.
class Terms<code vector_, code term_, dag more_ = (with)> {
  dag names = !con((with vector_:$vector, term_:$term), more_);
}

// A sum of `terms` that wraps at `bits`. With an `a` between `stem` and `end`, it starts from `acc`.
multiclass Sum<string stem, string end, Lanes t, int width, dag operands, string terms, Terms it> {
  defvar total = Like<t.kind, width>.scalar;
  defvar names = !con(it.names, (with total:$Total));
  defm : Forms<Operation<stem # end, t, total, operands, "Adds up " # terms # ".", Selective>,
      Meaning<"let v = zeroed::<T>(vector, mask);\nsum(0..N, |i| term(v, i)) as Total", names>>;
  defm : Forms<Operation<stem # "a" # end, t, total, !con((ins total:$acc), operands),
                         "Adds to `acc` " # terms # ".", Selective>,
      Meaning<"let v = zeroed::<T>(vector, mask);\n(acc + sum(0..N, |i| term(v, i))) as Total", names>>;
}

// Signed lanes can also subtract every other product, and exchange the lanes of each pair of `a`.
multiclass DotProducts<string before, string after, Lanes t, int width, string scale = ""> {
  defvar options = !if(!eq(t.kind, "s"), [false, true], [false]);
  foreach subtracts = options in foreach exchanges = options in {
    defvar product = !if(subtracts, "(1 - i % 2 * 2) * ", "")
                   # "lane::<T>(a, " # !if(exchanges, "i ^ 1", "i") # ") * lane::<T>(v, i)";
    defvar term = "|v, i| " # !if(!empty(scale), product, "shifted_right(" # product # ", 8, 1)");
    defm : Sum<before # !if(subtracts, "s", "a") # after, !if(exchanges, "xq", "q"), t, width,
               (ins t.vector:$a, t.vector:$b),
               "the products of the lanes of `a` and `b`"
               # !if(exchanges, ", with each pair of lanes of `a` exchanged", "")
               # !if(subtracts, ", negating those of the odd lanes", "") # scale,
               Terms<"b", term>>;
  }
}

let topic = "sums" in
foreach t = Integers in {
  defm : Sum<"vaddv", "q", t, 32, (ins t.vector:$a), "the lanes of `a`", Terms<"a", "|v, i| lane::<T>(v, i)">>;
  if !eq(t.width, 32) then
    defm : Sum<"vaddlv", "q", t, 64, (ins t.vector:$a), "the lanes of `a`", Terms<"a", "|v, i| lane::<T>(v, i)">>;
  defm : Forms<Operation<"vabavq", t, u32, (ins u32:$acc, t.vector:$a, t.vector:$b),
                         "Adds to `acc` the distances between the lanes of `a` and `b`.", Selective>,
      Meaning<[{
        let (x, y) = (zeroed::<T>(a, mask), zeroed::<T>(b, mask));
        (acc + sum(0..N, |i| abs(lane::<T>(x, i) - lane::<T>(y, i)))) as u32
      }]>>;
}

let topic = "dot_products" in
foreach t = Integers in {
  defm : DotProducts<"vml", "dav", t, 32>;
  if !ge(t.width, 16) then
    defm : DotProducts<"vml", "ldav", t, 64>;
  if !eq(t.width, 32) then
    defm : DotProducts<"vrml", "ldavh", t, 64, ", each divided by 256 and rounded">;
}

class Extremum<string stem_, Lanes t, Type scalar, string summary_>
    : Operation<stem_, t, scalar, (ins scalar:$a, t.vector:$b), summary_, Selective>;

// `next` takes the best so far, and a lane that is on.
class Best<Extreme extreme, Type type, code next>
    : Meaning<"fold::<Best>(0..N, a, |best, i| if is_on::<T>(mask, i) { next(best, lane::<T>(b, i)) } else { best })",
              !con((with next:$next, type:$Best), extreme.names)>;

let topic = "extremes" in
foreach extreme = Extremes in {
  defvar stem = "v" # extreme.name;
  defvar which = "The " # !if(!eq(extreme.name, "min"), "least", "greatest") # " of `a` and the ";
  foreach t = Integers in
    defm : Forms<Extremum<stem # "vq", t, t.scalar, which # "lanes of `b`.">,
        Best<extreme, t.scalar, "|x, y| extreme(x, y)">>;
  foreach t = Signed in
    defm : Forms<Extremum<stem # "avq", t, Like<"u", t.width>.scalar, which # "magnitudes of the lanes of `b`.">,
        Best<extreme, Like<"u", t.width>.scalar, "|x, y| extreme(x, abs(y))">>;
  foreach t = Floats in {
    defm : Forms<Extremum<stem # "nmvq", t, t.scalar, which # "lanes of `b`. A number wins over a NaN.">,
        Best<extreme, t.scalar, "|x, y| extreme(flushed::<T>(x), flushed::<T>(y))">>;
    defm : Forms<Extremum<stem # "nmavq", t, t.scalar, which # "magnitudes of the lanes of `b`. A number wins over a NaN.">,
        Best<extreme, t.scalar, "|x, y| extreme(flushed::<T>(x), abs(flushed::<T>(y)))">>;
  }
}
