// Written by `cargo xtask import hexagon` from the facts in clang and LLVM.
// Do not edit: corrections belong in ../corrections.td.

let topic = "shift" in {
defm Q6_Vh_vasl_VhR : Hvx<"Vd32.h=vasl(Vu32.h,Rt32)", Vd, [Vu, Rt], "V6_vaslh", [0, 1, 2, 3]>;
defm Q6_Vh_vasl_VhVh : Hvx<"Vd32.h=vasl(Vu32.h,Vv32.h)", Vd, [Vu, Vv], "V6_vaslhv", [0, 1, 2, 3]>;
defm Q6_Vw_vasl_VwR : Hvx<"Vd32.w=vasl(Vu32.w,Rt32)", Vd, [Vu, Rt], "V6_vaslw", [0, 1, 2, 3]>;
defm Q6_Vw_vasl_VwVw : Hvx<"Vd32.w=vasl(Vu32.w,Vv32.w)", Vd, [Vu, Vv], "V6_vaslwv", [0, 1, 2, 3]>;
defm Q6_Vh_vaslacc_VhVhR : Hvx<"Vx32.h+=vasl(Vu32.h,Rt32)", Vx, [Vx, Vu, Rt], "V6_vaslh_acc", [0, 1, 2, 3], 65>;
defm Q6_Vw_vaslacc_VwVwR : Hvx<"Vx32.w+=vasl(Vu32.w,Rt32)", Vx, [Vx, Vu, Rt], "V6_vaslw_acc", [0, 1, 2, 3]>;
defm Q6_Vh_vasr_VhR : Hvx<"Vd32.h=vasr(Vu32.h,Rt32)", Vd, [Vu, Rt], "V6_vasrh", [0, 1, 2, 3]>;
defm Q6_Vh_vasr_VhVh : Hvx<"Vd32.h=vasr(Vu32.h,Vv32.h)", Vd, [Vu, Vv], "V6_vasrhv", [0, 1, 2, 3]>;
defm Q6_Vb_vasr_VhVhR_rnd_sat : Hvx<"Vd32.b=vasr(Vu32.h,Vv32.h,Rt8):rnd:sat", Vd, [Vu, Vv, Rt8], "V6_vasrhbrndsat", [0, 1, 2, 3]>;
defm Q6_Vub_vasr_VhVhR_rnd_sat : Hvx<"Vd32.ub=vasr(Vu32.h,Vv32.h,Rt8):rnd:sat", Vd, [Vu, Vv, Rt8], "V6_vasrhubrndsat", [0, 1, 2, 3]>;
defm Q6_Vb_vasr_VhVhR_sat : Hvx<"Vd32.b=vasr(Vu32.h,Vv32.h,Rt8):sat", Vd, [Vu, Vv, Rt8], "V6_vasrhbsat", [0, 1, 2, 3], 62>;
defm Q6_Vub_vasr_VhVhR_sat : Hvx<"Vd32.ub=vasr(Vu32.h,Vv32.h,Rt8):sat", Vd, [Vu, Vv, Rt8], "V6_vasrhubsat", [0, 1, 2, 3]>;
defm Q6_Vub_vasr_VuhVuhR_rnd_sat : Hvx<"Vd32.ub=vasr(Vu32.uh,Vv32.uh,Rt8):rnd:sat", Vd, [Vu, Vv, Rt8], "V6_vasruhubrndsat", [0, 1, 2, 3], 65>;
defm Q6_Vub_vasr_VuhVuhR_sat : Hvx<"Vd32.ub=vasr(Vu32.uh,Vv32.uh,Rt8):sat", Vd, [Vu, Vv, Rt8], "V6_vasruhubsat", [0, 1, 2, 3], 65>;
defm Q6_Vuh_vasr_VuwVuwR_rnd_sat : Hvx<"Vd32.uh=vasr(Vu32.uw,Vv32.uw,Rt8):rnd:sat", Vd, [Vu, Vv, Rt8], "V6_vasruwuhrndsat", [0, 1, 2, 3], 62>;
defm Q6_Vuh_vasr_VuwVuwR_sat : Hvx<"Vd32.uh=vasr(Vu32.uw,Vv32.uw,Rt8):sat", Vd, [Vu, Vv, Rt8], "V6_vasruwuhsat", [0, 1, 2, 3], 65>;
defm Q6_Vw_vasr_VwR : Hvx<"Vd32.w=vasr(Vu32.w,Rt32)", Vd, [Vu, Rt], "V6_vasrw", [0, 1, 2, 3]>;
defm Q6_Vw_vasr_VwVw : Hvx<"Vd32.w=vasr(Vu32.w,Vv32.w)", Vd, [Vu, Vv], "V6_vasrwv", [0, 1, 2, 3]>;
defm Q6_Vh_vasr_VwVwR : Hvx<"Vd32.h=vasr(Vu32.w,Vv32.w,Rt8)", Vd, [Vu, Vv, Rt8], "V6_vasrwh", [0, 1, 2, 3]>;
defm Q6_Vh_vasr_VwVwR_rnd_sat : Hvx<"Vd32.h=vasr(Vu32.w,Vv32.w,Rt8):rnd:sat", Vd, [Vu, Vv, Rt8], "V6_vasrwhrndsat", [0, 1, 2, 3]>;
defm Q6_Vuh_vasr_VwVwR_rnd_sat : Hvx<"Vd32.uh=vasr(Vu32.w,Vv32.w,Rt8):rnd:sat", Vd, [Vu, Vv, Rt8], "V6_vasrwuhrndsat", [0, 1, 2, 3], 62>;
defm Q6_Vh_vasr_VwVwR_sat : Hvx<"Vd32.h=vasr(Vu32.w,Vv32.w,Rt8):sat", Vd, [Vu, Vv, Rt8], "V6_vasrwhsat", [0, 1, 2, 3]>;
defm Q6_Vuh_vasr_VwVwR_sat : Hvx<"Vd32.uh=vasr(Vu32.w,Vv32.w,Rt8):sat", Vd, [Vu, Vv, Rt8], "V6_vasrwuhsat", [0, 1, 2, 3]>;
defm Q6_Vub_vasr_WuhVub_rnd_sat : Hvx<"Vd32.ub=vasr(Vuu32.uh,Vv32.ub):rnd:sat", Vd, [Vuu, Vv], "V6_vasrvuhubrndsat", [0, 1, 2, 3], 69>;
defm Q6_Vub_vasr_WuhVub_sat : Hvx<"Vd32.ub=vasr(Vuu32.uh,Vv32.ub):sat", Vd, [Vuu, Vv], "V6_vasrvuhubsat", [0, 1, 2, 3], 69>;
defm Q6_Vuh_vasr_WwVuh_rnd_sat : Hvx<"Vd32.uh=vasr(Vuu32.w,Vv32.uh):rnd:sat", Vd, [Vuu, Vv], "V6_vasrvwuhrndsat", [0, 1, 2, 3], 69>;
defm Q6_Vuh_vasr_WwVuh_sat : Hvx<"Vd32.uh=vasr(Vuu32.w,Vv32.uh):sat", Vd, [Vuu, Vv], "V6_vasrvwuhsat", [0, 1, 2, 3], 69>;
defm Q6_Vh_vasracc_VhVhR : Hvx<"Vx32.h+=vasr(Vu32.h,Rt32)", Vx, [Vx, Vu, Rt], "V6_vasrh_acc", [0, 1, 2, 3], 65>;
defm Q6_Vw_vasracc_VwVwR : Hvx<"Vx32.w+=vasr(Vu32.w,Rt32)", Vx, [Vx, Vu, Rt], "V6_vasrw_acc", [0, 1, 2, 3]>;
defm Q6_Ww_vasrinto_WwVwVw : Hvx<"Vxx32.w=vasrinto(Vu32.w,Vv32.w)", Vxx, [Vxx, Vu, Vv], "V6_vasr_into", [0, 1, 2, 3], 66>;
defm Q6_Vh_vlsr_VhVh : Hvx<"Vd32.h=vlsr(Vu32.h,Vv32.h)", Vd, [Vu, Vv], "V6_vlsrhv", [0, 1, 2, 3]>;
defm Q6_Vub_vlsr_VubR : Hvx<"Vd32.ub=vlsr(Vu32.ub,Rt32)", Vd, [Vu, Rt], "V6_vlsrb", [0, 1, 2, 3], 62>;
defm Q6_Vuh_vlsr_VuhR : Hvx<"Vd32.uh=vlsr(Vu32.uh,Rt32)", Vd, [Vu, Rt], "V6_vlsrh", [0, 1, 2, 3]>;
defm Q6_Vuw_vlsr_VuwR : Hvx<"Vd32.uw=vlsr(Vu32.uw,Rt32)", Vd, [Vu, Rt], "V6_vlsrw", [0, 1, 2, 3]>;
defm Q6_Vw_vlsr_VwVw : Hvx<"Vd32.w=vlsr(Vu32.w,Vv32.w)", Vd, [Vu, Vv], "V6_vlsrwv", [0, 1, 2, 3]>;
defm Q6_Vuw_vrotr_VuwVuw : Hvx<"Vd32.uw=vrotr(Vu32.uw,Vv32.uw)", Vd, [Vu, Vv], "V6_vrotr", [0, 1, 2, 3], 66>;
}
