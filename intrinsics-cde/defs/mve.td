// The few MVE intrinsics without which the Q forms are useless. C has them in
// `arm_mve.h`.

def Anywhere : Backend<"plain Rust", "", ?> { let verified = Executed; }

let topic = "casts" in {
  def vreinterpretq_u8 : Intrinsic<uint8x16_t, (ins AnyOf<Vector>:$value),
                                   "The bytes of any vector."> {
    let lowerings = [Code<Anywhere, "$value.into_register()">];
  }

  foreach type = !tail(VectorTypes) in
    def "vreinterpretq_" # type.suffix # "_u8"
        : Intrinsic<type, (ins uint8x16_t:$value), "The same bytes as a `" # type.rust # "`."> {
      let lowerings = [Code<Anywhere, "Value::from_register($value)">];
    }
}

foreach width = [8, 16, 32, 64] in {
  defvar lanes = !div(128, width);
  def "vctp" # width # "q" : Intrinsic<mve_pred16_t, (ins u32:$count),
      "A predicate for the first `count` of " # lanes # " lanes, or for all if there are fewer."> {
    let topic = "predicates";
    let lowerings = [Bitcode<HeliumShims, "vctp" # width # "q($count)">,
                     Code<Anywhere, "lowering::first_lanes($count, " # !div(width, 8) # ")">];
  }
}

// `vldrb`, `vldrh`, `vldrw` or the like store, of Q0 at the address `base`.
class Transfer<bit loads, VectorType type> : Thumb<
    !if(loads, "vldr", "vstr") # ["b", "h", "w"][!logtwo(!div(type.lane_bits, 8))], [
    Fixed<31, 21, 0b11101101100>, Fixed<20, 20, loads>, Field<19, 16, "base">,
    Fixed<15, 9, 0b0001111>, Fixed<8, 7, !logtwo(!div(type.lane_bits, 8))>, Fixed<6, 0, 0>]>;

defvar Saved = PredicateSlots<1, "u32">.slots;
defvar Q0 = ["s0", "s1", "s2", "s3"];

class LoadToHalves<Backend backend_, list<Thumb> steps, list<Slot> more> : Steps<backend_, steps> {
  let slots = HalvesOut.slots # more;
  let result = HalvesOut.result;
}
class LoadToWords<VectorType type>
    : Steps<CoreAsm, UnderPredicate<Transfer<1, type>>.steps # Moves<1, 4, 0, "out">.steps> {
  let slots = WordsOut<4>.slots # Saved;
  let clobbers = Q0;
  let result = WordsOut<4>.result;
}
class StoreFromHalves<Backend backend_, list<Thumb> steps, list<Slot> more> : Steps<backend_, steps> {
  let slots = HalvesIn<"value", 0>.slots # more;
}
class StoreFromWords<VectorType type>
    : Steps<CoreAsm, Moves<0, 4, 0, "value">.steps # UnderPredicate<Transfer<0, type>>.steps> {
  let slots = WordsIn<"value", 4>.slots # Saved;
  let clobbers = Q0;
}

// D registers load only from multiples of 4, so left to the compiler, narrower
// lanes would go through the stack.
def NarrowLanes : RustBackend<FpAsm.title, "all(cde_fp_operands, not(cde_llvm_vector), not(cde_software_helium))">;
def WithoutHelium : Backend<"plain Rust", "any(not(cde_target), cde_software_helium)", ?> { let verified = Executed; }

defvar Active = "A lane is active if the predicate's bit for its lowest byte is set.";

let topic = "memory" in
foreach type = !filter(type, VectorTypes, !lt(type.lane_bits, 64)) in {
  defvar lanes = !div(128, type.lane_bits);
  defvar is_narrow = !lt(type.lane_bits, 32);
  // The shims move floats as integers, which a core without Helium's floating point has too.
  defvar moved = !subst("f", "u", type.suffix);
  defvar cast = "(" # !subst("float", "uint", type.c) # ")";
  defvar load = "(" # type.c # ")vld1q_";
  defvar needs_mve = " The core must have MVE, with its registers enabled.";
  defvar aligned = "`base` must be aligned for `" # type.lane.rust # "`, and valid for ";

  def "vld1q_" # type.suffix : Intrinsic<type, (ins ConstPointer<type.lane>:$base),
                                         "Loads " # lanes # " lanes."> {
    let aliases = [Transfer<1, type>.mnemonic];
    let effects = ReadsMemory;
    let safety = aligned # "reading 16 bytes." # needs_mve;
    let lowerings = [Bitcode<HeliumShims, load # moved # "((const void *)$base)">]
                  # !if(is_narrow, [LoadToHalves<NarrowLanes, [Transfer<1, type>], []>], []<Lowering>)
                  # [Code<Anywhere, "lowering::load_active::<_, " # lanes # ">($base, u16::MAX).into()">];
  }

  def "vst1q_" # type.suffix : Intrinsic<void, (ins Pointer<type.lane>:$base, type:$value),
                                         "Stores " # lanes # " lanes."> {
    let aliases = [Transfer<0, type>.mnemonic];
    let effects = WritesMemory;
    let safety = aligned # "writing 16 bytes." # needs_mve;
    let lowerings = [Bitcode<HeliumShims, "vst1q_" # moved # "((void *)$base, " # cast # "$value)">]
                  # !if(is_narrow, [StoreFromHalves<NarrowLanes, [Transfer<0, type>], []>], []<Lowering>)
                  # [Code<Anywhere, "lowering::store_active($base, $value.to_array(), u16::MAX)">];
  }

  def "vld1q_z_" # type.suffix
      : Intrinsic<type, (ins ConstPointer<type.lane>:$base, mve_pred16_t:$pred),
                  "Loads the active lanes, and zeroes the others without reading them."> {
    let description = Active;
    let aliases = [Transfer<1, type>.mnemonic];
    let effects = ReadsMemory;
    let safety = aligned # "reading each active lane." # needs_mve;
    let lowerings = [Bitcode<HeliumShims, load # "z_" # moved # "((const void *)$base, $pred)">,
                     Code<WithoutHelium, type.rust # "::from_array(lowering::load_active($base, $pred))">,
                     LoadToHalves<FpAsm, UnderPredicate<Transfer<1, type>>.steps, Saved>, LoadToWords<type>];
  }

  def "vst1q_p_" # type.suffix
      : Intrinsic<void, (ins Pointer<type.lane>:$base, type:$value, mve_pred16_t:$pred),
                  "Stores the active lanes, and leaves the others' memory alone."> {
    let description = Active;
    let aliases = [Transfer<0, type>.mnemonic];
    let effects = WritesMemory;
    let safety = aligned # "writing each active lane." # needs_mve;
    let lowerings = [Bitcode<HeliumShims, "vst1q_p_" # moved # "((void *)$base, " # cast # "$value, $pred)">,
                     Code<WithoutHelium, "lowering::store_active($base, $value.to_array(), $pred)">,
                     StoreFromHalves<FpAsm, UnderPredicate<Transfer<0, type>>.steps, Saved>,
                     StoreFromWords<type>];
  }
}
