// A rule says what a family of instructions computes, in the language of `docs/semantics.md`.
//
// Its name says which instructions it serves. The first that exists is taken:
//
//   "P_add_PP_sat"      one intrinsic, by its name without `Q6_`
//   "P=mpy(R,R)"        a mnemonic with these registers: R word, P pair, H half of
//                       a word, I immediate, p predicate; V, W and Q are HVX's
//                       vector, pair and predicate
//   "vadd(..)"          any other use of the mnemonic
//
// With floating-point lanes the last two are "W=vadd(float)" and "vadd(float)", and
// with a qfloat lane among them "vadd(qfloat)".
//
// meaning.td gives a rule's text these names:
//
//   A B C X         the sources in order, and a register that is both read and written
//   a b c x         in a scalar `Value`, the same, or the lowest lane if the rule gives a type
//   a(i) … x(i)     elsewhere, lane `i`. A scalar register repeats, one without lanes is the
//                   same for every `i`, and a vector predicate has a `bool` for each byte
//   T U R           the types of `a`, of `b` and of the result's lanes
//   N COUNT         the bytes, and the result's lanes, in a vector
//   shift           `n` of `:<<n`, 1 for `:>>1`, else 0
//   rounding        `DOWN`, or `UP` for `:rnd` and `EVEN` for `:crnd`
//   conjugates      whether the syntax has `*`
//   saturates       whether it has `:sat`
//
// In a description, `@a` stands for a source's lanes in words, and `@A` for its name.

class Rule<code body_, string text_, Lane result_, Lane source_> {
  code body = body_;
  string text = text_;
  // The lane types where the syntax gives none.
  Lane result = result_;
  Lane source = source_;
  // Further names for the body, by which the members of a family differ.
  dag names = (with);
  // It saturates although the syntax has no `:sat`.
  bit saturates = 0;
  // Its lanes are unsigned integers: the encodings of floats.
  bit on_bits = 0;
  // What a build needs to call it on a host.
  list<Requirement> requires = [];
}

// The body is all of the semantics, and nothing is added to the description.
class Whole<code body, string text, Lane result = lane_> : Rule<body, text, result, lane_>;

// The other rules get their accumulation and then their saturation from the syntax.

// The body is a scalar result.
class Value<code body, string text, Lane source = lane_> : Rule<body, text, lane_, source>;

class Condition<code condition, string text, Lane source = lane_> : Value<condition, "Whether " # text, source>;

// The body is a closure that gives lane `i` of the result, or for a predicate a `bool`.
// Where a pair has wider lanes than its sources, the even ones go to its low vector.
class Lanes<code body, string text, Lane result = lane_, Lane source = result> : Rule<body, text, result, source>;

// The body gives all those lanes at once, each in its place.
class AllLanes<code body, string text> : Lanes<body, text>;

// It has no model.
class Absent<Requirement lacks, string text> : Whole<?, text> { let requires = [lacks]; }

// The tests name an intrinsic that gets this.
def no_rule : Whole<?, "Not described yet">;
