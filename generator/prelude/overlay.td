// The classes that an overlay for `intrinsics-gen import llvm` is written with.
//
// An overlay is read after LLVM's files, so it uses LLVM's own names for
// intrinsics and types: `int_riscv_clmul`, `llvm_i32_ty`. Operands count from 0.

// Where the intrinsics exist: a `cfg` predicate and an `#if` condition. Without
// one, they are taken to exist everywhere.
class ImportTarget<string rust_if_, string c_if_> {
  string rust_if = rust_if_;
  string c_if = c_if_;
  // Further unstable features of Rust, such as "riscv_target_feature".
  list<string> rust_features = [];
}

// The Rust type that the compiler passes as an LLVM type, for a compiler that
// has one where the importer knows none.
class RustType<LLVMType type_, string rust_> {
  LLVMType type = type_;
  string rust = rust_;
}

// Something said of some intrinsics. `!instances<Intrinsic>("regex")` lists
// those whose names match.
class Amendment<list<Intrinsic> intrinsics_> {
  list<Intrinsic> intrinsics = intrinsics_;
}

// One function, with these types for the overloaded ones, in LLVM's order.
class Overload<list<Intrinsic> intrinsics_, list<LLVMType> types_>
    : Amendment<intrinsics_> {
  list<LLVMType> types = types_;
}

// The operand is an immediate, whether or not LLVM marks it as one.
class ImmValues<list<Intrinsic> intrinsics_, int operand_> : Amendment<intrinsics_> {
  int operand = operand_;
}

// `min`, `min + step` and so on, up to and including `max`.
class ImmRange<list<Intrinsic> intrinsics_, int operand_, int min_, int max_, int step_ = 1>
    : ImmValues<intrinsics_, operand_> {
  int min = min_;
  int max = max_;
  int step = step_;
}

// A named constant at the crate's root.
class ImmChoice<string name_, int value_, string summary_> {
  string name = name_;
  int value = value_;
  string summary = summary_;
}

// One of some constants. `name` is that of its bound in the `imm` module.
class ImmChoices<list<Intrinsic> intrinsics_, int operand_, string name_, list<ImmChoice> choices_>
    : ImmValues<intrinsics_, operand_> {
  string name = name_;
  list<ImmChoice> choices = choices_;
}

// Target features that rustc knows. The functions enable them.
class TargetFeatures<list<Intrinsic> intrinsics_, list<string> features_>
    : Amendment<intrinsics_> {
  list<string> features = features_;
}

// Target features that only LLVM knows. The user passes them to
// `-Ctarget-feature`, as the functions' documentation says.
class BuildFeatures<list<Intrinsic> intrinsics_, list<string> features_>
    : Amendment<intrinsics_> {
  list<string> features = features_;
}

// A `Requirement` of intrinsics.td: where it does not hold, a call fails to compile.
class OnlyWhere<list<Intrinsic> intrinsics_, string name_, string needs_, string rust_if_, string c_if_>
    : Amendment<intrinsics_> {
  string name = name_;
  string needs = needs_;
  string rust_if = rust_if_;
  string c_if = c_if_;
}

// The function's name. An overload's types still follow it.
class FunctionName<Intrinsic intrinsic, string name_> : Amendment<[intrinsic]> {
  string name = name_;
}

// A name for every operand.
class OperandNames<list<Intrinsic> intrinsics_, list<string> names_> : Amendment<intrinsics_> {
  list<string> names = names_;
}

// The first line of the documentation.
class Summary<list<Intrinsic> intrinsics_, string text_> : Amendment<intrinsics_> {
  string text = text_;
}

// clang lacks the builtin that LLVM names, or gives it other operands. The
// header then lacks the intrinsic.
class NoBuiltin<list<Intrinsic> intrinsics_> : Amendment<intrinsics_>;

// Not to be imported. The list of what is left out gives the reason.
class LeaveOut<list<Intrinsic> intrinsics_, string reason_> : Amendment<intrinsics_> {
  string reason = reason_;
}
