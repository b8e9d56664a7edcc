// Value types, address spaces, and how LLVM and PISA spell them.

class Named<string rust_, string c_> : Type<rust_, c_> {
  let suffix = !tolower(rust_);
}

def F16 : Named<"F16", "_Float16">;
def Bf16 : Named<"Bf16", "__bf16">;

// Lanes of `lane_` in 32 bits. They stand in a vector `register_`, all of which is `swizzle_`.
class Packed<string rust_, Type lane_, string qualifier_, string register_ = ".v2.16b",
             string swizzle_ = ".xy">
    : Named<rust_, "pisa_" # !tolower(rust_) # "_t"> {
  Type lane = lane_;
  string qualifier = qualifier_;
  string register = register_;
  string swizzle = swizzle_;
}

def F16x2 : Packed<"F16x2", F16, ".hfx2">;
def Bf16x2 : Packed<"Bf16x2", Bf16, ".bfx2">;
def I16x2 : Packed<"I16x2", i16, ".16bx2">;
def U16x2 : Packed<"U16x2", u16, ".16bx2">;
def I8x4 : Packed<"I8x4", i8, ".8bx4", ".v4.8b", ".xyzw">;

class Has<list<Type> types, Type type> {
  bit it = !not(!empty(!filter(member, types, !eq(member, type))));
}

// What follows from a type.
class About<Type type> {
  int width = !cond(Has<[u8, i8], type>.it : 8,
                    Has<[u16, i16, F16, Bf16], type>.it : 16,
                    Has<[u64, i64, f64], type>.it : 64,
                    true : 32);
  // In the name of an overloaded LLVM intrinsic.
  string llvm = !if(Has<[F16, Bf16, f32, f64], type>.it, "." # type.suffix, ".i" # width);
  // In an instruction.
  string qualifier = !cond(!eq(type, F16) : ".hf", !eq(type, Bf16) : ".bf",
                           !eq(type, f32) : ".f", !eq(type, f64) : ".df",
                           true : "." # width # "b");
}

defvar Halves = [F16, Bf16]<Type>;
defvar ShortFloats = [F16, Bf16, f32]<Type>;
defvar Floats = [F16, Bf16, f32, f64]<Type>;
defvar FloatPairs = [F16x2, Bf16x2]<Type>;
defvar PackedTypes = [F16x2, Bf16x2, I16x2, U16x2, I8x4]<Type>;
defvar SignedIntegers = [i8, i16, i32, i64]<Type>;
defvar UnsignedIntegers = [u8, u16, u32, u64]<Type>;

// A set whose members have the hidden trait `model`, which the host model computes with.
class Set<string name_, list<Type> types_, string model, string summary_>
    : TypeSet<name_, types_, summary_> {
  let supertraits = [model];
}

class FloatSet<string name_, list<Type> types_, string summary_>
    : Set<name_, types_, "crate::types::format::Format", summary_>;
class FloatLaneSet<string name_, list<Type> types_, string summary_>
    : Set<name_, types_, "crate::types::bits::FloatLanes", summary_>;
class IntegerSet<string name_, list<Type> types_, string summary_>
    : Set<name_, types_, "crate::types::bits::IntegerLanes", summary_>;

// Each set of floats implies the larger ones, so that generic code needs one bound.
def FloatOrPair : FloatLaneSet<"FloatOrPair", Floats # FloatPairs, "A float, or two 16-bit ones.">;
def ShortFloatOrPair : Set<"ShortFloatOrPair", ShortFloats # FloatPairs, "FloatOrPair",
                           "A float of up to 32 bits, or two 16-bit ones.">;
def FloatPair : Set<"FloatPair", FloatPairs, "ShortFloatOrPair", "Two 16-bit floats.">;
def Float : FloatSet<"Float", Floats, "A float."> {
  let supertraits = ["crate::types::format::Format", "FloatOrPair"];
}
def ShortFloat : FloatSet<"ShortFloat", ShortFloats, "A float of up to 32 bits."> {
  let supertraits = ["Float", "ShortFloatOrPair"];
}
def Half : Set<"Half", Halves, "ShortFloat", "A 16-bit float.">;
def WideFloat : Set<"WideFloat", [f32, f64], "Float", "A float of 32 or 64 bits.">;

def Integer : IntegerSet<"Integer", UnsignedIntegers # SignedIntegers, "An integer.">;
def Signed : Set<"Signed", SignedIntegers, "Integer", "A signed integer.">;
def Unsigned : Set<"Unsigned", UnsignedIntegers, "Integer", "An unsigned integer.">;

class T<TypeSet set_> : TypeParameter<"T", set_>;

// `number` is LLVM's.
class AddressSpace<string name, int number_, int address_width_>
    : Type<"space::" # name, "PISA_" # !toupper(name)> {
  let suffix = !tolower(name);
  int number = number_;
  int address_width = address_width_;
}

def Generic : AddressSpace<"Generic", 0, 64>;
def Global : AddressSpace<"Global", 1, 64>;
def Shared : AddressSpace<"Shared", 3, 32>;

def AtomicSpace : Set<"AtomicSpace", [Generic, Global, Shared], "space::Writable",
                      "An address space that has atomic operations.">;
def S : TypeParameter<"S", AtomicSpace>;

class PointerTo<Type element>
    : Type<"Pointer<'_, $S, " # element.rust # ">", "$S " # element.c # " *"> {
  let parts = [S, element];
}

def GenericPointer : Type<"Pointer<'_, space::Generic, impl Element>", "void const *">;
