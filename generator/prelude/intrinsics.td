// The classes that intrinsic definitions are written with.
//
// Strings are of three kinds:
//
//   text     Documentation. It comes through as written, whatever it holds.
//            `Backticks` set code, and an empty line starts a paragraph.
//   name     An identifier.
//   snippet  Rust or C. `$a` stands for the operand `a`, and `$T` for the type
//            parameter `T`. In C and in assembly, `$$` is a dollar sign.

#ifndef INTRINSICS_TD
#define INTRINSICS_TD

//------------------------------------------------------------------------------
// The crate
//------------------------------------------------------------------------------

// A public Rust module.
class Module<string name_, string summary_> {
  string name = name_;
  string summary = summary_;
  string description = "";
  // Markdown that follows the description in rustdoc. It may hold doctests.
  code rustdoc = "";
  // Rust `use` trees, such as "crate::types::*", that the functions can see.
  list<string> imports = [];
  // The same, but the module also exports them.
  list<string> exports = [];
  // The `#if` condition under which the header has these intrinsics: "" for
  // always, `?` for never. Modules whose conditions differ may share C names.
  string c_if = "";
  // If set, the module declares a trait of this name with one constant for each
  // name of an immediate, and its functions take one type that implements it in
  // place of const generics. Their ranges are then checked by `cargo build`.
  // To share another module's trait, also list its path in `exports`.
  string immediates_trait = "";
  // Rust items that the module also holds. `$place` stands for all the
  // `Fragment`s that name that place, in their order.
  code items = "";
  // Only the crate's own code can use it, and the reference leaves it out.
  bit is_private = 0;
}

// Rust that a lowering adds to a module's `items`, once for each intrinsic.
// Every operand is a variable there, immediates too, and there are also:
//
//   $THIS        the intrinsic's name
//   $SUMMARY     its summary, as a doc comment
//   $PARAMETERS  its operands with their types: `a: u32, shift: u32`
//   $ARGUMENTS   its operands: `a, shift`
//   $RETURNS     `-> u32`, or nothing
class Fragment<Module module_, string place_, code text_, code with_semantics_ = ""> {
  Module module = module_;
  string place = place_;
  code text = text_;
  // In place of `text`, if the intrinsic has `Semantics`. `$SEMANTICS` runs them.
  code with_semantics = with_semantics_;
}

// The crate's root module. A definition file has exactly one. Its imports and
// exports are visible in every module. The header is `intrinsics_<name>.h`.
class InstructionSet<string name_, string summary_> : Module<name_, summary_> {
  // The version of this language that the file is written in.
  int format = 1;
  // Goes before each C name; in upper case, before each constant's.
  string c_prefix = "";
  // C that goes before and after the intrinsics, as written.
  code c_prologue = "";
  code c_epilogue = "";
  // Whether the crate gets tests of its ranges and encodings.
  bit tests = 1;
  // Crates of ours that are copied to `bundled/`, for the manifest to depend on.
  list<string> bundled = [];
  // The 16-bit float types that the crate defines, of "F16" and "Bf16". The root
  // exports them, and every module sees them.
  list<string> half_floats = [];

  // The rest is used once, to start the crate's own `Cargo.toml` and `lib.rs`.
  string package = !subst("_", "-", name_);
  // TOML that follows the manifest's `[package]` table.
  code manifest = "";
  // Attributes of the crate, without `#![]`. Those that `Llvm` needs are there.
  list<string> crate_attributes = [];
}

//------------------------------------------------------------------------------
// Types
//------------------------------------------------------------------------------

// What a `Passing` rule can apply to.
class Passable;

// What can stand in an intrinsic's list of operands.
class OperandKind : Passable;

// The type of a run-time value, as a snippet in each language. The usual
// spellings of numbers, pointers and vectors are known; any other is opaque.
class Type<string rust_, string c_> : OperandKind {
  string rust = rust_;
  string c = c_;
  // Ends the C names of an intrinsic that has one for each type.
  string suffix = rust_;
  // The types that it is built from, among them any `TypeParameter` it mentions.
  list<Type> parts = [];
  // For an alias, the Rust type that `Semantics` take it for.
  string semantics_type = "";
}

def void : Type<"()", "void">;
def bool : Type<"bool", "bool">;
foreach width = [8, 16, 32, 64] in {
  def "u" # width : Type<"u" # width, "uint" # width # "_t">;
  def "i" # width : Type<"i" # width, "int" # width # "_t">;
}
def usize : Type<"usize", "uintptr_t">;
def isize : Type<"isize", "intptr_t">;
def f32 : Type<"f32", "float">;
def f64 : Type<"f64", "double">;

class ConstPointer<Type to> : Type<"*const " # to.rust, to.c # " const *"> {
  let parts = [to];
}
class Pointer<Type to> : Type<"*mut " # to.rust, to.c # " *"> {
  let parts = [to];
}

// A sealed Rust trait that exactly these types implement.
class TypeSet<string name_, list<Type> types_, string summary_> : Passable {
  string name = name_;
  list<Type> types = types_;
  string summary = summary_;
  // Rust traits that every member has, beside `Copy`.
  list<string> supertraits = [];
}

// One type of a set, the same wherever an intrinsic uses it. Type parameters
// follow the const generics, in the order in which the operands and then the
// result mention them.
class TypeParameter<string name_, TypeSet set_> : Type<"$" # name_, "$" # name_> {
  string name = name_;
  TypeSet set = set_;
}

// Any type of a set, whatever the other operands have: `impl Trait`.
class AnyOf<TypeSet set_> : Type<"", ""> {
  TypeSet set = set_;
}

//------------------------------------------------------------------------------
// Immediates
//------------------------------------------------------------------------------

// A compile-time operand: a const generic in Rust, named in upper case.
class Immediate : OperandKind;

// `min`, `min + step` and so on, up to and including `max`.
class Range<int min_, int max_, int step_ = 1> : Immediate {
  int min = min_;
  int max = max_;
  int step = step_;
  bit signed = !lt(min_, 0);
}

// A field of `width` bits, which the instruction shifts left by `shift`. The
// caller writes the shifted value.
class UImm<int width, int shift = 0>
    : Range<0, !shl(!sub(!shl(1, width), 1), shift), !shl(1, shift)>;
class SImm<int width, int shift = 0>
    : Range<!sub(0, !shl(1, !add(width, shift, -1))),
            !shl(!sub(!shl(1, !sub(width, 1)), 1), shift), !shl(1, shift)>;

// A named `i32` constant at the crate's root. Enumerations may share it.
class Choice<string name_, int value_, string summary_, string text_ = ""> {
  string name = name_;
  int value = value_;
  string summary = summary_;
  // What `${operand:text}` becomes in assembly.
  string text = text_;
}

// One of some constants. `name` is that of its bound in the `imm` module.
class Enumeration<string name_, list<Choice> choices_> : Immediate {
  string name = name_;
  list<Choice> choices = choices_;
  // If not empty, one for each choice, in place of its own `text`.
  list<string> texts = [];
}

// A `bool`. `on` and `off` are what `${operand:text}` becomes in assembly.
class Flag<string on_ = "", string off_ = ""> : Immediate {
  string on = on_;
  string off = off_;
}

//------------------------------------------------------------------------------
// Registers and encodings
//------------------------------------------------------------------------------

// Registers `prefix<first>` to `prefix<last>`, numbered from `number` on.
class Registers<string prefix_, int first_, int last_, int number_ = first_> {
  string prefix = prefix_;
  int first = first_;
  int last = last_;
  int number = number_;
}

// One register whose name is not of that form.
class Register<string name, int number_> : Registers<name, ?, ?, number_>;

// Registers that the compiler chooses from: a class of Rust's `asm!`, and a
// constraint of C's `__asm__`.
class RegisterClass<string rust_, string c_, list<Registers> names_ = []> {
  string rust = rust_;
  string c = c_;
  // Every name that a compiler may print for one. Only encodings need them.
  list<Registers> names = names_;
  // The template modifier to use where the assembly text gives none.
  string rust_modifier = "";
  string c_modifier = "";
  // A C expression for a register's size in bytes, where that is not a word's.
  // The header refuses a larger operand, of which C would pass only a part.
  string c_size = "";
}

// Always this one register of the class.
class Pinned<RegisterClass among, string name_, int number_>
    : RegisterClass<among.rust, among.c> {
  string name = name_;
  // How Rust's assembly text spells it, such as "%rcx" in AT&T syntax.
  string text = name_;
  int number = number_;
  let c_size = among.c_size;
}

// Bits `high` down to `low` of an instruction.
class EncodingPart<int high_, int low_> {
  int high = high_;
  int low = low_;
}

class Fixed<int high_, int low_, int value_> : EncodingPart<high_, low_> {
  int value = value_;
}

// An immediate's value or a register's number, from its bit `from` upwards.
// `operand` names an operand, a `Slot` or "result". Split an immediate with
// several fields, and scale it by leaving out its low bits.
class Field<int high_, int low_, string operand_, int from_ = 0>
    : EncodingPart<high_, low_> {
  string operand = operand_;
  int from = from_;
}

// An instruction as a number, which follows `directive` in the assembly. The
// parts must fill it without overlap, and hold every bit that an operand may set.
class Encoding<string directive_, int width_, list<EncodingPart> parts_> {
  string directive = directive_;
  int width = width_;
  list<EncodingPart> parts = parts_;
}

//------------------------------------------------------------------------------
// Effects, requirements and verification
//------------------------------------------------------------------------------

// What an instruction does beyond computing its result.
class Effects<bit reads_ = 0, bit writes_ = 0, bit volatile_ = 0> {
  bit reads = reads_;
  bit writes = writes_;
  // It may be neither dropped, merged nor reordered with others of its kind.
  bit volatile = volatile_;
  // It talks to other lanes, so Rust's `asm!`, which gets duplicated, is refused.
  bit convergent = 0;
}

def Pure : Effects;
def ReadsMemory : Effects<1>;
def WritesMemory : Effects<1, 1, 1>;
def Volatile : Effects<0, 0, 1>;
def Convergent : Effects<1, 1, 1> { let convergent = 1; }

// Something that the build must have. Where its `cfg` predicate or its `#if`
// condition is false, a call fails to compile, with `needs` after the words
// "this intrinsic needs". "" always holds. `name` is that of a Rust trait.
class Requirement<string name_, string needs_, string rust_if_, string c_if_> {
  string name = name_;
  string needs = needs_;
  string rust_if = rust_if_;
  string c_if = c_if_;
}

// How a lowering was checked, as the documentation states it.
class Verification<string text_> {
  string text = text_;
}

def Executed : Verification<"executed under QEMU against clang">;
def EncodingChecked : Verification<"encoding checked against LLVM">;
def HostModelOnly : Verification<"host model only">;
def NotVerified : Verification<"not verified">;

//------------------------------------------------------------------------------
// Back ends
//------------------------------------------------------------------------------

// How a back end hands over values of a `Type`, a `TypeSet` or an `Immediate`.
class Passing<Passable subject_> {
  Passable subject = subject_;
}

// In assembly, they stand in these registers.
class InRegisters<Passable subject_, RegisterClass registers_> : Passing<subject_> {
  RegisterClass registers = registers_;
}

// They travel as another type. `$value` is what each snippet converts.
class Conversion<Passable subject_, string type_, code into_, code from_>
    : Passing<subject_> {
  string type = type_;
  code into = into_;
  code from = from_;
}
class InRust<Passable subject_, string type_, code into_, code from_ = "$value">
    : Conversion<subject_, type_, into_, from_>;
class InC<Passable subject_, string type_, code into_, code from_ = "$value">
    : Conversion<subject_, type_, into_, from_>;

// A way to reach the instructions, and when it is in force: a `cfg` predicate
// for Rust and an `#if` condition for C. "" is always, and `?` never.
class Backend<string title_, string rust_if_, string c_if_> {
  string title = title_;
  string rust_if = rust_if_;
  string c_if = c_if_;
  // What its assembly is written for, if neither condition shows that: "aarch64",
  // "arm", "avr", "hexagon", "loongarch", "msp430", "riscv" or "x86".
  string asm_architecture = "";
  // Where operands stand in assembly, unless `passing` says otherwise.
  RegisterClass registers = ?;
  list<Passing> passing = [];
  // The Rust type that calls cast immediates to, flags aside, unless `passing`
  // says otherwise.
  string rust_immediate = "";
  // Its assembly leaves the condition flags as they are, unless it says otherwise.
  bit keeps_flags = 0;
  // Further options of Rust's `asm!`, such as "att_syntax".
  list<string> asm_options = [];
  // The modifier with which C's `__asm__` prints a number. With "c" or "P" it is
  // bare, whatever its size.
  string c_number_modifier = "c";
  // C's `__asm__` takes braces for a choice of dialects, as on x86, so they are
  // escaped.
  bit c_dialects = 0;
  Verification verified = NotVerified;
}

//------------------------------------------------------------------------------
// Lowerings
//------------------------------------------------------------------------------

// How an intrinsic is done under one back end. A lowering that has snippets
// needs a back end of one language, unless they are valid in both.
class Lowering<Backend backend_> {
  Backend backend = backend_;
  // It serves only these types, one for each type parameter, and operands have
  // them in its snippets. C then gets one name for each list, with its suffixes.
  list<Type> only = [];
  // In place of the intrinsic's.
  Effects effects = ?;
  Verification verified = backend_.verified;
  list<Fragment> fragments = [];
}

// The snippet is the whole body: in Rust the inside of a block, in C the inside
// of a statement expression, without its last semicolon. In Rust, `$THIS` is the
// intrinsic's name and `$ARGUMENTS` its operands.
class Code<Backend backend_, code body_> : Lowering<backend_> {
  code body = body_;
  // In place of `body`, if the intrinsic has `Semantics`. In Rust, `$SEMANTICS`
  // runs them.
  code with_semantics = "";
}

// C code for a macro whose parameters are its own. `$name` is an argument as the
// caller wrote it, so the body can assign to it, and evaluates it at each use.
// Each immediate must be a parameter, and is checked.
class Macro<Backend backend_, list<string> parameters_, code body_> : Code<backend_, body_> {
  list<string> parameters = parameters_;
}

// A value that a call passes. A lone `$operand` without a type is converted as
// the back end says. `Llvm` needs the type of any other.
class Argument<code value_, string type_ = ""> {
  code value = value_;
  string type = type_;
}

// Calls a Rust function or a C builtin. Immediates are ordinary arguments.
class Call<Backend backend_, string callee_> : Lowering<backend_> {
  string callee = callee_;
  // By default the operands, in their order.
  list<Argument> arguments = ?;
  // The type of what comes back, if it is not the intrinsic's result.
  string returns = "";
  // Makes the intrinsic's result from `$result`, in place of the back end's
  // conversion. It is the inside of a block, like the body of `Code`.
  code result = "";
}

// Calls an LLVM intrinsic by its full name, such as "llvm.ctpop.i32". In Rust
// the crate must turn on `link_llvm_intrinsics` and `abi_unadjusted`.
class Llvm<Backend backend_, string callee_> : Call<backend_, callee_> {
  // Declares it `extern "Rust"`. The call is the same, but rustc before 1.97 no
  // longer demands a target feature for the size of each vector.
  bit rust_abi = 0;
}

// An operand of an assembly block. Operands and the result get one by
// themselves; declare slots to pin, split or add some. Where `value` is a lone
// `$operand`, or the slot is "result" and has no type, the back end converts it.
class Slot<string name_> {
  string name = name_;
  RegisterClass registers = ?;
  code value = ?;
  string type = ?;
  // It is written before every input has been read.
  bit early = 0;
}
class In<string name_, RegisterClass registers_, code value_ = "$" # name_> : Slot<name_> {
  let registers = registers_;
  let value = value_;
}
class Out<string name_, RegisterClass registers_, string type_ = ""> : Slot<name_> {
  let registers = registers_;
  let type = type_;
}
class EarlyOut<string name_, RegisterClass registers_, string type_ = "">
    : Out<name_, registers_, type_> {
  let early = 1;
}
class InOut<string name_, RegisterClass registers_, code value_, string type_ = "">
    : Slot<name_> {
  let registers = registers_;
  let value = value_;
  let type = type_;
  let early = 1;
}
// A number computed at compile time.
class Constant<string name_, code value_> : Slot<name_> {
  let value = value_;
}

// Inline assembly. In `text`, one instruction a line:
//
//   $a, ${a}    an operand, a slot or the `result`
//   ${a:m}      a register, with the compiler's template modifier `m`
//   ${a:text}   the text of an enumeration's or a flag's value
//   ${a:hex}    a range's value in hexadecimal, such as 0x1f
//   $0, $1      the first and second of `encodings`
class Asm<Backend backend_, string text_, list<Encoding> encodings_ = []>
    : Lowering<backend_> {
  string text = text_;
  list<Encoding> encodings = encodings_;
  // The operand whose register the result overwrites. Either name stands for it.
  string tied = "";
  list<Slot> slots = [];
  // Registers that it overwrites, by name.
  list<string> clobbers = [];
  bit keeps_flags = backend_.keeps_flags;
  bit uses_stack = 0;
  // Statements that go before the assembly.
  code setup = "";
  // Makes the intrinsic's result; `$name` is an output slot. It is the inside
  // of a block, like the body of `Code`.
  code result = "";
}

// One instruction that the assembler does not know.
class Encoded<Backend backend_, Encoding encoding> : Asm<backend_, "$0", [encoding]>;

//------------------------------------------------------------------------------
// Intrinsics
//------------------------------------------------------------------------------

// The operator of a list of operands: `(ins u32:$a, UImm<5>:$shift)`.
def ins;

// A line of an intrinsic's documentation, such as Fact<"Slots", "0, 1">.
class Fact<string title_, string text_> {
  string title = title_;
  string text = text_;
}

class Intrinsic<Type result_, dag operands_, string summary_> {
  // By default the record's name. In C, by default, `c_prefix` and this name.
  string name = "";
  string c_name = "";
  // By default the root.
  Module module = ?;
  // Names the generated file, and the section of the header and the reference.
  string topic = "intrinsics";

  Type result = result_;
  // In the order of the C signature.
  dag operands = operands_;
  Effects effects = Pure;
  // What the caller promises. With it, the Rust function is `unsafe`.
  string safety = "";
  list<Requirement> requires = [];
  // In each language, the first whose back end is in force is used. Where there
  // is none, a call fails to compile. With no C lowering, the header lacks it.
  list<Lowering> lowerings = [];
  // The bits that tell this intrinsic from the others. Two opcodes with one
  // directive and width must differ, whatever their operands.
  Encoding opcode = ?;
  // If that intrinsic has `Semantics`, this one has the text that follows, in
  // which `base_result` is the other's text on this one's operands.
  Intrinsic semantics_base = ?;
  code semantics_from_base = "";

  string summary = summary_;
  string description = "";
  // Markdown that follows the description in rustdoc. It may hold doctests.
  code rustdoc = "";
  // The instruction as its manual writes it.
  string syntax = "";
  list<Fact> facts = [];
  // Further words that rustdoc's search finds it by. Its C name and the names of
  // its LLVM intrinsics and C builtins are there already.
  list<string> aliases = [];

  // Further Rust attributes, without `#[]`, and `where` predicates. With bounds,
  // the lowerings need not cover every combination of types.
  list<string> attributes = [];
  list<string> bounds = [];
}

#endif // INTRINSICS_TD
