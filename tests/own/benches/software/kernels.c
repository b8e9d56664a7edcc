// Times each kernel beside a plain loop over its lanes. `kernels.rs` is its twin.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "intrinsics_kernels.h"

static inline int16_t saturate(int32_t x) { return x > INT16_MAX ? INT16_MAX : x < INT16_MIN ? INT16_MIN : x; }

static inline uint32_t add_word(uint32_t a, uint32_t b) {
    uint16_t low = saturate((int16_t)a + (int16_t)b), high = saturate((int16_t)(a >> 16) + (int16_t)(b >> 16));
    return (uint32_t)high << 16 | low;
}

static inline int16x8_t add_vector(int16x8_t a, int16x8_t b) {
    int16x8_t sum;
    for (int i = 0; i < 8; i++) sum.lanes[i] = saturate(a.lanes[i] + b.lanes[i]);
    return sum;
}

static inline int32_t dot_word(uint32_t a, uint32_t b) {
    int32_t sum = 0;
#pragma GCC unroll 4
    for (int shift = 0; shift < 32; shift += 8) sum += (int8_t)(a >> shift) * (int8_t)(b >> shift);
    return sum;
}

static inline int32_t dot_vector(int8x16_t a, int8x16_t b) {
    int32_t sum = 0;
    for (int i = 0; i < 16; i++) sum += a.lanes[i] * b.lanes[i];
    return sum;
}

static inline uint32_t average_word(uint32_t a, uint32_t b) {
    uint32_t average = 0;
#pragma GCC unroll 4
    for (int shift = 0; shift < 32; shift += 8) average |= ((a >> shift & 0xff) + (b >> shift & 0xff) + 1) >> 1 << shift;
    return average;
}

static inline uint32_t average_trick(uint32_t a, uint32_t b) { return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f); }

static inline uint8x16_t average_vector(uint8x16_t a, uint8x16_t b) {
    uint8x16_t average;
    for (int i = 0; i < 16; i++) average.lanes[i] = (a.lanes[i] + b.lanes[i] + 1) >> 1;
    return average;
}

enum { CALLS = 256, PASSES = 50, ROUNDS = 300, BYTES = 16 * CALLS };

typedef void Loop(const void *restrict a, const void *restrict b, void *restrict out);

#define LOOP(name, function, In, Out)                                                                    \
    __attribute__((noinline)) static void name(const void *restrict a, const void *restrict b, void *restrict out) { \
        for (int i = 0; i < CALLS; i++) ((Out *)out)[i] = function(((const In *)a)[i], ((const In *)b)[i]);          \
    }
#define LOOPS(kernel, In, Out) LOOP(our_##kernel, kernels_##kernel, In, Out) LOOP(peer_##kernel, kernel, In, Out)

LOOPS(add_word, uint32_t, uint32_t)
LOOPS(add_vector, int16x8_t, int16x8_t)
LOOPS(dot_word, uint32_t, int32_t)
LOOPS(dot_vector, int8x16_t, int32_t)
LOOPS(average_word, uint32_t, uint32_t)
LOOP(peer_average_trick, average_trick, uint32_t, uint32_t)
LOOPS(average_vector, uint8x16_t, uint8x16_t)

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

// The two take turns on the same memory, so that they meet the same noise.
static void compare(const char *name, Loop *ours, Loop *peer) {
    Loop *volatile loops[2] = {ours, peer};
    unsigned char *a = calloc(4, BYTES), *b = a + BYTES, *out = b + BYTES, *expected = out + BYTES;
    for (int i = 0; i < 2 * BYTES; i++) a[i] = rand();
    ours(a, b, out);
    peer(a, b, expected);
    if (memcmp(out, expected, BYTES) != 0) {
        fprintf(stderr, "%s: the results differ\n", name);
        exit(1);
    }
    double best[2] = {1e18, 1e18};
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        double start = now();
        for (int pass = 0; pass < PASSES; pass++) loops[turn % 2](a, b, out);
        double time = (now() - start) / (PASSES * CALLS);
        if (time < best[turn % 2]) best[turn % 2] = time;
    }
    printf("%s\t%f\t%f\n", name, best[0], best[1]);
    free(a);
}

int main(void) {
    compare("saturating add, u32", our_add_word, peer_add_word);
    compare("saturating add, 16 bytes", our_add_vector, peer_add_vector);
    compare("dot product, u32", our_dot_word, peer_dot_word);
    compare("dot product, 16 bytes", our_dot_vector, peer_dot_vector);
    compare("average, u32", our_average_word, peer_average_word);
    compare("average, u32, beside a bit trick", our_average_word, peer_average_trick);
    compare("average, 16 bytes", our_average_vector, peer_average_vector);
    return 0;
}
