// What C needs on a PC beside the intrinsics.

def : FurtherHeader<"host/arm_mve.h", [{
  #pragma GCC system_header

  #ifndef __ARM_FEATURE_MVE
  #define __ARM_FEATURE_MVE 3
  #endif

  /* Half floats round at each step, as on the device. Without this, GCC also refuses one beside a vector. */
  #if !defined __clang__ && !defined __cplusplus && __FLT_EVAL_METHOD_TS_18661_3__ == 0 && defined __SSE2__
  #pragma GCC optimize("excess-precision=16")
  #endif

  #include "../intrinsics_mve.h"

  /* On the device, `float16_t` is this type. */
  #if defined __clang__ && !defined __arm__ && !defined __aarch64__
  #define __fp16 _Float16
  #elif !defined __arm__ && !defined __aarch64__
  __extension__ typedef _Float16 __fp16;
  #endif
}]>;

class CVector<VectorType it> {
  defvar group = !foreach(count, [2, 4],
      "typedef struct { " # it.c # " val[" # count # "]; } " # !subst("_t", "x" # count # "_t", it.c) # ";\n");
  code text = "typedef " # it.lane.c # " " # it.c # " INTRINSICS_MVE_VECTOR;\n" # !interleave(group, "");
}

defvar CTypes = [{
#ifndef __FLT16_MAX__
#error "Helium's header needs _Float16: use GCC 12 or clang 15 or a later one, and with -m32 also pass -msse2 -mfpmath=sse"
#endif

typedef uint16_t mve_pred16_t;
__extension__ typedef _Float16 float16_t;
typedef float float32_t;

// The alignment is the device's. clang lets a vector stand for any memory, and code for it counts on that.
#define INTRINSICS_MVE_VECTOR __attribute__((__vector_size__(16), __aligned__(8), __may_alias__))
}] # !interleave(!foreach(it, VectorTypes, CVector<it>.text), "");

defvar CUninitialized = [{
#define __arm_vuninitializedq(...) __extension__({ __typeof__(__VA_ARGS__) __zero = {0}; __zero; })
#ifndef __ARM_MVE_PRESERVE_USER_NAMESPACE
#define vuninitializedq __arm_vuninitializedq
#endif
}];

// `src/addresses.rs` does the same for Rust.
def : Addresses<"crate::addresses::pointer_at", "intrinsics_mve_pointer_at">;

defvar CAddresses = [{
#if UINTPTR_MAX == UINT32_MAX
static inline uint32_t intrinsics_mve_expose(const void *__start, uintptr_t __size) { return (uint32_t)(uintptr_t)__start; }
static inline void intrinsics_mve_forget_exposed(void) {}
#define intrinsics_mve_pointer_at(address) ((void *)(uintptr_t)(address))
#else
// The C library's headers would take many short names from the program.
#define INTRINSICS_MVE_LIBRARY(name) __asm__(IG1_LINE(__USER_LABEL_PREFIX__) name)
INTRINSICS_GEN_1_EXTERN intptr_t intrinsics_mve_write(int, const void *, uintptr_t) INTRINSICS_MVE_LIBRARY("write");
#ifdef __linux__
INTRINSICS_GEN_1_EXTERN int intrinsics_mve_msync(void *, uintptr_t, int) INTRINSICS_MVE_LIBRARY("msync");
INTRINSICS_GEN_1_EXTERN int intrinsics_mve_page_size(void) INTRINSICS_MVE_LIBRARY("getpagesize");
extern __attribute__((__weak__)) char intrinsics_mve_sanitizer INTRINSICS_MVE_LIBRARY("__asan_option_detect_stack_use_after_return");
#endif

// The buffers that this thread has exposed, the latest first. Every file of a program has the same.
typedef struct { uintptr_t __start, __size; } intrinsics_mve_buffer;
typedef struct { int __count; intrinsics_mve_buffer __buffers[16]; uintptr_t __mapped_page; } intrinsics_mve_memory;
__attribute__((__weak__, __visibility__("default"))) __thread intrinsics_mve_memory intrinsics_mve_exposed;

// Lets this thread's gathers and scatters reach `size` bytes by the low 32 bits of their addresses, which it gives.
static inline uint32_t intrinsics_mve_expose(const void *__start, uintptr_t __size) {
  intrinsics_mve_memory *__memory = &intrinsics_mve_exposed;
  int __at = 0;
  while (__at < __memory->__count && __at < 15 && __memory->__buffers[__at].__start != (uintptr_t)__start) __at++;
  intrinsics_mve_buffer __old = __memory->__buffers[__at];
  if (__at == __memory->__count) __memory->__count++;
  else if (__old.__start == (uintptr_t)__start && __old.__size > __size) __size = __old.__size;
  for (; __at > 0; __at--) __memory->__buffers[__at] = __memory->__buffers[__at - 1];
  __memory->__buffers[0].__start = (uintptr_t)__start;
  __memory->__buffers[0].__size = __size;
  return (uint32_t)(uintptr_t)__start;
}
static inline void intrinsics_mve_forget_exposed(void) { intrinsics_mve_exposed.__count = 0; }

static __attribute__((__noreturn__, __cold__, __unused__)) void intrinsics_mve_refuse(uint32_t __address, const char *__cause) {
  char __text[200];
  int __size = __builtin_snprintf(__text, sizeof __text, "a gather or a scatter has the 32-bit address 0x%x, which is %s\n", __address, __cause);
  intrinsics_mve_write(2, __text, (uintptr_t)__size);
  __builtin_abort();
}

// Memory below 4 GiB needs no exposing.
static __attribute__((__noinline__, __unused__)) void *intrinsics_mve_low_pointer(uint32_t __address) {
#ifdef __linux__
  uintptr_t __page = __address & -(uintptr_t)intrinsics_mve_page_size();
  // From there on, AddressSanitizer has its own tables.
  bool __is_taken = &intrinsics_mve_sanitizer && __page >= 0x7fff7000;
  if (__page && !__is_taken && (__page == intrinsics_mve_exposed.__mapped_page || !intrinsics_mve_msync((void *)__page, 1, 1))) {
    intrinsics_mve_exposed.__mapped_page = __page;
    return (void *)(uintptr_t)__address;
  }
#endif
  intrinsics_mve_refuse(__address, "in no buffer that this thread has given to intrinsics_mve_expose(start, size)");
}

static __attribute__((__noinline__, __unused__)) void *intrinsics_mve_search(uint32_t __address) {
  uintptr_t __found = 0;
  for (int __at = 0; __at < intrinsics_mve_exposed.__count; __at++) {
    intrinsics_mve_buffer __buffer = intrinsics_mve_exposed.__buffers[__at];
    uint32_t __offset = __address - (uint32_t)__buffer.__start;
    if (__offset >= __buffer.__size) continue;
    if (__found && __found != __buffer.__start + __offset)
      intrinsics_mve_refuse(__address, "in two exposed buffers: call intrinsics_mve_forget_exposed(), and expose only one");
    __found = __buffer.__start + __offset;
  }
  return __found ? (void *)__found : intrinsics_mve_low_pointer(__address);
}

IG1_INLINE void *intrinsics_mve_pointer_at(uint32_t __address) {
  intrinsics_mve_buffer __latest = intrinsics_mve_exposed.__buffers[0];
  uint32_t __offset = __address - (uint32_t)__latest.__start;
  if (__builtin_expect(intrinsics_mve_exposed.__count == 1 && __offset < __latest.__size, 1)) return (void *)(__latest.__start + __offset);
  return intrinsics_mve_search(__address);
}
#endif
}];
