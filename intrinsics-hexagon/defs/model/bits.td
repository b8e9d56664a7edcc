// The functions on integers that all rules share.

def : Functions<[{
  const DOWN: int = 0;
  // To nearest, and ties up.
  const UP: int = 1;
  // To nearest, and ties to even.
  const EVEN: int = 2;

  // All ones, or zero.
  #[inline]
  fn truth(condition: bool) -> int { if condition { -1 } else { 0 } }

  #[inline]
  fn bit(value: int, n: int) -> bool { value >> n & 1 != 0 }

  // The bits of `set` where `mask` has ones, and of `clear` elsewhere.
  #[inline]
  fn select(mask: int, set: int, clear: int) -> int { set & mask | clear & !mask }

  // The low `width` bits.
  #[inline]
  fn zxt(value: int, width: int) -> int { value & ((1 << width) - 1) }

  // The low `width` bits, sign-extended.
  #[inline]
  fn sxt(value: int, width: int) -> int {
    let sign = 1 << width >> 1;
    (zxt(value, width) ^ sign) - sign
  }

  // The register pair with the low words of `high` and `low`.
  #[inline]
  fn pair(high: int, low: int) -> i64 { (high << 32 | low as u32) as i64 }

  #[inline]
  fn negate_if(negates: bool, value: int) -> int { if negates { -value } else { value } }

  // Saturates to a sign and `bits` bits.
  #[inline]
  fn clip(value: int, bits: int) -> int { clamp(value, -1 << bits, (1 << bits) - 1) }

  // Shifts left, or right by a negative count.
  #[inline]
  fn shifted(value: int, count: int) -> int { if count < 0 { value >> -count } else { value << count } }

  // Shifts right, and rounds.
  #[inline]
  fn shr(value: int, count: int, rounding: int) -> int {
    if rounding == DOWN || (rounding == EVEN && count == 0) {
      value >> count
    } else if rounding == UP {
      (value + (1 << count >> 1)) >> count
    } else {
      (value + (1 << count >> 1) - 1 + (value >> count & 1)) >> count
    }
  }

  // It counts the sign itself.
  #[inline]
  fn leading_signs<T>(value: int) -> int { leading_zeros::<T>(value ^ value >> (T::BITS - 1)) }

  // `into` with the low `width` bits of `field` at `offset`. A negative offset gives zero.
  #[inline]
  fn insert(into: int, field: int, width: int, offset: int) -> int {
    if offset < 0 { 0 } else { select((zxt(-1, width) << offset) as i64, (field << offset) as i64, into) }
  }
}]>;
