// Written by `cargo xtask import hexagon` from the facts in clang and LLVM.
// Do not edit: corrections belong in ../corrections.td.

let topic = "memory" in {
def Q6_bitrev_load_update_B : ReversedLoadUpdate<memb, "brev_ldb">;
def Q6_bitrev_load_update_D : ReversedLoadUpdate<memd, "brev_ldd">;
def Q6_bitrev_load_update_H : ReversedLoadUpdate<memh, "brev_ldh">;
def Q6_bitrev_load_update_UB : ReversedLoadUpdate<memub, "brev_ldub">;
def Q6_bitrev_load_update_UH : ReversedLoadUpdate<memuh, "brev_lduh">;
def Q6_bitrev_load_update_W : ReversedLoadUpdate<memw, "brev_ldw">;
def Q6_bitrev_store_update_B : ReversedStoreUpdate<memb, "brev_stb">;
def Q6_bitrev_store_update_D : ReversedStoreUpdate<memd, "brev_std">;
def Q6_bitrev_store_update_HH : ReversedStoreUpdate<memh, "brev_sthhi", ".h">;
def Q6_bitrev_store_update_HL : ReversedStoreUpdate<memh, "brev_sth">;
def Q6_bitrev_store_update_W : ReversedStoreUpdate<memw, "brev_stw">;
def Q6_circ_load_update_B : CircularLoadUpdate<memb, "circ_ldb">;
def Q6_circ_load_update_D : CircularLoadUpdate<memd, "circ_ldd">;
def Q6_circ_load_update_H : CircularLoadUpdate<memh, "circ_ldh">;
def Q6_circ_load_update_UB : CircularLoadUpdate<memub, "circ_ldub">;
def Q6_circ_load_update_UH : CircularLoadUpdate<memuh, "circ_lduh">;
def Q6_circ_load_update_W : CircularLoadUpdate<memw, "circ_ldw">;
def Q6_circ_store_update_B : CircularStoreUpdate<memb, "circ_stb">;
def Q6_circ_store_update_D : CircularStoreUpdate<memd, "circ_std">;
def Q6_circ_store_update_HH : CircularStoreUpdate<memh, "circ_sthhi", ".h">;
def Q6_circ_store_update_HL : CircularStoreUpdate<memh, "circ_sth">;
def Q6_circ_store_update_W : CircularStoreUpdate<memw, "circ_stw">;
def Q6_R_memb_IM_circ : Circular<"Rd32=memb(Rx32++#s4:0:circ(Mu2))", Rd, memb, [Is4_0, Mu], "L2_loadrb_pci", [0, 1]>;
def Q6_memb_IMR_circ : Circular<"memb(Rx32++#s4:0:circ(Mu2))=Rt32", NoResult, memb, [Is4_0, Mu, Rt], "S2_storerb_pci", [0, 1]>;
def Q6_R_memb_M_circ : Circular<"Rd32=memb(Rx32++I:circ(Mu2))", Rd, memb, [Mu], "L2_loadrb_pcr", [0, 1]>;
def Q6_memb_MR_circ : Circular<"memb(Rx32++I:circ(Mu2))=Rt32", NoResult, memb, [Mu, Rt], "S2_storerb_pcr", [0, 1]>;
def Q6_P_memd_IM_circ : Circular<"Rdd32=memd(Rx32++#s4:3:circ(Mu2))", Rdd, memd, [Is4_3, Mu], "L2_loadrd_pci", [0, 1]>;
def Q6_memd_IMP_circ : Circular<"memd(Rx32++#s4:3:circ(Mu2))=Rtt32", NoResult, memd, [Is4_3, Mu, Rtt], "S2_storerd_pci", [0, 1]>;
def Q6_P_memd_M_circ : Circular<"Rdd32=memd(Rx32++I:circ(Mu2))", Rdd, memd, [Mu], "L2_loadrd_pcr", [0, 1]>;
def Q6_memd_MP_circ : Circular<"memd(Rx32++I:circ(Mu2))=Rtt32", NoResult, memd, [Mu, Rtt], "S2_storerd_pcr", [0, 1]>;
def Q6_R_memh_IM_circ : Circular<"Rd32=memh(Rx32++#s4:1:circ(Mu2))", Rd, memh, [Is4_1, Mu], "L2_loadrh_pci", [0, 1]>;
def Q6_memh_IMR_circ : Circular<"memh(Rx32++#s4:1:circ(Mu2))=Rt32", NoResult, memh, [Is4_1, Mu, Rt], "S2_storerh_pci", [0, 1]>;
def Q6_memh_IMRh_circ : Circular<"memh(Rx32++#s4:1:circ(Mu2))=Rt32.h", NoResult, memh, [Is4_1, Mu, Rt], "S2_storerf_pci", [0, 1]>;
def Q6_R_memh_M_circ : Circular<"Rd32=memh(Rx32++I:circ(Mu2))", Rd, memh, [Mu], "L2_loadrh_pcr", [0, 1]>;
def Q6_memh_MR_circ : Circular<"memh(Rx32++I:circ(Mu2))=Rt32", NoResult, memh, [Mu, Rt], "S2_storerh_pcr", [0, 1]>;
def Q6_memh_MRh_circ : Circular<"memh(Rx32++I:circ(Mu2))=Rt32.h", NoResult, memh, [Mu, Rt], "S2_storerf_pcr", [0, 1]>;
def Q6_R_memub_IM_circ : Circular<"Rd32=memub(Rx32++#s4:0:circ(Mu2))", Rd, memub, [Is4_0, Mu], "L2_loadrub_pci", [0, 1]>;
def Q6_R_memub_M_circ : Circular<"Rd32=memub(Rx32++I:circ(Mu2))", Rd, memub, [Mu], "L2_loadrub_pcr", [0, 1]>;
def Q6_R_memuh_IM_circ : Circular<"Rd32=memuh(Rx32++#s4:1:circ(Mu2))", Rd, memuh, [Is4_1, Mu], "L2_loadruh_pci", [0, 1]>;
def Q6_R_memuh_M_circ : Circular<"Rd32=memuh(Rx32++I:circ(Mu2))", Rd, memuh, [Mu], "L2_loadruh_pcr", [0, 1]>;
def Q6_R_memw_IM_circ : Circular<"Rd32=memw(Rx32++#s4:2:circ(Mu2))", Rd, memw, [Is4_2, Mu], "L2_loadri_pci", [0, 1]>;
def Q6_memw_IMR_circ : Circular<"memw(Rx32++#s4:2:circ(Mu2))=Rt32", NoResult, memw, [Is4_2, Mu, Rt], "S2_storeri_pci", [0, 1]>;
def Q6_R_memw_M_circ : Circular<"Rd32=memw(Rx32++I:circ(Mu2))", Rd, memw, [Mu], "L2_loadri_pcr", [0, 1]>;
def Q6_memw_MR_circ : Circular<"memw(Rx32++I:circ(Mu2))=Rt32", NoResult, memw, [Mu, Rt], "S2_storeri_pcr", [0, 1]>;
}
