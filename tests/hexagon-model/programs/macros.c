/* Prints what the PC stands for. */

/* A user's macros may have any name that is not reserved. */
#define bytes 1
#define exponent 2
#define high 3
#define low 4
#define significand 5

#include <hvx_hexagon_protos.h>
#include <hexagon_circ_brev_intrinsics.h>
#include <hexagon_protos.h>
#include <hexagon_types.h>
#include <stdio.h>

int main(void) {
  printf("%d %d", __hexagon__, __HEXAGON_ARCH__);
#ifdef __HVX__
  printf(" %d %d", __HVX_ARCH__, (int)sizeof(HVX_Vector));
#endif
#ifdef __HVX_IEEE_FP__
  printf(" ieee");
#endif
#ifdef __HEXAGON_V73__
  printf(" v73");
#endif
}
