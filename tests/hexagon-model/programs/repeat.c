/* The same as repeat.rs, for the kernel that `-DKERNEL` names. It writes the checksum's bytes. */

#include "../../hexagon/programs/kernels.c"
#include "runtime.h"

#define ALIGNED __attribute__((aligned(128)))
/* The compiler must take it that the buffers change. */
#define FORGET(pointer) __asm__ volatile("" : : "r"(pointer) : "memory")

static unsigned noise(unsigned n) { return n * 0x9e3779b9 >> 13; }

static unsigned checksum(const void *start, size_t size) {
  unsigned sum = 0;
  for (const unsigned char *byte = start; size > 0; size--)
    sum = sum * 31 + *byte++;
  return sum;
}

static unsigned fir(void) {
  static short input[1024 + 15], taps[16], output[1024];
  for (unsigned n = 0; n < 1024 + 15; n++) {
    input[n] = noise(n);
    taps[n % 16] = (short)noise(n % 16 + 1) / 4;
  }
  for (volatile size_t n = 0, count = 16, length = 1024; n < 40000; n++) {
    FORGET(input); FORGET(taps); FORGET(output);
    c_fir(input, taps, count, output, length);
  }
  return checksum(output, sizeof output);
}

static unsigned matmul(void) {
  static int left[16 * 16];
  static HVX_Vector right[16], product[16];
  for (unsigned n = 0; n < sizeof right; n++) {
    ((char *)left)[n % sizeof left] = noise(n % sizeof left);
    ((char *)right)[n] = noise(n / 128 * (n % 128));
  }
  for (volatile size_t n = 0, size = 16; n < 60000; n++) {
    FORGET(left); FORGET(right); FORGET(product);
    c_matmul(left, right, size, product, size);
  }
  return checksum(product, sizeof product);
}

static unsigned filter(void) {
  static unsigned char image[256 * 34] ALIGNED, output[256 * 32] ALIGNED;
  for (unsigned n = 0; n < sizeof image; n++)
    image[n] = noise(n);
  for (volatile size_t n = 0, width = 256, limit = 40; n < 30000; n++) {
    FORGET(image); FORGET(output);
    c_filter(image, width, limit, output, width * 32);
  }
  return checksum(output, sizeof output);
}

int main(void) {
  unsigned sum = KERNEL();
  return system_call(WRITE, 1, &sum, sizeof sum) != sizeof sum;
}
