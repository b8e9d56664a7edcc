// What real instructions ask of their operands: several results, write-back, rules
// between immediates and between registers. `docs/operands.md` has examples.

#ifndef INTRINSICS_OPERAND_RULES_TD
#define INTRINSICS_OPERAND_RULES_TD

include "intrinsics.td"
include "semantics.td"

// Tells the classes below from a user's own of the same names.
class OfBuiltInOperandRules;

//------------------------------------------------------------------------------
// Results
//------------------------------------------------------------------------------

// Several results: a tuple in Rust, and in C out-pointers before the operands.
// Assembly calls each by its name. One that has an operand's name overwrites it.
class Results<dag members_> : Tuple<"results", members_>, OfBuiltInOperandRules;

// An operand whose register is written back, as by a post-increment: `&mut` in
// Rust, and a pointer in C. Assembly gets the value, and semantics the reference.
class Updated<Type type> : Type<"&mut " # type.rust, type.c # " *">, OfBuiltInOperandRules {
  let parts = [type];
}

//------------------------------------------------------------------------------
// Immediates
//------------------------------------------------------------------------------

// An intrinsic also derives from this. Each rule is a condition on its immediates,
// such as "msb >= lsb", of numbers, choices, `usize::BITS`, `+ - * % &`,
// comparisons, `&&`, `||` and `!`. A call that breaks one does not compile.
class Rules<list<string> rules_ = []> : OfBuiltInOperandRules {
  list<string> rules = rules_;
}

// The number of a bit in a `usize`: 0 to 31, or 0 to 63 where that has 64 bits.
def BitIndex : UImm<6>, OfBuiltInOperandRules;

// An accelerator's own registers, which the compiler does not know. An immediate
// names one: PrivateRegisters<"Acc", "acc", 4> has the constants `ACC0` to `ACC3`.
// They are state, so an intrinsic that names one is volatile.
class PrivateRegisters<string name_, string prefix, int count>
    : Enumeration<name_, !foreach(i, !range(count),
          Choice<!toupper(prefix) # i, i, "The register `" # prefix # i # "`.", prefix # i>)>,
      OfBuiltInOperandRules;

//------------------------------------------------------------------------------
// Registers
//------------------------------------------------------------------------------

// For registers that no compiler can be asked for. Each operand gets the first of
// these that no other has or is pinned to.
class Among<list<Pinned> choices_>
    : RegisterClass<choices_[0].rust, choices_[0].c>, OfBuiltInOperandRules {
  list<list<Pinned>> choices = !foreach(choice, choices_, [choice]);
}

// The same for an integer that takes two registers of `width` bits, the low half
// first. Assembly and encodings name the first.
class Pairs<int width_, list<list<Pinned>> choices_>
    : RegisterClass<choices_[0][0].rust, choices_[0][0].c>, OfBuiltInOperandRules {
  int width = width_;
  list<list<Pinned>> choices = choices_;
}

// Registers of `whole`, of which the instruction reads only the low `width` bits. An
// operand is extended no further.
class LowBits<RegisterClass whole, int width_>
    : RegisterClass<whole.rust, whole.c, whole.names>, OfBuiltInOperandRules {
  int width = width_;
  let c_size = !cast<string>(!div(width_, 8));
}

// An `Asm` or an `Encoded` also derives from this.
class Allocation<dag classes_ = (ins), list<list<string>> distinct_ = []>
    : OfBuiltInOperandRules {
  // In place of the back end's: `(ins Short:$a, Short:$result)`.
  dag classes = classes_;
  // In each list, no two share a register, even if they hold the same value.
  list<list<string>> distinct = distinct_;
  // It overwrites no input but those that are tied or `Updated`, wherever they stand.
  bit keeps_inputs = 0;
}

// An intrinsic also derives from this, for requirements that follow from its
// registers or its format, and that `let requires` should not replace.
class Implies<list<Requirement> implied_> : OfBuiltInOperandRules {
  list<Requirement> implied = implied_;
}

//------------------------------------------------------------------------------
// Encodings
//------------------------------------------------------------------------------

// An encoding as a manual draws it, from its highest bit down:
//
//   "0000000 offset[5|3:0] base 010 result 0001011"
//
// A bare name has `field_width` bits. The whole must have one of `widths`, and
// `$bytes` in the directive is its length.
class Diagram<string directive_, list<int> widths_, int field_width_, string text_>
    : Encoding<directive_, 0, []>, OfBuiltInOperandRules {
  list<int> widths = widths_;
  int field_width = field_width_;
  string text = text_;
}

// An intrinsic also derives from this if its `opcode` may overlap others, as that
// of an alias does.
class SharesOpcode : OfBuiltInOperandRules;

#endif // INTRINSICS_OPERAND_RULES_TD
