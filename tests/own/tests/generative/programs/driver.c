// Reads requests until the input ends, and writes each caller's trace. `driver.rs` is its twin.
#include <stdbool.h>
#include <stdint.h>

#include "intrinsics_composed.h"

typedef struct { uintptr_t caller, rounds, inputs[32]; } Request;
typedef struct { uintptr_t length, words[128]; } Trace;
typedef void Caller(const uintptr_t *inputs, uintptr_t rounds, Trace *trace);

// The read is volatile so that the value needs a register from here on.
static inline uintptr_t input(const volatile uintptr_t *inputs, int index) { return inputs[index]; }

static inline void record(Trace *trace, uintptr_t word) { trace->words[trace->length++ % 128] = word; }

#include "callers.c"

#ifdef __riscv
enum { READ = 63, WRITE = 64, EXIT = 93 };

static long syscall(long number, long a, void *b, long c) {
    register long a0 __asm__("a0") = a, a2 __asm__("a2") = c, a7 __asm__("a7") = number;
    register void *a1 __asm__("a1") = b;
    __asm__ __volatile__("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
    return a0;
}

static void clear_hidden_state(void) { __asm__ __volatile__("csrrw zero, 1, zero"); }
#else
enum { READ = 0, WRITE = 1 };

long syscall(long number, ...);

static void clear_hidden_state(void) { __asm__ __volatile__("pxor %%mm0, %%mm0" : : : "mm0"); }
#endif

int main(void) {
    Request request;
    Trace trace;
    while (syscall(READ, 0L, &request, sizeof request) == sizeof request) {
        trace.length = 0;
        clear_hidden_state();
        CALLERS[request.caller](request.inputs, request.rounds, &trace);
        syscall(WRITE, 1L, &trace, sizeof(uintptr_t) * (1 + trace.length));
    }
    return 0;
}

#ifdef __riscv
void _start(void) { syscall(EXIT, main(), 0, 0); }
#endif
