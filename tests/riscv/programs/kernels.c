// Each loop on imported instructions or, with NATIVE, as the compiler finds them by itself.
#include "intrinsics_bench.h"

#ifdef NATIVE
#define EITHER(ours, native) (native)
#else
#define EITHER(ours, native) (ours)
#endif
#define KERNEL(type, name) __attribute__((noinline)) type name(const int32_t *p, const int32_t *end)

#ifdef THEAD
KERNEL(int32_t, word_products) {
    int32_t sum = 0;
    for (; p != end; p += 2) sum = EITHER(bench_th_mulaw(sum, p[0], p[1]), (int32_t)((uint32_t)sum + (uint32_t)p[0] * (uint32_t)p[1]));
    return sum;
}

KERNEL(uint32_t, word_rotations) {
    uint32_t hash = 1;
    for (; p != end; p++) hash = EITHER(bench_th_srriw(hash, 5), hash >> 5 | hash << 27) + (uint32_t)*p;
    return hash;
}

KERNEL(uintptr_t, bit_fields) {
    uintptr_t sum = 1;
    for (; p != end; p++) sum = EITHER(bench_th_addsl(bench_th_extu((uintptr_t)*p, 20, 4), sum, 2), ((uintptr_t)*p >> 4 & 0x1ffff) + (sum << 2));
    return sum;
}

KERNEL(intptr_t, post_increment) {
    intptr_t sum = 0;
    while (p != end) sum += EITHER(bench_th_lwia(&p, 1, 2), *p++);
    return sum;
}
#define ALL(f) f(word_products) + f(word_rotations) + f(bit_fields) + f(post_increment)
#else
KERNEL(uintptr_t, bit_counts) {
    uintptr_t sum = 0;
    for (; p != end; p++) sum += EITHER(bench_cpop(sum ^ (uintptr_t)*p), (uintptr_t)__builtin_popcountl(sum ^ (uintptr_t)*p));
    return sum;
}

KERNEL(uint32_t, variable_rotations) {
    uint32_t hash = 1;
    for (; p != end; p++) hash = EITHER(bench_rolw(hash, (uint32_t)*p), hash << (*p & 31) | hash >> (-(uint32_t)*p & 31)) + 1;
    return hash;
}

// The result goes straight into the next round.
KERNEL(uint32_t, chained_rotations) {
    uint32_t hash = 1;
    for (; p != end; p++) hash = EITHER(bench_rolw(hash, (uint32_t)*p), hash << (*p & 31) | hash >> (-(uint32_t)*p & 31));
    return hash;
}
#define ALL(f) f(bit_counts) + f(variable_rotations) + f(chained_rotations)
#endif

static int32_t data[4096];

// The first argument's first digit is the length in thousands. The answers are written out.
__attribute__((used)) static void run(char **stack) {
    for (uint32_t i = 0; i < 4096; i++) data[i] = (int32_t)(i * 0x9e3779b9u);
    const int32_t *volatile start = data, *volatile end = data + 1000 * (stack[2][0] - '0');
#define CALL(name) (uint64_t)name(start, end)
    uint64_t answer = ALL(CALL);
    __asm__ __volatile__("li a0, 1; mv a1, %0; li a2, 8; li a7, 64; ecall; li a0, 0; li a7, 93; ecall" : : "r"(&answer) : "a0", "a1", "a2", "a7", "memory");
}

__asm__(".globl _start; _start: mv a0, sp; j run");
