// What clang's headers and LLVM's intrinsics do not say. Each record is named
// after an intrinsic, and the classes look it up by that name.

//------------------------------------------------------------------------------
// Immediates that a constant extender widens to 32 bits
//------------------------------------------------------------------------------

class Extended<Literal operand_> { Literal operand = operand_; }

multiclass Extends<Literal operand, list<string> intrinsics> {
  foreach intrinsic = intrinsics in
    def NAME # intrinsic : Extended<operand>;
}

defm extended_ : Extends<Im9, ["Q6_R_mpyi_RI"]>;
defm extended_ : Extends<Is6, ["Q6_R_add_add_RRI", "Q6_R_add_sub_RIR"]>;
defm extended_ : Extends<Is8, [
    "Q6_P_combine_II", "Q6_p_cmph_eq_RI", "Q6_p_cmph_gt_RI", "Q6_P_combine_IR",
    "Q6_P_combine_RI", "Q6_R_cmp_eq_RI", "Q6_R_not_cmp_eq_RI", "Q6_p_cmp_ge_RI", "Q6_R_mux_pII",
    "Q6_R_mux_pRI", "Q6_R_mux_pIR", "Q6_R_addacc_RI", "Q6_R_addnac_RI"]>;
defm extended_ : Extends<Is10, [
    "Q6_R_and_RI", "Q6_R_or_RI", "Q6_R_sub_IR", "Q6_p_cmp_eq_RI", "Q6_p_cmp_gt_RI",
    "Q6_p_not_cmp_gt_RI", "Q6_p_not_cmp_eq_RI", "Q6_R_andor_RI", "Q6_R_or_and_RRI",
    "Q6_R_oror_RI"]>;
defm extended_ : Extends<Is16, ["Q6_R_add_RI", "Q6_R_equals_I"]>;
defm extended_ : Extends<Iu6, ["Q6_R_add_mpyi_IRI", "Q6_R_add_mpyi_RRI", "Q6_R_add_mpyi_IRR"]>;
defm extended_ : Extends<Iu7, ["Q6_p_cmpb_gtu_RI", "Q6_p_cmph_gtu_RI"]>;
defm extended_ : Extends<Iu8, [
    "Q6_p_cmp_geu_RI", "Q6_R_mpyinac_RI", "Q6_R_mpyiacc_RI", "Q6_R_add_asl_IRI",
    "Q6_R_add_lsr_IRI", "Q6_R_and_asl_IRI", "Q6_R_and_lsr_IRI", "Q6_R_or_asl_IRI",
    "Q6_R_or_lsr_IRI", "Q6_R_sub_asl_IRI", "Q6_R_sub_lsr_IRI"]>;
defm extended_ : Extends<Iu9, ["Q6_p_cmp_gtu_RI", "Q6_p_not_cmp_gtu_RI"]>;

// These are aliases, which the assembler does not extend. `text` is what they
// stand for, and `if_zero` the same where the immediate is zero.
class Respelt<string text_, string if_zero = ""> {
  string text = text_;
  string any = !if(!empty(if_zero), text_, ".if ${iu8}\n" # text_ # "\n.else\n" # if_zero # "\n.endif");
}

def NotRespelt : Respelt<"">;
def respelt_Q6_R_mpyi_RI : Respelt<"Rd32=+mpyi(Rs32,#m9)">;
def respelt_Q6_p_cmp_ge_RI : Respelt<"Pd4=cmp.gt(Rs32,#s8-1)">;
def respelt_Q6_p_cmp_geu_RI : Respelt<"Pd4=cmp.gtu(Rs32,#u8-1)", "Pd4=cmp.eq(Rs32,Rs32)">;

//------------------------------------------------------------------------------
// Instructions that keep LLVM's intrinsic under the `asm` feature
//------------------------------------------------------------------------------

class NotInAssembler;

// They only name a pair's halves.
def not_in_assembler_Q6_V_hi_W : NotInAssembler;
def not_in_assembler_Q6_V_lo_W : NotInAssembler;
// LLVM 22 takes `v0.hf:rnd` for a malformed pair.
def not_in_assembler_Q6_Vh_equals_Vhf_rnd : NotInAssembler;

//------------------------------------------------------------------------------
// Remarks for the documentation
//------------------------------------------------------------------------------

class Remark<string text_> { string text = text_; }

def remark_Q6_p_cmp_ge_RI : Remark<
    "The instruction is `cmp.gt` with the immediate less one, so the least 32-bit value wraps and the result is then always false, as it is with clang.">;

// Doubts about the reference values that the host model follows.
def remark_Q6_Vsf_vdmpyacc_VsfVhfVhf : Remark<"The host model rounds once. One of Qualcomm's emulators rounds the dot product first.">;
def remark_Q6_Vbf_vcvt_VsfVsf : Remark<"On a host, a finite number that is too large gives infinity. One of Qualcomm's emulators gives NaN.">;
foreach lanes = ["Vhf", "Vsf"] in
  foreach name = [lanes # "_vmax_", lanes # "_vmin_", "Q_vcmp_gt_", "Q_vcmp_gtand_Q", "Q_vcmp_gtor_Q", "Q_vcmp_gtxacc_Q"] in
    def "remark_Q6_" # name # lanes # lanes : Remark<"The reference claims this order of NaN only up to v73.">;

//------------------------------------------------------------------------------
// Instructions that QEMU 10.0 cannot execute
//------------------------------------------------------------------------------

class NotInQemu;

// It aborts on these.
foreach intrinsic = [
    "Q6_Q_vcmp_eq_VhfVhf", "Q6_Q_vcmp_eq_VsfVsf", "Q6_Q_vcmp_eqand_QVhfVhf",
    "Q6_Q_vcmp_eqand_QVsfVsf", "Q6_Q_vcmp_eqor_QVhfVhf", "Q6_Q_vcmp_eqor_QVsfVsf",
    "Q6_Q_vcmp_eqxacc_QVhfVhf", "Q6_Q_vcmp_eqxacc_QVsfVsf", "Q6_Q_vcmp_gt_VbfVbf",
    "Q6_Q_vcmp_gt_VhfVhf", "Q6_Q_vcmp_gt_VsfVsf", "Q6_Q_vcmp_gtand_QVbfVbf",
    "Q6_Q_vcmp_gtand_QVhfVhf", "Q6_Q_vcmp_gtand_QVsfVsf", "Q6_Q_vcmp_gtor_QVbfVbf",
    "Q6_Q_vcmp_gtor_QVhfVhf", "Q6_Q_vcmp_gtor_QVsfVsf", "Q6_Q_vcmp_gtxacc_QVbfVbf",
    "Q6_Q_vcmp_gtxacc_QVhfVhf", "Q6_Q_vcmp_gtxacc_QVsfVsf", "Q6_R_dmpause", "Q6_R_dmpoll",
    "Q6_R_dmwait", "Q6_V_equals_Vqf16", "Q6_V_vabs_V", "Q6_V_valign4_VVR", "Q6_V_vcvt_VhfVhf",
    "Q6_V_vfmax_VV", "Q6_V_vfmin_VV", "Q6_V_vfneg_V", "Q6_V_vgetqfext_VR",
    "Q6_V_vgetqfextor_VVR", "Q6_V_vmerge_VVw", "Q6_V_vsetqfext_VR", "Q6_Vb_vcvt2_VhfVhf",
    "Q6_Vb_vcvt_VhfVhf", "Q6_Vbf_equals_Wqf32", "Q6_Vbf_vcvt_VsfVsf", "Q6_Vbf_vmax_VbfVbf",
    "Q6_Vbf_vmin_VbfVbf", "Q6_Vh_equals_Vhf_rnd", "Q6_Vhf_equals_Vqf16", "Q6_Vhf_equals_Wqf32",
    "Q6_Vhf_vabs_Vhf", "Q6_Vhf_vadd_VhfVhf", "Q6_Vhf_vcvt_Vh", "Q6_Vhf_vcvt_VsfVsf",
    "Q6_Vhf_vcvt_Vuh", "Q6_Vhf_vfmax_VhfVhf", "Q6_Vhf_vfmin_VhfVhf", "Q6_Vhf_vmax_VhfVhf",
    "Q6_Vhf_vmin_VhfVhf", "Q6_Vhf_vmpy_VhfVhf", "Q6_Vhf_vmpyacc_VhfVhfVhf",
    "Q6_Vhf_vsub_VhfVhf", "Q6_Vqf16_equals_Vhf", "Q6_Vqf16_equals_Vqf16", "Q6_Vqf16_vabs_Vhf",
    "Q6_Vqf16_vabs_Vqf16", "Q6_Vqf16_vadd_VhfVhf", "Q6_Vqf16_vadd_Vqf16Vhf",
    "Q6_Vqf16_vadd_Vqf16Vqf16", "Q6_Vqf16_vmpy_VhfVhf", "Q6_Vqf16_vmpy_Vqf16Vhf",
    "Q6_Vqf16_vmpy_Vqf16Vqf16", "Q6_Vqf16_vsub_VhfVhf", "Q6_Vqf16_vsub_Vqf16Vhf",
    "Q6_Vqf16_vsub_Vqf16Vqf16", "Q6_Vqf32_vabs_Vqf32", "Q6_Vqf32_vabs_Vsf",
    "Q6_Vqf32_vadd_Vqf32Vqf32", "Q6_Vqf32_vadd_Vqf32Vsf", "Q6_Vqf32_vadd_VsfVsf",
    "Q6_Vqf32_vmpy_Vqf32Vqf32", "Q6_Vqf32_vmpy_VsfVsf", "Q6_Vqf32_vsub_Vqf32Vqf32",
    "Q6_Vqf32_vsub_Vqf32Vsf", "Q6_Vqf32_vsub_VsfVsf", "Q6_Vsf_vabs_Vsf", "Q6_Vsf_vadd_VsfVsf",
    "Q6_Vsf_vdmpy_VhfVhf", "Q6_Vsf_vdmpyacc_VsfVhfVhf", "Q6_Vsf_vfmax_VsfVsf",
    "Q6_Vsf_vfmin_VsfVsf", "Q6_Vsf_vmax_VsfVsf", "Q6_Vsf_vmin_VsfVsf", "Q6_Vsf_vmpy_VsfVsf",
    "Q6_Vsf_vsub_VsfVsf", "Q6_Vub_vcvt2_VhfVhf", "Q6_Vub_vcvt_VhfVhf", "Q6_Vw_vilog2_Vhf",
    "Q6_Vw_vilog2_Vsf", "Q6_Whf_vadd_VV", "Q6_Whf_vcvt2_Vb", "Q6_Whf_vcvt2_Vub",
    "Q6_Whf_vcvt_V", "Q6_Whf_vcvt_Vb", "Q6_Whf_vmpy_VV", "Q6_Whf_vmpyacc_WhfVV",
    "Q6_Whf_vsub_VV", "Q6_Wqf16_equals_V", "Q6_Wqf32_vmpy_VhfVhf", "Q6_Wqf32_vmpy_Vqf16Vhf",
    "Q6_Wqf32_vmpy_Vqf16Vqf16", "Q6_Wsf_vadd_VbfVbf", "Q6_Wsf_vadd_VhfVhf", "Q6_Wsf_vcvt_Vhf",
    "Q6_Wsf_vmpy_VbfVbf", "Q6_Wsf_vmpy_VhfVhf", "Q6_Wsf_vmpyacc_WsfVbfVbf",
    "Q6_Wsf_vmpyacc_WsfVhfVhf", "Q6_Wsf_vsub_VbfVbf", "Q6_Wsf_vsub_VhfVhf", "Q6_dmlink_AA",
    "Q6_dmresume_A", "Q6_dmstart_A"] in
  def "not_in_qemu_" # intrinsic : NotInQemu;

// It runs another instruction in place of these, so any two compilers would agree.
foreach intrinsic = [
    "Q6_Vh_equals_Vhf", "Q6_Vh_vcvt_Vhf", "Q6_Vhf_equals_Vh", "Q6_Vhf_vfneg_Vhf",
    "Q6_Vqf16_vmpy_VhfRhf", "Q6_Vqf16_vmpy_Vqf16Rhf", "Q6_Vqf16_vneg_Vhf",
    "Q6_Vqf16_vneg_Vqf16", "Q6_Vqf16_vsub_VhfVqf16", "Q6_Vqf32_equals_Vqf32",
    "Q6_Vqf32_equals_Vsf", "Q6_Vqf32_vmpy_VsfRsf", "Q6_Vqf32_vneg_Vqf32", "Q6_Vqf32_vneg_Vsf",
    "Q6_Vqf32_vsub_VsfVqf32", "Q6_Vsf_equals_Vqf32", "Q6_Vsf_equals_Vw", "Q6_Vsf_vfneg_Vsf",
    "Q6_Vuh_vcvt_Vhf", "Q6_Vw_equals_Vsf", "Q6_Vw_vfmv_Vw", "Q6_Vw_vilog2_Vqf16",
    "Q6_Vw_vilog2_Vqf32", "Q6_Whf_vcvt_Vub"] in
  def "not_in_qemu_" # intrinsic : NotInQemu;

//------------------------------------------------------------------------------
// All that is said of one intrinsic
//------------------------------------------------------------------------------

// A name that is not found stays open until its record is finished, and so does all
// that depends on it. This small record is finished at once.
class Corrections<string q6> {
  bit in_qemu = !not(!exists<NotInQemu>("not_in_qemu_" # q6));
  // The immediate that takes 32 bits, if there is one.
  Operand extended = !if(!exists<Extended>("extended_" # q6),
                         !cast<Operand>(!cast<Extended>("extended_" # q6).operand), NoResult);
  Respelt respelt = !if(!exists<Respelt>("respelt_" # q6), !cast<Respelt>("respelt_" # q6), NotRespelt);
  string remark = !if(!exists<Remark>("remark_" # q6), !cast<Remark>("remark_" # q6).text, "");
}
