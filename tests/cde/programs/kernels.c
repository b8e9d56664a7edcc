/* The benchmark's kernels for clang's own header. */

#include <arm_cde.h>
#include <arm_mve.h>
#include <stddef.h>

#define KERNEL(name) \
  void name(uint32_t *restrict d, const uint32_t *a, const uint32_t *b, size_t n)

KERNEL(vector_loop) {
  uint32x4_t *to = (uint32x4_t *)d;
  for (size_t i = 0; i < n; i++)
    to[i] = __arm_vcx3qa(0, to[i], ((const uint32x4_t *)a)[i], ((const uint32x4_t *)b)[i], 1);
}

KERNEL(one_accumulator) {
  uint64_t sum = 0;
  for (size_t i = 0; i < n; i++)
    sum = __arm_cx3da(0, sum, a[i], b[i], 1);
  *(uint64_t *)d = sum;
}

KERNEL(two_accumulators) {
  uint64_t first = 0, second = 1;
  for (size_t i = 0; i < n; i++) {
    first = __arm_cx3da(0, first, a[i], b[i], 1);
    second = __arm_cx3da(0, second, a[i], b[i], 2);
  }
  ((uint64_t *)d)[0] = first;
  ((uint64_t *)d)[1] = second;
}

KERNEL(chain) {
  uint32x4_t v = *(const uint32x4_t *)a;
  *(uint32x4_t *)d = __arm_vcx2q(0, __arm_vcx2q(0, __arm_vcx2q(0, v, 1), 2), 3);
}

KERNEL(blend) {
  uint16_t *frame = (uint16_t *)d;
  const uint16_t *sprite = (const uint16_t *)a;
  uint16x8_t alpha = vdupq_n_u16(96);
  for (size_t i = 0; i < n; i++, frame += 8, sprite += 8)
    vst1q_u16(frame, __arm_vcx3qa(0, vld1q_u16(frame), vld1q_u16(sprite), alpha, 1));
  mve_pred16_t tail = vctp16q(5);
  uint16x8_t below = vld1q_z_u16(frame, tail), above = vld1q_z_u16(sprite, tail);
  vst1q_p_u16(frame, __arm_vcx3qa_m(0, below, above, alpha, 1, tail), tail);
}

KERNEL(count_ones) {
  uint32_t ones = 0;
  for (size_t i = 0; i < n; i++)
    ones = __arm_cx2a(0, ones, a[i], 5);
  *d = ones;
}

__attribute__((section(".table"))) KERNEL((*const table[])) = {
    vector_loop, one_accumulator, two_accumulators, chain, blend, count_ones};
