// Written by `cargo xtask import hexagon` from the facts in clang and LLVM.
// Do not edit: corrections belong in ../corrections.td.

let topic = "system" in {
def Q6_dccleana_A : Cache<"dccleana(Rs32)", NoResult, [Rs_address], "Y2_dccleana", [0]>;
def Q6_dccleaninva_A : Cache<"dccleaninva(Rs32)", NoResult, [Rs_address], "Y2_dccleaninva", [0]>;
def Q6_dcfetch_A : Cache<"dcfetch(Rs32)", NoResult, [Rs_fetched], "Y2_dcfetch", [0, 1, 2, 3]>;
def Q6_dcinva_A : Cache<"dcinva(Rs32)", NoResult, [Rs_address], "Y2_dcinva", [0]>;
def Q6_dczeroa_A : Cache<"dczeroa(Rs32)", NoResult, [Rs_address], "Y2_dczeroa", [0]>;
def Q6_dmlink_AA : Dma<"dmlink(Rs32,Rt32)", NoResult, [Rs_address, Rt_address], "Y6_dmlink", [0], 68>;
def Q6_R_dmpause : Dma<"Rd32=dmpause", Rd, [], "Y6_dmpause", [0], 68>;
def Q6_R_dmpoll : Dma<"Rd32=dmpoll", Rd, [], "Y6_dmpoll", [0], 68>;
def Q6_dmresume_A : Dma<"dmresume(Rs32)", NoResult, [Rs_address], "Y6_dmresume", [0], 68>;
def Q6_dmstart_A : Dma<"dmstart(Rs32)", NoResult, [Rs_address], "Y6_dmstart", [0], 68>;
def Q6_R_dmwait : Dma<"Rd32=dmwait", Rd, [], "Y6_dmwait", [0], 68>;
def Q6_l2fetch_AP : Cache<"l2fetch(Rs32,Rtt32)", NoResult, [Rs_fetched, Rtt], "Y5_l2fetch", [0]>;
def Q6_l2fetch_AR : Cache<"l2fetch(Rs32,Rt32)", NoResult, [Rs_fetched, Rt], "Y4_l2fetch", [0]>;
}
