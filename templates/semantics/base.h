#ifndef INTRINSICS_GEN_1_SEMANTICS
#define INTRINSICS_GEN_1_SEMANTICS
#if defined __unix__ || defined __linux__ || defined __APPLE__ || defined _WIN32 || defined __wasi__
#define INTRINSICS_GEN_1_HAS_SYSTEM 1
#else
#define INTRINSICS_GEN_1_HAS_SYSTEM 0
#endif
#define IG1_LARGE static inline __attribute__((__unused__))
#define IG1_APART static __attribute__((__noinline__, __unused__))
#ifdef __OPTIMIZE__
#define IG1_INLINE static inline __attribute__((__always_inline__, __unused__))
#else
#define IG1_INLINE IG1_LARGE
#endif
// Inlined, each call is vectorised anew, which takes long in a large kernel.
#if defined INTRINSICS_OUT_OF_LINE && defined __OPTIMIZE__
#define IG1_VECTOR IG1_APART
#else
#define IG1_VECTOR IG1_INLINE
#endif
#define IG1_QUOTE(text) #text
#define IG1_LINE(line) IG1_QUOTE(line)
#define IG1_SITE(name) __FILE__ ":" IG1_LINE(__LINE__) ": " name
// The bits of `value`, as another type of the same size.
#define IG1_PUN(type, from, value) __extension__({ \
  INTRINSICS_GEN_1_ASSERT(sizeof(type) == sizeof(from), "the semantics give this type another width"); \
  from __from = value; type __to; __builtin_memcpy(&__to, &__from, sizeof __to); __to; })
// The bytes of the variable `value`, which has the size of `type`. A model reads them in place, since GCC would keep a copy.
#define IG1_BYTES(type, value) __extension__({ \
  INTRINSICS_GEN_1_ASSERT(sizeof(type) == sizeof(value), "the semantics give this type another width"); \
  (const unsigned char *)&(value); })
// Once GCC has unrolled a vectorised loop, it keeps the lanes in registers.
#ifdef __clang__
#define IG1_REGISTERS(count)
#else
#define IG1_REGISTERS(count) _Pragma(IG1_QUOTE(GCC unroll count))
#endif
// Gives the address of each load and store. A test may define it first, to watch them.
#ifndef INTRINSICS_GEN_1_ACCESS
#define INTRINSICS_GEN_1_ACCESS(pointer, size) (pointer)
#endif
#endif
