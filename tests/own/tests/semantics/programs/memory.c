// Calls what `memory.td` defines. `memory.rs` is its twin. It is C and C++.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "intrinsics_memory.h"

// Each block ends with its last active lane, so AddressSanitizer sees an access to any other.
static void tail(int count) {
    int16_t *from = (int16_t *)malloc(sizeof(int16_t) * count);
    int8_t *to = (int8_t *)malloc(count);
    for (int i = 0; i < count; i++) from[i] = (int16_t)(100 * i - 200);
    uint16_t active = (uint16_t)((1 << 2 * count) - 1);
    shorts_t loaded = memory_load_active(from, active);
    for (int i = 0; i < 8; i++) assert(loaded.lanes[i] == (i < count ? from[i] : 0));
    memory_store_active(to, loaded, active);
    const int8_t narrowed[8] = {-128, -100, 0, 100, 127, 127, 127, 127};
    assert(memcmp(to, narrowed, count) == 0);
    free(from);
    free(to);
}

int main(void) {
    uint32_t counter = 1, other = 6, carry = 3;
    assert(memory_fetch_add(&counter, -2) == 1 && counter == UINT32_MAX);
    assert(memory_add_with_carry(UINT32_MAX, 0, &carry) == 0 && carry == 1);
    assert(memory_add_with_carry(2, 3, &carry) == 6 && carry == 0);
    assert(memory_swap(&counter, &other) == ~6u && counter == 6 && other == UINT32_MAX);
    assert(memory_swap(&counter, &counter) == 0 && counter == 6);
    assert(memory_is_set(&counter) && !memory_is_set(&carry) && !memory_is_set(NULL));

    uint32_t words[5] = {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c, 0x13121110};
    uint8_t *bytes = (uint8_t *)words;
    assert(memory_load_before(bytes + 20, 19) == 0x04030201);
    assert(memory_load_aligned(bytes + 7) == 0x07060504);
    memory_copy(bytes + 3, bytes + 1);
    assert(words[0] == 0x01020100 && words[1] == 0x05040302 && words[4] == 0x13100f0e);

    for (int count = 1; count <= 8; count++) tail(count);
    assert(memory_load_active(NULL, 0).lanes[0] == 0);

    shorts_t given = {{1, 2, -3, -4, 5, INT16_MIN, 7, 8}};
    shorts_t dealt = {{1, -3, 5, 7, -2, 4, INT16_MAX, -8}}, zipped = {{1, 5, 2, INT16_MIN, -3, 7, -4, 8}};
    shorts_t found[2] = {memory_deal(given), memory_zip(given)};
    assert(memcmp(&found[0], &dealt, 16) == 0 && memcmp(&found[1], &zipped, 16) == 0);

    assert(memory_scale((_Float16)1.5f, -3.0f) == (_Float16)-4.0f);
    assert(memory_load_checked(bytes + 6, -5) == 0x05040302);
    return 0;
}
