#include "intrinsics_checks.h"

#if INTRINSICS_CHECKS_VERSION != 2013004 || INTRINSICS_CHECKS_VERSION_MINOR != 13 || defined checks_rusty
#error "the version is wrong, or the header has what is for Rust"
#endif

void calls(uintptr_t a);
void calls(uintptr_t a) {
    (void)checks_extract(a, 31, 31);
    (void)checks_extract(a, 4, 5); //~ checks_extract: the immediates must have msb >= lsb
    (void)checks_extract(a, 32, 0); //~ checks_extract: the immediates must have msb < usize::BITS
    (void)checks_wide(0, 50);
    (void)checks_wide(1000, -450);
    (void)checks_wide(0, 51); //~ checks_wide: the immediates must have
    (void)checks_wide(5, 0); //~ checks_wide: the immediates must have
    (void)checks_wide(0, -5); //~ checks_wide: the immediates must have
    checks_add_to(CHECKS_ACC3, a);
    checks_add_to(4, a); //~ checks_add_to: rd must be
    (void)checks_classic(a, 1);
    (void)checks_embedded(a); //~ checks_embedded: this intrinsic needs RV32E
}
