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

// An intrinsic also derives from this. The text is the inside of a block, or `?`
// for a member of a family that has no semantics.
class Semantics<code text, dag names = (with)> : OfBuiltInSemantics {
  code semantics_text = text;
  dag semantics_names = names;
  // If set, they run where this is in force, and in software mode. They then stand
  // for a chosen device, so the intrinsic's `requires` apply to them.
  Backend semantics_backend = ?;
  Verification semantics_verified = HostModelOnly;
  // Every vector operand and result is so many times as wide as its type says:
  // for a type whose length the build chooses.
  int semantics_scale = 1;
  // The references for which a `Macro` takes the variable, and not its address.
  list<string> semantics_variables = [];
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

// The file `include/<path>`, such as a stand-in for a compiler's header on a PC.
// The C comes through as written, inside an include guard.
class FurtherHeader<string path_, code text_> : OfBuiltInSemantics {
  string path = path_;
  code text = text_;
}

// The functions that `from_address` calls. Each makes a pointer of a `u32`: a
// `*mut u8` in Rust, where it is a path, and a `void *` in C.
class Addresses<string rust_, string c_> : OfBuiltInSemantics {
  string rust = rust_;
  string c = c_;
}

// An `InstructionSet` also derives from this if compilers have their own header
// for the device. C then has only the semantics, as typed functions. Under the
// `#if` condition `short_names_if`, each also has its name without `c_prefix`.
class CFunctions<string short_names_if_ = "0"> : OfBuiltInSemantics {
  string short_names_if = short_names_if_;
}

// An intrinsic of such a set also derives from this, to share one more C name
// with others, or "" for none. The types of a call's vectors choose among them.
class Overloaded<string overload_> : OfBuiltInSemantics {
  string overload = overload_;
}

// In Rust it is the crate's own `F16`.
def f16 : Type<"F16", "_Float16">, OfBuiltInSemantics { let suffix = "f16"; }

#endif // INTRINSICS_SEMANTICS_TD
