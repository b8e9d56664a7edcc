// The features of function multiversioning, joined with what the other files know of them.

class BitPosition<int index> { int Index = index; }
include "imported/fmv-bits.td"

// `-D LLVM_FMV -I DIR` takes the features from LLVM's own `DIR/AArch64FMV.td`.
#ifdef LLVM_FMV
include "AArch64FMV.td"
#else
class FMVExtension<string name, string extension, string bitName, string priorityName> {
  string Name = name;
  string BackendFeature = extension;
  string FeatureBit = bitName;
  string PriorityBit = priorityName;
}
include "imported/fmv-features.td"
#endif

def FmvFeature : Table<"FmvFeatureRow",
    "A feature of function multiversioning, named as in `target_version`. The order is ACLE's, lowest priority first.">;
def : Column<FmvFeature, "Enables", Extension, "The extension that a version with it is compiled for."> {
  let Method = "extension";
}
def : Column<FmvFeature, "Bit", Number, "Its bit in `__aarch64_cpu_features`.">;
def : Column<FmvFeature, "PriorityBit", Number, "Its bit in a version's priority.">;
def : Column<FmvFeature, "Closure", ListOf<FmvFeature>, "Itself and all that it depends on, directly or not.">;
let Public = false in {
  def : Column<FmvFeature, "RustcCfg", Text, "The `target_feature` that shows a build to have it.">;
  def : Column<FmvFeature, "IsStable", Boolean, "Whether stable rustc can enable it by that name.">;
  def : Column<FmvFeature, "HwcapBit", Number, "Its bit in Linux's `AT_HWCAP`, or from 64 in `AT_HWCAP2`.">;
  def : Column<FmvFeature, "Sysctl", Text, "Its name on Apple's systems, or nothing.">;
  def : Column<FmvFeature, "WindowsAll", ListOf<Number>, "The features of Windows that together make it, if any do.">;
  def : Column<FmvFeature, "WindowsAny", ListOf<Number>, "The features of Windows that each imply it.">;
  def : Column<FmvFeature, "IdIn", IdRegister, "The register that reports it.">;
  def : Column<FmvFeature, "IdShift", Number, "The lowest bit of its field there.">;
  def : Column<FmvFeature, "IdWidth", Number, "How many bits that field has.">;
  def : Column<FmvFeature, "IdLeast", Number, "The least value that means that it is present.">;
  def : Column<FmvFeature, "IdMost", Number, "The greatest such value.">;
}

// LLVM also lists the eight bits of `priority=N` as features, `P0` to `P7`.
defvar fmv_features = !filter(f, !instances<FMVExtension>(), !not(!match(f.Name, "^P[0-7]$")));
defvar extensions = !instances<ExtensionRow>();
defvar rustc_features = !instances<RustcFeature>();
defvar probes = !instances<Probe>();
defvar on_windows = !instances<OnWindows>();

class FmvFeatureRow<FMVExtension source, ExtensionRow extension, RustcFeature rustc, Probe probe,
                    list<string> closure> : Row<source.Name> {
  let Aliases = extension.Aliases;

  ExtensionRow Enables = extension;
  int Bit = !cast<BitPosition>(source.FeatureBit).Index;
  int PriorityBit = !cast<BitPosition>(source.PriorityBit).Index;
  list<string> Closure = closure;
  string RustcCfg = rustc.Name;
  bit IsStable = !isa<StableFeatureRow>(rustc);
  int HwcapBit = probe.HwcapBit;
  string Sysctl = probe.Sysctl;
  defvar windows = !filter(it, on_windows, !eq(it.Feature, source.Name));
  list<int> WindowsAll = !listflatten(!foreach(it, windows, it.All));
  list<int> WindowsAny = !listflatten(!foreach(it, windows, it.ImpliedBy));
  IdRegisterRow IdIn = probe.Register;
  int IdShift = probe.Shift;
  int IdWidth = probe.Width;
  int IdLeast = probe.Least;
  int IdMost = probe.Most;
}

foreach f = fmv_features in {
  assert !eq(!size(!instances<BitPosition>("^(" # f.FeatureBit # "|" # f.PriorityBit # ")$")), 2),
         "the bits of `" # f.Name # "` are unknown: import them from an LLVM that has it";
  assert !not(!empty(!filter(p, probes, !eq(p.Feature, f.Name)))),
         "`" # f.Name # "` needs a `Probe` in detection.td";
  assert !not(!empty(!filter(r, rustc_features, !eq(r.Switches, f.BackendFeature)))),
         "`" # f.Name # "` needs a `RustcFeature` in rustc.td";
}

defvar by_priority = !listflatten(!foreach(index, !range(120),
    !filter(f, fmv_features, !eq(!cast<BitPosition>(f.PriorityBit).Index, index))));

foreach f = by_priority in {
  defvar extension = !head(!filter(e, extensions, !eq(e.Name, f.BackendFeature)));
  defvar needed = !filter(other, by_priority,
      !not(!empty(!filter(name, extension.Closure, !eq(name, other.BackendFeature)))));
  def : FmvFeatureRow<f, extension,
                      !head(!filter(r, rustc_features, !eq(r.Switches, f.BackendFeature))),
                      !head(!filter(p, probes, !eq(p.Feature, f.Name))),
                      !foreach(other, needed, other.Name)>;
}
