/* Calls the macros of hazards.td where an optimiser would take its chance. */

#include <assert.h>
#include <stdio.h>

#include "intrinsics_hazards.h"

static volatile uint64_t three = 3, ten = 10, pattern = 0x123456788000fffd;

#define SUM_OF(name, load) \
  __attribute__((noinline)) uint64_t name(uint64_t *cell, uint64_t count) { \
    uint64_t sum = 0; \
    for (uint64_t n = 1; n <= count; n++) { \
      *cell = n; \
      sum += load; \
    } \
    return sum; \
  }
SUM_OF(by_pointer, h_load(cell))
SUM_OF(by_number, h_load_number((uintptr_t)cell))
SUM_OF(by_reference, h_load_reference(cell))

int main(void) {
  uint64_t cell = 0, bits = pattern, a = ten, b = three;
  assert(by_pointer(&cell, three) == 6 && by_number(&cell, three) == 6 && by_reference(&cell, three) == 6);
  h_store_reference(&cell, 7);
  assert(cell == 7);

  assert(h_widen_u8((uint8_t)bits) == 0xfd && h_widen_any((uint8_t)bits) == 0xfd);
  assert(h_widen_short((short)bits) == (uint64_t)-3 && h_widen_any((int16_t)bits) == (uint64_t)-3);
  assert(h_widen_bool(bits) == 1 && h_widen_tied((int16_t)bits) == (uint64_t)-2);
  assert(h_square((uint32_t)bits) == 0x8000fffdULL * 0x8000fffdULL);
  uint8_t x = 200, y = 100;
  assert(h_sum(x, y) == 44 && h_sum_in_code(x, y) == 44);
  assert(h_swap((uint32_t)bits) == 0xfdff0080 && h_extend((int8_t)bits) == -3);
  assert(h_rotate((uint16_t)(bits >> 16), (uint32_t)b - 2) == 1 && h_triple((uint32_t)a, (uint32_t)b) == 19);
  assert(h_widen_alias((q7_t)bits) == (uint64_t)-3 && h_widen_mix((uint8_t)bits, (uint8_t)b) == 0xfe);
  pair halves = {1, 2};
  assert(h_float_bits(1.0f) == 0x3f800001 && h_unpack(halves) == 0x20001);

  uint8_t bytes[4] = {0};
  h_fill(bytes, b, 7);
  assert(bytes[b - 1] == 7 && bytes[b] == 0 && h_next(a) * a == 110);
  assert(h_next_sum(a, b) + a == 24 && h_next_sum(b, b) * b == 21 && h_difference(a, b) == 7);
  assert(h_carry(40, true) == 41 && h_wide(0xffff0000) == 0xffff0000);
  puts("done");
}
