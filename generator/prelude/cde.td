// Names and types for the operations of an Arm CDE coprocessor. The Rust
// functions call `intrinsics-cde`; the C header needs no other.
//
//   def : CdeLibrary<"pixels", "Our chip's instructions.">;
//   def P0 : Unit<0>;
//   def popcount : Operation<u32, (ins u32:$word), "Counts the ones.", P0, cx2, 5>;

#ifndef CDE_TD
#define CDE_TD

include "cde-forms.td"

//------------------------------------------------------------------------------
// The crate, its coprocessors and the forms
//------------------------------------------------------------------------------

// The `InstructionSet`. `dependency` is the TOML that says where `intrinsics-cde`
// is, for the first manifest; without it the crate gets a copy under `bundled/`,
// as a module. Either way it exports `intrinsics_cde`, and what vectors need.
class CdeLibrary<string name_, string summary_, string dependency = "">
    : InstructionSet<name_, summary_> {
  defvar loadable = !filter(type, VectorTypes, !lt(type.lane_bits, 64));
  defvar names = ["coprocessor", "F16", "mve_pred16_t"] # !foreach(type, VectorTypes, type.rust)
      # !foreach(width, [8, 16, 32, 64], "vctp" # width # "q")
      # !listflatten(!foreach(stem, ["vld1q_", "vld1q_z_", "vst1q_", "vst1q_p_"],
                              !foreach(type, loadable, stem # type.suffix)));

  let exports = ["intrinsics_cde::{self, " # !interleave(names, ", ") # "}"];
  let imports = ["intrinsics_cde::model::Value as _"];
  let c_prefix = name_ # "_";
  let c_prologue = CPrologue # [{
// Semantics also run where no compiler's header has the vector types.
#if defined INTRINSICS_GEN_1_SEMANTICS && !defined __ARM_FEATURE_MVE
typedef uint16_t mve_pred16_t;
#ifdef __ARM_NEON
#include <arm_neon.h>
#else
#ifdef __FLT16_MAX__
typedef _Float16 float16x8_t __attribute__((__vector_size__(16)));
#endif
typedef float float32x4_t __attribute__((__vector_size__(16)));
}] # !interleave(!foreach(type, !listremove(VectorTypes, [float16x8_t, float32x4_t]),
                          "typedef " # type.lane.c # " " # type.c # " __attribute__((__vector_size__(16)));"), "\n")
     # "\n#endif\n#endif";
  let bundled = !if(!empty(dependency), ["intrinsics-cde"], []);
  let manifest = !if(!empty(dependency), [{
# Chooses the lowerings. A build script of your own must call this one's `main`.
build = "bundled/intrinsics-cde/build.rs"

[package.metadata.intrinsics-gen]
# These copies under `bundled/` are modules of this crate.
modules = ["intrinsics-cde"]

[dependencies]

[features]
emulate = []
nightly = []
}], "[dependencies]\nintrinsics-cde = " # dependency # [{

[features]
emulate = ["intrinsics-cde/emulate"]
nightly = ["intrinsics-cde/nightly"]
}]);
}

// A coprocessor, and the module that has the trait for its model. A second one
// needs another name for that module.
class Unit<int number_, string name_ = "model">
    : Module<name_, "A model of coprocessor " # number_ # ", for the host and for emulation."> {
  int number = number_;

  let c_if = ?;
  let items = "const COPROCESSOR: u32 = " # number_ # ";" # [{
    /// What the operations compute. An immediate arrives as an argument.
    ///
    /// An operation's method serves its predicated form too. Where its definition has
    /// semantics, they are the method's default.
    #[allow(clippy::wrong_self_convention, clippy::new_ret_no_self)]
    pub trait Model: Send { $methods }

    /// Runs `body`, during which `model` stands for the coprocessor: on the host for this thread,
    /// and on the target for the fault handler of the `emulate` feature.
    ///
    /// # Panics
    ///
    /// If the coprocessor has a model already.
    #[track_caller]
    pub fn with_model<R>(model: &mut impl Model, body: impl FnOnce() -> R) -> R {
      ::intrinsics_cde::model::with_model::<COPROCESSOR, R>(Decoder::around(model), body)
    }

    /// Makes `model` stand for the coprocessor from now on, in place of any other.
    pub fn install_model(model: &'static mut impl Model) {
      ::intrinsics_cde::model::install_model::<COPROCESSOR>(Decoder::around(model));
    }

    /// Makes the definitions' semantics stand for the coprocessor from now on, in place of any model.
    ///
    /// The fault handler needs this. On the host they run wherever there is no model.
    pub fn install_semantics() {
      // SAFETY: a type of no size needs no memory.
      let defined = unsafe { core::ptr::NonNull::<Defined>::dangling().as_mut() };
      ::intrinsics_cde::model::install_model::<COPROCESSOR>(defined);
    }

    /// The operations that have semantics.
    struct Defined;

    impl ::intrinsics_cde::model::Model for Defined {
      fn execute(&mut self, __operation: ::intrinsics_cde::model::Operation) -> Option<u128> {
        $defined
        None
      }
    }

    /// Finds the method that an instruction stands for.
    #[repr(transparent)]
    struct Decoder<M>(M);

    impl<M> Decoder<M> {
      /// The cast is sound because the type is transparent.
      fn around(model: &mut M) -> &mut Self {
        unsafe { &mut *core::ptr::from_mut(model).cast() }
      }
    }

    /// Finds an immediate operand in an instruction.
    struct Immediate;

    #[allow(dead_code)]
    impl Immediate {
      /// The choice whose bits under `held` are `bits`.
      fn choice(bits: u32, held: u32, choices: &[i32]) -> Option<i32> {
        choices.iter().copied().find(|&choice| choice as u32 & held == bits)
      }

      /// The same for a range, whose values wrap round past the highest bit of `held`.
      fn number<T: TryFrom<i64>>(bits: u32, held: u32, [min, max, step]: [i64; 3]) -> Option<T> {
        let offset = i64::from(bits.wrapping_sub(min as u32 & held) & (u32::MAX >> held.leading_zeros()));
        let is_legal = offset % step == 0 && min + offset <= max && (min + offset) as u32 & held == bits;
        T::try_from(min + offset).ok().filter(|_| is_legal)
      }
    }

    impl<M: Model> ::intrinsics_cde::model::Model for Decoder<M> {
      fn execute(&mut self, __operation: ::intrinsics_cde::model::Operation) -> Option<u128> {
        $decoding
        None
      }
    }
  }];

  assert !and(!ge(number_, 0), !le(number_, 7)), "a coprocessor is 0 to 7, not " # number_;
}

// The forms, named as the methods of `intrinsics_cde::model::Model` are:
// `cx1` to `cx3da`, `vcx1` to `vcx3da`, and `vcx1q` to `vcx3qa`.
foreach bank = [CoreBank, PairBank, SingleBank, DoubleBank, VectorBank] in
  foreach number = [1, 2, 3] in
    foreach accumulates = [false, true] in
      def Form<bank, number, accumulates>.stem : Form<bank, number, accumulates>;

//------------------------------------------------------------------------------
// How an operation is built
//------------------------------------------------------------------------------

def CdeInRust : Backend<"intrinsics-cde", "", ?>;

// How a type fills a register. `words` is zero if it cannot.
class CdeValue<Type type> {
  defvar is_float = !or(!eq(type, f32), !eq(type, f64));
  int words = !cond(!isa<VectorType>(type): 4,
                    !or(!eq(type, u32), !eq(type, i32), !eq(type, f32)): 1,
                    !or(!eq(type, u64), !eq(type, i64), !eq(type, f64)): 2, true: 0);
  defvar register = !cond(!eq(words, 1): "uint32_t", !eq(words, 2): "uint64_t", true: "uint8x16_t");
  // g++ allows no union to be defined inside `typeof`.
  defvar pun = "__extension__({ FROM __from = $value; TO __to; __builtin_memcpy(&__to, &__from, sizeof __to); __to; })";
  defvar cast = !if(is_float, pun, "(TO)$value");
  string c_into = !subst("FROM", type.c, !subst("TO", register, cast));
  string c_from = !subst("FROM", register, !subst("TO", type.c, cast));
}

// A list of operands, parted into the run-time ones and the immediates.
class CdeOperands<dag operands> {
  defvar all = !range(!size(operands));
  defvar at_run_time = !filter(i, all, !not(!isa<Immediate>(!getdagarg<OperandKind>(operands, i))));
  defvar constant = !listremove(all, at_run_time);
  list<Type> types = !foreach(i, at_run_time, !getdagarg<Type>(operands, i));
  list<string> values = !foreach(i, at_run_time, "$" # !getdagname(operands, i));
  list<Immediate> kinds = !foreach(i, constant, !getdagarg<Immediate>(operands, i));
  list<string> names = !foreach(i, constant, !getdagname(operands, i));
}

class CdeMask<EncodingPart part> {
  int value = !sub(!shl(2, !sub(part.high, part.low)), 1);
}

// Takes the bits `mask` of `expression`, from `from` on, and puts them at `to`.
// It is both Rust and C.
class CdeShift<string expression, int from, int mask, int to> {
  defvar masked = "(" # !if(from, "(" # expression # " >> " # from # ")", expression) # " & " # mask # ")";
  string text = !if(to, "(" # masked # " << " # to # ")", masked);
}

// An instruction's immediate, from its parts. `before` and `after` make an
// operand unsigned.
class CdeImmediate<list<EncodingPart> parts, string before = "", string after = ""> {
  defvar constant = !filter(part, parts, !isa<Fixed>(part));
  int fixed = !foldl(0, constant, sum, part, !or(sum, !shl(!cast<Fixed>(part).value, part.low)));
  int fixed_mask = !foldl(0, constant, sum, part, !or(sum, !shl(CdeMask<part>.value, part.low)));
  list<Field> fields = !foreach(part, !listremove(parts, constant), !cast<Field>(part));
  string text = !interleave(
      !if(!or(!ne(fixed, 0), !empty(fields)), [!cast<string>(fixed)], []<string>)
      # !foreach(run, fields, CdeShift<before # "$" # run.operand # after, run.from,
                                         CdeMask<run>.value, run.low>.text), " | ");
}

// A condition that finds the immediate operand `name` in an instruction, and
// the statement that may have to follow it.
class CdeDecoding<string name, Immediate kind, list<Field> all_fields> {
  defvar fields = !filter(run, all_fields, !eq(run.operand, name));
  defvar held = !foldl(0, fields, sum, run, !or(sum, !shl(CdeMask<run>.value, run.from)));
  defvar gathered = !interleave(!foreach(run, fields,
      CdeShift<"__operation.imm", run.low, CdeMask<run>.value, run.from>.text), " | ");
  defvar found = " && let Some($" # name # ") = Immediate::";
  string condition = !cond(
    !isa<Range>(kind): found # "number(" # gathered # ", " # held # ", ["
        # !interleave([!cast<Range>(kind).min, !cast<Range>(kind).max, !cast<Range>(kind).step], ", ") # "])",
    !isa<Enumeration>(kind): found # "choice(" # gathered # ", " # held # ", &["
        # !interleave(!foreach(choice, !cast<Enumeration>(kind).choices, choice.value), ", ") # "])",
    true: "");
  string statement = !if(!isa<Flag>(kind), "let $" # name # " = " # gathered # " != 0;", "");
  string type = !cond(!isa<Flag>(kind): "bool", !isa<Enumeration>(kind): "i32",
                      true: !if(!cast<Range>(kind).signed, "i32", "u32"));

  assert !not(!empty(fields)), "no `Field` of the immediate holds `" # name # "`";
}

// The operation's method, and the code that calls it.
class CdeModel<Unit unit, Form form, CdeOperands operands, CdeImmediate imm> {
  defvar decodings = !foreach(i, !range(operands.names),
                              CdeDecoding<operands.names[i], operands.kinds[i], imm.fields>);
  defvar decoding =
      "if __operation.form == ::intrinsics_cde::model::Form::" # form.variant
      # !cond(!empty(imm.fields): " && __operation.imm == " # imm.fixed,
              !ne(imm.fixed_mask, 0): " && __operation.imm & " # imm.fixed_mask # " == " # imm.fixed,
              true: "")
      # !interleave(!foreach(it, decodings, it.condition), "") # " {"
      # !interleave(!foreach(it, decodings, it.statement), "")
      # !interleave(!foreach(i, !range(form.inputs), "let " # operands.values[i] # " = <"
          # operands.types[i].rust # ">::from_u128(__operation." # form.inputs[i] # ");"), "");
  defvar method = "$SUMMARY fn $THIS(&mut self, $PARAMETERS) $RETURNS";
  list<Fragment> fragments = [
    Fragment<unit, "methods", method # ";", method # "{ $SEMANTICS }">,
    Fragment<unit, "decoding", decoding # "return Some(self.0.$THIS($ARGUMENTS).to_u128()); }">,
    Fragment<unit, "defined", "", decoding # "return Some($SEMANTICS.to_u128()); }">];
}

// Calls `raw` or `raw_volatile`, with a type that computes the immediate.
class CdeCall<Unit unit, Form form, Type type, CdeOperands operands, list<EncodingPart> parts,
              bit is_volatile, list<Fragment> fragments_> : Code<CdeInRust, ""> {
  defvar imm = CdeImmediate<parts, "(", " as u32)">;
  defvar module = "::intrinsics_cde::" # !if(is_volatile, "raw_volatile", "raw");
  defvar parameters = "<" # !interleave(!foreach(i, !range(operands.names), "const $" # operands.names[i]
      # ": " # CdeDecoding<operands.names[i], operands.kinds[i], imm.fields>.type), ", ") # ">";
  defvar immediates = "__Immediates<" # !interleave(!foreach(name, operands.names, "$" # name), ", ") # ">";
  defvar is_generic = !and(!eq(form.bank, VectorBank), !not(!empty(form.destination)));
  defvar suffix = !cond(form.predicated: "_m", !or(form.bank.is_core, is_generic): "",
                        !eq(form.bank, SingleBank): "_u32", !eq(form.bank, DoubleBank): "_u64",
                        true: "_u8");
  defvar arguments = !foreach(i, !range(form.inputs), operands.values[i] # ".into_register()")
                   # !if(form.predicated, ["$pred"], []<string>);

  let with_semantics = "if ::intrinsics_cde::model::is_host_without_model(" # unit.number
                     # ") { return $SEMANTICS; }" # body;
  let body = "struct __Immediates" # parameters # ";"
           # "impl" # parameters # module # "::Immediates for " # immediates
           # "{ const CP: u32 = " # unit.number # "; const IMM: u32 = " # imm.text # "; }"
           # "<" # type.rust # ">::from_register(" # module # "::" # form.stem # suffix
           # "::<" # immediates # !if(is_generic, ", _", "") # ">(" # !interleave(arguments, ", ") # "))";
  let fragments = fragments_;
}

class CdeInC<Unit unit, Form form, Type type, CdeOperands operands, list<EncodingPart> parts,
             Effects effects_>
    : CUse<!foreach(i, !range(form.inputs),
                    !subst("$value", operands.values[i], CdeValue<operands.types[i]>.c_into)),
           CdeValue<type>.c_from, effects_, NotVerified> {
  let constants = [Constant<"cp", !cast<string>(unit.number)>,
                   Constant<"imm", CdeImmediate<parts, "(uint32_t)">.text>];
}

class CdeFunction<Type result_, dag operands_, string summary_, Unit unit_, Form form_,
                  list<EncodingPart> parts_> : Intrinsic<result_, operands_, summary_> {
  Unit unit = unit_;
  Form form = form_;
  list<EncodingPart> parts = parts_;

  defvar given = CdeOperands<operands_>;
  defvar sizes = !foreach(input, form_.inputs,
                          !if(!and(form_.bank.is_core, !ne(input, "acc")), 1, form_.bank.words));
  defvar describe = ["other", "32-bit", "64-bit", "", "vector"];
  defvar expected = "(" # !interleave(!foreach(size, sizes, describe[size]), ", ") # ") -> "
                  # describe[form_.bank.words];
  defvar found = "(" # !interleave(!foreach(type, given.types, describe[CdeValue<type>.words]), ", ")
               # ") -> " # describe[CdeValue<result_>.words];
  defvar fits = !or(form_.predicated, !eq(found, expected));
  assert fits, "`" # form_.stem # "` is " # expected # ", but this operation is " # found;

  let lowerings = !if(fits,
      [CdeCall<unit_, form_, result_, given, parts_, effects.volatile,
               !if(form_.predicated, []<Fragment>,
                   CdeModel<unit_, form_, given, CdeImmediate<parts_>>.fragments)>]
      # CLowerings<form_, CdeInC<unit_, form_, result_, given, parts_, effects>>.all,
      []<Lowering>);
  let facts = [Fact<"Form", "`" # form_.stem # "` on coprocessor " # unit_.number>];
  let safety = "Coprocessor " # unit_.number # " must be enabled and have this operation, or be "
             # "emulated. On any other coprocessor the same bits can be a load or a store."
             # form_.safety;
}

//------------------------------------------------------------------------------
// Operations
//------------------------------------------------------------------------------

// An operation whose immediate is made of `Fixed` parts, and of `Field`s that
// hold its immediate operands. The run-time operands are the form's, in order:
// the accumulator, then the sources. Each has any type that fills its register.
// For a unit that holds state, set `effects` to `Volatile`.
class SplitOperation<Type result_, dag operands_, string summary_, Unit unit_, Form form_,
                     list<EncodingPart> parts_>
    : CdeFunction<result_, operands_, summary_, unit_, form_, parts_> {
  let opcode = Encoding<form_.stem # " p" # unit_.number, form_.imm_width, parts_>;

  defvar strays = !listremove(!foreach(run, CdeImmediate<parts_>.fields, run.operand),
                              CdeOperands<operands_>.names);
  assert !empty(strays), "a `Field` takes the name of an immediate operand, not `"
                       # !interleave(strays, "`, `") # "`";
}

// The same, with one value of the immediate.
class Operation<Type result_, dag operands_, string summary_, Unit unit_, Form form_, int imm>
    : SplitOperation<result_, operands_, summary_, unit_, form_,
                     [Fixed<!sub(form_.imm_width, 1), 0, imm>]>;

// A vector operation under a predicate, which is its last operand, `pred`. If the
// form has no accumulator, a first operand, `inactive`, gives the other bytes.
class Predicated<SplitOperation plain>
    : CdeFunction<plain.result,
                  !con(!if(plain.form.accumulates, (ins), (ins plain.result:$inactive)),
                       plain.operands, (ins mve_pred16_t:$pred)),
                  plain.summary # " Only the bytes that `pred` selects are computed.", plain.unit,
                  Form<VectorBank, plain.form.number, plain.form.accumulates, 1>, plain.parts> {
  let effects = plain.effects;
  let semantics_base = plain;
  let semantics_from_base = "let all_bytes = base_result;\nlanes::<u8>(|byte_index| "
      # "if lane::<bool>(pred, byte_index) { lane::<u8>(all_bytes, byte_index) } else { lane::<u8>("
      # !if(plain.form.accumulates, !substr(CdeOperands<plain.operands>.values[0], 1), "inactive")
      # ", byte_index) })";
  assert !eq(plain.form.bank, VectorBank), "only a vector operation can be predicated";
}

#endif // CDE_TD
