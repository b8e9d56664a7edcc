// HVX's IEEE 754 lanes, and its 8-bit floats, which a rule reads as `f16`.

def : Functions<[{
  // Every NaN that HVX makes has all its bits set but the sign.
  fn hvx_nan<T>(value: T) -> T { if is_nan(value) { from_bits::<T>(zxt(-1, T::BITS - 1)) } else { value } }

  // Orders encodings by sign and magnitude, so a NaN lies beyond the infinity of its sign. The zeros are equal.
  #[inline]
  fn rank(bits: int, format: int) -> int { negate_if(has_sign(bits, format), magnitude(bits, format)) }

  // The same, but -0 is below +0.
  #[inline]
  fn strict_rank(bits: int, format: int) -> int { magnitude(bits, format) ^ truth(has_sign(bits, format)) }

  fn from_f8(bits: u8) -> f16 {
    if bits == 0x80 { f16::NAN } else { from_bits::<f16>(bits >> 7 << 15 | magnitude(bits, F8) << 7) * 128.0 }
  }

  fn to_f8(bits: u16) -> u8 {
    let size = encode::<u16>(significand(bits, HF), exponent(bits, HF) - fraction_bits(HF), F8);
    if size > 0x7f { 0x80 } else if size == 0 { 0 } else { (bits >> 15 << 7 | size) as u8 }
  }

  // `total + y + z`, rounded once.
  fn sum_of_three(total: f32, y: f32, z: f32) -> f32 {
    let (both, first_error) = sum_and_error(y as f64, z as f64);
    let (all, second_error) = sum_and_error(total as f64, both);
    let rest = sum_to_odd(first_error, second_error);
    (if abs(rest) > 0.0 { sum_to_odd(all, rest) } else { all }) as f32
  }
}]>;

class Encodings<code body, string text> : Lanes<body, text> { let on_bits = 1; }

//------------------------------------------------------------------------------
// Arithmetic. A narrow operand converts to the result's type exactly.
//------------------------------------------------------------------------------

def "vadd(float)" : Lanes<"|i| a(i) as R + b(i) as R", "The sums of @a and @b">;
def "vsub(float)" : Lanes<"|i| a(i) as R - b(i) as R", "@a minus @b">;
def "vmpy(float)" : Lanes<"|i| a(i) as R * b(i) as R", "The products of @a and @b">;
foreach operands = ["Vhf_vmpyacc_VhfVhfVhf", "Whf_vmpyacc_WhfVV", "Wsf_vmpyacc_WsfVhfVhf", "Wsf_vmpyacc_WsfVbfVbf"] in
  def operands : Lanes<"|i| fma(a(i) as R, b(i) as R, x(i))", "The products of @a and @b">;

let names = (with "|i| a(i) as f32 * b(i) as f32":$product) in {
  defvar text = "The sums of two neighbouring products of @a and @b";
  def Vsf_vdmpy_VhfVhf : Lanes<"|i| product(2 * i) + product(2 * i + 1)", text>;
  def Vsf_vdmpyacc_VsfVhfVhf : Lanes<"|i| sum_of_three(x(i), product(2 * i), product(2 * i + 1))", text>;
}

def "vabs(float)" : Encodings<"|i| if a(i) == 0x80 && format == F8 { a(i) } else { magnitude(a(i), format) }",
                              "The absolute values of @a">;
def "vfneg(float)" : Encodings<"|i| if magnitude(a(i), format) == 0 && format == F8 { a(i) } else { a(i) ^ sign_bit(format) }",
                               "The negatives of @a">;
def "vfmv(..)" : Whole<"A", "The value of @A">;

def "vilog2(float)" : Whole<[{
    lanes::<T>(|i| zxt(match magnitude(a(i), a_format) {
      0 => -sign_bit(a_format),
      _ if encodes_nan(a(i), a_format) => sign_bit(a_format) - 1,
      _ if magnitude(a(i), a_format) == infinity(a_format) => sign_bit(a_format) - 2,
      _ => exponent(a(i), a_format) - fraction_bits(a_format) + 31 - leading_zeros::<u32>(significand(a(i), a_format)),
    }, T::BITS))
  }], "The logarithms to base 2 of the magnitudes of @a, rounded down, in lanes of that width"> {
  let on_bits = 1;
}

//------------------------------------------------------------------------------
// Order
//------------------------------------------------------------------------------

class Comparison<code body, string text> : Lanes<body, text> {
  let names = (with "|i| to_bits(a(i))":$y, "|i| to_bits(b(i))":$z);
}
def "vcmp.gt(float)" : Comparison<"|i| rank(y(i), a_format) > rank(z(i), a_format)",
                                  "Which of @a are greater than @b, where a NaN lies beyond the infinity of its sign">;
def "vcmp.eq(float)" : Comparison<"|i| rank(y(i), a_format) == rank(z(i), a_format) && !encodes_nan(y(i), a_format)",
                                  "Which of @a equal @b">;

foreach it = [["max", "|y, z| strict_rank(y, format) > strict_rank(z, format)", "The greater of @a and @b"],
              ["min", "|y, z| strict_rank(y, format) < strict_rank(z, format)", "The lesser of @a and @b"]] in {
  defvar chosen = "|i| if beats(a(i), b(i)) { a(i) } else { b(i) }";
  let names = (with it[1]:$beats, chosen:$chosen, "if format == F8 { 0x80 } else { sign_bit(format) - 1 }":$NAN) in {
    def "v" # it[0] # "(float)" : Encodings<chosen, it[2] # ", where a NaN lies beyond the infinity of its sign">;
    foreach name = ["vf" # it[0] # "(float)", "Vbf_v" # it[0] # "_VbfVbf"] in
      def name : Encodings<"|i| if encodes_nan(a(i), format) || encodes_nan(b(i), format) { NAN } else { chosen(i) }",
                           it[2] # ", or NaN if either is">;
  }
}

//------------------------------------------------------------------------------
// Conversions
//------------------------------------------------------------------------------

// Narrowing puts the first operand in the even lanes.
defvar in_turn = "|i| if i % 2 == 0 { a(i / 2) } else { b(i / 2) }";

foreach name = ["Wsf_vcvt_Vhf", "Whf_vcvt_V", "W=vcvt2(float)",
                "Vhf_vcvt_Vh", "Vhf_vcvt_Vuh", "Vhf_equals_Vh", "Vsf_equals_Vw"] in
  def name : Lanes<"|i| a(i) as R", "The values of @a">;
let names = (with in_turn:$in_turn) in {
  foreach to = ["hf", "bf"] in
    def "V" # to # "_vcvt_VsfVsf" : Lanes<"|i| in_turn(i) as R", "@a interleaved with @b">;
  def V_vcvt_VhfVhf : Encodings<"|i| to_f8(in_turn(i))", "@a interleaved with @b">;
}

// A NaN gives the greatest integer, or with `by_sign` the limit on its side.
class ToInteger<code operand, string text, code round = "|y| round_ties_even(y)", string by_sign = "false"> : Lanes<[{
    |i| {
      let y = operand(i);
      if !is_nan(y) { sat::<R>(round(y)) } else if by_sign && has_sign(to_bits(y), a_format) { R::MIN } else { R::MAX }
    }
  }], text> {
  let names = (with operand:$operand, round:$round, by_sign:$by_sign);
  let saturates = 1;
}

foreach name = ["Vh_vcvt_Vhf", "Vuh_vcvt_Vhf"] in
  def name : ToInteger<"|i| a(i)", "The integers nearest to @a">;
def Vh_equals_Vhf_rnd : ToInteger<"|i| a(i)", "The integers nearest to @a", by_sign = "true">;
foreach name = ["Vh_equals_Vhf", "Vw_equals_Vsf"] in
  def name : ToInteger<"|i| a(i)", "The integer parts of @a", "|y| y", "true">;
def "V=vcvt2(float)" : ToInteger<in_turn, "The integers nearest to @a interleaved with @b">;

// These move bytes in twos, unlike other changes of width.
foreach lane = [lane_b, lane_ub] in {
  def "Whf_vcvt_V" # lane.name
      : Whole<"lanes::<[u8; N]>(|k| lanes::<f16>(|i| a(i / 2 * 4 + 2 * k + i % 2) as f16))",
              "@a as `f16`; of each four, two go to the low vector and two to the high">;
  def "V" # lane.name # "_vcvt_VhfVhf"
      : ToInteger<"|i| if i % 4 < 2 { a(i / 4 * 2 + i % 2) } else { b(i / 4 * 2 + i % 2) }",
                  "The integers nearest to two of @a, then to two of @b, and so on">;
}

// Neither a standard nor a reference says what these give.
foreach it = [
    ["V_equals_Vqf16", "@a as `f8`"], ["Wqf16_equals_V", "@a as `qf16`"],
    ["vgetqfext(float)", "The extended qfloat bits of @A, placed as @B says"],
    ["vsetqfext(float)", "Extended qfloat bits, taken from @A as @B says"],
    ["vmerge(float)", "The extended qfloat bits of @A with the words of @B"],
    ["valign4(..)", "A vector of the bytes of @A above @B, from where @C says"]] in
  def it[0] : Absent<KnownResult, it[1]>;
