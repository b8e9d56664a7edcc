// Most shims call clang's intrinsic of the same name. These are the others. Each
// macro takes the name's suffix and the bits of a lane, and then the operands.

def Shims : BitcodeLibrary<HeliumTargets, [{
  #include <arm_mve.h>

  // clang crashes on a predicated shift by the whole lane. One more bit changes nothing then.
  #define OWN_vshrq_m_n(t, bits, inactive, a, imm, p) \
    (imm == bits ? vshrq_m_n_##t(inactive, vshrq_n_##t(a, bits), 1, p) : vshrq_m_n_##t(inactive, a, imm, p))
  #define OWN_vshrq_x_n(t, bits, a, imm, p) (imm == bits ? vshrq_n_##t(a, bits) : vshrq_x_n_##t(a, imm, p))

  // A thousand cases each would be too large. Once the pattern is constant, this is clang's code.
  #define OWN_vbicq_n(t, bits, a, imm) vbicq_##t(a, vdupq_n_##t(imm))
  #define OWN_vorrq_n(t, bits, a, imm) vorrq_##t(a, vdupq_n_##t(imm))
  #define OWN_vmvnq_n(t, bits, imm) vdupq_n_##t(~imm)
  #define OWN_vbicq_m_n(t, bits, a, imm, p) vpselq_##t(OWN_vbicq_n(t, bits, a, imm), a, p)
  #define OWN_vorrq_m_n(t, bits, a, imm, p) vpselq_##t(OWN_vorrq_n(t, bits, a, imm), a, p)
  #define OWN_vmvnq_m_n(t, bits, inactive, imm, p) vpselq_##t(vdupq_n_##t(~imm), inactive, p)

  // clang leaves the other lanes undefined, which no value may be in safe Rust.
  #define OWN_vmvnq_x_n(t, bits, imm, p) vdupq_n_##t(~imm)
  #define OWN_vdupq_x_n(t, bits, a, p) vdupq_n_##t(a)

  // clang converts as C does, which is undefined where the instruction saturates. LLVM 22 also merges C's conversion with a
  // product by a power of two, and may then encode a register's number in place of the power.
  #define CONVERSIONS(bits, lanes, sign, integer) \
    integer##bits##x##lanes##_t to_##sign##bits(float##bits##x##lanes##_t, int) \
      __asm__("llvm.arm.mve.vcvt.int.fp.v" #lanes "i" #bits ".v" #lanes "f" #bits); \
    float##bits##x##lanes##_t from_##sign##bits(integer##bits##x##lanes##_t, int) \
      __asm__("llvm.arm.mve.vcvt.fp.int.v" #lanes "f" #bits ".v" #lanes "i" #bits);
  CONVERSIONS(16, 8, s, int)
  CONVERSIONS(16, 8, u, uint)
  CONVERSIONS(32, 4, s, int)
  CONVERSIONS(32, 4, u, uint)
  #define OWN_vcvtq(t, bits, a) CONVERT_##t(a)
  #define CONVERT_s16_f16(a) to_s16(a, 0)
  #define CONVERT_f16_s16(a) from_s16(a, 0)
  #define CONVERT_u16_f16(a) to_u16(a, 1)
  #define CONVERT_f16_u16(a) from_u16(a, 1)
  #define CONVERT_s32_f32(a) to_s32(a, 0)
  #define CONVERT_f32_s32(a) from_s32(a, 0)
  #define CONVERT_u32_f32(a) to_u32(a, 1)
  #define CONVERT_f32_u32(a) from_u32(a, 1)
}]>;
