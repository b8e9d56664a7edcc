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

  // clang converts as C does, which is undefined where the instruction saturates.
  int16x8_t saturate_s16_f16(float16x8_t) __asm__("llvm.fptosi.sat.v8i16.v8f16");
  uint16x8_t saturate_u16_f16(float16x8_t) __asm__("llvm.fptoui.sat.v8i16.v8f16");
  int32x4_t saturate_s32_f32(float32x4_t) __asm__("llvm.fptosi.sat.v4i32.v4f32");
  uint32x4_t saturate_u32_f32(float32x4_t) __asm__("llvm.fptoui.sat.v4i32.v4f32");
  #define OWN_vcvtq(t, bits, a) saturate_##t(a)
}]>;
