// Written by `cargo xtask import hexagon` from the facts in clang and LLVM.
// Do not edit: corrections belong in ../corrections.td.

let topic = "memory" in {
defm Q6_vgather_AQRMVh : Gather<"if (Qs4) vtmp.h=vgather(Rt32,Mu2,Vv32.h).h", NoResult, [Rs_vector, Qs, Rt_gathered, Mu, Vv], "V6_vgathermhq", [0, 1], 65>;
defm Q6_vgather_AQRMVw : Gather<"if (Qs4) vtmp.w=vgather(Rt32,Mu2,Vv32.w).w", NoResult, [Rs_vector, Qs, Rt_gathered, Mu, Vv], "V6_vgathermwq", [0, 1], 65>;
defm Q6_vgather_AQRMWw : Gather<"if (Qs4) vtmp.h=vgather(Rt32,Mu2,Vvv32.w).h", NoResult, [Rs_vector, Qs, Rt_gathered, Mu, Vvv], "V6_vgathermhwq", [0, 1], 65>;
defm Q6_vgather_ARMVh : Gather<"vtmp.h=vgather(Rt32,Mu2,Vv32.h).h", NoResult, [Rs_vector, Rt_gathered, Mu, Vv], "V6_vgathermh", [0, 1], 65>;
defm Q6_vgather_ARMVw : Gather<"vtmp.w=vgather(Rt32,Mu2,Vv32.w).w", NoResult, [Rs_vector, Rt_gathered, Mu, Vv], "V6_vgathermw", [0, 1], 65>;
defm Q6_vgather_ARMWw : Gather<"vtmp.h=vgather(Rt32,Mu2,Vvv32.w).h", NoResult, [Rs_vector, Rt_gathered, Mu, Vvv], "V6_vgathermhw", [0, 1], 65>;
defm Q6_vmaskedstorenq_QAV : PredicatedStore<"if (!Qv4) vmem(Rt32+#0)=Vs32", NoResult, [Qv, Rt_vector, Vs], "V6_vmaskedstorenq", [0]>;
defm Q6_vmaskedstorentnq_QAV : PredicatedStore<"if (!Qv4) vmem(Rt32+#0):nt=Vs32", NoResult, [Qv, Rt_vector, Vs], "V6_vmaskedstorentnq", [0]>;
defm Q6_vmaskedstorentq_QAV : PredicatedStore<"if (Qv4) vmem(Rt32+#0):nt=Vs32", NoResult, [Qv, Rt_vector, Vs], "V6_vmaskedstorentq", [0]>;
defm Q6_vmaskedstoreq_QAV : PredicatedStore<"if (Qv4) vmem(Rt32+#0)=Vs32", NoResult, [Qv, Rt_vector, Vs], "V6_vmaskedstoreq", [0]>;
defm Q6_vmem_QRIV : PredicatedStore<"if (Qv4) vmem(Rt32+#s4)=Vs32", NoResult, [Qv, Rt_vector, Vs], "V6_vS32b_qpred_ai", [0]>;
defm Q6_vmem_QRIV_nt : PredicatedStore<"if (Qv4) vmem(Rt32+#s4):nt=Vs32", NoResult, [Qv, Rt_vector, Vs], "V6_vS32b_nt_qpred_ai", [0]>;
defm Q6_vmem_QnRIV : PredicatedStore<"if (!Qv4) vmem(Rt32+#s4)=Vs32", NoResult, [Qv, Rt_vector, Vs], "V6_vS32b_nqpred_ai", [0]>;
defm Q6_vmem_QnRIV_nt : PredicatedStore<"if (!Qv4) vmem(Rt32+#s4):nt=Vs32", NoResult, [Qv, Rt_vector, Vs], "V6_vS32b_nt_nqpred_ai", [0]>;
defm Q6_vscatter_QRMVhV : Scatter<"if (Qs4) vscatter(Rt32,Mu2,Vv32.h).h=Vw32", NoResult, [Qs, Rt_scattered, Mu, Vv, Vw], "V6_vscattermhq", [0], 65>;
defm Q6_vscatter_QRMVwV : Scatter<"if (Qs4) vscatter(Rt32,Mu2,Vv32.w).w=Vw32", NoResult, [Qs, Rt_scattered, Mu, Vv, Vw], "V6_vscattermwq", [0], 65>;
defm Q6_vscatter_QRMWwV : Scatter<"if (Qs4) vscatter(Rt32,Mu2,Vvv32.w).h=Vw32", NoResult, [Qs, Rt_scattered, Mu, Vvv, Vw], "V6_vscattermhwq", [0], 65>;
defm Q6_vscatter_RMVhV : Scatter<"vscatter(Rt32,Mu2,Vv32.h).h=Vw32", NoResult, [Rt_scattered, Mu, Vv, Vw], "V6_vscattermh", [0], 65>;
defm Q6_vscatter_RMVwV : Scatter<"vscatter(Rt32,Mu2,Vv32.w).w=Vw32", NoResult, [Rt_scattered, Mu, Vv, Vw], "V6_vscattermw", [0], 65>;
defm Q6_vscatter_RMWwV : Scatter<"vscatter(Rt32,Mu2,Vvv32.w).h=Vw32", NoResult, [Rt_scattered, Mu, Vvv, Vw], "V6_vscattermhw", [0], 65>;
defm Q6_vscatteracc_RMVhV : Scatter<"vscatter(Rt32,Mu2,Vv32.h).h+=Vw32", NoResult, [Rt_scattered, Mu, Vv, Vw], "V6_vscattermh_add", [0], 65>;
defm Q6_vscatteracc_RMVwV : Scatter<"vscatter(Rt32,Mu2,Vv32.w).w+=Vw32", NoResult, [Rt_scattered, Mu, Vv, Vw], "V6_vscattermw_add", [0], 65>;
defm Q6_vscatteracc_RMWwV : Scatter<"vscatter(Rt32,Mu2,Vvv32.w).h+=Vw32", NoResult, [Rt_scattered, Mu, Vvv, Vw], "V6_vscattermhw_add", [0], 65>;
}
