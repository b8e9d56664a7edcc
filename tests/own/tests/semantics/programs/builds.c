// Exits with the result of `CALL`.
#include "intrinsics_builds.h"

#if __STDC_HOSTED__
int main(void) { return (int)CALL(7, 2); }
#else
void _start(void) {
    uint32_t status = CALL(7, 2);
    __asm__ __volatile__("mv a0, %0\nli a7, 93\necall" : : "r"(status) : "a0", "a7");
}
#endif
