#ifndef INTRINSICS_GEN_1_FLOAT
#define INTRINSICS_GEN_1_FLOAT
// IEEE 754 arithmetic on encodings, computed with integers, so that no compiler flag changes a bit.
// Results round to nearest even, and keep subnormals. A NaN result is the positive quiet one with no payload.
// An operand has no bits above its format's.
typedef struct { uint32_t _exponent_bits, _fraction_bits; bool _flushes; } ig1_format;
#define IG1_F16 ig1_format_of(5, 10)
#define IG1_BF16 ig1_format_of(8, 7)
#define IG1_F32 ig1_format_of(8, 23)
#define IG1_F64 ig1_format_of(11, 52)

IG1_INLINE ig1_format ig1_format_of(uint32_t _exponent_bits, uint32_t _fraction_bits) {
  ig1_format _f = {_exponent_bits, _fraction_bits, false};
  return _f;
}
IG1_INLINE uint64_t ig1_format_leading_one(ig1_format _f) { return (uint64_t)1 << _f._fraction_bits; }
IG1_INLINE uint64_t ig1_format_sign(ig1_format _f) { return ig1_format_leading_one(_f) << _f._exponent_bits; }
IG1_INLINE uint64_t ig1_format_infinity(ig1_format _f) { return ig1_format_sign(_f) - ig1_format_leading_one(_f); }
IG1_INLINE uint64_t ig1_format_nan(ig1_format _f) { return ig1_format_infinity(_f) | ig1_format_leading_one(_f) / 2; }
IG1_INLINE int32_t ig1_format_bias(ig1_format _f) { return ((int32_t)1 << (_f._exponent_bits - 1)) - 1; }
IG1_INLINE bool ig1_format_is_normal_field(ig1_format _f, int32_t _field) {
  return _field > 0 && _field <= 2 * ig1_format_bias(_f);
}
IG1_INLINE bool ig1_format_has_narrow_products(ig1_format _f) { return _f._fraction_bits < 30; }

IG1_INLINE uint64_t ig1_float_magnitude(ig1_format _f, uint64_t _a) { return _a & (ig1_format_sign(_f) - 1); }
// The biased exponent.
IG1_INLINE int32_t ig1_float_field(ig1_format _f, uint64_t _a) {
  return (int32_t)(ig1_float_magnitude(_f, _a) >> _f._fraction_bits);
}
IG1_INLINE bool ig1_float_is_negative(ig1_format _f, uint64_t _a) { return (_a & ig1_format_sign(_f)) != 0; }
IG1_INLINE bool ig1_float_is_finite(ig1_format _f, uint64_t _a) { return ig1_float_magnitude(_f, _a) < ig1_format_infinity(_f); }
IG1_INLINE bool ig1_float_is_nan(ig1_format _f, uint64_t _a) { return ig1_float_magnitude(_f, _a) > ig1_format_infinity(_f); }

// A shift of any length, which sets the last bit if it drops a one.
IG1_INLINE uint64_t ig1_shift_sticky(uint64_t _x, uint32_t _n) {
  if (_n > 63) _n = 63;
  return _x >> _n | ((_x & (((uint64_t)1 << _n) - 1)) != 0);
}
// Ties go to even. The top bit of `_x` is clear.
IG1_INLINE uint64_t ig1_shift_to_nearest(uint64_t _x, uint32_t _n) {
  return _n ? (_x + ((uint64_t)1 << _n) / 2 - 1 + (_x >> _n & 1)) >> _n : _x;
}
// The place of the highest one, or 0.
IG1_INLINE uint32_t ig1_top_bit(uint64_t _x) { return 63 - (uint32_t)__builtin_clzll(_x | 1); }

// `significand * 2^exponent`. An inexact one has its last bit set, well below where it is rounded.
typedef struct { bool _is_negative; uint64_t _significand; int32_t _exponent; } ig1_finite;

IG1_INLINE ig1_finite ig1_finite_of(bool _is_negative, uint64_t _significand, int32_t _exponent) {
  ig1_finite _x = {_is_negative, _significand, _exponent};
  return _x;
}
// The same number, with more zeros at the end.
IG1_INLINE ig1_finite ig1_finite_shifted(ig1_finite _x, uint32_t _n) {
  return ig1_finite_of(_x._is_negative, _x._significand << _n, _x._exponent - (int32_t)_n);
}
// The same number, with its leading bit moved up to `_top`.
IG1_INLINE ig1_finite ig1_finite_normalized(ig1_finite _x, uint32_t _top) {
  return ig1_finite_shifted(_x, _top - ig1_top_bit(_x._significand));
}
IG1_INLINE ig1_finite ig1_finite_times(ig1_finite _x, ig1_finite _y) {
  return ig1_finite_of(_x._is_negative != _y._is_negative, _x._significand * _y._significand, _x._exponent + _y._exponent);
}
// Both end in zeros, so a sum that cancels many bits is exact.
IG1_INLINE ig1_finite ig1_finite_plus_smaller(ig1_finite _x, ig1_finite _small) {
  uint64_t _term = ig1_shift_sticky(_small._significand, (uint32_t)(_x._exponent - _small._exponent));
  uint64_t _sum = _x._significand + (_x._is_negative == _small._is_negative ? _term : 0 - _term);
  return ig1_finite_of(_sum ? _x._is_negative : _x._is_negative && _small._is_negative, _sum, _x._exponent);
}
IG1_INLINE ig1_finite ig1_finite_plus(ig1_finite _x, ig1_finite _y) {
  _x = ig1_finite_normalized(_x, 61);
  _y = ig1_finite_normalized(_y, 61);
  bool _by_significand = !_x._significand || !_y._significand || _x._exponent == _y._exponent;
  bool _is_swapped = _by_significand ? _x._significand < _y._significand : _x._exponent < _y._exponent;
  return ig1_finite_plus_smaller(_is_swapped ? _y : _x, _is_swapped ? _x : _y);
}

// The same with room for the product of two doubles.
typedef struct { bool _is_negative; ig1_wide _significand; int32_t _exponent; } ig1_long;

IG1_INLINE ig1_long ig1_long_of(ig1_finite _x) {
  ig1_long _long = {_x._is_negative, ig1_wide_of_u64(_x._significand), _x._exponent};
  return _long;
}
IG1_INLINE bool ig1_long_is_zero(ig1_long _x) { return !(_x._significand._high | _x._significand._low); }
IG1_INLINE ig1_long ig1_long_normalized(ig1_long _x, uint32_t _top) {
  uint32_t _n = _top - (_x._significand._high ? 64 + ig1_top_bit(_x._significand._high) : ig1_top_bit(_x._significand._low));
  _x._significand = ig1_wide_shl(_x._significand, _n);
  _x._exponent -= (int32_t)_n;
  return _x;
}
IG1_INLINE ig1_finite ig1_long_narrowed(ig1_long _x) {
  _x = ig1_long_normalized(_x, 127);
  return ig1_finite_of(_x._is_negative, _x._significand._high | (_x._significand._low != 0), _x._exponent + 64);
}
IG1_INLINE ig1_long ig1_long_product(ig1_finite _x, ig1_finite _y) {
  ig1_long _product = ig1_long_of(ig1_finite_times(_x, _y));
  _product._significand = ig1_wide_mul(ig1_wide_of_u64(_x._significand), ig1_wide_of_u64(_y._significand));
  return _product;
}
IG1_INLINE ig1_long ig1_long_plus(ig1_long _x, ig1_long _y) {
  _x = ig1_long_normalized(_x, 125);
  _y = ig1_long_normalized(_y, 125);
  bool _by_significand = ig1_long_is_zero(_x) || ig1_long_is_zero(_y) || _x._exponent == _y._exponent;
  bool _is_swapped = _by_significand ? ig1_lt_u128(_x._significand, _y._significand) : _x._exponent < _y._exponent;
  ig1_long _sum = _is_swapped ? _y : _x, _small = _is_swapped ? _x : _y;
  uint32_t _distance = (uint32_t)(_sum._exponent - _small._exponent);
  ig1_wide _term = ig1_shr_u128(_small._significand, _distance);
  _term._low |= !ig1_wide_eq(ig1_wide_shl(_term, _distance), _small._significand);
  _sum._significand = ig1_wide_add(_sum._significand, _x._is_negative == _y._is_negative ? _term : ig1_wide_neg(_term));
  if (ig1_long_is_zero(_sum)) _sum._is_negative = _x._is_negative && _y._is_negative;
  return _sum;
}

IG1_INLINE ig1_finite ig1_float_decode(ig1_format _f, uint64_t _a) {
  // A subnormal has the least normal's exponent, and no leading one.
  int32_t _field = ig1_float_field(_f, _a), _above_least = _field - (_field != 0);
  uint64_t _significand = ig1_float_magnitude(_f, _a) - ((uint64_t)_above_least << _f._fraction_bits);
  return ig1_finite_of(ig1_float_is_negative(_f, _a), _significand,
                       _above_least + 1 - ig1_format_bias(_f) - (int32_t)_f._fraction_bits);
}
// The nearest value.
IG1_INLINE uint64_t ig1_float_encode(ig1_format _f, ig1_finite _x) {
  uint64_t _sign = _x._is_negative * ig1_format_sign(_f);
  if (!_x._significand) return _sign;
  _x = ig1_finite_normalized(_x, 63);
  int32_t _field = _x._exponent + 63 + ig1_format_bias(_f);
  if (_field > 2 * ig1_format_bias(_f)) return _sign | ig1_format_infinity(_f);
  uint64_t _significand = ig1_shift_sticky(_x._significand, 1);
  if (_field <= 0) {
    if (_f._flushes) return _sign;
    _significand = ig1_shift_sticky(_significand, (uint32_t)(1 - _field));
    _field = 1;
  }
  // The leading one, and any carry out of it, add to the exponent.
  return _sign | (((uint64_t)(_field - 1) << _f._fraction_bits) + ig1_shift_to_nearest(_significand, 62 - _f._fraction_bits));
}

IG1_INLINE bool ig1_float_are_ordered(ig1_format _f, uint64_t _a, uint64_t _b) {
  return !ig1_float_is_nan(_f, _a) && !ig1_float_is_nan(_f, _b);
}
IG1_INLINE bool ig1_float_are_finite(ig1_format _f, uint64_t _a, uint64_t _b) {
  return ig1_float_is_finite(_f, _a) && ig1_float_is_finite(_f, _b);
}
// The sum and the product, where an operand is infinite or a NaN.
IG1_INLINE uint64_t ig1_float_unbounded_sum(ig1_format _f, uint64_t _a, uint64_t _b) {
  if (!ig1_float_are_ordered(_f, _a, _b) || (_a ^ _b) == ig1_format_sign(_f)) return ig1_format_nan(_f);
  return ig1_float_is_finite(_f, _a) ? _b : _a;
}
IG1_INLINE uint64_t ig1_float_unbounded_product(ig1_format _f, uint64_t _a, uint64_t _b) {
  if (!ig1_float_are_ordered(_f, _a, _b) || !ig1_float_magnitude(_f, _a) || !ig1_float_magnitude(_f, _b))
    return ig1_format_nan(_f);
  return ((_a ^ _b) & ig1_format_sign(_f)) | ig1_format_infinity(_f);
}

IG1_INLINE uint64_t ig1_float_add(ig1_format _f, uint64_t _a, uint64_t _b) {
  if (!ig1_float_are_finite(_f, _a, _b)) return ig1_float_unbounded_sum(_f, _a, _b);
  uint64_t _large = ig1_float_magnitude(_f, _a) < ig1_float_magnitude(_f, _b) ? _b : _a, _small = _a ^ _b ^ _large;
  uint32_t _room = 61 - _f._fraction_bits;
  return ig1_float_encode(_f, ig1_finite_plus_smaller(ig1_finite_shifted(ig1_float_decode(_f, _large), _room),
                                                      ig1_finite_shifted(ig1_float_decode(_f, _small), _room)));
}
IG1_INLINE uint64_t ig1_float_sub(ig1_format _f, uint64_t _a, uint64_t _b) {
  return ig1_float_add(_f, _a, _b ^ ig1_format_sign(_f));
}
IG1_INLINE uint64_t ig1_float_mul(ig1_format _f, uint64_t _a, uint64_t _b) {
  if (!ig1_float_are_finite(_f, _a, _b)) return ig1_float_unbounded_product(_f, _a, _b);
  ig1_finite _x = ig1_float_decode(_f, _a), _y = ig1_float_decode(_f, _b);
  if (ig1_format_has_narrow_products(_f)) return ig1_float_encode(_f, ig1_finite_times(_x, _y));
  return ig1_float_encode(_f, ig1_long_narrowed(ig1_long_product(_x, _y)));
}
IG1_INLINE uint64_t ig1_float_fma(ig1_format _f, uint64_t _a, uint64_t _b, uint64_t _c) {
  if (!ig1_float_are_finite(_f, _a, _b)) return ig1_float_unbounded_sum(_f, ig1_float_unbounded_product(_f, _a, _b), _c);
  if (!ig1_float_is_finite(_f, _c)) return ig1_float_unbounded_sum(_f, 0, _c);
  ig1_finite _x = ig1_float_decode(_f, _a), _y = ig1_float_decode(_f, _b), _z = ig1_float_decode(_f, _c);
  if (ig1_format_has_narrow_products(_f)) return ig1_float_encode(_f, ig1_finite_plus(ig1_finite_times(_x, _y), _z));
  return ig1_float_encode(_f, ig1_long_narrowed(ig1_long_plus(ig1_long_product(_x, _y), ig1_long_of(_z))));
}

// These take for zero an operand that is subnormal, and a result that is before it is rounded.
IG1_INLINE ig1_format ig1_format_flushing(ig1_format _f) {
  _f._flushes = true;
  return _f;
}
IG1_INLINE uint64_t ig1_float_flushed(ig1_format _f, uint64_t _a) { return ig1_float_field(_f, _a) ? _a : _a & ig1_format_sign(_f); }
IG1_INLINE uint64_t ig1_float_flushing_add(ig1_format _f, uint64_t _a, uint64_t _b) {
  return ig1_float_add(ig1_format_flushing(_f), ig1_float_flushed(_f, _a), ig1_float_flushed(_f, _b));
}
IG1_INLINE uint64_t ig1_float_flushing_mul(ig1_format _f, uint64_t _a, uint64_t _b) {
  return ig1_float_mul(ig1_format_flushing(_f), ig1_float_flushed(_f, _a), ig1_float_flushed(_f, _b));
}
IG1_INLINE uint64_t ig1_float_flushing_fma(ig1_format _f, uint64_t _a, uint64_t _b, uint64_t _c) {
  return ig1_float_fma(ig1_format_flushing(_f), ig1_float_flushed(_f, _a), ig1_float_flushed(_f, _b), ig1_float_flushed(_f, _c));
}

IG1_INLINE uint64_t ig1_float_div(ig1_format _f, uint64_t _a, uint64_t _b) {
  uint64_t _infinity = ig1_format_infinity(_f), _sign = (_a ^ _b) & ig1_format_sign(_f);
  uint64_t _above = ig1_float_magnitude(_f, _a), _below = ig1_float_magnitude(_f, _b);
  if (!ig1_float_are_ordered(_f, _a, _b) || (_above == _below && (!_above || _above == _infinity))) return ig1_format_nan(_f);
  if (_above == _infinity || !_below) return _sign | _infinity;
  if (!_above || _below == _infinity) return _sign;
  // Long division, in the longest digits that a word allows.
  ig1_finite _x = ig1_finite_normalized(ig1_float_decode(_f, _a), _f._fraction_bits);
  ig1_finite _y = ig1_finite_normalized(ig1_float_decode(_f, _b), _f._fraction_bits);
  uint32_t _needed = _f._fraction_bits + 3, _done = 0;
  uint32_t _digit = ig1_format_has_narrow_products(_f) ? _needed : 63 - _f._fraction_bits;
  uint64_t _quotient = 0, _rest = _x._significand;
  for (; _done < _needed; _done += _digit) {
    _quotient = (_quotient << _digit) + (_rest << _digit) / _y._significand;
    _rest = (_rest << _digit) % _y._significand;
  }
  return ig1_float_encode(_f, ig1_finite_of(_sign != 0, _quotient | (_rest != 0), _x._exponent - _y._exponent - (int32_t)_done));
}
IG1_INLINE uint64_t ig1_float_sqrt(ig1_format _f, uint64_t _a) {
  if (!ig1_float_magnitude(_f, _a) || _a == ig1_format_infinity(_f)) return _a;
  // A NaN, or any negative number.
  if (_a > ig1_format_infinity(_f)) return ig1_format_nan(_f);
  ig1_finite _x = ig1_finite_normalized(ig1_float_decode(_f, _a), 62);
  _x = ig1_finite_shifted(_x, (uint32_t)_x._exponent % 2);
  // Each two bits from the top of the square give one of the root.
  uint32_t _needed = _f._fraction_bits + 3;
  uint64_t _root = 0, _rest = 0;
  for (uint32_t _done = 0; _done < _needed; _done++, _x._significand <<= 2) {
    _rest = _rest << 2 | _x._significand >> 62;
    uint64_t _trial = _root << 2 | 1, _bit = _rest >= _trial;
    _rest -= _trial & (0 - _bit);
    _root = _root << 1 | _bit;
  }
  return ig1_float_encode(_f, ig1_finite_of(false, _root | (_rest != 0), _x._exponent / 2 + 32 - (int32_t)_needed));
}

// Orders numbers as their values, with -0 below +0.
IG1_INLINE int64_t ig1_float_rank(ig1_format _f, uint64_t _a) {
  return (int64_t)ig1_float_magnitude(_f, _a) ^ -(int64_t)ig1_float_is_negative(_f, _a);
}
// The same, with both zeros alike.
IG1_INLINE int64_t ig1_float_signed_magnitude(ig1_format _f, uint64_t _a) {
  return ig1_float_rank(_f, _a) + ig1_float_is_negative(_f, _a);
}
IG1_INLINE bool ig1_float_eq(ig1_format _f, uint64_t _a, uint64_t _b) {
  return ig1_float_are_ordered(_f, _a, _b) && ig1_float_signed_magnitude(_f, _a) == ig1_float_signed_magnitude(_f, _b);
}
IG1_INLINE bool ig1_float_lt(ig1_format _f, uint64_t _a, uint64_t _b) {
  return ig1_float_are_ordered(_f, _a, _b) && ig1_float_signed_magnitude(_f, _a) < ig1_float_signed_magnitude(_f, _b);
}
IG1_INLINE bool ig1_float_le(ig1_format _f, uint64_t _a, uint64_t _b) {
  return ig1_float_are_ordered(_f, _a, _b) && ig1_float_signed_magnitude(_f, _a) <= ig1_float_signed_magnitude(_f, _b);
}
// A number beats a NaN.
IG1_INLINE uint64_t ig1_float_choose(ig1_format _f, uint64_t _a, uint64_t _b, bool _prefers_a) {
  if (ig1_float_is_nan(_f, _a)) return ig1_float_is_nan(_f, _b) ? ig1_format_nan(_f) : _b;
  return _prefers_a || ig1_float_is_nan(_f, _b) ? _a : _b;
}
IG1_INLINE uint64_t ig1_float_min(ig1_format _f, uint64_t _a, uint64_t _b) {
  return ig1_float_choose(_f, _a, _b, ig1_float_rank(_f, _a) < ig1_float_rank(_f, _b));
}
IG1_INLINE uint64_t ig1_float_max(ig1_format _f, uint64_t _a, uint64_t _b) {
  return ig1_float_choose(_f, _a, _b, ig1_float_rank(_f, _a) > ig1_float_rank(_f, _b));
}

typedef enum { IG1_DOWN, IG1_UP, IG1_TOWARD_ZERO, IG1_TIES_AWAY, IG1_TIES_EVEN } ig1_rounding;

IG1_INLINE uint64_t ig1_float_integral(ig1_format _f, uint64_t _a, ig1_rounding _rounding) {
  int32_t _power = ig1_float_field(_f, _a) - ig1_format_bias(_f);
  if (_power >= (int32_t)_f._fraction_bits) return ig1_float_is_nan(_f, _a) ? ig1_format_nan(_f) : _a;
  // As encodings: the integer below, the step to the next, and the middle of that step.
  uint64_t _below = 0, _step = (uint64_t)ig1_format_bias(_f) << _f._fraction_bits;
  uint64_t _middle = _step - ig1_format_leading_one(_f);
  if (_power >= 0) {
    _step = ig1_format_leading_one(_f) >> _power;
    _below = ig1_float_magnitude(_f, _a) & ~(_step - 1);
    _middle = _step / 2;
  }
  uint64_t _rest = ig1_float_magnitude(_f, _a) - _below;
  bool _is_outward = _rounding == IG1_TIES_AWAY   ? _rest >= _middle
                     : _rounding == IG1_TIES_EVEN ? _rest + ((_below & _step) != 0) > _middle
                                                  : _rest && _rounding == (ig1_float_is_negative(_f, _a) ? IG1_DOWN : IG1_UP);
  return (_a & ig1_format_sign(_f)) | (_is_outward ? _below + _step : _below);
}
IG1_INLINE uint64_t ig1_float_floor(ig1_format _f, uint64_t _a) { return ig1_float_integral(_f, _a, IG1_DOWN); }
IG1_INLINE uint64_t ig1_float_ceil(ig1_format _f, uint64_t _a) { return ig1_float_integral(_f, _a, IG1_UP); }
IG1_INLINE uint64_t ig1_float_trunc(ig1_format _f, uint64_t _a) { return ig1_float_integral(_f, _a, IG1_TOWARD_ZERO); }
IG1_INLINE uint64_t ig1_float_round(ig1_format _f, uint64_t _a) { return ig1_float_integral(_f, _a, IG1_TIES_AWAY); }
IG1_INLINE uint64_t ig1_float_round_ties_even(ig1_format _f, uint64_t _a) { return ig1_float_integral(_f, _a, IG1_TIES_EVEN); }

IG1_INLINE uint64_t ig1_float_convert(ig1_format _to, ig1_format _from, uint64_t _a) {
  uint64_t _sign = ig1_float_is_negative(_from, _a) * ig1_format_sign(_to);
  int32_t _field = ig1_float_field(_from, _a), _rebias = ig1_format_bias(_to) - ig1_format_bias(_from);
  if (ig1_format_is_normal_field(_from, _field) && ig1_format_is_normal_field(_to, _field + _rebias)) {
    uint64_t _size = ig1_float_magnitude(_from, _a) + ((uint64_t)_rebias << _from._fraction_bits);
    uint32_t _kept = _to._fraction_bits < _from._fraction_bits ? _to._fraction_bits : _from._fraction_bits;
    return _sign | ig1_shift_to_nearest(_size << (_to._fraction_bits - _kept), _from._fraction_bits - _kept);
  }
  if (ig1_float_is_finite(_from, _a)) return ig1_float_encode(_to, ig1_float_decode(_from, _a));
  return ig1_float_is_nan(_from, _a) ? ig1_format_nan(_to) : _sign | ig1_format_infinity(_to);
}
IG1_INLINE uint64_t ig1_float_of_u64(ig1_format _f, uint64_t _n) { return ig1_float_encode(_f, ig1_finite_of(false, _n, 0)); }
IG1_INLINE uint64_t ig1_float_of_i64(ig1_format _f, int64_t _n) {
  return ig1_float_encode(_f, ig1_finite_of(_n < 0, _n < 0 ? 0 - (uint64_t)_n : (uint64_t)_n, 0));
}
// These truncate and saturate. A NaN gives 0.
IG1_INLINE uint64_t ig1_float_to_u64(ig1_format _f, uint64_t _a) {
  if (_a > ig1_format_infinity(_f)) return 0;
  if (_a == ig1_format_infinity(_f) || ig1_float_field(_f, _a) - ig1_format_bias(_f) >= 64) return ~(uint64_t)0;
  ig1_finite _x = ig1_float_decode(_f, _a);
  return _x._exponent >= 0 ? _x._significand << _x._exponent : _x._significand >> (_x._exponent < -63 ? 63 : -_x._exponent);
}
IG1_INLINE int64_t ig1_float_to_i64(ig1_format _f, uint64_t _a) {
  uint64_t _size = ig1_float_to_u64(_f, ig1_float_magnitude(_f, _a));
  if (_size >> 63) return ig1_float_is_negative(_f, _a) ? INT64_MIN : INT64_MAX;
  return ig1_float_is_negative(_f, _a) ? -(int64_t)_size : (int64_t)_size;
}
#endif
