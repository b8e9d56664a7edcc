// Answers requests until the input ends. `driver.rs` is its twin. It is C and C++.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "intrinsics_cases.h"

typedef struct { uint64_t low, high; } Slot;
typedef struct { Slot caller, operands[4]; } Request;
typedef void Caller(const Slot *in, Slot *out);

#define GET(type, name, slot) type name; __builtin_memcpy(&name, &in[slot], sizeof name)
#define PUT(type, value, slot) { type put = value; __builtin_memcpy(&out[slot], &put, sizeof put); }

#include "callers.c"

#if __STDC_HOSTED__
#include <unistd.h>
#else
static long system_call(long number, long a, const void *b, size_t c) {
    register long a0 __asm__("a0") = a, a7 __asm__("a7") = number;
    register const void *a1 __asm__("a1") = b;
    register size_t a2 __asm__("a2") = c;
    __asm__ __volatile__("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
    return a0;
}

static long read(int file, void *to, size_t size) { return system_call(63, file, to, size); }
static long write(int file, const void *from, size_t size) { return system_call(64, file, from, size); }

int main(void);
void _start(void) { system_call(93, main(), 0, 0); }

// Compilers call these two even without a C library. The stores are volatile so that they stay loops.
void *memcpy(void *to, const void *from, size_t size) {
    while (size--) ((volatile char *)to)[size] = ((const char *)from)[size];
    return to;
}

void *memset(void *to, int byte, size_t size) {
    while (size--) ((volatile char *)to)[size] = (char)byte;
    return to;
}
#endif

int main(void) {
    Request request;
    while (read(0, &request, sizeof request) == (long)sizeof request) {
        Slot results[2] = {{0, 0}, {0, 0}};
        CALLERS[request.caller.low](request.operands, results);
        if (write(1, results, sizeof results) != (long)sizeof results) return 1;
    }
    return 0;
}
