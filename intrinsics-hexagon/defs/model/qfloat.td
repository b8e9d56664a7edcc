// HVX's qfloat, as v73 computes it.
//
// A lane holds a signed `m` above a biased exponent `e`, and is worth `(2 * m + 1) * 2^(e - fraction_bits)`. So it has no
// zero, infinity or NaN, and complementing `m` negates it. In an IEEE operand too, the top exponent is an ordinary one.

def : Functions<[{
  // The bits that an exact result keeps below a lane's last place.
  const GUARD: int = 4;

  #[inline]
  fn is_qfloat(format: int) -> bool { format >= QF16 }

  // An operand as a signed significand, and an exponent.
  #[inline]
  fn unpack(bits: int, format: int) -> (int, int) {
    if is_qfloat(format) {
      (2 * sxt(bits >> exponent_bits(format), fraction_bits(format) + 1) + 1, zxt(bits, exponent_bits(format)) - bias(format))
    } else {
      (negate_if(has_sign(bits, format), significand(bits, format)), exponent(bits, format))
    }
  }

  #[inline]
  fn has_ieee_sign(bits: int, format: int) -> bool { !is_qfloat(format) && has_sign(bits, format) }

  #[inline]
  fn opposite(bits: int, format: int) -> int {
    bits ^ if is_qfloat(format) { 2 * sign_bit(format) - (1 << exponent_bits(format)) } else { sign_bit(format) }
  }

  #[inline]
  fn absolute(bits: int, format: int) -> int { if has_sign(bits, format) { opposite(bits, format) } else { bits } }

  // The lane for `exact * 2^(e - fraction_bits - GUARD)`. IEEE signs that were taken out go back in after rounding.
  fn qfloat(exact: i32, e: i16, was_negative: bool, format: int) -> int {
    let (unit, top) = (1 << GUARD, bias(format) + 1);
    let (t, limit) = (negate_if(was_negative, exact) as i32, 2 * unit << fraction_bits(format));
    let is_big = t < -limit || t >= limit;
    let (q, r) = (t >> (GUARD + 2), zxt(t, GUARD + 2));
    let (m, e) = if t == 0 {
      (0, -bias(format))
    } else if e > top || (e == top && is_big) {
      (truth(t < 0) ^ zxt(-1, fraction_bits(format)), top)
    } else if e < -top {
      (truth(t < 0), -bias(format))
    } else if is_big || e == -top {
      (q & !1 | (zxt(t, GUARD + 3) > 4 * unit) as u1, e + 1)
    } else if e == top {
      (2 * q + (r > 2 * unit) as u1, e)
    } else if 2 * r <= 3 * unit || 2 * r > 5 * unit {
      (2 * q + (r > 2 * unit) as u1, e)
    } else {
      (q, e + 1)
    };
    zxt((m ^ truth(was_negative)) << exponent_bits(format) | (e + bias(format)), 1 + fraction_bits(format) + exponent_bits(format))
  }

  fn qfloat_product(y: u32, y_format: int, z: u32, z_format: int, format: int) -> int {
    let (y_size, y_exponent) = unpack(y, y_format);
    let (z_size, z_exponent) = unpack(z, z_format);
    let excess = fraction_bits(y_format) + fraction_bits(z_format) - fraction_bits(format) - GUARD;
    let exact = if excess > 0 { sticky(y_size * z_size, excess) } else { y_size * z_size << -excess };
    qfloat(exact, y_exponent + z_exponent, has_ieee_sign(y, y_format) != has_ieee_sign(z, z_format), format)
  }

  // Only the operand with the greater exponent is normalised, and no further than to the other's.
  fn qfloat_sum(y: u32, y_format: int, z: u32, z_format: int, format: int) -> int {
    let (y_size, y_exponent) = unpack(y, y_format);
    let (z_size, z_exponent) = unpack(z, z_format);
    let (high, low) = if y_exponent >= z_exponent { (y_size, z_size) } else { (z_size, y_size) };
    let gap = abs(y_exponent - z_exponent);
    let spare = max(leading_zeros::<u32>(abs(high)) + fraction_bits(format) - 31, 0);
    let raised = if high == 0 { gap } else { min(spare, gap) };
    let exact = (high << GUARD << min(raised, 24)) + sticky(low << GUARD, clamp(gap - raised, 0, 31));
    let are_negative = has_ieee_sign(y, y_format) && has_ieee_sign(z, z_format);
    qfloat(exact as i32, max(y_exponent, z_exponent) - raised, are_negative, format)
  }

  // Rounds to nearest even. Magnitudes saturate at all ones, so overflow usually reads as NaN.
  fn from_qfloat(bits: u32, from: int, format: int) -> int {
    let (size, e) = unpack(bits, from);
    let rounded = min(encode::<u32>(abs(size), e - fraction_bits(from), format), sign_bit(format) - 1);
    if size < 0 { sign_bit(format) | rounded } else { rounded }
  }
}]>;

def "vadd(qfloat)" : Encodings<"|i| qfloat_sum(a(i), a_format, b(i), b_format, format)", "The sums of @a and @b">;
def "vmpy(qfloat)" : Encodings<"|i| qfloat_product(a(i), a_format, b(i), b_format, format)", "The products of @a and @b">;
def "vsub(qfloat)" : Encodings<"|i| qfloat_sum(a(i), a_format, opposite(b(i), b_format), b_format, format)", "@a minus @b">;
def "copy(qfloat)" : Encodings<"|i| from_qfloat(a(i), a_format, format)", "The values of @a">;
def Vhf_equals_Wqf32 : Encodings<"|i| from_qfloat(a(i % 2 * COUNT / 2 + i / 2), a_format, format)",
                                 "@a, the low vector's interleaved with the high one's">;

//------------------------------------------------------------------------------
// New in v79 and v81, and without a reference
//------------------------------------------------------------------------------

class Guess<code body, string text> : Encodings<body, text> { let requires = [ApproximateQfloat]; }
class Like<Rule rule> : Guess<rule.body, rule.text>;

foreach name = ["Vqf16_vmpy_VhfRhf", "Vqf16_vmpy_Vqf16Rhf", "Vqf32_vmpy_VsfRsf"] in
  def name : Like<!cast<Rule>("vmpy(qfloat)")>;
foreach name = ["Vqf16_vsub_VhfVqf16", "Vqf32_vsub_VsfVqf32"] in
  def name : Like<!cast<Rule>("vsub(qfloat)")>;
def Vbf_equals_Wqf32 : Like<Vhf_equals_Wqf32>;

// Before v81, code converts to qfloat by adding zero.
let names = (with "|y| qfloat_sum(y, a_format, 0, if format == QF16 { HF } else { SF }, format)":$plus_zero,
                  "|y| if is_qfloat(a_format) { y } else { plus_zero(y) }":$converted) in {
  foreach name = ["Vqf16_equals_Vhf", "Vqf16_equals_Vqf16", "Vqf32_equals_Vsf", "Vqf32_equals_Vqf32"] in
    def name : Guess<"|i| plus_zero(a(i))", "The values of @a">;
  def "vabs(qfloat)" : Guess<"|i| converted(absolute(a(i), a_format))", "The absolute values of @a">;
  def "vneg(qfloat)" : Guess<"|i| converted(opposite(a(i), a_format))", "The negatives of @a">;
}

def "vilog2(qfloat)" : Whole<[{
    lanes::<T>(|i| {
      let (size, e) = unpack(a(i), a_format);
      (e - fraction_bits(a_format) + 31 - leading_zeros::<u32>(abs(size))) as T
    })
  }], "The logarithms to base 2 of the magnitudes of @a, rounded down, in lanes of that width"> {
  let requires = [ApproximateQfloat];
}
