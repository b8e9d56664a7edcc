/* The kernels for clang's own header. A frame has three arrays and the number of elements. */

#include <arm_mve.h>

#define KERNEL(name, D, T) \
  __attribute__((noinline)) void name(D *restrict d, const T *a, const T *b, int n); \
  void call_##name(char *frame) { \
    name((void *)frame, (void *)(frame + 4096), (void *)(frame + 8192), *(int *)(frame + 12288)); \
  } \
  void name(D *restrict d, const T *a, const T *b, int n)

KERNEL(add_q7, int8_t, int8_t) {
  for (; n > 0; d += 16, a += 16, b += 16, n -= 16) {
    mve_pred16_t p = vctp8q(n);
    vst1q_p_s8(d, vqaddq_s8(vld1q_z_s8(a, p), vld1q_z_s8(b, p)), p);
  }
}

KERNEL(dot_q15, int64_t, int16_t) {
  int64_t sum = 0;
  for (; n > 0; a += 8, b += 8, n -= 8) {
    mve_pred16_t p = vctp16q(n);
    sum = vmlaldavaq_p_s16(sum, vld1q_z_s16(a, p), vld1q_z_s16(b, p), p);
  }
  *d = sum;
}

KERNEL(peak_q31, uint32_t, int32_t) {
  uint32x4_t peaks = vdupq_n_u32(0);
  for (; n > 0; a += 4, n -= 4) {
    mve_pred16_t p = vctp32q(n);
    peaks = vmaxaq_m_s32(peaks, vld1q_z_s32(a, p), p);
  }
  *d = vmaxvq_u32(0, peaks);
}

KERNEL(look_up, uint8_t, uint8_t) {
  for (; n > 0; d += 16, a += 16, n -= 16) {
    mve_pred16_t p = vctp8q(n);
    vst1q_p_u8(d, vldrbq_gather_offset_z_u8(b, vld1q_z_u8(a, p), p), p);
  }
}

KERNEL(to_grey, uint8_t, uint8_t) {
  for (int i = 0; i < n / 16; i++, d += 16, a += 64) {
    uint8x16x4_t pixels = vld4q_u8(a);
    vst1q_u8(d, vmulhq_u8(pixels.val[0], vdupq_n_u8(77)) + vmulhq_u8(pixels.val[1], vdupq_n_u8(150)) +
                    vmulhq_u8(pixels.val[2], vdupq_n_u8(29)));
  }
}

KERNEL(fir, int16_t, int16_t) {
  for (int i = 0; i < 64; i++) {
    const int16_t *window = a + i, *taps = b;
    int64_t sum = 0;
    for (int left = n + 1; left > 0; window += 8, taps += 8, left -= 8) {
      mve_pred16_t p = vctp16q(left);
      sum = vmlaldavaq_s16(sum, vld1q_z_s16(window, p), vld1q_z_s16(taps, p));
    }
    int32_t scaled = sum >> 15;
    d[i] = scaled < -32768 ? -32768 : scaled > 32767 ? 32767 : scaled;
  }
}

KERNEL(matrix, int8_t, int8_t) {
  for (int column = 0; column < 16; column += 4, b += 4 * n) {
    int32_t sums[4] = {0};
    const int8_t *row = a, *first = b;
    for (int left = n; left > 0; row += 16, first += 16, left -= 16) {
      mve_pred16_t p = vctp8q(left);
      int8x16_t x = vld1q_z_s8(row, p);
      for (int i = 0; i < 4; i++)
        sums[i] = vmladavaq_p_s8(sums[i], x, vld1q_z_s8(first + i * n, p), p);
    }
    int32x4_t scaled = vqrdmulhq_n_s32((int32x4_t){sums[0], sums[1], sums[2], sums[3]}, 0x5a82799a);
    int32x4_t moved = vqaddq_n_s32(vrshlq_n_s32(scaled, -8), -3);
    vstrbq_s32(d + column, vminq_s32(vmaxq_s32(moved, vdupq_n_s32(-128)), vdupq_n_s32(127)));
  }
}

KERNEL(scale_f32, float, float) {
  for (; n > 0; d += 4, a += 4, b += 4, n -= 4) {
    mve_pred16_t p = vctp32q(n);
    vst1q_p_f32(d, vaddq_f32(vld1q_z_f32(d, p), vmulq_f32(vld1q_z_f32(a, p), vld1q_z_f32(b, p))), p);
  }
}

KERNEL(complex_f16, float16_t, float16_t) {
  for (int left = 2 * n; left > 0; d += 8, a += 8, b += 8, left -= 8) {
    mve_pred16_t p = vctp16q(left);
    float16x8_t x = vld1q_z_f16(a, p), y = vld1q_z_f16(b, p);
    vst1q_p_f16(d, vcmlaq_rot90_f16(vcmulq_f16(x, y), x, y), p);
  }
}
