/* The benchmark's kernels that mix CDE and Helium, for clang's own headers. */

#include <arm_cde.h>
#include <arm_mve.h>
#include <stddef.h>

#define KERNEL(name) \
  void name(uint32_t *restrict d, const uint32_t *a, const uint32_t *b, size_t n)

static uint16x8_t blend(uint16x8_t below, uint16x8_t above, uint16x8_t mask) {
  return __arm_vcx3qa(0, below, above, vshrq_n_u16(vmulq_n_u16(mask, 200), 8), 1);
}

KERNEL(fade_in) {
  uint16_t *frame = (uint16_t *)d;
  const uint16_t *sprite = (const uint16_t *)a;
  const uint8_t *mask = (const uint8_t *)b;
  for (size_t i = 0; i < n; i++, frame += 8, sprite += 8, mask += 8)
    vst1q_u16(frame, blend(vld1q_u16(frame), vld1q_u16(sprite), vldrbq_u16(mask)));
  mve_pred16_t p = vctp16q(5);
  vst1q_p_u16(frame, blend(vld1q_z_u16(frame, p), vld1q_z_u16(sprite, p), vldrbq_z_u16(mask, p)), p);
}

KERNEL(predicated_loop) {
  for (int left = 4 * n - 1; left > 0; d += 4, a += 4, b += 4, left -= 4) {
    mve_pred16_t p = vctp32q(left);
    uint32x4_t x = vld1q_z_u32(a, p), y = vld1q_z_u32(b, p);
    vst1q_p_u32(d, vqaddq_u32(vhaddq_u32(__arm_vcx3q(0, x, y, 1), y), x), p);
  }
}

__attribute__((section(".table"))) KERNEL((*const table[])) = {fade_in, predicated_loop};
