/* What Hexagon's programmers write, and a PC needs a flag for. */

#include <hexagon_types.h>
#include <stdio.h>

/* The word `asm` is itself an extension, whatever the header does. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wlanguage-extension-token"
#endif

typedef long Unaligned __attribute__((__vector_size__(128), __aligned__(1)));

static inline __attribute__((unused)) void never_called(void *p) {
  asm("dcfetch(%0)" : : "r"(p) : "v0");
  asm volatile("dcfetch(%0)" : : "r"(p) : "v0");
  asm __volatile__("dcfetch(%0)" : : "r"(p) : "v0");
  __asm__ volatile("dcfetch(%0)" : : "r"(p) : "p0");
  __asm__ __volatile__("dcfetch(%0)" : : "r"(p) : "p0");
  (void)p;
}

int main(void) {
  unsigned char bytes[130] = {1, 2};
  *(Unaligned *)(bytes + 2) = Q6_Vb_vadd_VbVb(*(Unaligned *)bytes, *(Unaligned *)(bytes + 1));
  printf("%d %d", bytes[2], bytes[3]);
}
