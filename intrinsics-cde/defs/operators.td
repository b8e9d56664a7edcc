// What the operators of the vector types call.

def Operators : Module<"operators", "The functions behind the operators of the vector types."> {
  let c_if = ?;
  let is_private = 1;
}

class Operator<string name_, VectorType type, dag more, string c, string rust, bit needs_floats = false>
    : Intrinsic<type, !con((ins type:$a), more), "The operator `" # name_ # "`, lane by lane."> {
  let name = name_ # "_" # type.suffix;
  let module = Operators;
  let topic = "operators";
  let lowerings = [Bitcode<!if(needs_floats, HeliumFloatShims, HeliumShims), c>, Code<Anywhere, rust>];
}

foreach type = VectorTypes in {
  defvar is_float = !eq(!substr(type.suffix, 0, 1), "f");
  defvar each = type.rust # "::from_array(";
  defvar zip = each # "lowering::zip($a.to_array(), $b.to_array(), ";

  // Helium flushes subnormal singles, and keeps subnormal halves.
  defvar format = "lowering::float::F" # type.lane_bits # !if(!eq(type.lane_bits, 32), ".flushing_", ".");
  defvar negated = "b.to_bits() ^ (1 << " # !sub(type.lane_bits, 1) # ")";

  foreach op = [["add", "+", "add", "b.to_bits()"], ["sub", "-", "add", negated], ["mul", "*", "mul", "b.to_bits()"]] in {
    defvar on_floats = "|a, b| " # type.lane.rust # "::from_bits(" # format # op[2] # "(a.to_bits(), " # op[3] # "))";
    def : Operator<op[0], type, (ins type:$b), "$a " # op[1] # " $b",
                   zip # !if(is_float, on_floats, type.lane.rust # "::wrapping_" # op[0]) # "))", is_float>;
  }

  if is_float then
    def : Operator<"neg", type, (ins), "-$a", each # "$a.to_array().map(|a| " # type.lane.rust
                   # "::from_bits(a.to_bits() ^ (1 << " # !sub(type.lane_bits, 1) # "))))", true>;
  else {
    foreach op = [["bitand", "&"], ["bitor", "|"], ["bitxor", "^"]] in
      def : Operator<op[0], type, (ins type:$b), "$a " # op[1] # " $b", zip # "|a, b| a " # op[1] # " b))">;
    foreach op = [["shl", "<<"], ["shr", ">>"]] in
      def : Operator<op[0], type, (ins u32:$count),
                     "$a " # op[1] # " (" # type.lane.c # ")($count % " # type.lane_bits # ")",
                     each # "$a.to_array().map(|a| a.wrapping_" # op[0] # "($count)))">;
    def : Operator<"not", type, (ins), "~$a", each # "$a.to_array().map(|a| !a))">;
    if !eq(!substr(type.suffix, 0, 1), "s") then
      def : Operator<"neg", type, (ins), "-$a", each # "$a.to_array().map(" # type.lane.rust # "::wrapping_neg))">;
  }
}
