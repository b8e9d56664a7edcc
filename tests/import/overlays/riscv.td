// The target features of RISC-V's scalar intrinsics, and some overloads and immediates.

def : ImportTarget<[{any(target_arch = "riscv32", target_arch = "riscv64")}], "defined(__riscv)">;

class Named<string regex> {
  list<Intrinsic> all = !instances<Intrinsic>("^int_riscv_(" # regex # ")$");
}

def : OnlyWhere<Named<"aes32.*|sha512.*[hlr]|cv_.*">.all, "Rv32", "a 32-bit target",
                [{target_arch = "riscv32"}], "__riscv_xlen == 32">;
def : OnlyWhere<Named<"aes64.*|sha512s(ig|um)[01]">.all, "Rv64", "a 64-bit target",
                [{target_arch = "riscv64"}], "__riscv_xlen == 64">;

def : TargetFeatures<Named<"aes..ds.*|aes64im">.all, ["zknd"]>;
def : TargetFeatures<Named<"aes..es.*|aes64ks.*">.all, ["zkne"]>;
def : TargetFeatures<Named<"sha.*">.all, ["zknh"]>;
def : TargetFeatures<Named<"sm3.*">.all, ["zksh"]>;
def : TargetFeatures<Named<"sm4.*">.all, ["zksed"]>;
def : TargetFeatures<Named<"clmul[hr]">.all, ["zbc"]>;
def : BuildFeatures<[int_riscv_pause], ["zihintpause"]>;
foreach group = ["alu", "bitmanip", "elw", "mac"] in
  def : BuildFeatures<Named<"cv_" # group # "_.*">.all, ["xcv" # group]>;
def : BuildFeatures<Named<"mips_.*">.all, ["xmipsexectl"]>;
def : BuildFeatures<[int_riscv_sf_vtdiscard], ["xsfmmbase"]>;

def : ImmRange<Named<"aes32.*|sm4.*">.all, 2, 0, 3>;
def : ImmRange<[int_riscv_aes64ks1i], 1, 0, 10>;
def : Overload<Named<"clmul[hr]">.all, [llvm_i32_ty]>;
