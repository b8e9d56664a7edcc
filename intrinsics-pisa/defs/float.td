// Float arithmetic.

// `sources`, all of the result's type, and then the `immediates`.
class OnFloats<string name_, TypeSet set, list<string> sources, dag immediates, string summary_>
    : Operation<T<set>, !con(!dag(ins, !listsplat(T<set>, !size(sources)), sources), immediates), summary_> {
  let name = name_;
}

// `mnemonic` as the manual writes it.
class Written<string mnemonic, list<string> sources> {
  string text = !subst("${round:text}", ".round", !subst("${sat:text}", "<.dsat>",
                !subst("${nanp:text}", "<.nanp>", mnemonic))) # ".type d, " # !interleave(sources, ", ");
}

// An instruction that has an LLVM intrinsic of the same `name_`. `file` holds its model.
class WithIntrinsic<string name_, string file, TypeSet set, list<string> sources, dag immediates,
                    string mnemonic, string summary_>
    : OnFloats<name_, set, sources, immediates, summary_> {
  let syntax = Written<mnemonic, sources>.text;
  let host = Model<file # "::" # name_>;
  let device = CalledOrAssembled<set.types, name_, mnemonic, sources>.all;
}

class WithoutIntrinsic<string name_, string file, TypeSet set, list<string> sources, dag immediates,
                       string mnemonic, string summary_>
    : OnFloats<name_, set, sources, immediates, summary_> {
  let syntax = Written<mnemonic, sources>.text;
  let host = Model<file # "::" # name_>;
  let device = Assembled<set.types, mnemonic, sources>.all;
}

defvar Clamps = "With `SAT`, the result is clamped to between 0 and 1, and a NaN becomes 0.";
defvar Nans = "With `NANP`, a NaN in either gives a NaN. Without it, only two NaNs do.";

class Arithmetic<string name_, list<string> sources, string mnemonic, string summary_>
    : WithIntrinsic<name_, "float", FloatOrPair, sources, (ins Rounding:$round, Saturate:$sat),
                    mnemonic # "${round:text}${sat:text}", summary_> {
  let description = Clamps;
}

// The operation `name` on `half`, computed in `wide`.
class Through<string name, list<string> sources, Type half, Type wide> {
  defvar in_rust = !interleave(!foreach(it, sources, "crate::fext($" # it # ")"), ", ");
  defvar in_c = !interleave(!foreach(it, sources, "(" # wide.c # ")$" # it), ", ");
  list<Lowering> all = [
    InRustAs<"crate::ftrunc::<$round, false, " # wide.rust # ", $T>(crate::" # name
             # "::<$round, " # wide.rust # ">(" # in_rust # "))", [half]>,
    InCAs<"pisa_ftrunc_" # wide.suffix # "_" # half.suffix # "(pisa_" # name # "_" # wide.suffix
          # "(" # in_c # ", $round), $round, 0)", [half]>];
}

// For 16 bits, the back end rounds to nearest after computing in `f32`, which loses the mode.
// `ftrunc` makes a subnormal zero, so every result for `Bf16` must be normal in `for_bf16`.
class Widened<string name_, list<string> sources, string mnemonic, Type for_bf16, string summary_>
    : OnFloats<name_, Float, sources, (ins Rounding:$round), summary_> {
  let description = "There is no 16-bit instruction, so those types go through a wider one, with "
                  # "the same mode in both roundings.";
  let syntax = Written<mnemonic # ".round", sources>.text;
  let host = Model<"float::" # name_>;
  let device = !listconcat(Called<WideFloat.types, name_>.all,
                           Through<name_, sources, F16, f32>.all,
                           Through<name_, sources, Bf16, for_bf16>.all);
}

let topic = "float" in {

def : Arithmetic<"fadd", ["a", "b"], "fadd", "`a + b`, correctly rounded.">;
def : Arithmetic<"fsub", ["a", "b"], "fsub", "`a - b`, correctly rounded.">;
def : Arithmetic<"fmul", ["a", "b"], "fmul", "`a * b`, correctly rounded.">;
def : Arithmetic<"fma", ["a", "b", "c"], "fmad", "`a * b + c`, rounded once.">;

def fmul_full : Operation<f32, (ins T<Half>:$a, T<Half>:$b, Rounding:$round, Saturate:$sat),
                          "The product of two 16-bit floats, as an `f32`."> {
  defvar mnemonic = "fmul.full${round:text}${sat:text}";
  let description = Clamps;
  let syntax = Written<mnemonic, ["a", "b"]>.text;
  let host = Model<"float::fmul_full">;
  let device = Assembled<Halves, mnemonic, ["a", "b"]>.all;
}

def : Widened<"fdiv_rnd", ["a", "b"], "fdiv", f64, "`a / b`, correctly rounded.">;
def : Widened<"fsqrt_rnd", ["a"], "fsqrt", f32, "The square root, correctly rounded.">;

def : OnFloats<"frcp_rnd", Float, ["a"], (ins Rounding:$round), "`1 / a`, correctly rounded."> {
  let description = "The back end cannot lower LLVM's intrinsic of this name, so it is a division.";
  let host = Model<"float::frcp_rnd">;
  let device = !listconcat(
    [InRustAs<"crate::fdiv_rnd::<$round, $T>(crate::types::format::one(), $a)">]<Lowering>,
    !foreach(it, Floats, InCAs<"pisa_fdiv_rnd_" # it.suffix # "(($T)1, $a, $round)", [it]>));
}

def : WithIntrinsic<"frnd_rnd", "float", Float, ["a"], (ins Rounding:$round), "frnd${round:text}",
                    "Rounds to a whole number.">;

def frc : Operation<f32, (ins f32:$a), "`a` less its floor, rounded down, and so always under 1."> {
  let syntax = "frc.f d, a";
  let host = Model<"float::frc">;
  let device = [Calls<"frc">];
}

def : WithIntrinsic<"fabs", "float", FloatOrPair, ["a"], (ins), "fabs",
                    "The absolute value. A NaN becomes quiet.">;
def : WithoutIntrinsic<"fneg", "float", FloatOrPair, ["a"], (ins), "fneg", "Flips the sign.">;

foreach pair = [["fmin", "lesser"], ["fmax", "greater"]] in {
  let description = Nans in
  def : WithoutIntrinsic<pair[0], "float", FloatOrPair, ["a", "b"], (ins PropagateNan:$nanp),
                         pair[0] # "${nanp:text}", "The " # pair[1] # " of `a` and `b`.">;
  let description = Nans # " The clamp then makes that 0." in
  def : WithIntrinsic<pair[0] # "_sat", "float", FloatOrPair, ["a", "b"], (ins PropagateNan:$nanp),
                      pair[0] # ".dsat${nanp:text}",
                      "The " # pair[1] # " of `a` and `b`, clamped to between 0 and 1.">;
}

def fcmp : Operation<U16x2, (ins Comparison:$comparison, T<FloatPair>:$a, T<FloatPair>:$b),
                     "Compares each pair of elements, giving all ones for true."> {
  let syntax = "fcmp.comparison.type d, a, b";
  let host = Model<"float::fcmp">;
  let device = Assembled<FloatPairs, "fcmp${comparison:text}", ["a", "b"]>.all;
}

}

class Within<string bound> {
  list<Fact> facts = [Fact<"Largest error on the device", bound>];
}

class Transcendental<string name_, string mnemonic, string bound, string summary_>
    : WithIntrinsic<name_, "approximate", ShortFloatOrPair, ["a"], (ins NearestOnly:$round), mnemonic, summary_> {
  let facts = Within<bound>.facts;
}

defvar Unbounded = "Each step is rounded to the operands' type, and the specification gives no error bound.";

// The back end expands it. `steps` do the same, where Rust cannot call the intrinsic.
class Expanded<string name_, string steps, string summary_>
    : OnFloats<name_, ShortFloat, ["a"], (ins NearestOnly:$round), summary_> {
  let description = Unbounded;
  let host = Model<"approximate::" # name_>;
  let device = [InRustAs<steps, [Bf16]>]<Lowering>
                # Called<ShortFloats, name_>.all;
}

class Scaled<string value, string constant> {
  string text = "crate::fmul::<{ crate::RE }, false, _>(" # value
              # ", const { Bf16::from_f32(core::f32::consts::" # constant # ") })";
}

let topic = "approximate" in {

let facts = Within<"1 ULP">.facts in {
  def : WithIntrinsic<"frcp", "approximate", ShortFloatOrPair, ["a"], (ins), "frcp", "Approximates `1 / a`.">;
  def : WithIntrinsic<"frsqrt", "approximate", FloatOrPair, ["a"], (ins), "frsqrt.fast",
                      "Approximates the reciprocal of the square root.">;
}
let facts = Within<"2 ULP for `f64`, and otherwise 1 ULP">.facts in
def : WithoutIntrinsic<"fsqrt_fast", "approximate", FloatOrPair, ["a"], (ins), "fsqrt.fast",
                       "Approximates the square root.">;
let facts = Within<"0.5 ULP for 16 bits, 2.5 ULP for `f32` and 2 ULP for `f64`">.facts in
def : WithoutIntrinsic<"fdiv_fast", "approximate", Float, ["a", "b"], (ins), "fdiv.fast",
                       "Approximates `a / b`.">;

def : Transcendental<"sin_rnd", "fsin", "2 ULP", "Approximates the sine of `a` radians.">;
def : Transcendental<"cos_rnd", "fcos", "2 ULP", "Approximates the cosine of `a` radians.">;
def : Transcendental<"tanh_rnd", "ftanh", "2 ULP", "Approximates the hyperbolic tangent.">;
def : Transcendental<"exp2_rnd", "fexp2", "2 ULP", "Approximates 2 to the power of `a`.">;
def : Transcendental<"log2_rnd", "flog2", "2^-23 for `a` from 0.5 to under 1.5, and otherwise 1 ULP",
                     "Approximates the logarithm to base 2.">;

def : Expanded<"exp_rnd", "crate::exp2_rnd::<$round, _>(" # Scaled<"$a", "LOG2_E">.text # ")",
               "Approximates e to the power of `a`, as `exp2(a * log2(e))`.">;
def : Expanded<"log_rnd", Scaled<"crate::log2_rnd::<$round, _>($a)", "LN_2">.text,
               "Approximates the natural logarithm, as `log2(a) * ln(2)`.">;
def : Expanded<"log10_rnd", Scaled<"crate::log2_rnd::<$round, _>($a)", "LOG10_2">.text,
               "Approximates the logarithm to base 10, as `log2(a) * log10(2)`.">;

def : OnFloats<"pow_rnd", ShortFloat, ["a", "b"], (ins NearestOnly:$round),
               "Approximates `a` to the power of `b`, as `exp2(b * log2(a))`."> {
  let description = Unbounded # " A negative `a` gives a NaN.\n\nThe back end aborts on LLVM's "
                  # "intrinsic of this name unless the call has a fast-math flag, so the steps are written out.";
  let host = Model<"approximate::pow_rnd">;
  let device = !listconcat(
    [InRustAs<[{
      let logarithm = crate::log2_rnd::<$round, $T>($a);
      crate::exp2_rnd::<$round, $T>(crate::fmul::<{ crate::RE }, false, $T>($b, logarithm))
    }]>]<Lowering>,
    !foreach(it, ShortFloats, InCAs<!subst("TYPE", it.suffix,
      "pisa_exp2_rnd_TYPE(pisa_fmul_TYPE($b, pisa_log2_rnd_TYPE($a, $round), $round, 0), $round)"), [it]>));
}

}
