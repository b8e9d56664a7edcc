// What the header refuses, in dead code too.
#include "intrinsics_sample.h"

void wrong(int n) {
    if (0) {
        (void)s_add(0, 128); //~ s_add: n must be -128 to 127
        (void)s_add(0, -129); //~ s_add: n must be -128 to 127
        (void)s_add(0, 0xffffffffffffffffULL); //~ s_add: n must be -128 to 127
        (void)s_add(0, 0x100000000LL); //~ s_add: n must be -128 to 127
        (void)s_add(0, n); //~ constant
        (void)s_rotate(0, 2, 1); //~ way must be S_UP (0) or S_DOWN (1)
        (void)s_shift_add(0, 0, 6); //~ n must be a multiple of 4 from 0 to 60
        (void)s_constant(0x100000); //~ value must be 0 to 1048575
        s_unavailable(); //~ this intrinsic needs a big-endian core
        (void)s_custom(0, 0); //~ this intrinsic needs another core
    }
}
