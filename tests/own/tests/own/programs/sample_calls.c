// Calls each macro of the sample, beside plain C.
#include <assert.h>
#include <stdio.h>

#include "intrinsics_sample.h"

int main(void) {
    volatile uint32_t word = 0x81234567;
    volatile uint64_t wide = 0xf123456789abcdef;
    s_word five = {5};
    uint32_t cell = 0;
    int uses = 0;

    assert(s_add(wide, -128) == wide - 128);
    assert(s_add(s_add(wide, 127), 1 + 2) == wide + 130);
    assert(s_add(++uses, 1) == 2 && uses == 1);
    assert(s_rotate(word, S_UP, 1) == (word << 1 | word >> 31));
    assert(s_rotate(word, S_DOWN, 10) == (word >> 10 | word << 22));
    assert(s_count(five, true).bits == 6 && s_count(five, false).bits == 4);
    assert(s_multiply(wide, s_multiply(7, 11)) == wide * 77);
    assert(s_shift_add(3, 4, 60) == (3 << 4) + 121);
    assert(s_constant(0xabcde) == 0xabcde);
    assert(s_swap_u32(word) == __builtin_bswap32(word) && s_swap_u64(wide) == __builtin_bswap64(wide));
    assert(s_widen(word, (uint64_t)1) == (uint64_t)word + 1);
    assert(s_ones(word) == (uint32_t)__builtin_popcount(word));
    assert(s_wide(0x80000000) == 0x80000000 && s_copy(wide) == wide);
    assert(s_add_bytes(200, 100) == 44 && sizeof s_add_bytes(0, 0) == 1);
    s_store(&cell, 21);
    s_twice(cell);
    assert(s_load(&cell) == 42 && S_SAMPLE);
    s_pause();
    puts("done");
    return 0;
}
