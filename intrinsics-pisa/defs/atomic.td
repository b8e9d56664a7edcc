// Atomic operations.

def AtomicInteger : Set<"AtomicInteger", [u16, i16, u32, i32, u64, i64], "Integer",
                        "An integer of 16 bits or more.">;
def AtomicCounter : Set<"AtomicCounter", [u32, u64], "AtomicInteger", "An unsigned integer of 32 or 64 bits.">;
def AtomicValue : Set<"AtomicValue", AtomicInteger.types # Floats, "Bits",
                      "An integer or a float of 16 bits or more.">;

// Each space with each of `types`. Unless `everywhere`, 64 bits are for global memory alone.
class Places<list<Type> types, bit everywhere = 0> {
  list<list<Type>> all = !filter(pair, Pairs<AtomicSpace.types, types>.all,
                                 !or(everywhere, !eq(pair[0], Global), !lt(About<pair[1]>.width, 64)));
}

class AtomicInC<string line, list<Type> place> : Lines<[line], place, CAssembly>;

class AtomicInRust<string line, list<Type> place> : Lines<[line], place, RustAssembly> {
  let slots = [!if(!eq(!cast<AddressSpace>(place[0]).address_width, 32),
                   In<"pointer", Reg32, "$pointer.address() as u32">,
                   In<"pointer", Reg64, "$pointer.address()">)];
}

// `line` for one place. SPACE, TYPE, BITS and SIGN stand for what depends on that.
class Spelt<string line, list<Type> place> {
  string text = !subst("SPACE", "." # place[0].suffix # "${order:text}",
                !subst("TYPE", About<place[1]>.qualifier,
                !subst("BITS", "." # About<place[1]>.width # "b",
                !subst("SIGN", !if(Has<SignedIntegers, place[1]>.it, "s", "u"), line))));
}

class Atomic<string name_, Type result_, dag operands_, string model, list<list<Type>> places,
             string line, string summary_>
    : Operation<result_, operands_, summary_> {
  let name = name_;
  let topic = "atomic";
  let effects = WritesMemory;
  let attributes = Located;
  let description = "An order other than `RELAXED` has the scope of the whole launch. For another "
                  # "scope, use `RELAXED` with a fence. A generic pointer must be to global or shared memory.";
  let syntax = !subst("SPACE", ".space.order", !subst("TYPE", ".type", !subst("BITS", ".type",
               !subst("SIGN", "<s|u>", !subst("$", "", !subst("$result", "d", !subst(";", "", line)))))));
  let bounds = ["$S: space::Atomic<$T>"];
  let host = Model<"atomic::" # model>;
  let device = !listconcat(
    !foreach(place, places, AtomicInRust<Spelt<line, place>.text, place>),
    !foreach(place, places, AtomicInC<Spelt<line, place>.text, place>));
}

class Update<string kind, string op, TypeSet set, string does, string qualifier = op>
    : Atomic<kind # "_" # op, T<set>, (ins PointerTo<T<set>>:$pointer, T<set>:$value, UpdateOrder:$order),
             kind # "_" # op, Places<set.types>.all,
             kind # "SPACE." # qualifier # "TYPE $result, [$pointer], $value;",
             "Atomically " # does # ", and returns the old value.">;

class CompareAndSwap<string name_, TypeSet set, string line>
    : Atomic<name_, T<set>,
             (ins PointerTo<T<set>>:$pointer, T<set>:$expected, T<set>:$desired, UpdateOrder:$order),
             "cas", Places<set.types, 1>.all, line,
             "Atomically stores `desired` if the element is `expected`, and returns the old value."> {
  let bounds = [];
}

def : Atomic<"atomic_load", T<AtomicValue>, (ins PointerTo<T<AtomicValue>>:$pointer, LoadOrder:$order),
             "atomic_load", Places<AtomicValue.types>.all, "ldSPACEBITS $result, [$pointer];",
             "Atomically reads an element.">;
def : Atomic<"atomic_store", void,
             (ins PointerTo<T<AtomicValue>>:$pointer, T<AtomicValue>:$value, StoreOrder:$order),
             "atomic_store", Places<AtomicValue.types>.all, "stSPACEBITS [$pointer], $value;",
             "Atomically writes an element.">;

def : Update<"iatom", "add", AtomicInteger, "adds `value`, wrapping">;
def : Update<"iatom", "sub", AtomicInteger, "subtracts `value`, wrapping">;
def : Update<"iatom", "min", AtomicInteger, "stores `value` if it is less", "SIGNmin">;
def : Update<"iatom", "max", AtomicInteger, "stores `value` if it is greater", "SIGNmax">;
def : Update<"iatom", "and", AtomicInteger, "clears the bits that `value` lacks">;
def : Update<"iatom", "or", AtomicInteger, "sets the bits that `value` has">;
def : Update<"iatom", "xor", AtomicInteger, "flips the bits that `value` has">;
def : Update<"iatom", "xchg", AtomicInteger, "stores `value`">;
def : Update<"iatom", "incwrap", AtomicCounter, "adds 1, or stores 0 from `value` upwards">;
def : Update<"iatom", "decwrap", AtomicCounter, "subtracts 1, or stores `value` from 0 and from above `value`">;
def : CompareAndSwap<"iatom_cas", AtomicInteger, "iatomSPACE.casTYPE $result, [$pointer], $expected, $desired;">;

def : Update<"fatom", "add", Float, "adds `value`">;
def : Update<"fatom", "sub", Float, "subtracts `value`">;
let bounds = []<string> in {
  def : Update<"fatom", "min", ShortFloat, "stores the `fmin` of the element and `value`">;
  def : Update<"fatom", "max", ShortFloat, "stores the `fmax` of the element and `value`">;
}

class CasOverload<list<Type> place> {
  string text = About<place[1]>.llvm # ".p" # !cast<AddressSpace>(place[0]).number;
}

class GenericCas<list<Type> place> : Calls<"cas_fatom", place, CasOverload<place>.text, RustIntrinsics> {
  let arguments = [Argument<"$pointer.as_raw()", "*mut u8">, Argument<"$expected">,
                   Argument<"$desired">, Argument<"$order">];
}

defvar FloatCas = "fatomSPACE.casTYPE $result, [$pointer], $expected, $desired;";

def : CompareAndSwap<"cas_fatom", ShortFloat, FloatCas> {
  // Rust can spell neither `bfloat` nor a pointer in another address space.
  defvar callable = Pairs<[Generic], [F16, f32]>.all;
  defvar others = Pairs<[Global, Shared], ShortFloats>.all # [[Generic, Bf16]];
  let host = Model<"atomic::cas">;
  let device = !listconcat(
    !foreach(place, callable, GenericCas<place>),
    !foreach(place, others, AtomicInRust<Spelt<FloatCas, place>.text, place>),
    !foreach(place, callable # others, Calls<"cas_fatom", place, CasOverload<place>.text, CIntrinsics>));
}
