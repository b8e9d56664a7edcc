/* What existing code does beside calling intrinsics. The test compares the frame with clang's on the device. */

#include <arm_mve.h>

#ifdef __cplusplus
extern "C"
#endif
void idioms(void *frame);

/* The header takes no name of the C library's. */
static const int remove = 0, write = 0;

struct bits { unsigned small : 3; };
struct mixed { char tag; int32x4_t vector; uint8x16x2_t pair; };

static int32x4_t counted(int *count, int32x4_t vector) {
  ++*count;
  return vector;
}

void idioms(void *frame) {
  int32x4_t *vectors = (int32x4_t *)frame, a = vectors[0], b = vectors[1];
  int32_t *words = (int32_t *)frame, array[4] = {1, 2, 3, 4};
  struct bits bits = {5};
  int count = 0;

  /* Operators, subscripts and casts. */
  vectors[2] = ((a >> 8) + (b >> 9) * 3 - 7) ^ ~(a & b);
  vectors[2][1] = a[3];
  vectors[3] = (int32x4_t)((uint8x16_t)a << 2) | (a < b);
  /* Each argument is evaluated once, however deep the calls nest. */
  vectors[4] = vorrq(a, vbicq(b, vorrq(vshrq(counted(&count, a), 3), vbicq(counted(&count, b), 0xff00))));
  vectors[5] = vaddq(vaddq(vaddq(vaddq(vaddq(vaddq(vaddq(vaddq(vaddq(vaddq(vaddq(vaddq(a, b), b), b), b), b), b), b), b), b), b), b), b);
  /* An array, a bit-field, a long and a literal with commas as arguments. */
  vectors[6] = vmulq(vaddq(vld1q(array), bits.small), 3L);
  vectors[7] = vsubq(a, __extension__(int32x4_t){1, 2, 3, 4});
  vectors[8] = vaddq_s32(__extension__(int32x4_t){1, 2, 3, 4}, b);
  /* Immediates convert as arguments do. */
  vectors[9] = vbicq_n_s32(vorrq(vshlq_n(a, sizeof(int32_t)), (int32_t)0x80000000), 0x7f000000);
  vectors[10] = vdupq_m(vuninitializedq(a), 9, 0xffff);
  vectors[11] = vreinterpretq_s32(vcvtq(vshrq(a, 8)) * 0.75f);
  words[48] = count + remove + write;
  words[50] = vreinterpretq_s32(vld1q((const __fp16 *)frame))[1];
  words[49] = sizeof(struct mixed);
}
