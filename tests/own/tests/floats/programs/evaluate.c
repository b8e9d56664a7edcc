// Calls the C runtime by the numbers of `evaluate.rs`, on each case of its input.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base.h"
#include "wide.h"
#include "float.h"

IG1_INLINE uint64_t in_format(ig1_format format, uint8_t operation, uint64_t a, uint64_t b, uint64_t c) {
  switch (operation) {
  case 0: return ig1_float_add(format, a, b);
  case 1: return ig1_float_sub(format, a, b);
  case 2: return ig1_float_mul(format, a, b);
  case 3: return ig1_float_div(format, a, b);
  case 4: return ig1_float_min(format, a, b);
  case 5: return ig1_float_max(format, a, b);
  case 6: return ig1_float_eq(format, a, b);
  case 7: return ig1_float_lt(format, a, b);
  case 8: return ig1_float_le(format, a, b);
  case 9: return ig1_float_fma(format, a, b, c);
  case 10: return ig1_float_sqrt(format, a);
  case 11: return ig1_float_floor(format, a);
  case 12: return ig1_float_ceil(format, a);
  case 13: return ig1_float_trunc(format, a);
  case 14: return ig1_float_round(format, a);
  case 15: return ig1_float_round_ties_even(format, a);
  case 16: return ig1_float_is_nan(format, a);
  case 17: return ig1_float_convert(IG1_F16, format, a);
  case 18: return ig1_float_convert(IG1_BF16, format, a);
  case 19: return ig1_float_convert(IG1_F32, format, a);
  case 20: return ig1_float_convert(IG1_F64, format, a);
  case 21: return (uint64_t)ig1_float_to_i64(format, a);
  case 22: return ig1_float_to_u64(format, a);
  case 23: return ig1_float_of_i64(format, (int64_t)a);
  default: return ig1_float_of_u64(format, a);
  }
}

static uint64_t evaluate(const uint64_t *words) {
  uint8_t operation = (uint8_t)words[0];
  switch (words[0] >> 8) {
  case 0: return in_format(IG1_F16, operation, words[1], words[2], words[3]);
  case 1: return in_format(IG1_BF16, operation, words[1], words[2], words[3]);
  case 2: return in_format(IG1_F32, operation, words[1], words[2], words[3]);
  default: return in_format(IG1_F64, operation, words[1], words[2], words[3]);
  }
}

#if __STDC_HOSTED__
#include <unistd.h>
#else
static long system_call(long number, long first, const void *bytes, size_t size) {
  register long a0 __asm__("a0") = first, a7 __asm__("a7") = number;
  register const void *a1 __asm__("a1") = bytes;
  register size_t a2 __asm__("a2") = size;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
  return a0;
}
static long read(int file, void *bytes, size_t size) { return system_call(63, file, bytes, size); }
static long write(int file, const void *bytes, size_t size) { return system_call(64, file, bytes, size); }
int main(void);
void _start(void) { system_call(93, main(), NULL, 0); }
#endif

// Both streams are files, so no transfer stops inside a case.
int main(void) {
  static uint64_t cases[4096][4], results[4096];
  for (long size; (size = read(0, cases, sizeof cases)) > 0;) {
    size_t count = (size_t)size / sizeof cases[0];
    for (size_t index = 0; index < count; index++) results[index] = evaluate(cases[index]);
    if (write(1, results, count * sizeof results[0]) < 0) return 1;
  }
  return 0;
}
