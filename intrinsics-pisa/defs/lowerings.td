// The back ends, and the shapes that lowerings take.

def Host : Backend<"host executor", "", ?> {
  let verified = HostModelOnly;
}

class Device<string title_, bit in_rust, bit in_c>
    : Backend<title_, !if(in_rust, "pisa_device", ?), !if(in_c, "", ?)> {
  let keeps_flags = 1;
}

// An intrinsic that is `device` on the device, and `host` anywhere else.
class Operation<Type result_, dag operands_, string summary_>
    : Intrinsic<result_, operands_, summary_> {
  Lowering host;
  list<Lowering> device;
  let lowerings = device # [host];
  defvar words = !subst(".", " ", !subst("<", " ", !subst("%", "", syntax))) # " ";
  string instruction = !substr(words, 0, !find(words, " "));
  let aliases = [instruction];
}

//------------------------------------------------------------------------------
// LLVM intrinsics
//------------------------------------------------------------------------------

def DeclarationChecked
    : Verification<"call checked against LLVM's proposed declaration, on a stand-in target">;

defvar ByteImmediates = [Rounding, NearestOnly, TruthTable, ShuffleMode, IntegerReduction,
                         FloatReduction, UpdateOrder]<Immediate>;

class ByLlvm<bit in_rust, bit in_c> : Device<"device, by LLVM intrinsic", in_rust, in_c> {
  let verified = DeclarationChecked;
  let passing = !listconcat(
    !foreach(it, ByteImmediates, InRust<it, "u8", "$value as u8">),
    !foreach(it, ByteImmediates, InC<it, "uint8_t", "$value">),
    // One intrinsic serves both signs, and Rust wants one declaration for it.
    !foreach(it, SignedIntegers, InRust<it, "u" # About<it>.width, "$value.cast_unsigned()",
                                        "$value.cast_signed()">),
    [InRust<F16, "f16", "f16::from_bits($value.to_bits())", "F16::from_bits($value.to_bits())">,
     InRust<GenericPointer, "*mut u8", "$value.as_raw()">]);
}

def Intrinsics : ByLlvm<1, 1>;
def RustIntrinsics : ByLlvm<1, 0>;
def CIntrinsics : ByLlvm<0, 1>;

// The intrinsic whose record is `int_pisa_<name>`, with `overload` after its name.
class Calls<string name, list<Type> only_ = [], string overload = "", Backend by = Intrinsics>
    : Llvm<by, "llvm.pisa." # !subst("_", ".", name) # overload> {
  let only = only_;
}

//------------------------------------------------------------------------------
// Assembly
//------------------------------------------------------------------------------

def SyntaxChecked
    : Verification<"text checked against the specification's syntax, on a stand-in target">;

// Rust has no PISA target. These are the classes of the stand-in, NVPTX.
foreach width = [16, 32, 64] in
  def "Reg" # width : RegisterClass<"reg" # width, "r">;

class ByAssembly<bit in_rust, bit in_c> : Device<"device, by inline assembly", in_rust, in_c> {
  let verified = SyntaxChecked;
  let registers = Reg32;
  let keeps_flags = 1;
  let passing = !listconcat(
    !foreach(it, [u8, i8, u16, i16, F16, Bf16]<Type>, !cast<Passing>(InRegisters<it, Reg16>)),
    !foreach(it, [u64, i64, f64]<Type>, InRegisters<it, Reg64>),
    !foreach(it, [u8, i8]<Type>, InRust<it, "u16", "$value as u16", "$value as " # it.rust>),
    !foreach(it, Halves # PackedTypes,
             InRust<it, "u" # About<it>.width, "$value.to_bits()", it.rust # "::from_bits($value)">),
    !foreach(it, PackedTypes, InC<it, "uint32_t", "__builtin_bit_cast(uint32_t, $value)",
                                  "__builtin_bit_cast(" # it.c # ", $value)">));
}

def Assembly : ByAssembly<1, 1>;
def RustAssembly : ByAssembly<1, 0>;
def CAssembly : ByAssembly<0, 1>;

class Lines<list<string> lines, list<Type> only_, Backend by = Assembly>
    : Asm<by, !interleave(lines, "\n")> {
  let only = only_;
}

// `mnemonic result, sources…;`
class Instruction<string mnemonic, list<string> sources, list<Type> only_, Backend by = Assembly>
    : Lines<[mnemonic # " $result, " # !interleave(!foreach(it, sources, "$" # it), ", ") # ";"],
            only_, by>;

// The same, where the result and the `vectors` have to be in vector registers. `scalars` follow.
class PackedInstruction<string mnemonic, Packed type, list<string> vectors, list<Type> only_,
                        list<string> scalars = []>
    : Lines<!listconcat(
        ["{", ".reg " # type.register # " "
              # !interleave(!foreach(it, ["d"] # vectors, "%v" # it), ", ") # ";"],
        !foreach(it, vectors, "mov.32b %v" # it # type.swizzle # ", $" # it # ";"),
        [mnemonic # " " # !interleave(!listconcat(!foreach(it, ["d"] # vectors, "%v" # it),
                                                !foreach(it, scalars, "$" # it)), ", ") # ";",
         "mov.32b $result, %vd" # type.swizzle # ";", "}"]),
      only_>;

//------------------------------------------------------------------------------
// Other intrinsics
//------------------------------------------------------------------------------

def PartsChecked : Verification<"its parts checked, on a stand-in target">;

class ByComposition<bit in_rust, bit in_c> : Device<"device, from other intrinsics", in_rust, in_c> {
  let verified = PartsChecked;
}

def RustComposition : ByComposition<1, 0>;
def CComposition : ByComposition<0, 1>;

class InRustAs<code body_, list<Type> only_ = []> : Code<RustComposition, body_> {
  let only = only_;
}
class InCAs<code body_, list<Type> only_ = []> : Code<CComposition, body_> {
  let only = only_;
}

//------------------------------------------------------------------------------
// Lists of lowerings
//------------------------------------------------------------------------------

class Model<string function> : Call<Host, "crate::host::model::" # function>;

// `mnemonic`, with the type's qualifier, for each of `types`.
class Assembled<list<Type> types, string mnemonic, list<string> sources> {
  list<Lowering> all = !listconcat(
    !foreach(it, !filter(it, types, !not(!isa<Packed>(it))),
             !cast<Lowering>(Instruction<mnemonic # About<it>.qualifier, sources, [it]>)),
    !foreach(it, !filter(it, types, !isa<Packed>(it)),
             PackedInstruction<mnemonic # !cast<Packed>(it).qualifier, !cast<Packed>(it), sources, [it]>));
}

// The LLVM intrinsic `name` for each of `types` that it can serve. Rust cannot spell `bfloat`.
class Called<list<Type> types, string name> {
  list<Lowering> all =
    !foreach(it, !filter(it, types, !not(!isa<Packed>(it))),
             Calls<name, [it], About<it>.llvm, !if(!eq(it, Bf16), CIntrinsics, Intrinsics)>);
}

// `Called`, and `Assembled` for the rest. The back end would split packed values into scalars.
class CalledOrAssembled<list<Type> types, string name, string mnemonic, list<string> sources> {
  list<Lowering> all = !listconcat(
    Called<types, name>.all,
    !foreach(it, !filter(it, types, !eq(it, Bf16)),
             Instruction<mnemonic # ".bf", sources, [it], RustAssembly>),
    Assembled<!filter(it, types, !isa<Packed>(it)), mnemonic, sources>.all);
}

// For an intrinsic whose caller's line the host executor reports.
defvar Located = ["track_caller"];
