// Written by `cargo xtask import hexagon` from the facts in clang and LLVM.
// Do not edit: corrections belong in ../corrections.td.

let topic = "permute" in {
def Q6_P_combine_II : Scalar<"Rdd32=combine(#s8,#S8)", Rdd, [Is8, IS8], "A2_combineii", [0, 1, 2, 3]>;
def Q6_P_combine_IR : Scalar<"Rdd32=combine(#s8,Rs32)", Rdd, [Is8, Rs], "A4_combineir", [0, 1, 2, 3]>;
def Q6_P_combine_RI : Scalar<"Rdd32=combine(Rs32,#s8)", Rdd, [Rs, Is8], "A4_combineri", [0, 1, 2, 3]>;
def Q6_P_combine_RR : Scalar<"Rdd32=combine(Rs32,Rt32)", Rdd, [Rs, Rt], "A2_combinew", [0, 1, 2, 3]>;
def Q6_R_combine_RhRh : Scalar<"Rd32=combine(Rt32.h,Rs32.h)", Rd, [Rt, Rs], "A2_combine_hh", [0, 1, 2, 3]>;
def Q6_R_combine_RhRl : Scalar<"Rd32=combine(Rt32.h,Rs32.l)", Rd, [Rt, Rs], "A2_combine_hl", [0, 1, 2, 3]>;
def Q6_R_combine_RlRh : Scalar<"Rd32=combine(Rt32.l,Rs32.h)", Rd, [Rt, Rs], "A2_combine_lh", [0, 1, 2, 3]>;
def Q6_R_combine_RlRl : Scalar<"Rd32=combine(Rt32.l,Rs32.l)", Rd, [Rt, Rs], "A2_combine_ll", [0, 1, 2, 3]>;
def Q6_P_packhl_RR : Scalar<"Rdd32=packhl(Rs32,Rt32)", Rdd, [Rs, Rt], "S2_packhl", [0, 1, 2, 3]>;
def Q6_P_shuffeb_PP : Scalar<"Rdd32=shuffeb(Rss32,Rtt32)", Rdd, [Rss, Rtt], "S2_shuffeb", [2, 3]>;
def Q6_P_shuffeh_PP : Scalar<"Rdd32=shuffeh(Rss32,Rtt32)", Rdd, [Rss, Rtt], "S2_shuffeh", [2, 3]>;
def Q6_P_shuffob_PP : Scalar<"Rdd32=shuffob(Rtt32,Rss32)", Rdd, [Rtt, Rss], "S2_shuffob", [2, 3]>;
def Q6_P_shuffoh_PP : Scalar<"Rdd32=shuffoh(Rtt32,Rss32)", Rdd, [Rtt, Rss], "S2_shuffoh", [2, 3]>;
def Q6_R_swiz_R : Scalar<"Rd32=swiz(Rs32)", Rd, [Rs], "A2_swiz", [2, 3]>;
def Q6_P_valignb_PPI : Scalar<"Rdd32=valignb(Rtt32,Rss32,#u3)", Rdd, [Rtt, Rss, Iu3], "S2_valignib", [2, 3]>;
def Q6_P_vsplatb_R : Scalar<"Rdd32=vsplatb(Rs32)", Rdd, [Rs], "S6_vsplatrbp", [2, 3], 62>;
def Q6_R_vsplatb_R : Scalar<"Rd32=vsplatb(Rs32)", Rd, [Rs], "S2_vsplatrb", [2, 3]>;
def Q6_P_vsplath_R : Scalar<"Rdd32=vsplath(Rs32)", Rdd, [Rs], "S2_vsplatrh", [2, 3]>;
def Q6_P_vspliceb_PPI : Scalar<"Rdd32=vspliceb(Rss32,Rtt32,#u3)", Rdd, [Rss, Rtt, Iu3], "S2_vspliceib", [2, 3]>;
def Q6_R_vtrunehb_P : Scalar<"Rd32=vtrunehb(Rss32)", Rd, [Rss], "S2_vtrunehb", [2, 3]>;
def Q6_P_vtrunehb_PP : Scalar<"Rdd32=vtrunehb(Rss32,Rtt32)", Rdd, [Rss, Rtt], "S6_vtrunehb_ppp", [2, 3], 62>;
def Q6_P_vtrunewh_PP : Scalar<"Rdd32=vtrunewh(Rss32,Rtt32)", Rdd, [Rss, Rtt], "S2_vtrunewh", [2, 3]>;
def Q6_R_vtrunohb_P : Scalar<"Rd32=vtrunohb(Rss32)", Rd, [Rss], "S2_vtrunohb", [2, 3]>;
def Q6_P_vtrunohb_PP : Scalar<"Rdd32=vtrunohb(Rss32,Rtt32)", Rdd, [Rss, Rtt], "S6_vtrunohb_ppp", [2, 3], 62>;
def Q6_P_vtrunowh_PP : Scalar<"Rdd32=vtrunowh(Rss32,Rtt32)", Rdd, [Rss, Rtt], "S2_vtrunowh", [2, 3]>;
}
