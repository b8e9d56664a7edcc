// What a build must have for an intrinsic. build.rs sets the `cfg` options.

// A host stands for a processor, and lacks what that lacks. Software mode has everything.
class Flagged<string name, string what, string rustc, string clang, string rust_if, string c_if>
    : Requirement<name, what # " (rustc `" # rustc # "`, clang `" # clang # "`)",
                  "any(" # rust_if # ", feature = \"software\")",
                  !if(!empty(c_if), "", c_if # " || defined INTRINSICS_HEXAGON_SOFTWARE")>;

foreach version = [60, 62, 65, 66, 67, 68, 79] in
  def "HexagonV" # version
      : Flagged<"HexagonV" # version, "Hexagon v" # version # " or later",
                "-Ctarget-cpu=hexagonv" # version, "-mv" # version,
                "hexagon_at_least = \"" # version # "\"", "__HEXAGON_ARCH__ >= " # version>;

foreach version = [62, 65, 66, 68, 69, 73, 79, 81] in
  def "HvxV" # version
      : Flagged<"HvxV" # version, "HVX v" # version # " or later",
                "-Ctarget-feature=+hvxv" # version, "-mhvx=v" # version,
                "hvx_at_least = \"" # version # "\"", "__HVX_ARCH__ >= " # version>;

def Hvx64 : Flagged<"Hvx64", "HVX with 64-byte vectors",
                    "-Ctarget-feature=-hvx-length128b,+hvx-length64b", "-mhvx-length=64b",
                    "hvx_length = \"64\"", "">;
def Hvx128 : Flagged<"Hvx128", "HVX with 128-byte vectors",
                     "-Ctarget-feature=-hvx-length64b,+hvx-length128b", "-mhvx-length=128b",
                     "hvx_length = \"128\"", "">;

def Audio : Flagged<"Audio", "the audio extension of a tiny core",
                    "-Ctarget-cpu=hexagonv67t", "-mv67t",
                    "hexagon_audio", "defined __HEXAGON_AUDIO__">;
def IeeeFloat : Flagged<"IeeeFloat", "HVX's IEEE floating point",
                        "-Ctarget-feature=+hvx-ieee-fp", "-mhvx-ieee-fp",
                        "hvx_ieee_fp", "defined __HVX_IEEE_FP__">;
// It comes with HVX v68 unless it is turned off, which no macro of clang's shows.
def Qfloat : Flagged<"Qfloat", "HVX's qfloat",
                     "-Ctarget-feature=+hvxv68,+hvx-qfloat", "-mhvx-qfloat", "hvx_qfloat", "">;
