// What clang's resolvers need of compiler-rt, which Debian does not ship for cross builds.
// The bits are named by the kernel's and LLVM's headers.

#include <asm/hwcap.h>
#include <llvm/TargetParser/AArch64CPUFeatures.inc>
#include <sys/auxv.h>

// Newer than Debian 12's kernel headers.
#ifndef HWCAP2_LRCPC3
#define HWCAP2_CSSC (1UL << 34)
#define HWCAP2_SME2 (1UL << 37)
#define HWCAP2_MOPS (1UL << 43)
#define HWCAP2_LRCPC3 (1UL << 46)
#endif

// Weak, since the standard library that rustup installs brings compiler-rt's own into a link with Rust.
__attribute__((weak)) unsigned long __aarch64_cpu_features;

__attribute__((weak)) void __init_cpu_features_resolver(void) {
    unsigned long first = getauxval(AT_HWCAP), second = getauxval(AT_HWCAP2);
#define ONE(feature, capability) (first & HWCAP_##capability ? 1UL << FEAT_##feature : 0)
#define TWO(feature, capability) (second & HWCAP2_##capability ? 1UL << FEAT_##feature : 0)
    __aarch64_cpu_features =
        TWO(BF16, BF16) | TWO(BTI, BTI) | ONE(CRC, CRC32) | TWO(CSSC, CSSC) | ONE(DIT, DIT) |
        ONE(DOTPROD, ASIMDDP) | ONE(DPB, DCPOP) | TWO(DPB2, DCPODP) | ONE(FCMA, FCMA) | ONE(FLAGM, FLAGM) |
        TWO(FLAGM2, FLAGM2) | ONE(FP, FP) | ONE(FP16, FPHP) | ONE(FP16FML, ASIMDFHM) | TWO(FRINTTS, FRINT) |
        TWO(I8MM, I8MM) | ONE(JSCVT, JSCVT) | ONE(LSE, ATOMICS) | TWO(MEMTAG2, MTE) | TWO(MOPS, MOPS) |
        ONE(PMULL, PMULL) | ONE(RCPC, LRCPC) | ONE(RCPC2, ILRCPC) | TWO(RCPC3, LRCPC3) | ONE(RDM, ASIMDRDM) |
        TWO(RNG, RNG) | ONE(SB, SB) | ONE(SHA2, SHA2) | ONE(SHA3, SHA3) | ONE(SIMD, ASIMD) | ONE(SM4, SM4) |
        TWO(SME, SME) | TWO(SME2, SME2) | TWO(SME_F64, SME_F64F64) | TWO(SME_I64, SME_I16I64) |
        ONE(SSBS2, SSBS) | ONE(SVE, SVE) | TWO(SVE2, SVE2) | TWO(SVE_BITPERM, SVEBITPERM) |
        TWO(SVE_F32MM, SVEF32MM) | TWO(SVE_F64MM, SVEF64MM) | TWO(SVE_PMULL128, SVEPMULL) |
        TWO(SVE_SHA3, SVESHA3) | TWO(SVE_SM4, SVESM4) | TWO(WFXT, WFXT);
}

// `__builtin_cpu_supports` reads the word without initialising it.
__attribute__((constructor)) static void initialise(void) { __init_cpu_features_resolver(); }
