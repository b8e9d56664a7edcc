/* The kernels whose packets the benchmark counts in the disassembly, with clang's own header. */

#include <hexagon_types.h>
#include <stddef.h>
#include <stdint.h>

typedef HVX_Vector V;

static inline V splat(float value) {
  union { float value; int bits; } word = {value};
  return Q6_V_vsplat_R(word.bits);
}

static inline V add(V a, V b) { return Q6_Vsf_equals_Vqf32(Q6_Vqf32_vadd_VsfVsf(a, b)); }
static inline V multiply(V a, V b) { return Q6_Vsf_equals_Vqf32(Q6_Vqf32_vmpy_VsfVsf(a, b)); }

void c_exp(const V *input, V *restrict output, size_t n) {
  for (size_t i = 0; i < n; i++) {
    V x = input[i];
    V shifted = add(multiply(x, splat(1.442695f)), splat(12582912.0f));
    V whole = add(shifted, splat(-12582912.0f));
    V rest = add(x, multiply(whole, splat(-0.6931472f)));
    V series = add(multiply(rest, splat(1.0f / 120)), splat(1.0f / 24));
    series = add(multiply(series, rest), splat(1.0f / 6));
    series = add(multiply(series, rest), splat(0.5f));
    series = add(multiply(series, rest), splat(1.0f));
    series = add(multiply(series, rest), splat(1.0f));
    V result = Q6_Vw_vaslacc_VwVwR(series, shifted, 23);
    result = Q6_V_vmux_QVV(Q6_Q_vcmp_gt_VsfVsf(x, splat(88.0f)), Q6_V_vsplat_R(0x7f800000), result);
    output[i] = Q6_V_vmux_QVV(Q6_Q_vcmp_gt_VsfVsf(splat(-87.0f), x), Q6_V_vzero(), result);
  }
}

/* The usual way to store 1 to 128 bytes at any address. */
void c_tail(char *to, size_t length, const V *vector) {
  uintptr_t address = (uintptr_t)to, end = address % 128 + length;
  V rotated = Q6_V_vlalign_VVR(*vector, *vector, address);
  HVX_VectorPred before_end = Q6_Q_vsetq2_R(end);
  if (end > 128) {
    Q6_vmem_QRIV(before_end, (V *)to + 1, rotated);
    before_end = Q6_Q_vcmp_eq_VbVb(rotated, rotated);
  }
  Q6_vmem_QnRIV(Q6_Q_or_QQn(Q6_Q_vsetq_R(address), before_end), (V *)to, rotated);
}
