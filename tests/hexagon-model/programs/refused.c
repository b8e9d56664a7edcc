/* What a PC that stands for a v73 does not compile. */

#include <hexagon_types.h>

void refused(HVX_Vector v, int n, short *cursor, void *descriptor) {
  short half;
  v = Q6_Vsf_equals_Vqf32(Q6_Vqf32_vmpy_VsfVsf(v, v));
  v = Q6_V_valign_VVI(v, v, 7);
  v = Q6_V_valign_VVI(v, v, 8); //~ Q6_V_valign_VVI: iu3 must be
  n = Q6_R_asl_RI(n, -1); //~ Q6_R_asl_RI: iu5 must be
  Q6_circ_load_update_H(half, cursor, 7, 8, 3);
  Q6_circ_load_update_H(half, cursor, 8, 8, 3); //~ Q6_circ_load_update_H: incr must be
  v = Q6_Q_vcmp_eq_VsfVsf(v, v); //~ HVX v81 or later
  (void)half, (void)n, (void)descriptor;
}
