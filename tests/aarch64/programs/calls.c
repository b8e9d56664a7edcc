// What calls.rs does, with clang's ifunc.

#include <stdlib.h>
#include <string.h>

typedef unsigned long word;

__attribute__((target("dotprod"), noinline)) word direct(word x) { return (x << 7 | x >> 57) ^ 0xff; }
__attribute__((target_clones("dotprod", "default"))) word ifunc(word x) { return (x << 7 | x >> 57) ^ 0xff; }

__attribute__((noinline)) word call_direct(word x) { return direct(x) + 1; }
__attribute__((noinline)) word call_ifunc(word x) { return ifunc(x) + 1; }

volatile word result = 1;

__attribute__((noinline)) void mark(void) { __asm__ volatile(""); }

int main(int count, char **arguments) {
    word calls = strtoul(arguments[3], NULL, 10), x = result;
    mark();
    if (strcmp(arguments[1], "direct") == 0)
        while (calls--) x = call_direct(x);
    else
        while (calls--) x = call_ifunc(x);
    result = x;
    mark();
}
