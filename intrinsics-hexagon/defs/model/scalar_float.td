// The scalar core's floating point, in the rounding mode that a program starts with.

def : Functions<[{
  // Every NaN that the scalar core makes has all its bits set.
  fn scalar_nan<T>(value: T) -> T { if is_nan(value) { from_bits::<T>(zxt(-1, T::BITS)) } else { value } }

  #[inline]
  fn power_of_two(power: int) -> f64 { from_bits::<f64>((power + 1023) << 52) }

  fn is_special<T>(value: T) -> bool { value == 0.0 || !(abs(value) < T::INFINITY) }
  fn is_subnormal<T>(value: T) -> bool { value != 0.0 && abs(value) < T::MIN_POSITIVE }

  // `(addend + y * z) * 2^scale`, rounded once. A zero addend keeps its sign when the product is zero.
  fn fused_and_scaled(addend: f32, y: f32, z: f32, scale: i8) -> f32 {
    let total = sum_to_odd(addend as f64, y as f64 * z as f64);
    if total == 0.0 && addend == 0.0 { addend } else { scalar_nan((total * power_of_two(scale)) as f32) }
  }

  // The `:lib` form, which keeps the iterations of a division finite.
  fn fused_for_library(addend: f32, y: f32, z: f32) -> f32 {
    let product = y as f64 * z as f64;
    let total = sum_to_odd(addend as f64, product);
    if abs(addend) == f32::INFINITY && product == -(addend as f64) {
      0.0
    } else if !(abs(total) < f64::INFINITY) {
      scalar_nan(total as f32)
    } else if total != 0.0 && abs(total) < f32::MIN_POSITIVE as f64 {
      subnormal_for_library(total)
    } else {
      clamp(fused_and_scaled(addend, y, z, 0), -f32::MAX, f32::MAX)
    }
  }

  // What QEMU 10.0 was seen to make of a subnormal `:lib` result, which is not IEEE 754's rounding:
  // ties go away from zero, and a sum that at 24 bits would be a tie that rounds down is truncated.
  fn subnormal_for_library(total: f64) -> f32 {
    let rounds = zxt(to_bits(total), 30) != 1 << 28;
    let halves = (abs(total) * power_of_two(150)) as u32;
    from_bits::<f32>((halves + rounds as u1) / 2 | to_bits(total) >> 63 << 31)
  }

  fn scaled(value: f32, power: i8) -> f32 { (value as f64 * power_of_two(power)) as f32 }

  // A numerator and a denominator whose quotient Newton's method finds without leaving the range.
  fn division_operands(numerator: f32, denominator: f32) -> (f32, f32) {
    let quotient = scalar_nan(numerator / denominator);
    let above = biased_exponent(to_bits(numerator), SF);
    let below = biased_exponent(to_bits(denominator), SF);
    let (up, down) = match above - below + 127 {
      ..=23 => (64, -64),
      231.. => (-32, 32),
      _ if above <= 25 => (64, 64),
      _ if below <= 1 => (32, 32),
      _ if below > 252 => (-32, -32),
      _ => (0, 0),
    };
    if is_nan(quotient) {
      (quotient, quotient)
    } else if is_special(numerator) || is_special(denominator) {
      (quotient, 1.0)
    } else {
      (scaled(numerator, up), scaled(denominator, down))
    }
  }

  fn is_large(value: f64) -> bool { !is_special(value) && biased_exponent(to_bits(value), DF) >= 512 }
  fn flushed(value: f64) -> f64 { if is_subnormal(value) { value * 0.0 } else { value } }

  // The top 21 bits of a normal number's significand.
  #[inline]
  fn high_significand(value: f64) -> int { 1 << 20 | zxt(to_bits(value) >> 32, 20) }
}]>;

foreach it = [["sf", "f32", "SF", "R"], ["df", "f64", "DF", "P"]] in {
  defvar prefix = it[0];
  defvar float = (with LaneType<it[1]>:$F, it[2]:$FORMAT);

  def prefix # "add(..)" : Whole<"scalar_nan(a + b)", "The sum of @a and @b">;
  def prefix # "sub(..)" : Whole<"scalar_nan(a - b)", "@a minus @b">;
  def prefix # "max(..)" : Whole<"scalar_nan(max(a, b))", "The greater of @a and @b, or the one that is not NaN">;
  def prefix # "min(..)" : Whole<"scalar_nan(min(a, b))", "The lesser of @a and @b, or the one that is not NaN">;

  def prefix # "cmp.eq(..)" : Condition<"a == b", "@a equals @b">;
  def prefix # "cmp.gt(..)" : Condition<"a > b", "@a is greater than @b">;
  def prefix # "cmp.ge(..)" : Condition<"a >= b", "@a is at least @b">;
  def prefix # "cmp.uo(..)" : Condition<"is_nan(a) || is_nan(b)", "@a or @b is NaN">;
  def prefix # "class(..)"
      : Condition<"bit(b, if a == 0.0 { 0 } else if is_nan(a) { 4 } else if is_special(a) { 3 } else { 1 + is_subnormal(a) as u1 })",
                  "@a is of a class in @b, whose bits from 0 up stand for zero, normal, subnormal, infinite and NaN">;

  foreach sign = [["pos", "0", "positive"], ["neg", "sign_bit(FORMAT)", "negative"]] in
    def it[3] # "_" # prefix # "make_I_" # sign[0]
        : Whole<"from_bits::<F>(sign + (((bias(FORMAT) - 6) * 64 + a) << (fraction_bits(FORMAT) - 6)))",
                "The " # sign[2] # " number whose exponent is the high four bits of @a less 6, and whose fraction starts with the low six"> {
      let names = !con(float, (with sign[1]:$sign));
    }

  foreach integer = [["w", "i32", "R"], ["uw", "u32", "R"], ["d", "i64", "P"], ["ud", "u64", "P"]] in {
    defvar to_integer = "convert_" # prefix # "2" # integer[0];
    defvar text = "@a as `" # integer[1] # "`, saturated and rounded ";
    let names = !con(float, (with LaneType<integer[1]>:$I)) in {
      def "convert_" # integer[0] # "2" # prefix # "(..)"
          : Whole<"a as I as F", "The `" # it[1] # "` nearest to the `" # integer[1] # "` in @a">;
      def to_integer # "(..)" : Value<"if is_nan(a) { -1 } else { round_ties_even(a) as I }", text # "to even; NaN gives all ones">;
      def integer[2] # "_" # to_integer # "_" # it[3] # "_chop"
          : Value<"if is_nan(a) { -1 } else { a as I }", text # "towards zero; NaN gives all ones">;
    }
  }
}
def "convert_sf2df(..)" : Whole<"scalar_nan(a as f64)", "@a as `f64`">;
def "convert_df2sf(..)" : Whole<"scalar_nan(a as f32)", "The `f32` nearest to @a">;

def "sfmpy(..)" : Whole<"scalar_nan(a * b)", "@a times @b">;
foreach it = [["acc", "a", "plus"], ["nac", "-a", "minus"]] in {
  defvar text = "@x " # it[2] # " @a times @b, rounded once";
  let names = (with it[1]:$factor) in {
    def "R_sfmpy" # it[0] # "_RR" : Whole<"scalar_nan(fma(factor, b, x))", text>;
    def "R_sfmpy" # it[0] # "_RR_lib"
        : Whole<"fused_for_library(x, factor, b)",
                text # "; overflow gives the greatest finite value, and infinity minus infinity zero">;
  }
}
def R_sfmpyacc_RRp_scale
    : Whole<"fused_and_scaled(x, a, b, c as i8)", "@x plus @a times @b, times 2 to the signed power @c, rounded once">;

def "sffixupn(..)" : Whole<"let (numerator, _) = division_operands(a, b);\nnumerator",
                           "The numerator @a, scaled so that its division by @b can be iterated">;
def "sffixupd(..)" : Whole<"let (_, denominator) = division_operands(a, b);\ndenominator",
                           "The denominator @b, scaled so that the division of @a can be iterated">;
def "sffixupr(..)" : Whole<[{
    if !(a >= 0.0) {
      scalar_nan(f32::NAN)
    } else if a == f32::INFINITY {
      -a
    } else if biased_exponent(to_bits(a), SF) <= 24 {
      scaled(a, 64)
    } else {
      a
    }
  }], "@a, scaled so that its square root can be iterated">;

// The four steps of a double-precision multiplication. Partial products are integers, though C calls them
// `double`. They lack their low 32 bits, and have a bit below them that says whether any of those was set.
def "dfmpyfix(..)" : Whole<[{
    if is_subnormal(a) && is_large(b) {
      a * power_of_two(52)
    } else if is_subnormal(b) && is_large(a) {
      a * power_of_two(-52)
    } else {
      a
    }
  }], "@a, scaled against @b so that neither factor is subnormal">;
def "dfmpyll(..)" : Whole<[{
    let product = to_bits(a) as u32 * to_bits(b) as u32;
    from_bits::<f64>(product >> 32 << 1 | (product as u32 != 0) as u1)
  }], "The partial product of the low words of @a and @b, with a sticky bit">;
def "dfmpylh(..)" : Whole<"from_bits::<f64>((to_bits(x) + 2 * to_bits(a) as u32 * high_significand(b)) as u64)",
                          "The partial product of the low word of @a and the high significand bits of @b, added to @x">;
def "dfmpyhh(..)" : Whole<[{
    if is_special(a) || is_special(b) {
      scalar_nan(a * b)
    } else if is_subnormal(a) || is_subnormal(b) {
      flushed(a) * flushed(b)
    } else {
      let total = (high_significand(a) * high_significand(b) << 33) + to_bits(x);
      let power = exponent(to_bits(a), DF) + exponent(to_bits(b), DF) - 104 + 31;
      let size = min(encode::<u64>(sticky(total, 16), power + 16, DF), infinity(DF));
      from_bits::<f64>((to_bits(a) ^ to_bits(b)) & sign_bit(DF) | size as u64)
    }
  }], "@a times @b, given the sum of their other partial products in @x">;
