// Immediates beyond those of `intrinsics.td`.

#ifndef INTRINSICS_IMMEDIATES_TD
#define INTRINSICS_IMMEDIATES_TD

include "intrinsics.td"

// Tells the classes below from a user's own of the same names.
class OfBuiltInImmediates;

// One of some numbers, which `words` describe: OneOf<"Step", [1, 2, 4], "1, 2 or 4">.
// `name` is that of its bound in the `imm` module.
class OneOf<string name_, list<int> values_, string words_> : Immediate, OfBuiltInImmediates {
  string name = name_;
  list<int> values = values_;
  string words = words_;
  bit signed = !not(!empty(!filter(value, values_, !lt(value, 0))));
}

// Gives the `imm` module these bounds too, for a crate that takes that module as
// its own. Such a crate has "owner::imm::{self}" among its root's `exports`.
class SharedBounds<list<Immediate> immediates_> : OfBuiltInImmediates {
  list<Immediate> immediates = immediates_;
}

#endif // INTRINSICS_IMMEDIATES_TD
