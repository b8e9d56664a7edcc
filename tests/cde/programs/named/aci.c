/* The calls of `aci.rs`: by name, or with the numbers of Arm's examples. */

#ifdef BY_NAME
#include <intrinsics_aci.h>
#else
#include <arm_cde.h>
#include <arm_mve.h>
enum { ACI_RED = 4, ACI_GREEN = 2, ACI_BLUE = 1 };
#define aci_popc_u32(x) __arm_cx1a(0, x, 0)
#define aci_unpack(x, channel, top) __arm_vcx2q(0, x, top << 6 | channel)
#define aci_unpack_m(old, x, channel, top, p) __arm_vcx2q_m(0, old, x, top << 6 | channel, p)
#define aci_unpack_into(old, x, channel, top) __arm_vcx2qa(0, old, x, top << 6 | channel)
#define aci_pack_channel(old, x, channel, top) __arm_vcx2qa(0, old, x, top << 6 | channel << 3)
#define aci_pack(b, g, r, top) __arm_vcx3qa(0, b, g, r, top << 3)
#define aci_blend(x, y, ratio) __arm_vcx3qa(0, x, y, ratio, 1)
#define aci_blend_m(x, y, ratio, p) __arm_vcx3qa_m(0, x, y, ratio, 1, p)
#endif

#define VECTOR(call) do { uint16x8_t result = call; report(&result); } while (0)
#define EACH_CHANNEL(top, function, ...)         \
  VECTOR(function(__VA_ARGS__, ACI_RED, top));   \
  VECTOR(function(__VA_ARGS__, ACI_GREEN, top)); \
  VECTOR(function(__VA_ARGS__, ACI_BLUE, top))

static void calls(void (*report)(const void *)) {
  uint16x8_t a = {0x0000, 0xffff, 0xf800, 0x07e0, 0x001f, 0x1234, 0xa5c3, 0x7bef};
  uint16x8_t b = {0x9e37, 0x79b9, 0x7f4a, 0x7c15, 0xf39c, 0xc060, 0x5ced, 0xc834};
  uint16x8_t c = {0, 1, 0x20, 0x40, 0x55, 0x7f, 0x80, 0xff};
  uint64_t ones[2] = {aci_popc_u32(0xdeadbeef), 0};
  report(ones);
  EACH_CHANNEL(0, aci_unpack, a);
  EACH_CHANNEL(1, aci_unpack, a);
  EACH_CHANNEL(0, aci_unpack_into, b, a);
  EACH_CHANNEL(1, aci_unpack_into, b, a);
  EACH_CHANNEL(0, aci_pack_channel, a, b);
  EACH_CHANNEL(1, aci_pack_channel, a, b);
  VECTOR(aci_pack(c, a, b, 0));
  VECTOR(aci_pack(b, a, b, 1));
  VECTOR(aci_blend(a, b, c));
  VECTOR(aci_blend_m(a, b, c, 0x3fc));
  VECTOR(aci_unpack_m(b, a, ACI_GREEN, 1, 0xf00f));
}

__attribute__((section(".table"))) void (*table)(void (*)(const void *)) = calls;
