/* The cases as a guest, in C or C++, with the intrinsics of `HEADER`. */

#include <stddef.h>
#include HEADER
#ifdef __ARM_FEATURE_MVE
#include <arm_mve.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct Case {
  void (*run)(char *memory);
  uint32_t needs_mve;
};
extern const struct Case table[];

#define TABLE __attribute__((section(".table"))) const struct Case table[]
#define CELL(type, index) (*(type *)(void *)(memory + 16 * index))

uint32_t opaque(uint32_t value) {
  __asm__("" : "+r"(value));
  return value;
}

#include "generated.inc"

#ifdef __cplusplus
}
#endif
