#ifndef INTRINSICS_GEN_1_INTEGERS
#define INTRINSICS_GEN_1_INTEGERS
// What C's operators leave undefined: `x / 0` is 0, `x % 0` is `x`, and a shift may be of any length.
#define IG1_ARITHMETIC(name, type, unsigned_type, bits) \
  IG1_INLINE type ig1_min_##name(type _x, type _y) { return _x < _y ? _x : _y; } \
  IG1_INLINE type ig1_max_##name(type _x, type _y) { return _x > _y ? _x : _y; } \
  IG1_INLINE type ig1_clamp_##name(type _x, type _low, type _high) { \
    return ig1_min_##name(ig1_max_##name(_x, _low), _high); \
  } \
  IG1_INLINE type ig1_div_##name(type _x, type _y) { return _y ? _x / _y : 0; } \
  IG1_INLINE type ig1_rem_##name(type _x, type _y) { return _y ? _x % _y : _x; } \
  IG1_INLINE type ig1_shl_##name(type _x, uint32_t _n) { return _n < bits ? (type)((unsigned_type)_x << _n) : 0; } \
  IG1_INLINE type ig1_shr_##name(type _x, uint32_t _n) { return _n < bits ? _x >> _n : _x >> (bits - 1) >> 1; }
IG1_ARITHMETIC(i32, int32_t, uint32_t, 32)
IG1_ARITHMETIC(u32, uint32_t, uint32_t, 32)
IG1_ARITHMETIC(i64, int64_t, uint64_t, 64)
IG1_ARITHMETIC(u64, uint64_t, uint64_t, 64)

IG1_INLINE uint32_t ig1_abs_i32(int32_t _x) { return _x < 0 ? 0 - (uint32_t)_x : (uint32_t)_x; }
IG1_INLINE uint64_t ig1_abs_i64(int64_t _x) { return _x < 0 ? 0 - (uint64_t)_x : (uint64_t)_x; }

// GCC vectorises this form, and clang its own. A result has overflowed if it moved against the way that `falls` says.
#if defined __clang__ && __clang_major__ >= 15
#define IG1_SATURATE(how, operator, falls, bits) return __builtin_elementwise_##how##_sat(_x, _y)
#else
#define IG1_SATURATE(how, operator, falls, bits) \
  int##bits##_t _wrapped = (int##bits##_t)((uint##bits##_t)_x operator (uint##bits##_t)_y), _falls = falls; \
  return _wrapped ^ ((-(int##bits##_t)(_wrapped < _x) ^ _falls) & (_wrapped ^ _falls ^ INT##bits##_MAX))
#endif
#define IG1_SATURATING(bits) \
  IG1_INLINE uint##bits##_t ig1_saturating_add_u##bits(uint##bits##_t _x, uint##bits##_t _y) { \
    return _x + _y < _x ? UINT##bits##_MAX : _x + _y; \
  } \
  IG1_INLINE uint##bits##_t ig1_saturating_sub_u##bits(uint##bits##_t _x, uint##bits##_t _y) { return _x > _y ? _x - _y : 0; } \
  IG1_INLINE int##bits##_t ig1_saturating_add_i##bits(int##bits##_t _x, int##bits##_t _y) { \
    IG1_SATURATE(add, +, _y >> (bits - 1), bits); \
  } \
  IG1_INLINE int##bits##_t ig1_saturating_sub_i##bits(int##bits##_t _x, int##bits##_t _y) { \
    IG1_SATURATE(sub, -, -(int##bits##_t)(_y > 0), bits); \
  }
IG1_SATURATING(32)
IG1_SATURATING(64)

#define IG1_BITS(name, type, bits) \
  IG1_INLINE int32_t ig1_count_ones_##name(type _x) { return __builtin_popcountll(_x); } \
  IG1_INLINE int32_t ig1_leading_zeros_##name(type _x) { return _x ? __builtin_clzll(_x) - (64 - bits) : bits; } \
  IG1_INLINE int32_t ig1_trailing_zeros_##name(type _x) { return _x ? __builtin_ctzll(_x) : bits; } \
  IG1_INLINE type ig1_swap_bytes_##name(type _x) { return (type)(__builtin_bswap64(_x) >> (64 - bits)); } \
  IG1_INLINE type ig1_reverse_bits_##name(type _x) { \
    uint64_t _y = ig1_swap_bytes_##name(_x); \
    _y = (_y >> 4 & 0x0f0f0f0f0f0f0f0f) | (_y & 0x0f0f0f0f0f0f0f0f) << 4; \
    _y = (_y >> 2 & 0x3333333333333333) | (_y & 0x3333333333333333) << 2; \
    return (type)((_y >> 1 & 0x5555555555555555) | (_y & 0x5555555555555555) << 1); \
  } \
  IG1_INLINE type ig1_rotate_left_##name(type _x, uint32_t _n) { \
    return (type)(_x << (_n & (bits - 1)) | _x >> ((0 - _n) & (bits - 1))); \
  } \
  IG1_INLINE type ig1_rotate_right_##name(type _x, uint32_t _n) { return ig1_rotate_left_##name(_x, 0 - _n); }
IG1_BITS(u8, uint8_t, 8)
IG1_BITS(u16, uint16_t, 16)
IG1_BITS(u32, uint32_t, 32)
IG1_BITS(u64, uint64_t, 64)

// Reads and writes element `i` of bytes that hold a `type`, at any alignment.
#define IG1_ELEMENTS(name, type) \
  IG1_INLINE type ig1_get_##name(const unsigned char *_bytes, uintptr_t _i) { \
    type _x; \
    __builtin_memcpy(&_x, _bytes + _i * sizeof _x, sizeof _x); \
    return _x; \
  } \
  IG1_INLINE void ig1_set_##name(unsigned char *_bytes, uintptr_t _i, type _x) { \
    __builtin_memcpy(_bytes + _i * sizeof _x, &_x, sizeof _x); \
  }
typedef unsigned char *ig1_pointer;
IG1_ELEMENTS(u8, uint8_t)
IG1_ELEMENTS(i8, int8_t)
IG1_ELEMENTS(u16, uint16_t)
IG1_ELEMENTS(i16, int16_t)
IG1_ELEMENTS(u32, uint32_t)
IG1_ELEMENTS(i32, int32_t)
IG1_ELEMENTS(u64, uint64_t)
IG1_ELEMENTS(i64, int64_t)
IG1_ELEMENTS(u128, ig1_wide)
IG1_ELEMENTS(i128, ig1_wide)
IG1_ELEMENTS(pointer, ig1_pointer)

// As a number, since a pointer must not even be formed outside its object.
IG1_INLINE ig1_pointer ig1_offset(ig1_pointer _p, int64_t _bytes) { return (ig1_pointer)((uintptr_t)_p + (uintptr_t)_bytes); }
#endif
