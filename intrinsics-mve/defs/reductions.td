// One number from all the lanes.

// A sum of `terms` that wraps at `bits`. With an `a` between `stem` and `end`, it starts from `acc`.
multiclass Sum<string stem, string end, Lanes t, int width, dag operands, string terms> {
  defvar total = Like<t.kind, width>.scalar;
  defm : Forms<Operation<stem # end, t, total, operands, "Adds up " # terms # ".", Selective>>;
  defm : Forms<Operation<stem # "a" # end, t, total, !con((ins total:$acc), operands),
                         "Adds to `acc` " # terms # ".", Selective>>;
}

// Signed lanes can also subtract every other product, and exchange the lanes of each pair of `a`.
multiclass DotProducts<string before, string after, Lanes t, int width, string scale = ""> {
  defvar options = !if(!eq(t.kind, "s"), [false, true], [false]);
  foreach subtracts = options in foreach exchanges = options in
    defm : Sum<before # !if(subtracts, "s", "a") # after, !if(exchanges, "xq", "q"), t, width,
               (ins t.vector:$a, t.vector:$b),
               "the products of the lanes of `a` and `b`"
               # !if(exchanges, ", with each pair of lanes of `a` exchanged", "")
               # !if(subtracts, ", negating those of the odd lanes", "") # scale>;
}

let topic = "sums" in
foreach t = Integers in {
  defm : Sum<"vaddv", "q", t, 32, (ins t.vector:$a), "the lanes of `a`">;
  if !eq(t.width, 32) then
    defm : Sum<"vaddlv", "q", t, 64, (ins t.vector:$a), "the lanes of `a`">;
  defm : Forms<Operation<"vabavq", t, u32, (ins u32:$acc, t.vector:$a, t.vector:$b),
                         "Adds to `acc` the distances between the lanes of `a` and `b`.", Selective>>;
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

let topic = "extremes" in
foreach extreme = Extremes in {
  defvar stem = "v" # extreme.name;
  defvar which = "The " # !if(!eq(extreme.name, "min"), "least", "greatest") # " of `a` and the ";
  foreach t = Integers in
    defm : Forms<Extremum<stem # "vq", t, t.scalar, which # "lanes of `b`.">>;
  foreach t = Signed in
    defm : Forms<Extremum<stem # "avq", t, Like<"u", t.width>.scalar, which # "magnitudes of the lanes of `b`.">>;
  foreach t = Floats in {
    defm : Forms<Extremum<stem # "nmvq", t, t.scalar, which # "lanes of `b`. A number wins over a NaN.">>;
    defm : Forms<Extremum<stem # "nmavq", t, t.scalar, which # "magnitudes of the lanes of `b`. A number wins over a NaN.">>;
  }
}
