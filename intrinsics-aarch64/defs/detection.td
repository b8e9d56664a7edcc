// How a running program finds each feature of function multiversioning.

def IdRegister : Table<"IdRegisterRow", "A system register that tells which features a CPU has.">;
class IdRegisterRow<string short> : Row<"ID_AA64" # short # "_EL1"> {
  let Variant = !substr(short, 0, 1) # !tolower(!substr(short, 1));
}
foreach short = ["ISAR0", "ISAR1", "ISAR2", "PFR0", "PFR1", "ZFR0", "SMFR0"] in
  def short : IdRegisterRow<short>;

// Linux reports the feature in bit `hwcapBit` of `AT_HWCAP` (word 1) or `AT_HWCAP2` (word 2).
// The CPU has it if the field of `register` that starts at bit `shift` is at least `least`.
// Apple's systems report it as `hw.optional.<apple>`, if any of their CPUs can have it.
class Probe<string feature, int hwcapWord, int hwcapBit, IdRegisterRow register, int shift, int least,
            string apple = ""> {
  string Feature = feature;
  int HwcapBit = !add(!mul(!sub(hwcapWord, 1), 64), hwcapBit);
  IdRegisterRow Register = register;
  int Shift = shift;
  int Width = 4;
  int Least = least;
  int Most = 15;
  string Sysctl = !if(!empty(apple), "", "hw.optional." # apple);
}

def : Probe<"rng", 2, 16, ISAR0, 60, 1, "arm.FEAT_RNG">;
def : Probe<"flagm", 1, 27, ISAR0, 52, 1, "arm.FEAT_FlagM">;
def : Probe<"flagm2", 2, 7, ISAR0, 52, 2, "arm.FEAT_FlagM2">;
def : Probe<"lse", 1, 8, ISAR0, 20, 2, "arm.FEAT_LSE">;
def : Probe<"dotprod", 1, 20, ISAR0, 44, 1, "arm.FEAT_DotProd">;
def : Probe<"sm4", 1, 19, ISAR0, 40, 1, "arm.FEAT_SM4">;
def : Probe<"rdm", 1, 12, ISAR0, 28, 1, "arm.FEAT_RDM">;
def : Probe<"crc", 1, 7, ISAR0, 16, 1, "armv8_crc32">;
def : Probe<"sha2", 1, 6, ISAR0, 12, 1, "arm.FEAT_SHA256">;
def : Probe<"sha3", 1, 17, ISAR0, 32, 1, "arm.FEAT_SHA3">;
def : Probe<"aes", 1, 4, ISAR0, 4, 2, "arm.FEAT_PMULL">;
def : Probe<"fp16fml", 1, 23, ISAR0, 48, 1, "arm.FEAT_FHM">;
def : Probe<"dit", 1, 24, PFR0, 48, 1, "arm.FEAT_DIT">;
def : Probe<"dpb", 1, 16, ISAR1, 0, 1, "arm.FEAT_DPB">;
def : Probe<"dpb2", 2, 0, ISAR1, 0, 2, "arm.FEAT_DPB2">;
def : Probe<"jscvt", 1, 13, ISAR1, 12, 1, "arm.FEAT_JSCVT">;
def : Probe<"fcma", 1, 14, ISAR1, 16, 1, "arm.FEAT_FCMA">;
def : Probe<"rcpc", 1, 15, ISAR1, 20, 1, "arm.FEAT_LRCPC">;
def : Probe<"rcpc2", 1, 26, ISAR1, 20, 2, "arm.FEAT_LRCPC2">;
def : Probe<"rcpc3", 2, 46, ISAR1, 20, 3, "arm.FEAT_LRCPC3">;
def : Probe<"frintts", 2, 8, ISAR1, 32, 1, "arm.FEAT_FRINTTS">;
def : Probe<"i8mm", 2, 13, ISAR1, 52, 1, "arm.FEAT_I8MM">;
def : Probe<"bf16", 2, 14, ISAR1, 44, 1, "arm.FEAT_BF16">;
def : Probe<"sve", 1, 22, PFR0, 32, 1>;
def : Probe<"f32mm", 2, 10, ZFR0, 52, 1>;
def : Probe<"f64mm", 2, 11, ZFR0, 56, 1>;
def : Probe<"sve2", 2, 1, ZFR0, 0, 1>;
def : Probe<"sve2-aes", 2, 3, ZFR0, 4, 2>;
def : Probe<"sve2-bitperm", 2, 4, ZFR0, 16, 1>;
def : Probe<"sve2-sha3", 2, 5, ZFR0, 32, 1>;
def : Probe<"sve2-sm4", 2, 6, ZFR0, 40, 1>;
def : Probe<"sme", 2, 23, PFR1, 24, 1, "arm.FEAT_SME">;
def : Probe<"memtag", 2, 18, PFR1, 8, 2, "arm.FEAT_MTE2">;
def : Probe<"sb", 1, 29, ISAR1, 36, 1, "arm.FEAT_SB">;
def : Probe<"ssbs", 1, 28, PFR1, 4, 2, "arm.FEAT_SSBS">;
def : Probe<"bti", 2, 17, PFR1, 0, 1, "arm.FEAT_BTI">;
def : Probe<"wfxt", 2, 31, ISAR2, 0, 2, "arm.FEAT_WFxT">;
def : Probe<"sme-f64f64", 2, 25, SMFR0, 48, 1, "arm.FEAT_SME_F64F64"> { let Width = 1; }
def : Probe<"sme-i16i64", 2, 24, SMFR0, 52, 15, "arm.FEAT_SME_I16I64">;
def : Probe<"sme2", 2, 37, PFR1, 24, 2, "arm.FEAT_SME2">;
def : Probe<"mops", 2, 43, ISAR2, 16, 1, "arm.FEAT_MOPS">;
def : Probe<"cssc", 2, 34, ISAR2, 52, 1, "arm.FEAT_CSSC">;

// These fields are signed: 15 means that there is no floating point.
let Most = 7 in {
  def : Probe<"fp", 1, 0, PFR0, 16, 0, "floatingpoint">;
  def : Probe<"simd", 1, 1, PFR0, 20, 0, "neon">;
  def : Probe<"fp16", 1, 9, PFR0, 16, 1, "arm.FEAT_FP16">;
}

// Windows has the feature if `IsProcessorFeaturePresent` is true of each number of `all`, or of one of
// `implied_by`. The numbers are those of its `PF_ARM_*` constants. It documents no other feature.
class OnWindows<string feature, list<int> all, list<int> implied_by = []> {
  string Feature = feature;
  list<int> All = all;
  list<int> ImpliedBy = implied_by;
}

def : OnWindows<"fp", [18]>;
def : OnWindows<"simd", [19]>;
def : OnWindows<"aes", [30]>;
def : OnWindows<"sha2", [30]>;
def : OnWindows<"crc", [31]>;
def : OnWindows<"lse", [34]>;
def : OnWindows<"dotprod", [43]>;
def : OnWindows<"jscvt", [44]>;
def : OnWindows<"rcpc", [45]>;
def : OnWindows<"sve", [46]>;
def : OnWindows<"sve2", [47]>;
def : OnWindows<"sve2-aes", [49, 50]>;
def : OnWindows<"sve2-bitperm", [51]>;
def : OnWindows<"sve2-sha3", [55]>;
def : OnWindows<"sve2-sm4", [56]>;
def : OnWindows<"f32mm", [58]>;
def : OnWindows<"f64mm", [59]>;
def : OnWindows<"sme", [70]>;
def : OnWindows<"sme2", [71]>;
def : OnWindows<"sme-f64f64", [85]>;
def : OnWindows<"sme-i16i64", [86]>;

// A CPU with an SVE or SME form of these has them too. SM4 has no number of its own, and the others'
// numbers came after SVE's, so a system may report SVE without them.
def : OnWindows<"sha3", [64, 65], [55]>;
def : OnWindows<"sm4", [], [56]>;
def : OnWindows<"i8mm", [66], [57]>;
def : OnWindows<"fp16", [67], [46, 70]>;
def : OnWindows<"bf16", [68], [52, 70]>;
