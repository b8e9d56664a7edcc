// Floats as their bits, for the rules that IEEE 754 does not give.

def : Functions<[{
  // The formats. `F8` has no infinity and no -0, and 0x80 is its NaN.
  const F8: int = 0;
  const HF: int = 1;
  const BF: int = 2;
  const SF: int = 3;
  const DF: int = 4;
  const QF16: int = 5;
  const QF32: int = 6;

  #[inline]
  fn fraction_bits(format: int) -> int { [3, 10, 7, 23, 52, 10, 23][format] }
  #[inline]
  fn exponent_bits(format: int) -> int { [4, 5, 8, 8, 11, 5, 8][format] }
  #[inline]
  fn bias(format: int) -> int { [8, 15, 127, 127, 1023, 15, 127][format] }
  #[inline]
  fn sign_bit(format: int) -> int { 1 << (fraction_bits(format) + exponent_bits(format)) }
  #[inline]
  fn infinity(format: int) -> int { sign_bit(format) - (1 << fraction_bits(format)) }

  // These take an encoding that is not qfloat.
  #[inline]
  fn magnitude(bits: int, format: int) -> int { bits & (sign_bit(format) - 1) }
  #[inline]
  fn has_sign(bits: int, format: int) -> bool { bits & sign_bit(format) != 0 }
  #[inline]
  fn encodes_nan(bits: int, format: int) -> bool {
    if format == F8 { bits == 0x80 } else { magnitude(bits, format) > infinity(format) }
  }
  #[inline]
  fn biased_exponent(bits: int, format: int) -> int { magnitude(bits, format) >> fraction_bits(format) }

  // The number is `significand * 2^(exponent - fraction_bits)`, if the top exponent is taken for an ordinary one.
  #[inline]
  fn exponent(bits: int, format: int) -> int { max(biased_exponent(bits, format), 1) - bias(format) }
  #[inline]
  fn significand(bits: int, format: int) -> int {
    zxt(bits, fraction_bits(format)) | min(biased_exponent(bits, format), 1) << fraction_bits(format)
  }

  // Shifts right, and sets the lowest bit if any that was set is lost.
  #[inline]
  fn sticky(value: int, count: int) -> int { value >> count | (zxt(value, count) != 0) as u1 }

  // The encoding that is nearest to `size * 2^power`. What is too large goes on into the sign bit and beyond.
  fn encode<T>(size: T, power: int, format: int) -> int {
    let top = max(power + T::BITS - 1 - leading_zeros(size), 1 - bias(format));
    let excess = top - fraction_bits(format) - power;
    let kept = if excess > 0 {
      shr(size, min(excess, T::BITS + 1), EVEN)
    } else {
      size << min(-excess, fraction_bits(format))
    };
    if size == 0 { 0 } else { ((top + bias(format) - 1) << fraction_bits(format)) + kept as T }
  }

  // `y + z`, or if that is inexact the odd one of its neighbours, which rounds to `f32` as the exact sum would.
  fn sum_to_odd(y: f64, z: f64) -> f64 {
    let (total, error) = sum_and_error(y, z);
    let bits = to_bits(total);
    if bit(bits, 0) || !(abs(error) > 0.0) {
      total
    } else {
      from_bits::<f64>((bits + negate_if((error > 0.0) != (total > 0.0), 1)) as u64)
    }
  }

  fn sum_and_error(y: f64, z: f64) -> (f64, f64) {
    let total = y + z;
    let z_part = total - y;
    (total, (y - (total - z_part)) + (z - z_part))
  }
}]>;
