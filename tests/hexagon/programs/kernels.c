/* The kernels that the benchmark counts, with clang's own header. The last three are the examples'. */

#include <hexagon_types.h>
#include <stddef.h>

int c_q15(const short *a, const short *b, size_t n) {
  int sum = 0;
  for (size_t i = 0; i < n; i++)
    sum = Q6_R_mpyacc_RlRl_s1_sat(sum, a[i], b[i]);
  return sum;
}

long long c_vdmpy(const long long *a, const long long *b, size_t n) {
  long long sums = 0;
  for (size_t i = 0; i < n; i++)
    sums = Q6_P_vdmpyacc_PP_sat(sums, a[i], b[i]);
  return sums;
}

void c_vrmpy(const HVX_Vector *a, const HVX_Vector *b, HVX_Vector *restrict out, size_t n) {
  HVX_Vector sums = Q6_V_vzero();
  for (size_t i = 0; i < n; i++)
    sums = Q6_Vw_vrmpyacc_VwVubVb(sums, a[i], b[i]);
  *out = sums;
}

void c_mux(const HVX_Vector *a, const HVX_Vector *b, HVX_Vector *restrict out, size_t n) {
  for (size_t i = 0; i < n; i++) {
    HVX_VectorPred greater = Q6_Q_vcmp_gt_VhVh(a[i], b[i]);
    out[i] = Q6_V_vmux_QVV(greater, Q6_Vh_vsub_VhVh(a[i], b[i]), a[i]);
  }
}

void c_fir(const short *input, const short *taps, size_t count, short *restrict output, size_t n) {
  for (size_t i = 0; i < n; i += 64) {
    HVX_VectorPair sums = Q6_W_vzero();
    for (size_t k = 0; k < count; k++) {
      int tap = Q6_R_combine_RlRl(taps[k], taps[k]);
      sums = Q6_Ww_vmpyacc_WwVhRh_sat(sums, *(const HVX_UVector *)(input + i + k), tap);
    }
    *(HVX_UVector *)(output + i) = Q6_Vh_vasr_VwVwR_rnd_sat(Q6_V_hi_W(sums), Q6_V_lo_W(sums), 15);
  }
}

void c_matmul(const int *left, const HVX_Vector *packed, size_t quads, HVX_Vector *restrict product,
              size_t rows) {
  for (size_t row = 0; row < rows; row++) {
    HVX_Vector sums = Q6_V_vzero();
    for (size_t k = 0; k < quads; k++)
      sums = Q6_Vw_vrmpyacc_VwVbVb(sums, packed[k], Q6_V_vsplat_R(left[row * quads + k]));
    product[row] = sums;
  }
}

void c_filter(const unsigned char *image, size_t width, unsigned char limit,
              unsigned char *restrict output, size_t n) {
  HVX_Vector limits = Q6_V_vsplat_R(limit * 0x01010101u);
  for (size_t i = 0; i < n; i += 128) {
#define AT(offset) *(const HVX_UVector *)(image + i + (offset))
    HVX_Vector vertical = Q6_Vub_vavg_VubVub_rnd(AT(0), AT(2 * width));
    HVX_Vector horizontal = Q6_Vub_vavg_VubVub_rnd(AT(width - 1), AT(width + 1));
    HVX_Vector mean = Q6_Vub_vavg_VubVub(vertical, horizontal), pixels = AT(width);
    HVX_VectorPred is_speckle = Q6_Q_vcmp_gt_VubVub(Q6_Vub_vabsdiff_VubVub(pixels, mean), limits);
    *(HVX_UVector *)(output + i) = Q6_V_vmux_QVV(is_speckle, mean, pixels);
  }
}
