// Written by `cargo xtask import hexagon` from the facts in clang and LLVM.
// Do not edit: corrections belong in ../corrections.td.

let topic = "audio" in {
def Q6_R_clip_RI : Scalar<"Rd32=clip(Rs32,#u5)", Rd, [Rs, Iu5], "A7_clip", [2, 3], 67, [Audio]>;
def Q6_P_cmpyiw_PP : Scalar<"Rdd32=cmpyiw(Rss32,Rtt32)", Rdd, [Rss, Rtt], "M7_dcmpyiw", [3], 67, [Audio]>;
def Q6_P_cmpyiw_PP_conj : Scalar<"Rdd32=cmpyiw(Rss32,Rtt32*)", Rdd, [Rss, Rtt], "M7_dcmpyiwc", [3], 67, [Audio]>;
def Q6_R_cmpyiw_PP_conj_s1_rnd_sat : Scalar<"Rd32=cmpyiw(Rss32,Rtt32*):<<1:rnd:sat", Rd, [Rss, Rtt], "M7_wcmpyiwc_rnd", [3], 67, [Audio]>;
def Q6_R_cmpyiw_PP_conj_s1_sat : Scalar<"Rd32=cmpyiw(Rss32,Rtt32*):<<1:sat", Rd, [Rss, Rtt], "M7_wcmpyiwc", [3], 67, [Audio]>;
def Q6_R_cmpyiw_PP_s1_rnd_sat : Scalar<"Rd32=cmpyiw(Rss32,Rtt32):<<1:rnd:sat", Rd, [Rss, Rtt], "M7_wcmpyiw_rnd", [3], 67, [Audio]>;
def Q6_R_cmpyiw_PP_s1_sat : Scalar<"Rd32=cmpyiw(Rss32,Rtt32):<<1:sat", Rd, [Rss, Rtt], "M7_wcmpyiw", [3], 67, [Audio]>;
def Q6_P_cmpyiwacc_PP : Scalar<"Rxx32+=cmpyiw(Rss32,Rtt32)", Rxx, [Rxx, Rss, Rtt], "M7_dcmpyiw_acc", [3], 67, [Audio]>;
def Q6_P_cmpyiwacc_PP_conj : Scalar<"Rxx32+=cmpyiw(Rss32,Rtt32*)", Rxx, [Rxx, Rss, Rtt], "M7_dcmpyiwc_acc", [3], 67, [Audio]>;
def Q6_P_cmpyrw_PP : Scalar<"Rdd32=cmpyrw(Rss32,Rtt32)", Rdd, [Rss, Rtt], "M7_dcmpyrw", [3], 67, [Audio]>;
def Q6_P_cmpyrw_PP_conj : Scalar<"Rdd32=cmpyrw(Rss32,Rtt32*)", Rdd, [Rss, Rtt], "M7_dcmpyrwc", [3], 67, [Audio]>;
def Q6_R_cmpyrw_PP_conj_s1_rnd_sat : Scalar<"Rd32=cmpyrw(Rss32,Rtt32*):<<1:rnd:sat", Rd, [Rss, Rtt], "M7_wcmpyrwc_rnd", [3], 67, [Audio]>;
def Q6_R_cmpyrw_PP_conj_s1_sat : Scalar<"Rd32=cmpyrw(Rss32,Rtt32*):<<1:sat", Rd, [Rss, Rtt], "M7_wcmpyrwc", [3], 67, [Audio]>;
def Q6_R_cmpyrw_PP_s1_rnd_sat : Scalar<"Rd32=cmpyrw(Rss32,Rtt32):<<1:rnd:sat", Rd, [Rss, Rtt], "M7_wcmpyrw_rnd", [3], 67, [Audio]>;
def Q6_R_cmpyrw_PP_s1_sat : Scalar<"Rd32=cmpyrw(Rss32,Rtt32):<<1:sat", Rd, [Rss, Rtt], "M7_wcmpyrw", [3], 67, [Audio]>;
def Q6_P_cmpyrwacc_PP : Scalar<"Rxx32+=cmpyrw(Rss32,Rtt32)", Rxx, [Rxx, Rss, Rtt], "M7_dcmpyrw_acc", [3], 67, [Audio]>;
def Q6_P_cmpyrwacc_PP_conj : Scalar<"Rxx32+=cmpyrw(Rss32,Rtt32*)", Rxx, [Rxx, Rss, Rtt], "M7_dcmpyrwc_acc", [3], 67, [Audio]>;
def Q6_P_cround_PI : Scalar<"Rdd32=cround(Rss32,#u6)", Rdd, [Rss, Iu6], "A7_croundd_ri", [2, 3], 67, [Audio]>;
def Q6_P_cround_PR : Scalar<"Rdd32=cround(Rss32,Rt32)", Rdd, [Rss, Rt], "A7_croundd_rr", [2, 3], 67, [Audio]>;
def Q6_P_vclip_PI : Scalar<"Rdd32=vclip(Rss32,#u5)", Rdd, [Rss, Iu5], "A7_vclip", [2, 3], 67, [Audio]>;
def Q6_P_vdmpyw_PP : Scalar<"Rdd32=vdmpyw(Rss32,Rtt32)", Rdd, [Rss, Rtt], "M7_vdmpy", [3], 67, [Audio]>;
def Q6_P_vdmpywacc_PP : Scalar<"Rxx32+=vdmpyw(Rss32,Rtt32)", Rxx, [Rxx, Rss, Rtt], "M7_vdmpy_acc", [3], 67, [Audio]>;
}
