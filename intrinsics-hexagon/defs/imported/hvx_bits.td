// Written by `cargo xtask import hexagon` from the facts in clang and LLVM.
// Do not edit: corrections belong in ../corrections.td.

let topic = "bits" in {
defm Q6_Vh_vadd_vclb_VhVh : Hvx<"Vd32.h=vadd(vclb(Vu32.h),Vv32.h)", Vd, [Vu, Vv], "V6_vaddclbh", [0, 1, 2, 3], 62>;
defm Q6_Vw_vadd_vclb_VwVw : Hvx<"Vd32.w=vadd(vclb(Vu32.w),Vv32.w)", Vd, [Vu, Vv], "V6_vaddclbw", [0, 1, 2, 3], 62>;
defm Q6_V_vand_VV : Hvx<"Vd32=vand(Vu32,Vv32)", Vd, [Vu, Vv], "V6_vand", [0, 1, 2, 3]>;
defm Q6_Vuh_vcl0_Vuh : Hvx<"Vd32.uh=vcl0(Vu32.uh)", Vd, [Vu], "V6_vcl0h", [0, 1, 2, 3]>;
defm Q6_Vuw_vcl0_Vuw : Hvx<"Vd32.uw=vcl0(Vu32.uw)", Vd, [Vu], "V6_vcl0w", [0, 1, 2, 3]>;
defm Q6_Vh_vnormamt_Vh : Hvx<"Vd32.h=vnormamt(Vu32.h)", Vd, [Vu], "V6_vnormamth", [0, 1, 2, 3]>;
defm Q6_Vw_vnormamt_Vw : Hvx<"Vd32.w=vnormamt(Vu32.w)", Vd, [Vu], "V6_vnormamtw", [0, 1, 2, 3]>;
defm Q6_V_vnot_V : Hvx<"Vd32=vnot(Vu32)", Vd, [Vu], "V6_vnot", [0, 1, 2, 3]>;
defm Q6_V_vor_VV : Hvx<"Vd32=vor(Vu32,Vv32)", Vd, [Vu, Vv], "V6_vor", [0, 1, 2, 3]>;
defm Q6_Vh_vpopcount_Vh : Hvx<"Vd32.h=vpopcount(Vu32.h)", Vd, [Vu], "V6_vpopcounth", [0, 1, 2, 3]>;
defm Q6_V_vxor_VV : Hvx<"Vd32=vxor(Vu32,Vv32)", Vd, [Vu, Vv], "V6_vxor", [0, 1, 2, 3]>;
}
