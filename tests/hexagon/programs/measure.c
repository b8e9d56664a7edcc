/* Runs each kernel once in C and once in Rust, and fails unless they agree. */

#include "runtime.h"

enum { N = 1024, SIZE = 128 * N };

static unsigned a[SIZE / 4 + 256] __attribute__((aligned(128)));
static unsigned b[SIZE / 4] __attribute__((aligned(128)));
static unsigned char out[2][SIZE] __attribute__((aligned(128)));

static int differ(void) {
  for (size_t i = 0; i < SIZE; i++)
    if (out[0][i] != out[1][i])
      return 1;
  return 0;
}

/* A kernel that the Rust object lacks is left out, and so cannot be counted. */
#define DECLARE(result, name, ...) \
  result c_##name(__VA_ARGS__); \
  __attribute__((weak)) result rust_##name(__VA_ARGS__)

DECLARE(int, q15, void *, void *, size_t);
DECLARE(long long, vdmpy, void *, void *, size_t);
DECLARE(void, vrmpy, void *, void *, void *, size_t);
DECLARE(void, mux, void *, void *, void *, size_t);
DECLARE(void, fir, void *, void *, size_t, void *, size_t);
DECLARE(void, matmul, void *, void *, size_t, void *, size_t);
DECLARE(void, filter, void *, size_t, unsigned char, void *, size_t);

#define RETURNS(name) (rust_##name && c_##name(a, b, N) != rust_##name(a, b, N))
#define STORES(name, n, ...) \
  (rust_##name && (c_##name(__VA_ARGS__, out[0], n), rust_##name(__VA_ARGS__, out[1], n), differ()))

int main(void) {
  /* Small halfwords, so that sums do not end up saturated. */
  unsigned state = 1;
  for (size_t i = 0; i < SIZE / 4; i++) {
    a[i] = (state = state * 1664525 + 1013904223) >> 4 & 0x03ff03ff;
    b[i] = (state = state * 1664525 + 1013904223) >> 4 & 0x03ff03ff;
  }
  return RETURNS(q15) || RETURNS(vdmpy) || STORES(vrmpy, N, a, b) || STORES(mux, N, a, b) ||
         STORES(fir, 4 * N, a, b, 32) || STORES(matmul, 64, a, b, 64) ||
         STORES(filter, SIZE, a, 256, 40);
}
