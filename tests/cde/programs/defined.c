/* The template's operations on a PC, beside plain arithmetic. */

#include <intrinsics_unit.h>

int main(void) {
  uint8x16_t a = {1, 250, 7, 9}, b = {4, 50, 207, 109};
  uint16x8_t sums = {0xffff, 0x1000, 5};
  uint16x8_t all = unit_add_distance(sums, a, b), part = unit_add_distance_m(sums, a, b, 7);
  return !(unit_popcount(0x80000f01) == 6 && unit_rotate(0x80000f01, UNIT_LEFT, 4) == 0xf018 &&
           all[0] == 202 && all[1] == 0x1000 + 300 && all[2] == 5 && part[0] == 202 && part[1] == 0x102c);
}
