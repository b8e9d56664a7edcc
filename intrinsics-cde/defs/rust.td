// The Rust lowerings. `build.rs` sets the `cde_` predicates, and the snippets
// call `src/lowering.rs`.

include "helium.td"

def Vector : TypeSet<"Vector", VectorTypes, "Any of the ten 128-bit vector types."> {
  let supertraits = ["crate::model::Value<Register = crate::uint8x16_t>"];
}
def T : TypeParameter<"T", Vector>;

def Coprocessor : UImm<3>;

class RustBackend<string title_, string condition> : Backend<title_, condition, ?> {
  let asm_architecture = "arm";
  let keeps_flags = 1;
  let registers = CoreRegisters;
  let verified = Executed;
}

def CoreAsm : RustBackend<"assembly, core registers", "cde_target">;
def FpAsm : RustBackend<"assembly, S and D registers", "cde_fp_operands">;
def ScalarFpAsm : RustBackend<FpAsm.title, FpAsm.rust_if> {
  let passing = [InRegisters<u32, SingleRegisters>, InRegisters<u64, DoubleRegisters>];
}
def Host : Backend<"host model", "", ?> { let verified = HostModelOnly; }

class LlvmBackend<string condition, list<Passing> conversions>
    : RustBackend<"LLVM intrinsic", condition> {
  let rust_immediate = "i32";
  let passing = conversions # [InRust<Coprocessor, "i32", "lowering::configured($value)">];
}

def LlvmCore : LlvmBackend<"cde_llvm", []>;
def LlvmSingle : LlvmBackend<"cde_llvm_single",
    [InRust<u32, "f32", "f32::from_bits($value)", "$value.to_bits()">]>;
def LlvmDouble : LlvmBackend<"cde_llvm_double",
    [InRust<u64, "f64", "f64::from_bits($value)", "$value.to_bits()">]>;
def LlvmVector : LlvmBackend<"cde_llvm_vector",
    [InRust<Vector, "lowering::Simd", "lowering::simd($value)", "lowering::from_simd($value)">]>;

// The shims use the header's assembly. A build that cannot inline them has Rust's own.
def Shims : BitcodeLibrary<HeliumTargets, [{
  // LLVM would move a larger constant out of the assembly. No field reads above bit 15.
  #undef INTRINSICS_GEN_1_NEGATED
  #define INTRINSICS_GEN_1_NEGATED(x) (-(x) & 0xffff)
}]> {
  let includes_header = 1;
  let machine_code = 0;
}

class ShimBackend<string condition, string features_>
    : BitcodeBackend<"LLVM bitcode", condition, Shims, features_> {
  let verified = Executed;
}

def HeliumShims : ShimBackend<"cde_shims", HeliumIntegerFeatures>;
def HeliumFloatShims : ShimBackend<"all(cde_shims, cde_helium_float)", HeliumFloatFeatures>;
def CdeShims : ShimBackend<"cde_shims", HeliumIntegerFeatures> {
  let passing = [InRust<Vector, "uint8x16_t", "$value.into_register()", "Value::from_register($value)">,
                 InC<Vector, "uint8x16_t", "$value">];
}

def : SharedBounds<HeliumImmediates>;

//------------------------------------------------------------------------------
// Slots for values that need several registers
//------------------------------------------------------------------------------

class Names<string name, int count> {
  string array = "[" # !interleave(!foreach(i, !range(count), "$" # name # i), ", ") # "]";
}

defvar AnyRegisters = !listsplat(!cast<RegisterClass>(CoreRegisters), 4);
// One `ldm` fills these, no call preserves them, and they leave two for addresses.
defvar AscendingRegisters = [CoreRegister<2>, CoreRegister<3>, CoreRegister<12>,
                             Pinned<CoreRegisters, "lr", 14>];

// `name` in the slots `<name>0`, `<name>1`...
class WordsIn<string name, int words, list<RegisterClass> registers = AnyRegisters> {
  list<Slot> slots = !foreach(i, !range(words),
      In<name # i, registers[i], "lowering::word($" # name # ", " # i # ")">);
}

class WordsOut<int words, list<RegisterClass> registers = AnyRegisters> {
  list<Slot> slots = !foreach(i, !range(words), Out<"out" # i, registers[i], "u32">);
  string result = "lowering::from_words(" # Names<"out", words>.array # ")";
}

// The vector `name` in register Q`q`.
class HalvesIn<string name, int q> {
  list<Slot> slots = !foreach(i, [0, 1], In<name # i, DoubleRegister<!add(q, q, i)>,
                                            "lowering::half($" # name # ", " # i # ")">);
}

// The result from Q0.
def HalvesOut {
  list<Slot> slots = !foreach(i, [0, 1], Out<"out" # i, DoubleRegister<i>, "f64">);
  string result = "lowering::from_halves([$out0, $out1])";
}

//------------------------------------------------------------------------------
// Lowerings
//------------------------------------------------------------------------------

// The compiler chooses each register.
class Direct<Backend backend_, Form form>
    : Steps<backend_, Issue<form, Place<"result">,
                            !foreach(source, form.sources, Place<source>)>.steps> {
  let tied = !interleave(form.destination, "");
  let slots = PredicateSlots<form.predicated, "u32">.slots;
}

// `asm!` has no class for an even and an odd register.
class PinnedPair<Form form> : Steps<CoreAsm,
    Issue<form, Place<"out0">, !foreach(source, form.sources, Place<source>)>.steps> {
  let slots = !foreach(i, [0, 1], !if(form.accumulates,
      InOut<"out" # i, CoreRegister<i>, "lowering::word($acc, " # i # ")", "u32">,
      Out<"out" # i, CoreRegister<i>, "u32">));
  let result = WordsOut<2>.result;
}

// Nor has it one for MVE's registers, but each is two D registers.
class PinnedVectors<Form form>
    : Steps<FpAsm, Issue<form, Scratch<0>, ScratchLayout<form>.sources>.steps> {
  let slots = !listflatten(!foreach(q, !range(form.inputs), HalvesIn<form.inputs[q], q>.slots))
            # HalvesOut.slots # PredicateSlots<form.predicated, "u32">.slots;
  let result = HalvesOut.result;
}

class RustThroughCore<Form form> : ThroughCore<CoreAsm, form> {
  defvar words = form.bank.words;
  defvar registers = !if(!eq(form.bank, VectorBank), AscendingRegisters, AnyRegisters);
  let slots = !listflatten(!foreach(input, form.inputs, WordsIn<input, words, registers>.slots))
            # WordsOut<words, registers>.slots # PredicateSlots<form.predicated, "u32">.slots;
  let result = WordsOut<words>.result;
}

// Loads `count` vectors into Q0 and up, from the address in the slot `address`.
class LoadVectors<int count> : Thumb<"vldmia", [
    Fixed<31, 20, 0xec9>, Field<19, 16, "address">, Fixed<15, 8, 0x0b>,
    Fixed<7, 0, !mul(count, 4)>]>;

// Several vectors would take nearly every core register, so they wait on the stack.
class ThroughStack<Form form> : Steps<CoreAsm,
    [LoadVectors<!size(form.inputs)>]
    # Issue<form, Scratch<0>, ScratchLayout<form>.sources>.steps
    # Moves<1, 4, 0, "out">.steps> {
  let setup = "let vectors = ["
            # !interleave(!foreach(input, form.inputs, "$" # input # ".into_register()"), ", ")
            # [{]; #[cfg(target_abi = "eabihf")] let vectors = lowering::as_doubles(vectors);}];
  let slots = [In<"address", CoreRegisters, "&raw const vectors">]
            # WordsOut<4>.slots # PredicateSlots<form.predicated, "u32">.slots;
  let clobbers = ScratchLayout<form>.clobbers;
  let result = WordsOut<4>.result;
}

class LlvmPair<Form form> : Llvm<LlvmCore, "llvm.arm.cde." # form.stem> {
  let arguments = [Argument<"$cp">]
      # !if(form.accumulates,
            !foreach(i, [0, 1], Argument<"lowering::word($acc, " # i # ")", "u32">), []<Argument>)
      # !foreach(source, form.sources, Argument<"$" # source>) # [Argument<"$imm">];
  let returns = "lowering::Pair";
  let result = "lowering::from_words([$result.0, $result.1])";
}

// `fallback` is the module whose assembly runs where the shim is not inlined.
class InShim<Form form, string name, bit is_generic, string fallback, string immediates>
    : Bitcode<CdeShims, ""> {
  defvar values = !foreach(input, form.inputs, "$" # input);
  defvar pred = !if(form.predicated, ["$pred"], []<string>);
  let body = "__arm_" # name # "(" # !interleave(["$cp"] # values # ["$imm"] # pred, ", ") # ")";
  let otherwise = "crate::" # fallback # "::$THIS::<" # immediates # !if(is_generic, ", _", "") # ">("
                # !interleave(values # pred, ", ") # ")";
  // A tail-predicated loop would turn off lanes of a Q form, and LLVM cannot see that in assembly.
  let allows_hardware_loops = !ne(form.bank, VectorBank);
}

class OnHost<Form form> : Code<Host,
    "lowering::execute(crate::model::Form::" # form.variant # ", $cp, $imm, ["
    # !interleave(!if(!empty(form.destination), ["0"], []<string>)
                  # !foreach(input, form.inputs, "$" # input # ".to_u128()")
                  # !listsplat("0", !sub(3, form.number)), ", ")
    # "], " # !if(form.predicated, "$pred", "0xffff") # ")">;

class RustLowerings<Form form> {
  defvar bank = form.bank;
  defvar scalar = "llvm.arm.cde." # !subst("d", "", form.stem);
  // The predicated ones take a `<16 x i1>`, which Rust cannot name.
  list<Lowering> llvm = !cond(
    form.predicated: []<Lowering>,
    !eq(bank, CoreBank): [Llvm<LlvmCore, scalar>],
    !eq(bank, PairBank): [LlvmPair<form>],
    !eq(bank, SingleBank): [Llvm<LlvmSingle, scalar # ".f32">],
    !eq(bank, DoubleBank): [Llvm<LlvmDouble, scalar # ".f64">],
    true: [Llvm<LlvmVector, scalar>]);

  list<Lowering> assembly = !cond(
    !eq(bank, CoreBank): [Direct<CoreAsm, form>],
    !eq(bank, PairBank): [PinnedPair<form>],
    !ne(bank, VectorBank): [Direct<ScalarFpAsm, form>, RustThroughCore<form>],
    !lt(!size(form.inputs), 2): [PinnedVectors<form>, RustThroughCore<form>],
    true: [PinnedVectors<form>, ThroughStack<form>]);
}
