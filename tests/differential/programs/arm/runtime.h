/* The least that a program needs under qemu-arm. It exits with what `main` returns. */

#include <stddef.h>

enum { READ = 3, WRITE = 4, EXIT = 248 };

/* The call's number goes in r7, which may be the frame pointer. */
static long system_call(long number, long a, void *b, long c) {
  register long r0 __asm__("r0") = a;
  register void *r1 __asm__("r1") = b;
  register long r2 __asm__("r2") = c;
  register long r3 __asm__("r3") = number;
  __asm__ volatile("mov r12, r7; mov r7, r3; svc #0; mov r7, r12"
                   : "+r"(r0)
                   : "r"(r1), "r"(r2), "r"(r3)
                   : "r12", "memory");
  return r0;
}

void abort(void) { system_call(EXIT, 101, 0, 0); }

__attribute__((weak)) void *memcpy(void *to, const void *from, size_t size) {
  size_t i = 0;
  if (((size_t)to | (size_t)from) % 4 == 0)
    for (; i + 4 <= size; i += 4)
      *(long *)((char *)to + i) = *(const long *)((const char *)from + i);
  for (; i < size; i++)
    ((char *)to)[i] = ((const char *)from)[i];
  return to;
}

int main(void);

void _start(void) { system_call(EXIT, main(), 0, 0); }
