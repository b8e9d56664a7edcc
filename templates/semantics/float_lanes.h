#ifndef INTRINSICS_GEN_1_FLOAT_LANES
#define INTRINSICS_GEN_1_FLOAT_LANES
// Float arithmetic on all the lanes of 128 bits. The processor's own gives the result where that is sure to be the same,
// whether or not it flushes subnormals. Any other case is left to the integers.
typedef enum { IG1_ADD, IG1_MUL, IG1_FMA } ig1_operation;
typedef uint32_t ig1_words __attribute__((__vector_size__(16)));

IG1_INLINE ig1_words ig1_words_at(const unsigned char *_bytes) {
  ig1_words _x;
  __builtin_memcpy(&_x, _bytes, 16);
  return _x;
}
IG1_INLINE ig1_v128 ig1_v128_of(ig1_words _x) { return ig1_get_v128((const unsigned char *)&_x, 0); }

IG1_APART ig1_words ig1_exact_f32(ig1_operation _how, ig1_words _a, ig1_words _b, ig1_words _c) {
  for (int _i = 0; _i < 4; _i++)
    _a[_i] = (uint32_t)(_how == IG1_ADD   ? ig1_float_flushing_add(IG1_F32, _a[_i], _b[_i])
                        : _how == IG1_MUL ? ig1_float_flushing_mul(IG1_F32, _a[_i], _b[_i])
                                          : ig1_float_flushing_fma(IG1_F32, _a[_i], _b[_i], _c[_i]));
  return _a;
}
IG1_APART ig1_words ig1_exact_f16(ig1_operation _how, ig1_words _a, ig1_words _b, ig1_words _c) {
  ig1_words _result = {0};
  for (int _i = 0; _i < 8; _i++) {
    int _at = _i % 2 * 16;
    uint16_t _x = (uint16_t)(_a[_i / 2] >> _at), _y = (uint16_t)(_b[_i / 2] >> _at), _z = (uint16_t)(_c[_i / 2] >> _at);
    _result[_i / 2] |= (uint32_t)(_how == IG1_ADD   ? ig1_float_add(IG1_F16, _x, _y)
                                  : _how == IG1_MUL ? ig1_float_mul(IG1_F16, _x, _y)
                                                    : ig1_float_fma(IG1_F16, _x, _y, _z)) << _at;
  }
  return _result;
}

// The compiler knows nothing of a value that has been through this, so no flag lets it fuse or reorder operations.
#if defined __SSE2__
#define IG1_HIDE(x) __asm__("" : "+x"(x))
#elif defined __aarch64__ && defined __ARM_NEON
#define IG1_HIDE(x) __asm__("" : "+w"(x))
#endif

#ifdef IG1_HIDE
typedef int32_t ig1_ints __attribute__((__vector_size__(16)));
typedef uint64_t ig1_longs __attribute__((__vector_size__(16)));
typedef float ig1_floats __attribute__((__vector_size__(16)));
typedef double ig1_doubles __attribute__((__vector_size__(16)));
typedef double ig1_four_doubles __attribute__((__vector_size__(32)));

IG1_INLINE bool ig1_any(ig1_ints _lanes) {
#ifdef __SSE2__
  return __builtin_ia32_movmskps((ig1_floats)_lanes);
#else
  return ((ig1_longs)_lanes)[0] | ((ig1_longs)_lanes)[1];
#endif
}
// The lanes whose magnitude is above zero and below `_end`.
IG1_INLINE ig1_ints ig1_are_below(ig1_words _x, uint32_t _end) {
  return (ig1_ints)((_x & 0x7fffffff) + 0x7fffffff) < (int32_t)(_end + 0x7fffffff);
}
IG1_INLINE ig1_floats ig1_hidden(ig1_floats _x) {
  IG1_HIDE(_x);
  return _x;
}
// Products are exact in double precision. A sum that lands halfway between two floats may have been rounded to there.
IG1_INLINE ig1_floats ig1_fused(ig1_floats _a, ig1_floats _b, ig1_floats _c, ig1_ints *_doubts) {
  ig1_four_doubles _sums = __builtin_convertvector(_a, ig1_four_doubles) * __builtin_convertvector(_b, ig1_four_doubles) +
                           __builtin_convertvector(_c, ig1_four_doubles);
  ig1_doubles _low = {_sums[0], _sums[1]}, _high = {_sums[2], _sums[3]};
  IG1_HIDE(_low);
  IG1_HIDE(_high);
  ig1_words _ends = {((ig1_words)_low)[0], ((ig1_words)_low)[2], ((ig1_words)_high)[0], ((ig1_words)_high)[2]};
  *_doubts |= _ends << 3 == 0x80000000;
  ig1_four_doubles _hidden = {_low[0], _low[1], _high[0], _high[1]};
  return __builtin_convertvector(_hidden, ig1_floats);
}
IG1_INLINE ig1_words ig1_quick_f32(ig1_operation _how, ig1_words _a, ig1_words _b, ig1_words _c) {
  ig1_ints _doubts = ig1_are_below(_a, 0x800000) | ig1_are_below(_b, 0x800000);
  ig1_floats _x = ig1_hidden((ig1_floats)_a), _y = ig1_hidden((ig1_floats)_b);
  if (_how == IG1_FMA) _doubts |= ig1_are_below(_c, 0x800000);
  ig1_words _result = (ig1_words)ig1_hidden(_how == IG1_ADD   ? _x + _y
                                            : _how == IG1_MUL ? _x * _y
                                                              : ig1_fused(_x, _y, ig1_hidden((ig1_floats)_c), &_doubts));
  _doubts |= ig1_are_below(_result, 0x800001) | ((ig1_ints)(_result & 0x7fffffff) > 0x7f800000);
  return __builtin_expect(ig1_any(_doubts), 0) ? ig1_exact_f32(_how, _a, _b, _c) : _result;
}

// The finite half floats in the high halves of the words, as floats. A subnormal one is the difference of two normal ones.
IG1_INLINE ig1_floats ig1_widened(ig1_words _x, ig1_ints *_doubts) {
  ig1_words _size = _x >> 3 & 0x0fffe000, _is_small = (ig1_words)((ig1_ints)_size < 0x800000);
  *_doubts |= (ig1_ints)_size >= 0x0f800000;
  ig1_floats _value = ig1_hidden((ig1_floats)(_size + 0x38000000 + (_is_small & 0x800000))) - (ig1_floats)(_is_small & 0x38800000);
  return ig1_hidden((ig1_floats)((ig1_words)ig1_hidden(_value) | (_x & 0x80000000)));
}
// The results for the high halves, in the low ones. A float has room for a product, and for rounding a sum twice.
IG1_INLINE ig1_words ig1_quick_halves(ig1_operation _how, ig1_words _a, ig1_words _b, ig1_words _c, ig1_ints *_doubts) {
  ig1_floats _x = ig1_widened(_a, _doubts), _y = ig1_widened(_b, _doubts);
  ig1_words _wide = (ig1_words)ig1_hidden(_how == IG1_ADD ? _x + _y : _how == IG1_MUL ? _x * _y : _x * _y + ig1_widened(_c, _doubts));
  ig1_words _size = _wide & 0x7fffffff;
  *_doubts |= ig1_are_below(_size, 0x38800000) | ((ig1_ints)_size >= 0x47800000);
  if (_how == IG1_FMA) *_doubts |= _size << 19 == 0x80000000;
  ig1_words _rounded = (_size - 0x38000000 + 0xfff + (_size >> 13 & 1)) >> 13;
  return (_rounded & (ig1_words)(_size != 0)) | (_wide >> 16 & 0x8000);
}
IG1_LARGE ig1_words ig1_quick_f16(ig1_operation _how, ig1_words _a, ig1_words _b, ig1_words _c) {
  ig1_ints _doubts = {0};
  ig1_words _low = ig1_quick_halves(_how, _a << 16, _b << 16, _c << 16, &_doubts);
  ig1_words _high = ig1_quick_halves(_how, _a, _b, _c, &_doubts);
  return ig1_any(_doubts) ? ig1_exact_f16(_how, _a, _b, _c) : _low | _high << 16;
}
#else
#define ig1_quick_f32 ig1_exact_f32
#define ig1_quick_f16 ig1_exact_f16
#endif

#define IG1_FLOAT_LANES(prefix, format) \
  IG1_INLINE ig1_v128 prefix##add_##format(const unsigned char *_a, const unsigned char *_b) { \
    return ig1_v128_of(ig1_quick_##format(IG1_ADD, ig1_words_at(_a), ig1_words_at(_b), ig1_words_at(_b))); \
  } \
  IG1_INLINE ig1_v128 prefix##mul_##format(const unsigned char *_a, const unsigned char *_b) { \
    return ig1_v128_of(ig1_quick_##format(IG1_MUL, ig1_words_at(_a), ig1_words_at(_b), ig1_words_at(_b))); \
  } \
  IG1_INLINE ig1_v128 prefix##fma_##format(const unsigned char *_a, const unsigned char *_b, const unsigned char *_c) { \
    return ig1_v128_of(ig1_quick_##format(IG1_FMA, ig1_words_at(_a), ig1_words_at(_b), ig1_words_at(_c))); \
  }
IG1_FLOAT_LANES(ig1_lanes_flushing_, f32)
IG1_FLOAT_LANES(ig1_lanes_, f16)
#endif
