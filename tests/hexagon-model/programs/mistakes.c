/* Makes the mistake that its argument numbers. */

#include <hexagon_types.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
  static HVX_Vector memory[4];
  char *bytes = (char *)memory;
  HVX_Vector zero = Q6_V_vzero(), ones = Q6_V_vsplat_R(-1);
  int word = 0, *cursor = (int *)bytes;
  switch (atoi(arguments[count - 1])) {
  case 0: Q6_vmem_QRIV(ones, bytes + 4, ones); break;
  case 1: Q6_vgather_ARMVw(memory + 1, (size_t)bytes, 124, Q6_V_vsplat_R(128)); break;
  case 2: Q6_vscatteracc_RMVwV((size_t)bytes, 127, Q6_V_vsplat_R(2), zero); break;
  case 3: Q6_circ_load_update_W(word, cursor, 1, 1, -3); break;
  }
  printf("%d %d\n", memory[0][0], word);
}
