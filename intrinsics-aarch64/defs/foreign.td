// Features of other architectures. Some are spelt nearly as AArch64's are, and are no misspellings.

def ForeignFeature : Table<"ForeignFeatureRow", "How the names of some features of another architecture start."> {
  let Public = false;
}
def : Column<ForeignFeature, "Owner", Text, "That architecture.">;

class ForeignFeatureRow<string start, string owner> : Row<start> { string Owner = owner; }

multiclass Owns<string owner, list<string> starts> {
  foreach start = starts in
    def NAME # start : ForeignFeatureRow<start, owner>;
}

defm X86 : Owns<"x86", ["adx", "amx", "avx", "bmi", "cmpxchg", "f16c", "fma", "fxsr", "gfni", "kl", "lzcnt",
                        "mmx", "movbe", "pclmul", "popcnt", "rdrand", "rdrnd", "rdseed", "sse", "ssse3", "vaes",
                        "vpclmul", "widekl", "x86", "xsave"]>;
defm Arm : Owns<"32-bit Arm", ["mve", "vfp"]>;
defm LoongArch : Owns<"LoongArch", ["lasx", "lsx"]>;
defm Power : Owns<"PowerPC", ["altivec", "power", "vsx"]>;
defm RiscV : Owns<"RISC-V", ["rv32", "rv64", "rvv", "zb", "zk", "zv"]>;
defm Wasm : Owns<"WebAssembly", ["relaxed-simd", "simd128"]>;
