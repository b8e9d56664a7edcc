// Operations between the lanes of a sub-group. None is assembly in Rust, which the optimiser may
// duplicate.

def Word : Set<"Word", [u32, i32, f32]<Type> # PackedTypes, "Bits", "A value of 32 bits.">;
def ReducibleInteger : Set<"ReducibleInteger", [u16, i16, u32, i32], "Integer", "An integer of 16 or 32 bits.">;

class TakingPart {
  string text = "The lanes that take part are those of `mask` that are active, so a full mask "
              # "is right in a divergent branch too. Every lane must pass the same mask. A "
              # "lane outside it gets `old`.";
}

// LLVM shuffles only `i32`. `into` and `from` convert `VALUE`.
class ShuffleOfBits<Backend by, string word, string into, string from, list<Type> only_ = []>
    : Calls<"shfl", only_, "", by> {
  let arguments = [Argument<"$mode">, Argument<!subst("VALUE", "$value", into), word>,
                   Argument<"$control">, Argument<"$mask">,
                   Argument<!subst("VALUE", "$old", into), word>, Argument<"$sg">];
  let returns = word;
  let result = !subst("VALUE", "$result", from);
}

let topic = "subgroup", effects = Convergent, attributes = Located in {

def activemask : Operation<u32, (ins), "The lanes of this sub-group that are here together, one bit each."> {
  let syntax = "%activemask";
  let host = Model<"subgroup::activemask">;
  let device = [Calls<"activemask">];
}

def redfirstidx : Operation<u32, (ins u32:$mask), "The lowest active lane of `mask`, which must have one."> {
  let syntax = "redfirstidx.32b d, mask";
  let host = Model<"subgroup::redfirstidx">;
  let device = [Calls<"redfirstidx">];
}

def shfl : Operation<T<Word>,
                     (ins ShuffleMode:$mode, T<Word>:$value, u32:$control, u32:$mask, T<Word>:$old, Segmented:$sg),
                     "Reads the `value` of another lane."> {
  let description = "Bits 0 to 4 of `control` are the offset or the lane. A lane whose source is "
                  # "out of range, or does not take part, gets its own value.\n\n"
                  # "With `SG` the sub-group is cut into segments. Bits 16 to 20 of `control` are "
                  # "then the bits of a lane's number that select its segment, and bits 8 to 12 the "
                  # "furthest position in a segment that may be read: the lowest for `SHFL_UP`, and "
                  # "otherwise the highest.\n\n" # TakingPart<>.text;
  let syntax = "shfl.mode<.sg>.32b d, value, control, mask";
  let host = Model<"subgroup::shfl">;
  let device = !listconcat(
    [ShuffleOfBits<RustIntrinsics, "u32", "Bits::to_word(VALUE) as u32", "Bits::from_word(VALUE.into())">]<Lowering>,
    !foreach(it, Word.types, ShuffleOfBits<CIntrinsics, "uint32_t", "__builtin_bit_cast(uint32_t, VALUE)",
                                           "__builtin_bit_cast($T, VALUE)", [it]>));
}

def ired : Operation<T<ReducibleInteger>,
                     (ins IntegerReduction:$op, T<ReducibleInteger>:$value, u32:$mask, T<ReducibleInteger>:$old),
                     "Combines an integer from each lane, and gives all of them the result."> {
  let description = "`OP` says whether the values are signed, whatever their type.\n\n" # TakingPart<>.text;
  let syntax = "ired.op.type d, value, mask";
  let host = Model<"subgroup::ired">;
  let device = Called<ReducibleInteger.types, "ired">.all;
}

def fred : Operation<T<ShortFloatOrPair>,
                     (ins FloatReduction:$op, T<ShortFloatOrPair>:$value, u32:$mask, T<ShortFloatOrPair>:$old,
                          PropagateNan:$nanp),
                     "Combines a float from each lane, and gives all of them the result."> {
  let description = "With `NANP`, any NaN makes the result one. Without it, NaNs are passed over "
                  # "unless there is nothing else.\n\n" # TakingPart<>.text;
  let syntax = "fred.op<.nanp>.type d, value, mask";
  let host = Model<"subgroup::fred">;
  let device = !listconcat(
    [// The result is one of the values, so it survives the trip through `f32`.
     InRustAs<[{
       let [value, old] = [$value, $old].map(|half| f32::from_bits(u32::from(half.to_bits()) << 16));
       Bf16::from_bits((crate::fred::<$op, $nanp, f32>(value, $mask, old).to_bits() >> 16) as u16)
     }], [Bf16]>]<Lowering>,
    Called<ShortFloats, "fred">.all,
    !foreach(it, FloatPairs, InRustAs<[{
      let (value, old) = ($value.to_array(), $old.to_array());
      let low = crate::fred::<$op, $nanp, _>(value[0], $mask, old[0]);
      let high = crate::fred::<$op, $nanp, _>(value[1], $mask, old[1]);
      [low, high].into()
    }], [it]>),
    !foreach(it, [F16x2, Bf16x2], InCAs<!subst("LANE", it.lane.suffix, [{
      $value[0] = pisa_fred_LANE($op, $value[0], $mask, $old[0], $nanp);
      $value[1] = pisa_fred_LANE($op, $value[1], $mask, $old[1], $nanp);
      $value
    }]), [it]>));
}

}
