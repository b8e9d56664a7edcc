/* The least that a program needs under qemu-hexagon. It exits with what `main` returns. */

#include <stddef.h>

enum { READ = 63, WRITE = 64, EXIT = 94 };

static long system_call(long number, long a, void *b, long c) {
  register long r0 __asm__("r0") = a;
  register void *r1 __asm__("r1") = b;
  register long r2 __asm__("r2") = c;
  register long r6 __asm__("r6") = number;
  __asm__ volatile("trap0(#1)" : "+r"(r0) : "r"(r1), "r"(r2), "r"(r6) : "memory");
  return r0;
}

void abort(void) { system_call(EXIT, 101, 0, 0); }

/* Unoptimised code calls it. */
__attribute__((weak)) void *memcpy(void *to, const void *from, size_t size) {
  size_t i = 0;
  if (((size_t)to | (size_t)from) % 8 == 0)
    for (; i + 8 <= size; i += 8)
      *(long long *)((char *)to + i) = *(const long long *)((const char *)from + i);
  for (; i < size; i++)
    ((char *)to)[i] = ((const char *)from)[i];
  return to;
}

__attribute__((weak, alias("memcpy"))) void *
__hexagon_memcpy_likely_aligned_min32bytes_mult8bytes(void *, const void *, size_t);

int main(void);

void start(void) { system_call(EXIT, main(), 0, 0); }

__asm__(".text\n.globl _start\n_start:\nr29 = and(r29, #-256)\ncall start");
