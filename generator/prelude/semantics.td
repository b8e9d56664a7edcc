// What an instruction computes. `docs/semantics.md` describes the language.
//
//   def add : Intrinsic<i16, (ins i16:$a, i16:$b), "Adds and saturates.">,
//             Semantics<[{ sat::<i16>(a + b) }]>;

#ifndef INTRINSICS_SEMANTICS_TD
#define INTRINSICS_SEMANTICS_TD

include "intrinsics.td"

// Tells the classes below from a user's own of the same names.
class OfBuiltInSemantics;

// The operator of a list of names for a text: `(with i16:$T, 3:$N, "|x| -x":$f)`.
// Each stands for a type, a number, an expression or a closure.
def with;

// An intrinsic also derives from this. The text is the inside of a block.
class Semantics<code text, dag names = (with)> : OfBuiltInSemantics {
  code semantics_text = text;
  dag semantics_names = names;
}

// `fn` and `const` items that every text can use.
class Functions<code text_> : OfBuiltInSemantics {
  code text = text_;
}

// An opaque `Type` also derives from this, to be a vector of so many bits. It
// must have no padding, and take any bits.
class Width<int width_> : OfBuiltInSemantics {
  int width = width_;
}

// Several results: a tuple in Rust, and in C a struct that the header declares.
class Tuple<string c_name, dag members_> : Type<"", c_name>, OfBuiltInSemantics {
  dag members = members_;
  let parts = !foreach(i, !range(!size(members_)), !getdagarg<Type>(members_, i));
  let rust = "(" # !interleave(!foreach(part, parts, part.rust), ", ") # ")";
  let suffix = c_name;
}

// In Rust it is the crate's own `F16`.
def f16 : Type<"F16", "_Float16">, OfBuiltInSemantics { let suffix = "f16"; }

#endif // INTRINSICS_SEMANTICS_TD
