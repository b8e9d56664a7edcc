#ifndef INTRINSICS_GEN_1_FUNCTIONS
#define INTRINSICS_GEN_1_FUNCTIONS
typedef const unsigned char *ig1_bytes;
// Whether the constant `x`, as a `type`, is one of `min`, `min + step` and so on to `max`. `| 0` refuses a float.
#define IG1_WITHIN(type, x, min, max, step) \
  ((long long)(type)(x | 0) >= min && (long long)(type)(x) <= max && ((long long)(type)(x) - min) % step == 0)
#ifdef __cplusplus
extern "C++" {
template <bool __is_number, class __T> constexpr long long ig1_number(__T __x) {
  if constexpr (__is_number) return __x | 0; else return 0;
}
template <class __T> struct ig1_plain { typedef __T __type; };
}
// A template drops a typedef's alignment, of which clang would warn for a pointer.
#define IG1_ARGUMENT(name, x) auto name##_given = x; typename ig1_plain<decltype(name##_given)>::__type name = name##_given
#define IG1_CONSTANT(name, x) constexpr long long name = x | 0
#define IG1_NUMBER_IF(test, x) (test ? ig1_number<(test)>(x) : 0)
#define IG1_IF_KEY(key, function, ...) if constexpr (__key == key) return (function)(__VA_ARGS__); else
#define IG1_CHOOSE(name, mismatch) (name)
#else
// The comma makes a value of a bit-field.
#define IG1_ARGUMENT(name, x) __auto_type name = ((void)0, x)
#define IG1_CONSTANT(name, x) enum { name = (int32_t)(x | 0) }
#define IG1_NUMBER_IF(test, x) __builtin_choose_expr(test, x, 0)
#define IG1_OR_KEY(key, function, ...) || __key == key
#define IG1_FOR_KEY(key, function, ...) char (*)[key]: function,
#define IG1_CHOOSE(name, mismatch) \
  _Static_assert(0 name##_forms(IG1_OR_KEY, ), mismatch); \
  _Generic((char (*)[__key])0, name##_forms(IG1_FOR_KEY, ) default: (int (*)())0)
#endif
#endif
