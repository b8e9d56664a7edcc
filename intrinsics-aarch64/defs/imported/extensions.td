// Facts from LLVM 22. Do not edit: run `cargo xtask import aarch64`.

def : ExtensionRow<"aes", "aes", true,
  architectural = ["FEAT_AES", "FEAT_PMULL"],
  requires = ["simd"],
  closure = ["aes", "fp", "simd"],
  implied = ["aes", "fp", "simd"]>;
def : ExtensionRow<"altnzcv", "altnzcv", false,
  architectural = ["FEAT_FlagM2"],
  requires = ["flagm"],
  closure = ["altnzcv", "flagm"],
  implied = ["altnzcv", "flagm"]>;
def : ExtensionRow<"am", "am", false,
  architectural = ["FEAT_AMUv1"],
  closure = ["am"],
  implied = ["am"]>;
def : ExtensionRow<"amvs", "amvs", false,
  architectural = ["FEAT_AMUv1p1"],
  requires = ["am"],
  closure = ["am", "amvs"],
  implied = ["am", "amvs"]>;
def : ExtensionRow<"bf16", "bf16", true,
  architectural = ["FEAT_BF16"],
  requires = ["simd"],
  closure = ["bf16", "fp", "simd"],
  implied = ["bf16", "fp", "simd"]>;
def : ExtensionRow<"brbe", "brbe", true,
  architectural = ["FEAT_BRBE"],
  closure = ["brbe"],
  implied = ["brbe"]>;
def : ExtensionRow<"bti", "bti", true,
  architectural = ["FEAT_BTI"],
  closure = ["bti"],
  implied = ["bti"]>;
def : ExtensionRow<"btie", "btie", true,
  architectural = ["FEAT_BTIE"],
  closure = ["btie"],
  implied = ["btie"]>;
def : ExtensionRow<"ccdp", "ccdp", false,
  architectural = ["FEAT_DPB2"],
  requires = ["ccpp"],
  closure = ["ccdp", "ccpp"],
  implied = ["ccdp", "ccpp"]>;
def : ExtensionRow<"ccidx", "ccidx", false,
  architectural = ["FEAT_CCIDX"],
  closure = ["ccidx"],
  implied = ["ccidx"]>;
def : ExtensionRow<"ccpp", "ccpp", false,
  architectural = ["FEAT_DPB"],
  closure = ["ccpp"],
  implied = ["ccpp"]>;
def : ExtensionRow<"chk", "chk", false,
  architectural = ["FEAT_CHK"],
  closure = ["chk"],
  implied = ["chk"]>;
def : ExtensionRow<"clrbhb", "clrbhb", false,
  architectural = ["FEAT_CLRBHB"],
  closure = ["clrbhb"],
  implied = ["clrbhb"]>;
def : ExtensionRow<"cmh", "cmh", true,
  architectural = ["FEAT_CMH"],
  closure = ["cmh"],
  implied = ["cmh"]>;
def : ExtensionRow<"cmpbr", "cmpbr", true,
  architectural = ["FEAT_CMPBR"],
  closure = ["cmpbr"],
  implied = ["cmpbr"]>;
def : ExtensionRow<"fcma", "complxnum", true,
  architectural = ["FEAT_FCMA"],
  requires = ["simd"],
  closure = ["fcma", "fp", "simd"],
  implied = ["fcma", "fp", "simd"]>;
def : ExtensionRow<"cpa", "cpa", true,
  architectural = ["FEAT_CPA"],
  closure = ["cpa"],
  implied = ["cpa"]>;
def : ExtensionRow<"crc", "crc", true,
  architectural = ["FEAT_CRC32"],
  closure = ["crc"],
  implied = ["crc"]>;
def : ExtensionRow<"crypto", "crypto", true,
  architectural = ["FEAT_Crypto"],
  requires = ["aes", "simd", "sha2"],
  closure = ["aes", "crypto", "fp", "simd", "sha2"],
  implied = ["aes", "crypto", "fp", "simd", "sha2"]>;
def : ExtensionRow<"cssc", "cssc", true,
  architectural = ["FEAT_CSSC"],
  closure = ["cssc"],
  implied = ["cssc"]>;
def : ExtensionRow<"d128", "d128", true,
  architectural = ["FEAT_D128", "FEAT_LVA3", "FEAT_SYSREG128", "FEAT_SYSINSTR128"],
  requires = ["lse128"],
  closure = ["d128", "lse", "lse128"],
  implied = ["d128", "lse", "lse128"]>;
def : ExtensionRow<"dit", "dit", true,
  architectural = ["FEAT_DIT"],
  closure = ["dit"],
  implied = ["dit"]>;
def : ExtensionRow<"dotprod", "dotprod", true,
  architectural = ["FEAT_DotProd"],
  requires = ["simd"],
  closure = ["dotprod", "fp", "simd"],
  implied = ["dotprod", "fp", "simd"]>;
def : ExtensionRow<"ecv", "ecv", false,
  architectural = ["FEAT_ECV"],
  closure = ["ecv"],
  implied = ["ecv"]>;
def : ExtensionRow<"ete", "ete", false,
  architectural = ["FEAT_ETE"],
  requires = ["trbe"],
  closure = ["ete", "trbe"],
  implied = ["ete", "trbe"]>;
def : ExtensionRow<"f16f32dot", "f16f32dot", true,
  architectural = ["FEAT_F16F32DOT"],
  requires = ["fp16", "simd"],
  closure = ["f16f32dot", "fp", "fp16", "simd"],
  implied = ["f16f32dot", "fp", "fp16", "simd"]>;
def : ExtensionRow<"f16f32mm", "f16f32mm", true,
  architectural = ["FEAT_F16F32MM"],
  requires = ["fp16", "simd"],
  closure = ["f16f32mm", "fp", "fp16", "simd"],
  implied = ["f16f32mm", "fp", "fp16", "simd"]>;
def : ExtensionRow<"f16mm", "f16mm", true,
  architectural = ["FEAT_F16MM"],
  requires = ["fp16", "simd"],
  closure = ["f16mm", "fp", "fp16", "simd"],
  implied = ["f16mm", "fp", "fp16", "simd"]>;
def : ExtensionRow<"f32mm", "f32mm", true,
  architectural = ["FEAT_F32MM"],
  requires = ["sve"],
  closure = ["f32mm", "fp", "fp16", "sve"],
  implied = ["f32mm", "fp", "fp16", "sve"]>;
def : ExtensionRow<"f64mm", "f64mm", true,
  architectural = ["FEAT_F64MM"],
  requires = ["sve"],
  closure = ["f64mm", "fp", "fp16", "sve"],
  implied = ["f64mm", "fp", "fp16", "sve"]>;
def : ExtensionRow<"f8f16mm", "f8f16mm", true,
  architectural = ["FEAT_F8F16MM"],
  requires = ["fp8", "simd"],
  closure = ["f8f16mm", "fp", "fp8", "simd"],
  implied = ["f8f16mm", "fp", "fp8", "simd"]>;
def : ExtensionRow<"f8f32mm", "f8f32mm", true,
  architectural = ["FEAT_F8F32MM"],
  requires = ["fp8", "simd"],
  closure = ["f8f32mm", "fp", "fp8", "simd"],
  implied = ["f8f32mm", "fp", "fp8", "simd"]>;
def : ExtensionRow<"faminmax", "faminmax", true,
  architectural = ["FEAT_FAMINMAX"],
  requires = ["simd"],
  closure = ["faminmax", "fp", "simd"],
  implied = ["faminmax", "fp", "simd"]>;
def : ExtensionRow<"fgt", "fgt", false,
  architectural = ["FEAT_FGT"],
  closure = ["fgt"],
  implied = ["fgt"]>;
def : ExtensionRow<"flagm", "flagm", true,
  architectural = ["FEAT_FlagM"],
  closure = ["flagm"],
  implied = ["flagm"]>;
def : ExtensionRow<"fp", "fp-armv8", true,
  architectural = ["FEAT_FP"],
  closure = ["fp"],
  implied = ["fp"]>;
def : ExtensionRow<"fp16fml", "fp16fml", true,
  architectural = ["FEAT_FHM"],
  requires = ["fp16", "simd"],
  closure = ["fp", "fp16fml", "fp16", "simd"],
  implied = ["fp", "fp16fml", "fp16", "simd"]>;
def : ExtensionRow<"fp8", "fp8", true,
  architectural = ["FEAT_FP8"],
  requires = ["simd"],
  closure = ["fp", "fp8", "simd"],
  implied = ["fp", "fp8", "simd"]>;
def : ExtensionRow<"fp8dot2", "fp8dot2", true,
  architectural = ["FEAT_FP8DOT2"],
  requires = ["fp8"],
  closure = ["fp", "fp8", "fp8dot2", "simd"],
  implied = ["fp", "fp8", "fp8dot2", "simd"]>;
def : ExtensionRow<"fp8dot4", "fp8dot4", true,
  architectural = ["FEAT_FP8DOT4"],
  requires = ["fp8"],
  closure = ["fp", "fp8", "fp8dot4", "simd"],
  implied = ["fp", "fp8", "fp8dot4", "simd"]>;
def : ExtensionRow<"fp8fma", "fp8fma", true,
  architectural = ["FEAT_FP8FMA"],
  requires = ["fp8"],
  closure = ["fp", "fp8", "fp8fma", "simd"],
  implied = ["fp", "fp8", "fp8fma", "simd"]>;
def : ExtensionRow<"fpac", "fpac", false,
  architectural = ["FEAT_FPAC"],
  closure = ["fpac"],
  implied = ["fpac"]>;
def : ExtensionRow<"fprcvt", "fprcvt", true,
  architectural = ["FEAT_FPRCVT"],
  requires = ["fp"],
  closure = ["fp", "fprcvt"],
  implied = ["fp", "fprcvt"]>;
def : ExtensionRow<"fptoint", "fptoint", false,
  architectural = ["FEAT_FRINTTS"],
  requires = ["fp"],
  closure = ["fp", "fptoint"],
  implied = ["fp", "fptoint"]>;
def : ExtensionRow<"fp16", "fullfp16", true,
  architectural = ["FEAT_FP16"],
  requires = ["fp"],
  closure = ["fp", "fp16"],
  implied = ["fp", "fp16"]>;
def : ExtensionRow<"gcie", "gcie", true,
  architectural = ["FEAT_GCIE"],
  closure = ["gcie"],
  implied = ["gcie"]>;
def : ExtensionRow<"gcs", "gcs", true,
  architectural = ["FEAT_GCS"],
  requires = ["chk"],
  closure = ["chk", "gcs"],
  implied = ["chk", "gcs"]>;
def : ExtensionRow<"hbc", "hbc", true,
  architectural = ["FEAT_HBC"],
  closure = ["hbc"],
  implied = ["hbc"]>;
def : ExtensionRow<"hcx", "hcx", false,
  architectural = ["FEAT_HCX"],
  closure = ["hcx"],
  implied = ["hcx"]>;
def : ExtensionRow<"i8mm", "i8mm", true,
  architectural = ["FEAT_I8MM"],
  requires = ["simd"],
  closure = ["fp", "i8mm", "simd"],
  implied = ["fp", "i8mm", "simd"]>;
def : ExtensionRow<"ite", "ite", true,
  architectural = ["FEAT_ITE"],
  requires = ["ete", "trbe"],
  closure = ["ete", "ite", "trbe"],
  implied = ["ete", "ite", "trbe"]>;
def : ExtensionRow<"jscvt", "jsconv", true,
  architectural = ["FEAT_JSCVT"],
  requires = ["fp"],
  closure = ["fp", "jscvt"],
  implied = ["fp", "jscvt"]>;
def : ExtensionRow<"lor", "lor", false,
  architectural = ["FEAT_LOR"],
  closure = ["lor"],
  implied = ["lor"]>;
def : ExtensionRow<"ls64", "ls64", true,
  architectural = ["FEAT_LS64", "FEAT_LS64_V", "FEAT_LS64_ACCDATA"],
  closure = ["ls64"],
  implied = ["ls64"]>;
def : ExtensionRow<"lscp", "lscp", true,
  architectural = ["FEAT_LSCP"],
  closure = ["lscp"],
  implied = ["lscp"]>;
def : ExtensionRow<"lse", "lse", true,
  architectural = ["FEAT_LSE"],
  closure = ["lse"],
  implied = ["lse"]>;
def : ExtensionRow<"lse128", "lse128", true,
  architectural = ["FEAT_LSE128"],
  requires = ["lse"],
  closure = ["lse", "lse128"],
  implied = ["lse", "lse128"]>;
def : ExtensionRow<"lse2", "lse2", false,
  architectural = ["FEAT_LSE2"],
  closure = ["lse2"],
  implied = ["lse2"]>;
def : ExtensionRow<"lsfe", "lsfe", true,
  architectural = ["FEAT_LSFE"],
  requires = ["fp"],
  closure = ["fp", "lsfe"],
  implied = ["fp", "lsfe"]>;
def : ExtensionRow<"lsui", "lsui", true,
  architectural = ["FEAT_LSUI"],
  closure = ["lsui"],
  implied = ["lsui"]>;
def : ExtensionRow<"lut", "lut", true,
  architectural = ["FEAT_LUT"],
  requires = ["simd"],
  closure = ["fp", "lut", "simd"],
  implied = ["fp", "lut", "simd"]>;
def : ExtensionRow<"mec", "mec", false,
  architectural = ["FEAT_MEC"],
  requires = ["rme"],
  closure = ["mec", "rme"],
  implied = ["mec", "rme"]>;
def : ExtensionRow<"mops", "mops", true,
  architectural = ["FEAT_MOPS"],
  closure = ["mops"],
  implied = ["mops"]>;
def : ExtensionRow<"mops-go", "mops-go", true,
  architectural = ["FEAT_MOPS_GO"],
  requires = ["mops", "memtag"],
  closure = ["mops", "mops-go", "memtag"],
  implied = ["mops", "mops-go", "memtag"]>;
def : ExtensionRow<"mpam", "mpam", false,
  architectural = ["FEAT_MPAM"],
  closure = ["mpam"],
  implied = ["mpam"]>;
def : ExtensionRow<"mpamv2", "mpamv2", true,
  architectural = ["FEAT_MPAMv2"],
  closure = ["mpamv2"],
  implied = ["mpamv2"]>;
def : ExtensionRow<"memtag", "mte", true,
  architectural = ["FEAT_MTE", "FEAT_MTE2"],
  closure = ["memtag"],
  implied = ["memtag"]>;
def : ExtensionRow<"mtetc", "mtetc", true,
  architectural = ["FEAT_MTETC"],
  requires = ["memtag"],
  closure = ["memtag", "mtetc"],
  implied = ["memtag", "mtetc"]>;
def : ExtensionRow<"simd", "neon", true,
  architectural = ["FEAT_AdvSIMD"],
  requires = ["fp"],
  closure = ["fp", "simd"],
  implied = ["fp", "simd"]>;
def : ExtensionRow<"nmi", "nmi", false,
  architectural = ["FEAT_NMI", "FEAT_GICv3_NMI"],
  closure = ["nmi"],
  implied = ["nmi"]>;
def : ExtensionRow<"nv", "nv", false,
  architectural = ["FEAT_NV", "FEAT_NV2"],
  closure = ["nv"],
  implied = ["nv"]>;
def : ExtensionRow<"occmo", "occmo", true,
  architectural = ["FEAT_OCCMO"],
  closure = ["occmo"],
  implied = ["occmo"]>;
def : ExtensionRow<"pan", "pan", false,
  architectural = ["FEAT_PAN"],
  closure = ["pan"],
  implied = ["pan"]>;
def : ExtensionRow<"pan-rwv", "pan-rwv", false,
  architectural = ["FEAT_PAN2"],
  requires = ["pan"],
  closure = ["pan", "pan-rwv"],
  implied = ["pan", "pan-rwv"]>;
def : ExtensionRow<"pauth", "pauth", true,
  architectural = ["FEAT_PAuth"],
  closure = ["pauth"],
  implied = ["pauth"]>;
def : ExtensionRow<"pauth-lr", "pauth-lr", true,
  architectural = ["FEAT_PAuth_LR"],
  closure = ["pauth-lr"],
  implied = ["pauth-lr"]>;
def : ExtensionRow<"pcdphint", "pcdphint", true,
  architectural = ["FEAT_PCDPHINT"],
  closure = ["pcdphint"],
  implied = ["pcdphint"]>;
def : ExtensionRow<"pmuv3", "perfmon", true,
  architectural = ["FEAT_PMUv3"],
  closure = ["pmuv3"],
  implied = ["pmuv3"]>;
def : ExtensionRow<"poe2", "poe2", true,
  architectural = ["FEAT_S1POE2"],
  closure = ["poe2"],
  implied = ["poe2"]>;
def : ExtensionRow<"pops", "pops", true,
  architectural = ["FEAT_PoPS"],
  closure = ["pops"],
  implied = ["pops"]>;
def : ExtensionRow<"predres", "predres", true,
  architectural = ["FEAT_SPECRES"],
  closure = ["predres"],
  implied = ["predres"]>;
def : ExtensionRow<"prfm-slc-target", "prfm-slc-target", false,
  architectural = ["FEAT_PRFMSLC"],
  closure = ["prfm-slc-target"],
  implied = ["prfm-slc-target"]>;
def : ExtensionRow<"rng", "rand", true,
  architectural = ["FEAT_RNG"],
  closure = ["rng"],
  implied = ["rng"]>;
def : ExtensionRow<"ras", "ras", true,
  architectural = ["FEAT_RAS", "FEAT_RASv1p1"],
  closure = ["ras"],
  implied = ["ras"]>;
def : ExtensionRow<"rasv2", "rasv2", true,
  architectural = ["FEAT_RASv2"],
  requires = ["ras"],
  closure = ["ras", "rasv2"],
  implied = ["ras", "rasv2"]>;
def : ExtensionRow<"rcpc", "rcpc", true,
  architectural = ["FEAT_LRCPC"],
  closure = ["rcpc"],
  implied = ["rcpc"]>;
def : ExtensionRow<"rcpc-immo", "rcpc-immo", false,
  architectural = ["FEAT_LRCPC2"],
  requires = ["rcpc"],
  closure = ["rcpc", "rcpc-immo"],
  implied = ["rcpc", "rcpc-immo"]>;
def : ExtensionRow<"rcpc3", "rcpc3", true,
  architectural = ["FEAT_LRCPC3"],
  requires = ["rcpc", "rcpc-immo"],
  closure = ["rcpc", "rcpc-immo", "rcpc3"],
  implied = ["rcpc", "rcpc-immo", "rcpc3"]>;
def : ExtensionRow<"rdm", "rdm", true,
  architectural = ["FEAT_RDM"],
  aliases = ["rdma"],
  requires = ["simd"],
  closure = ["fp", "simd", "rdm"],
  implied = ["fp", "simd", "rdm"]>;
def : ExtensionRow<"rme", "rme", false,
  architectural = ["FEAT_RME"],
  closure = ["rme"],
  implied = ["rme"]>;
def : ExtensionRow<"sb", "sb", true,
  architectural = ["FEAT_SB"],
  closure = ["sb"],
  implied = ["sb"]>;
def : ExtensionRow<"sel2", "sel2", false,
  architectural = ["FEAT_SEL2"],
  closure = ["sel2"],
  implied = ["sel2"]>;
def : ExtensionRow<"sha2", "sha2", true,
  architectural = ["FEAT_SHA1", "FEAT_SHA256"],
  requires = ["simd"],
  closure = ["fp", "simd", "sha2"],
  implied = ["fp", "simd", "sha2"]>;
def : ExtensionRow<"sha3", "sha3", true,
  architectural = ["FEAT_SHA3", "FEAT_SHA512"],
  requires = ["simd", "sha2"],
  closure = ["fp", "simd", "sha2", "sha3"],
  implied = ["fp", "simd", "sha2", "sha3"]>;
def : ExtensionRow<"sm4", "sm4", true,
  architectural = ["FEAT_SM4", "FEAT_SM3"],
  requires = ["simd"],
  closure = ["fp", "simd", "sm4"],
  implied = ["fp", "simd", "sm4"]>;
def : ExtensionRow<"sme", "sme", true,
  architectural = ["FEAT_SME"],
  requires = ["bf16", "fp16"],
  closure = ["bf16", "fp", "fp16", "simd", "sme"],
  implied = ["bf16", "fp", "fp16", "simd", "sme"]>;
def : ExtensionRow<"sme-b16b16", "sme-b16b16", true,
  architectural = ["FEAT_SME_B16B16"],
  requires = ["sme2", "sve-b16b16"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme-b16b16", "sme2", "sve-b16b16"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme-b16b16", "sme2", "sve-b16b16"]>;
def : ExtensionRow<"sme-f16f16", "sme-f16f16", true,
  architectural = ["FEAT_SME_F16F16"],
  requires = ["sme2"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme-f16f16", "sme2"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme-f16f16", "sme2"]>;
def : ExtensionRow<"sme-f64f64", "sme-f64f64", true,
  architectural = ["FEAT_SME_F64F64"],
  requires = ["sme"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme-f64f64"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme-f64f64"]>;
def : ExtensionRow<"sme-f8f16", "sme-f8f16", true,
  architectural = ["FEAT_SME_F8F16"],
  requires = ["fp8", "sme2"],
  closure = ["bf16", "fp", "fp8", "fp16", "simd", "sme", "sme-f8f16", "sme2"],
  implied = ["bf16", "fp", "fp8", "fp16", "simd", "sme", "sme-f8f16", "sme2"]>;
def : ExtensionRow<"sme-f8f32", "sme-f8f32", true,
  architectural = ["FEAT_SME_F8F32"],
  requires = ["fp8", "sme2"],
  closure = ["bf16", "fp", "fp8", "fp16", "simd", "sme", "sme-f8f32", "sme2"],
  implied = ["bf16", "fp", "fp8", "fp16", "simd", "sme", "sme-f8f32", "sme2"]>;
def : ExtensionRow<"sme-fa64", "sme-fa64", true,
  architectural = ["FEAT_SME_FA64"],
  requires = ["sme", "sve2"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme-fa64", "sve", "sve2"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme-fa64", "sve", "sve2"]>;
def : ExtensionRow<"sme-i16i64", "sme-i16i64", true,
  architectural = ["FEAT_SME_I16I64"],
  requires = ["sme"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme-i16i64"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme-i16i64"]>;
def : ExtensionRow<"sme-lutv2", "sme-lutv2", true,
  architectural = ["FEAT_SME_LUTv2"],
  requires = ["sme2"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme-lutv2", "sme2"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme-lutv2", "sme2"]>;
def : ExtensionRow<"sme-mop4", "sme-mop4", true,
  architectural = ["FEAT_SME_MOP4"],
  requires = ["sme2"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme-mop4", "sme2"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme-mop4", "sme2"]>;
def : ExtensionRow<"sme-tmop", "sme-tmop", true,
  architectural = ["FEAT_SME_TMOP"],
  requires = ["sme2"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme-tmop", "sme2"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme-tmop", "sme2"]>;
def : ExtensionRow<"sme2", "sme2", true,
  architectural = ["FEAT_SME2"],
  requires = ["sme"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme2"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme2"]>;
def : ExtensionRow<"sme2p1", "sme2p1", true,
  architectural = ["FEAT_SME2p1"],
  requires = ["sme2"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme2", "sme2p1"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme2", "sme2p1"]>;
def : ExtensionRow<"sme2p2", "sme2p2", true,
  architectural = ["FEAT_SME2p2"],
  requires = ["sme2p1"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme2", "sme2p1", "sme2p2"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme2", "sme2p1", "sme2p2"]>;
def : ExtensionRow<"sme2p3", "sme2p3", true,
  architectural = ["FEAT_SME2p3"],
  requires = ["sme2p2"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme2", "sme2p1", "sme2p2", "sme2p3"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme2", "sme2p1", "sme2p2", "sme2p3"]>;
def : ExtensionRow<"profile", "spe", true,
  architectural = ["FEAT_SPE"],
  closure = ["profile"],
  implied = ["profile"]>;
def : ExtensionRow<"spe-eef", "spe-eef", false,
  architectural = ["FEAT_SPEv1p2"],
  closure = ["spe-eef"],
  implied = ["spe-eef"]>;
def : ExtensionRow<"predres2", "specres2", true,
  architectural = ["FEAT_SPECRES2"],
  requires = ["predres"],
  closure = ["predres", "predres2"],
  implied = ["predres", "predres2"]>;
def : ExtensionRow<"specrestrict", "specrestrict", false,
  architectural = ["FEAT_CSV2_2"],
  closure = ["specrestrict"],
  implied = ["specrestrict"]>;
def : ExtensionRow<"ssbs", "ssbs", true,
  architectural = ["FEAT_SSBS", "FEAT_SSBS2"],
  closure = ["ssbs"],
  implied = ["ssbs"]>;
def : ExtensionRow<"ssve-aes", "ssve-aes", true,
  architectural = ["FEAT_SSVE_AES"],
  requires = ["sme2", "sve-aes"],
  closure = ["aes", "bf16", "fp", "fp16", "simd", "sme", "sme2", "ssve-aes", "sve-aes"],
  implied = ["aes", "bf16", "fp", "fp16", "simd", "sme", "sme2", "ssve-aes", "sve-aes"]>;
def : ExtensionRow<"ssve-bitperm", "ssve-bitperm", true,
  architectural = ["FEAT_SSVE_BitPerm"],
  requires = ["sme2", "sve-bitperm"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme2", "ssve-bitperm", "sve-bitperm"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme2", "ssve-bitperm", "sve-bitperm"]>;
def : ExtensionRow<"ssve-fexpa", "ssve-fexpa", true,
  architectural = ["FEAT_SSVE_FEXPA"],
  requires = ["sme2"],
  closure = ["bf16", "fp", "fp16", "simd", "sme", "sme2", "ssve-fexpa"],
  implied = ["bf16", "fp", "fp16", "simd", "sme", "sme2", "ssve-fexpa"]>;
def : ExtensionRow<"ssve-fp8dot2", "ssve-fp8dot2", true,
  architectural = ["FEAT_SSVE_FP8DOT2"],
  requires = ["fp8", "sme2"],
  closure = ["bf16", "fp", "fp8", "fp16", "simd", "sme", "sme2", "ssve-fp8dot2"],
  implied = ["bf16", "fp", "fp8", "fp16", "simd", "sme", "sme2", "ssve-fp8dot2"]>;
def : ExtensionRow<"ssve-fp8dot4", "ssve-fp8dot4", true,
  architectural = ["FEAT_SSVE_FP8DOT4"],
  requires = ["fp8", "sme2"],
  closure = ["bf16", "fp", "fp8", "fp16", "simd", "sme", "sme2", "ssve-fp8dot4"],
  implied = ["bf16", "fp", "fp8", "fp16", "simd", "sme", "sme2", "ssve-fp8dot4"]>;
def : ExtensionRow<"ssve-fp8fma", "ssve-fp8fma", true,
  architectural = ["FEAT_SSVE_FP8FMA"],
  requires = ["fp8", "sme2"],
  closure = ["bf16", "fp", "fp8", "fp16", "simd", "sme", "sme2", "ssve-fp8fma"],
  implied = ["bf16", "fp", "fp8", "fp16", "simd", "sme", "sme2", "ssve-fp8fma"]>;
def : ExtensionRow<"sve", "sve", true,
  architectural = ["FEAT_SVE"],
  requires = ["fp16"],
  closure = ["fp", "fp16", "sve"],
  implied = ["fp", "fp16", "sve"]>;
def : ExtensionRow<"sve-aes", "sve-aes", true,
  architectural = ["FEAT_SVE_AES", "FEAT_SVE_PMULL128"],
  requires = ["aes"],
  closure = ["aes", "fp", "simd", "sve-aes"],
  implied = ["aes", "fp", "simd", "sve-aes"]>;
def : ExtensionRow<"sve-aes2", "sve-aes2", true,
  architectural = ["FEAT_SVE_AES2"],
  closure = ["sve-aes2"],
  implied = ["sve-aes2"]>;
def : ExtensionRow<"sve-b16b16", "sve-b16b16", true,
  architectural = ["FEAT_SVE_B16B16"],
  closure = ["sve-b16b16"],
  implied = ["sve-b16b16"]>;
def : ExtensionRow<"sve-b16mm", "sve-b16mm", true,
  architectural = ["FEAT_SVE_B16MM"],
  requires = ["sve"],
  closure = ["fp", "fp16", "sve", "sve-b16mm"],
  implied = ["fp", "fp16", "sve", "sve-b16mm"]>;
def : ExtensionRow<"sve-bfscale", "sve-bfscale", true,
  architectural = ["FEAT_SVE_BFSCALE"],
  closure = ["sve-bfscale"],
  implied = ["sve-bfscale"]>;
def : ExtensionRow<"sve-bitperm", "sve-bitperm", true,
  architectural = ["FEAT_SVE_BitPerm"],
  closure = ["sve-bitperm"],
  implied = ["sve-bitperm"]>;
def : ExtensionRow<"sve-f16f32mm", "sve-f16f32mm", true,
  architectural = ["FEAT_SVE_F16F32MM"],
  requires = ["sve"],
  closure = ["fp", "fp16", "sve", "sve-f16f32mm"],
  implied = ["fp", "fp16", "sve", "sve-f16f32mm"]>;
def : ExtensionRow<"sve-sha3", "sve-sha3", true,
  architectural = ["FEAT_SVE_SHA3"],
  requires = ["sha3"],
  closure = ["fp", "simd", "sha2", "sha3", "sve-sha3"],
  implied = ["fp", "simd", "sha2", "sha3", "sve-sha3"]>;
def : ExtensionRow<"sve-sm4", "sve-sm4", true,
  architectural = ["FEAT_SVE_SM4"],
  requires = ["sm4"],
  closure = ["fp", "simd", "sm4", "sve-sm4"],
  implied = ["fp", "simd", "sm4", "sve-sm4"]>;
def : ExtensionRow<"sve2", "sve2", true,
  architectural = ["FEAT_SVE2"],
  requires = ["sve"],
  closure = ["fp", "fp16", "sve", "sve2"],
  implied = ["fp", "fp16", "sve", "sve2"]>;
def : ExtensionRow<"sve2-aes", "sve2-aes", true,
  requires = ["sve-aes", "sve2"],
  closure = ["aes", "fp", "fp16", "simd", "sve", "sve-aes", "sve2", "sve2-aes"],
  implied = ["aes", "fp", "fp16", "simd", "sve", "sve-aes", "sve2", "sve2-aes"]>;
def : ExtensionRow<"sve2-bitperm", "sve2-bitperm", true,
  requires = ["sve-bitperm", "sve2"],
  closure = ["fp", "fp16", "sve", "sve-bitperm", "sve2", "sve2-bitperm"],
  implied = ["fp", "fp16", "sve", "sve-bitperm", "sve2", "sve2-bitperm"]>;
def : ExtensionRow<"sve2-sha3", "sve2-sha3", true,
  requires = ["sve-sha3", "sve2"],
  closure = ["fp", "fp16", "simd", "sha2", "sha3", "sve", "sve-sha3", "sve2", "sve2-sha3"],
  implied = ["fp", "fp16", "simd", "sha2", "sha3", "sve", "sve-sha3", "sve2", "sve2-sha3"]>;
def : ExtensionRow<"sve2-sm4", "sve2-sm4", true,
  requires = ["sve-sm4", "sve2"],
  closure = ["fp", "fp16", "simd", "sm4", "sve", "sve-sm4", "sve2", "sve2-sm4"],
  implied = ["fp", "fp16", "simd", "sm4", "sve", "sve-sm4", "sve2", "sve2-sm4"]>;
def : ExtensionRow<"sve2p1", "sve2p1", true,
  architectural = ["FEAT_SVE2p1"],
  requires = ["sve2"],
  closure = ["fp", "fp16", "sve", "sve2", "sve2p1"],
  implied = ["fp", "fp16", "sve", "sve2", "sve2p1"]>;
def : ExtensionRow<"sve2p2", "sve2p2", true,
  architectural = ["FEAT_SVE2p2"],
  requires = ["sve2p1"],
  closure = ["fp", "fp16", "sve", "sve2", "sve2p1", "sve2p2"],
  implied = ["fp", "fp16", "sve", "sve2", "sve2p1", "sve2p2"]>;
def : ExtensionRow<"sve2p3", "sve2p3", true,
  architectural = ["FEAT_SVE2p3"],
  requires = ["sve2p2"],
  closure = ["fp", "fp16", "sve", "sve2", "sve2p1", "sve2p2", "sve2p3"],
  implied = ["fp", "fp16", "sve", "sve2", "sve2p1", "sve2p2", "sve2p3"]>;
def : ExtensionRow<"tev", "tev", true,
  architectural = ["FEAT_TEV"],
  closure = ["tev"],
  implied = ["tev"]>;
def : ExtensionRow<"the", "the", true,
  architectural = ["FEAT_THE"],
  closure = ["the"],
  implied = ["the"]>;
def : ExtensionRow<"tlb-rmi", "tlb-rmi", false,
  architectural = ["FEAT_TLBIOS", "FEAT_TLBIRANGE"],
  closure = ["tlb-rmi"],
  implied = ["tlb-rmi"]>;
def : ExtensionRow<"tlbid", "tlbid", true,
  architectural = ["FEAT_TLBID"],
  closure = ["tlbid"],
  implied = ["tlbid"]>;
def : ExtensionRow<"tlbiw", "tlbiw", true,
  architectural = ["FEAT_TLBIW"],
  closure = ["tlbiw"],
  implied = ["tlbiw"]>;
def : ExtensionRow<"tracev8.4", "tracev8.4", false,
  architectural = ["FEAT_TRF"],
  closure = ["tracev8.4"],
  implied = ["tracev8.4"]>;
def : ExtensionRow<"trbe", "trbe", false,
  architectural = ["FEAT_TRBE"],
  closure = ["trbe"],
  implied = ["trbe"]>;
def : ExtensionRow<"uaops", "uaops", false,
  architectural = ["FEAT_UAO"],
  closure = ["uaops"],
  implied = ["uaops"]>;
def : ExtensionRow<"vh", "vh", false,
  architectural = ["FEAT_VHE"],
  closure = ["vh"],
  implied = ["vh"]>;
def : ExtensionRow<"wfxt", "wfxt", true,
  architectural = ["FEAT_WFxT"],
  closure = ["wfxt"],
  implied = ["wfxt"]>;
def : ExtensionRow<"xs", "xs", false,
  architectural = ["FEAT_XS"],
  closure = ["xs"],
  implied = ["xs"]>;
