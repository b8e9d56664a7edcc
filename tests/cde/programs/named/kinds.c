/* The calls of `kinds.rs`: by name, or with each immediate worked out from `kinds.td`. */

#ifdef BY_NAME
#include <intrinsics_kinds.h>
#define CALL(by_name, by_number) by_name
#define NEXT() kinds_next()
#else
#include <arm_cde.h>
#define CALL(by_name, by_number) by_number
#define NEXT() __extension__({ uint32_t n; __asm__ volatile("cx1 p7, %0, #0" : "=r"(n)); n; })
#endif

#define REPORT(call)                                \
  do {                                              \
    __typeof__(call) value = call;                  \
    uint64_t bits[2] = {0, 0};                      \
    __builtin_memcpy(bits, &value, sizeof(value));  \
    report(bits);                                   \
  } while (0)

static void calls(void (*report)(const void *)) {
  (void)NEXT();
  REPORT(CALL(kinds_scale(0.5f, -7, 3), __arm_vcx2a_u32(2, 0x3f000000, 3, 0x1a)));
  REPORT(CALL(kinds_scale(0.5f, 6, -3), __arm_vcx2a_u32(2, 0x3f000000, -3, 0x29)));
  REPORT(CALL(kinds_ratio(-3, 0.5), __arm_vcx3d_u64(2, -3, 0x3fe0000000000000, 7)));
  REPORT(CALL(kinds_offset(2.5f, -16, 35), __arm_cx2d(2, 0x40200000, 0x13)));
  REPORT(CALL(kinds_offset(2.5f, 12, 32), __arm_cx2d(2, 0x40200000, 0x0c)));
  REPORT(CALL(kinds_low(9), __arm_cx1(2, 9)));
  REPORT(CALL(kinds_high(12), __arm_cx1(2, 12)));
  REPORT(CALL(kinds_iota(), __arm_vcx1q_u8(2, 4095)));
  REPORT(NEXT());
  REPORT(NEXT());
}

__attribute__((section(".table"))) void (*table)(void (*)(const void *)) = calls;
