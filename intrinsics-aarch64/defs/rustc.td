// rustc's names for the extensions.

class RustcFeature<string name, string extension = name> {
  string Name = name;
  string Switches = extension;
}

def StableFeature : Table<"StableFeatureRow", "A target feature of stable rustc.">;
def : Column<StableFeature, "Switches", Extension, "The extension that it turns on."> {
  let Method = "extension";
}
class StableFeatureRow<string name, string extension = name> : RustcFeature<name, extension>;

foreach name = ["aes", "bf16", "bti", "crc", "dit", "dotprod", "f32mm", "f64mm", "fcma", "flagm", "fp16",
                "i8mm", "lor", "lse", "pan", "pmuv3", "ras", "rcpc", "rdm", "sb", "sha2", "sha3", "sm4",
                "ssbs", "sve", "sve2", "sve2-aes", "sve2-bitperm", "sve2-sha3", "sve2-sm4", "vh"] in
  def : StableFeatureRow<name>;
def : StableFeatureRow<"dpb", "ccpp">;
def : StableFeatureRow<"dpb2", "ccdp">;
def : StableFeatureRow<"fhm", "fp16fml">;
def : StableFeatureRow<"frintts", "fptoint">;
def : StableFeatureRow<"jsconv", "jscvt">;
def : StableFeatureRow<"mte", "memtag">;
def : StableFeatureRow<"neon", "simd">;
def : StableFeatureRow<"paca", "pauth">;
def : StableFeatureRow<"pacg", "pauth">;
def : StableFeatureRow<"rand", "rng">;
def : StableFeatureRow<"rcpc2", "rcpc-immo">;
def : StableFeatureRow<"spe", "profile">;

// Stable rustc cannot enable these, but `cfg` shows them in a nightly build that has them.
foreach name = ["cssc", "mops", "rcpc3", "sme", "sme-f64f64", "sme-i16i64", "sme2", "wfxt"] in
  def : RustcFeature<name>;
def : RustcFeature<"flagm2", "altnzcv">;

// rustc has floating point only as a part of `neon`.
def : RustcFeature<"neon", "fp">;
