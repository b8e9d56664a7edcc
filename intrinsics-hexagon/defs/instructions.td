// The classes of the imported lines, but for those that touch memory.
//
// They take the instruction's syntax, its result, its operands in C's order,
// clang's builtin, its slots, its least version and what else it requires.

// The operands of the function. Those with the same ones share one record.
class Parameters<list<Operand> inputs, Operand extended> {
  defvar kinds = !foreach(operand, inputs,
      !if(!ne(operand, extended), operand.kind,
          !if(!cast<Range>(operand.kind).signed, !cast<OperandKind>(SImm<32>), UImm<32>)));
  dag operands = !dag(ins, kinds, !foreach(operand, inputs, operand.name));
}

// The documentation's facts, shared likewise.
class Facts<list<int> slots, int version, bit is_hvx, Operand extended> {
  list<Fact> facts = !listconcat(
      [Fact<"Least version", !if(is_hvx, "HVX v", "v") # version>, Fact<"Slots", !interleave(slots, ", ")>],
      !if(!eq(extended, NoResult), [],
          [Fact<"Extender", "a value beyond `" # extended.token # "` takes one more word of the packet">]));
}

class Instruction<string q6, string syntax_, Operand output_, list<Operand> inputs_,
                  list<int> slots, int version_, int bytes = 0>
    : Intrinsic<!cast<Type>(output_.kind), (ins), "">,
      Modelled<q6, output_, inputs_, bytes> {
  Operand output = output_;
  list<Operand> inputs = inputs_;
  int version = version_;
  defvar corrections = Corrections<q6>;
  bit in_qemu = corrections.in_qemu;
  // QEMU runs 64-byte code as 128-byte code.
  Verification how = !if(!and(corrections.in_qemu, !ne(bytes, 64)), Executed, Disassembled);
  list<Requirement> device_requires = [];
  list<Lowering> device_lowerings = [];

  let name = q6;
  let operands = Parameters<inputs_, corrections.extended>.operands;
  let syntax = syntax_;
  let summary = model_summary;
  let description = corrections.remark;
  let facts = Facts<slots, version_, !ne(bytes, 0), corrections.extended>.facts;
  let requires = !listconcat(device_requires, model_requires);
  let lowerings = device_lowerings;
}

class ScalarInstruction<string q6, string syntax, Operand output, list<Operand> inputs,
                        string builtin, list<int> slots, int version = 5, list<Requirement> needs = []>
    : Instruction<q6, syntax, output, inputs, slots, version> {
  let module = ScalarModule;
  let device_requires = !listconcat(!if(!eq(version, 5), [], [!cast<Requirement>("HexagonV" # version)]), needs);
  let aliases = [builtin];
}

class Scalar<string syntax, Operand output, list<Operand> inputs, string builtin,
             list<int> slots, int version = 5, list<Requirement> needs = []>
    : ScalarInstruction<NAME, syntax, output, inputs, "__builtin_HEXAGON_" # builtin, slots, version, needs> {
  defvar corrections = Corrections<NAME>;
  defvar extended = corrections.extended;
  defvar is_wide = !if(!eq(extended, NoResult), 0, !not(!cast<Range>(extended.kind).signed));
  defvar alias = corrections.respelt;
  defvar is_alias = !ne(alias, NotRespelt);
  let device_lowerings = !listconcat(
      [Assembly<!if(is_alias, alias.any, syntax), output, inputs, how>]<Lowering>,
      !if(is_wide, Wide<!if(is_alias, alias.text, syntax), builtin, output, inputs, extended>.lowerings,
                   [LlvmCall<Default, builtin, how>, Builtin<builtin, "", output, inputs, how>]));
}

// As `Corrections`, for what only HVX has. `masks` is empty unless it has a predicate.
class VectorCorrections<string q6> {
  bit in_assembler = !not(!exists<NotInAssembler>("not_in_assembler_" # q6));
  code masks = !if(!exists<OnMasks>("masks_" # q6), !cast<OnMasks>("masks_" # q6).body, "");
}

class VectorInstruction<string q6, Length width, string syntax, Operand output, list<Operand> inputs,
                        string builtin, list<int> slots, int version, list<Requirement> needs>
    : Instruction<q6, syntax, output, inputs, slots, version, width.bytes> {
  defvar masks = VectorCorrections<q6>.masks;
  defvar has_predicate = !not(!empty(masks));
  defvar pairs = !filter(operand, !listconcat([output], inputs), !eq(operand.kind, HvxVectorPair));

  // Generic operations need not come out as clang's instructions, so no disassembly checks them.
  defvar masks_how = !if(!and(in_qemu, !eq(width, v64)), SameSource, how);

  // What the classes for memory and carry change.
  string assembly = syntax;
  list<Argument> llvm_arguments = [];
  code llvm_result = "";
  Lowering rust_lowering = LlvmCall<!if(has_predicate, Predicates, Default), builtin # width.suffix, how,
                                    llvm_arguments, "", llvm_result>;

  let module = width;
  let device_requires = !listconcat(
      [!cast<Requirement>("Hvx" # width.bytes)],
      !if(!eq(version, 60), [], [!cast<Requirement>("HvxV" # version)]),
      // Older instructions serve with any CPU, but LLVM cannot select these.
      !if(!ge(version, 79), [HexagonV79]<Requirement>, []<Requirement>),
      needs);
  let aliases = ["__builtin_HEXAGON_" # builtin # width.suffix];
  let device_lowerings = !listconcat(
      !if(VectorCorrections<q6>.in_assembler, [Assembly<assembly, output, inputs, how>]<Lowering>, []<Lowering>),
      !if(!and(!eq(width, v64), !not(!empty(pairs)), !not(has_predicate)),
          [LlvmCall<SmallPairs, builtin, how, llvm_arguments, "", llvm_result>]<Lowering>,
          []<Lowering>),
      [rust_lowering]<Lowering>,
      !if(has_predicate, [Snippet<Masks, masks, masks_how>]<Lowering>, []<Lowering>),
      [Builtin<builtin, width.suffix, output, inputs, how>]<Lowering>);
}

multiclass Hvx<string syntax, Operand output, list<Operand> inputs, string builtin,
               list<int> slots, int version = 60, list<Requirement> needs = []> {
  foreach width = [v64, v128] in
    def NAME # "_" # width.name
        : VectorInstruction<NAME, width, syntax, output, inputs, builtin, slots, version, needs>;
}

multiclass Carry<string syntax, Operand output, list<Operand> inputs, string builtin,
                 list<int> slots, int version> {
  foreach width = [v64, v128] in
    def NAME # "_" # width.name
        : VectorInstruction<NAME, width, syntax, output, inputs, builtin, slots, version, []> {
      // A debug build keeps the two results in memory, from which LLVM can read
      // back a predicate of 128 bits but not one of 64.
      let rust_lowering = !if(!eq(width, v64),
          !cast<Lowering>(Assembly<syntax, output, inputs, how, PredicatesInAsm>),
          LlvmCall<Predicates, builtin # width.suffix, how,
                   [Argument<"$vu">, Argument<"$vv">, Argument<"to_bits(*$qx, -1)", "PredicateBits">],
                   "SumAndCarry", "*$qx = from_bits($result.1, -1); $result.0">);
    }
}
