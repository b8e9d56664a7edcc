#ifndef INTRINSICS_GEN_1_WIDE
#define INTRINSICS_GEN_1_WIDE
// 128 bits, in two's complement. 32-bit compilers have no such type.
typedef struct { uint64_t _low, _high; } ig1_wide;

IG1_INLINE ig1_wide ig1_wide_of(uint64_t _high, uint64_t _low) {
  ig1_wide _x = {_low, _high};
  return _x;
}
IG1_INLINE ig1_wide ig1_wide_of_u64(uint64_t _x) { return ig1_wide_of(0, _x); }
IG1_INLINE ig1_wide ig1_wide_of_i64(int64_t _x) { return ig1_wide_of((uint64_t)(_x >> 63), (uint64_t)_x); }
IG1_INLINE ig1_wide ig1_wide_not(ig1_wide _x) { return ig1_wide_of(~_x._high, ~_x._low); }
IG1_INLINE ig1_wide ig1_wide_and(ig1_wide _x, ig1_wide _y) { return ig1_wide_of(_x._high & _y._high, _x._low & _y._low); }
IG1_INLINE ig1_wide ig1_wide_or(ig1_wide _x, ig1_wide _y) { return ig1_wide_of(_x._high | _y._high, _x._low | _y._low); }
IG1_INLINE ig1_wide ig1_wide_xor(ig1_wide _x, ig1_wide _y) { return ig1_wide_of(_x._high ^ _y._high, _x._low ^ _y._low); }
IG1_INLINE ig1_wide ig1_wide_add(ig1_wide _x, ig1_wide _y) {
  uint64_t _low = _x._low + _y._low;
  return ig1_wide_of(_x._high + _y._high + (_low < _x._low), _low);
}
IG1_INLINE ig1_wide ig1_wide_sub(ig1_wide _x, ig1_wide _y) {
  return ig1_wide_of(_x._high - _y._high - (_x._low < _y._low), _x._low - _y._low);
}
IG1_INLINE ig1_wide ig1_wide_neg(ig1_wide _x) { return ig1_wide_sub(ig1_wide_of(0, 0), _x); }
IG1_INLINE ig1_wide ig1_wide_mul(ig1_wide _x, ig1_wide _y) {
#ifdef __SIZEOF_INT128__
  uint64_t _carry = (uint64_t)(__extension__ (unsigned __int128)_x._low * _y._low >> 64);
#else
  uint64_t _x0 = (uint32_t)_x._low, _x1 = _x._low >> 32, _y0 = (uint32_t)_y._low, _y1 = _y._low >> 32;
  uint64_t _middle = _x1 * _y0 + (_x0 * _y0 >> 32);
  uint64_t _carry = _x1 * _y1 + (_middle >> 32) + ((_x0 * _y1 + (uint32_t)_middle) >> 32);
#endif
  return ig1_wide_of(_carry + _x._high * _y._low + _x._low * _y._high, _x._low * _y._low);
}

// A shift may be of any length.
IG1_INLINE ig1_wide ig1_wide_shl(ig1_wide _x, uint32_t _n) {
  if (_n >= 64) return ig1_wide_of(_n < 128 ? _x._low << (_n - 64) : 0, 0);
  return ig1_wide_of(_x._high << _n | _x._low >> 1 >> (63 - _n), _x._low << _n);
}
IG1_INLINE ig1_wide ig1_shr_u128(ig1_wide _x, uint32_t _n) {
  if (_n >= 64) return ig1_wide_of(0, _n < 128 ? _x._high >> (_n - 64) : 0);
  return ig1_wide_of(_x._high >> _n, _x._low >> _n | _x._high << 1 << (63 - _n));
}
IG1_INLINE ig1_wide ig1_shr_i128(ig1_wide _x, uint32_t _n) {
  if (_n >= 64) return ig1_wide_of_i64((int64_t)_x._high >> (_n < 128 ? _n - 64 : 63));
  return ig1_wide_of((uint64_t)((int64_t)_x._high >> _n), ig1_shr_u128(_x, _n)._low);
}

IG1_INLINE bool ig1_wide_eq(ig1_wide _x, ig1_wide _y) { return _x._high == _y._high && _x._low == _y._low; }
IG1_INLINE bool ig1_lt_u128(ig1_wide _x, ig1_wide _y) {
  return _x._high == _y._high ? _x._low < _y._low : _x._high < _y._high;
}
IG1_INLINE bool ig1_lt_i128(ig1_wide _x, ig1_wide _y) {
  return _x._high == _y._high ? _x._low < _y._low : (int64_t)_x._high < (int64_t)_y._high;
}
IG1_INLINE ig1_wide ig1_min_u128(ig1_wide _x, ig1_wide _y) { return ig1_lt_u128(_x, _y) ? _x : _y; }
IG1_INLINE ig1_wide ig1_min_i128(ig1_wide _x, ig1_wide _y) { return ig1_lt_i128(_x, _y) ? _x : _y; }
IG1_INLINE ig1_wide ig1_max_u128(ig1_wide _x, ig1_wide _y) { return ig1_lt_u128(_x, _y) ? _y : _x; }
IG1_INLINE ig1_wide ig1_max_i128(ig1_wide _x, ig1_wide _y) { return ig1_lt_i128(_x, _y) ? _y : _x; }
IG1_INLINE ig1_wide ig1_clamp_i128(ig1_wide _x, ig1_wide _low, ig1_wide _high) {
  return ig1_min_i128(ig1_max_i128(_x, _low), _high);
}
IG1_INLINE ig1_wide ig1_abs_i128(ig1_wide _x) { return _x._high >> 63 ? ig1_wide_neg(_x) : _x; }

// `x / 0` is 0, and `x % 0` is `x`.
static inline ig1_wide ig1_div_u128(ig1_wide _x, ig1_wide _y) {
  ig1_wide _quotient = {0, 0};
  if (ig1_wide_eq(_y, _quotient)) return _quotient;
  if (!(_x._high | _y._high)) return ig1_wide_of_u64(_x._low / _y._low);
  for (uint32_t _bit = 128; _bit-- > 0;) {
    if (ig1_lt_u128(ig1_shr_u128(_x, _bit), _y)) continue;
    _x = ig1_wide_sub(_x, ig1_wide_shl(_y, _bit));
    _quotient = ig1_wide_or(_quotient, ig1_wide_shl(ig1_wide_of_u64(1), _bit));
  }
  return _quotient;
}
IG1_INLINE ig1_wide ig1_div_i128(ig1_wide _x, ig1_wide _y) {
  ig1_wide _size = ig1_div_u128(ig1_abs_i128(_x), ig1_abs_i128(_y));
  return (_x._high ^ _y._high) >> 63 ? ig1_wide_neg(_size) : _size;
}
IG1_INLINE ig1_wide ig1_rem_u128(ig1_wide _x, ig1_wide _y) { return ig1_wide_sub(_x, ig1_wide_mul(ig1_div_u128(_x, _y), _y)); }
IG1_INLINE ig1_wide ig1_rem_i128(ig1_wide _x, ig1_wide _y) { return ig1_wide_sub(_x, ig1_wide_mul(ig1_div_i128(_x, _y), _y)); }
#endif
