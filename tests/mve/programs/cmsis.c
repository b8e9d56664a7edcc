/* What the callers of CMSIS-DSP's functions share. `src/cmsis/functions.rs` has the calls. */

#include "arm_math.h"
#include "arm_math_f16.h"

enum { ARRAY = 4096 };

#ifdef __arm__
#define intrinsics_mve_expose(start, size)
#endif

/* Puts at `state + 64` coefficients that are too small for a recursive filter to overflow. */
#define STABLE(count) for (int i = 0; i < count; i++) state[64 + i] = (float)b[i] / 4

#define CALLER(name, type, suffix, ...) \
  void name(char *frame) { \
    typedef type T; \
    T *a = (T *)frame, *b = (T *)(frame + ARRAY), *d = (T *)(frame + 2 * ARRAY), state[1024]; \
    const uint32_t *counts = (const uint32_t *)(frame + 3 * ARRAY), n = counts[0]; \
    const uint16_t R = n % 17 + 1, K = n % 13 + 1, C = n % 19 + 1; \
    memset(state, 0, sizeof state); \
    /* The transforms gather by 32-bit addresses. */ \
    intrinsics_mve_expose(frame, 3 * ARRAY); \
    for (uint32_t repeat = 0; repeat < counts[1]; repeat++) { \
      arm_matrix_instance_##suffix A = {R, K, a}, B = {K, C, b}, D = {R, C, d}; \
      __VA_ARGS__ \
    } \
  }
