// Runs each instruction beside plain C. The exit status is the line of the first difference.
#include "intrinsics_bits.h"

static void finish(long status) {
    register long a0 __asm__("a0") = status;
    register long a7 __asm__("a7") = 93;
    __asm__ __volatile__("ecall" : : "r"(a0), "r"(a7));
}

#define CHECK(condition) if (!(condition)) finish(__LINE__)

enum { WIDTH = 8 * sizeof(uintptr_t) };

static uint32_t words[1024];

void _start(void) {
    uintptr_t a = 1, b = 2;
    for (int round = 0; round < 500; round++) {
        a = b, b = (b * 0x9e3779b1 ^ b >> 13) + round;
        unsigned ones = 0;
        for (uintptr_t rest = a; rest; rest >>= 1) ones += rest & 1;
        CHECK(bits_andn(a, b) == (a & ~b));
        CHECK(bits_sh2add(a, b) == (a << 2) + b);
        CHECK(bits_maxu((uint8_t)a, 0) == (a & 0xff) && bits_maxu(0, (int16_t)b) == (uintptr_t)(int16_t)b);
        CHECK(bits_cpop(a) == ones);
        CHECK(bits_rori(a, 0) == a && bits_rori(a, 31) == (a >> 31 | a << (WIDTH - 31)));
        CHECK(bits_binvi(a, 21) == (a ^ (uintptr_t)1 << 21));
        CHECK(bits_xori(a, -2048) == (a ^ (uintptr_t)-2048) && bits_xori(a, 2047) == (a ^ 2047));
    }
    for (unsigned index = 0; index < 1024; index++) words[index] = index;
    CHECK(bits_lw(words, 4) == 1 && bits_lw(words, 64) == 16 && bits_lw(words, 124) == 31);
    bits_sw(words + 512, -2048, 7777);
    bits_sw(words + 512, 2044, 8888);
    bits_sw(words + 512, -36, 9999);
    CHECK(words[0] == 7777 && words[1023] == 8888 && words[503] == 9999);
    finish(0);
}
