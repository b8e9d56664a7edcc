// Prints the AArch64 tables of the libLLVM that it is linked with, as JSON.

#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/JSON.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::AArch64;
using json::Array;
using json::Object;

extern "C" void LLVMInitializeAArch64TargetInfo();
extern "C" void LLVMInitializeAArch64TargetMC();

static const Triple Linux("aarch64-unknown-linux-gnu");

static StringRef name(const ExtensionInfo &E) {
  return E.UserVisibleName.empty() ? E.PosTargetFeature.drop_front() : E.UserVisibleName;
}

static Array names(const ExtensionBitset &Set) {
  Array Names;
  for (const auto &E : Extensions)
    if (Set.test(E.ID))
      Names.push_back(name(E));
  return Names;
}

// The extensions that the back end has for a CPU and a feature list.
static Array implied(StringRef Cpu, StringRef Features) {
  std::string Error;
  const Target *T = TargetRegistry::lookupTarget(Linux, Error);
  std::unique_ptr<MCSubtargetInfo> Info(T->createMCSubtargetInfo(Linux, Cpu, ""));
  if (!Features.empty()) {
    Info->setFeatureBits({});
    Info->ApplyFeatureFlag(Features);
  }
  ExtensionBitset Set;
  for (const auto &Feature : Info->getEnabledProcessorFeatures())
    if (auto E = targetFeatureToExtension(std::string("+") + Feature.Key))
      Set.set(E->ID);
  return names(Set);
}

// Those of an architecture's usual short spellings that LLVM takes for it.
static Array aliases(const ArchInfo &A) {
  std::string Major = "v" + std::to_string(A.Version.getMajor());
  Array Aliases;
  for (std::string Prefix : {"arm", ""})
    for (std::string Rest : {A.Name.drop_front(3).str(), A.getSubArch().str(), Major, Major + "l"})
      if (const ArchInfo *Parsed = parseArch(Prefix + Rest))
        if (*Parsed == A && Prefix + Rest != A.Name)
          Aliases.push_back(Prefix + Rest);
  return Aliases;
}

int main() {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64TargetMC();

  Array AllExtensions, Architectures, Cpus, Fmv;
  for (const auto &E : Extensions) {
    ExtensionBitset Requires;
    for (auto Dependency : ExtensionDependencies)
      if (Dependency.Later == E.ID)
        Requires.set(Dependency.Earlier);
    ExtensionSet Closure;
    Closure.enable(E.ID);
    SmallVector<StringRef> Architectural;
    E.ArchFeatureName.split(Architectural, ", ", -1, false);
    AllExtensions.push_back(Object{
        {"name", name(E)},
        {"aliases", E.Alias ? Array{*E.Alias} : Array{}},
        {"selectable", !E.UserVisibleName.empty()},
        {"feature", E.PosTargetFeature.drop_front()},
        {"architectural", Array(Architectural)},
        {"requires", names(Requires)},
        {"closure", names(Closure.Enabled)},
        {"implied", implied("generic", E.PosTargetFeature)}});
  }
  for (const ArchInfo *A : ArchInfos)
    Architectures.push_back(Object{
        {"name", A->Name},
        {"aliases", aliases(*A)},
        {"feature", A->getSubArch()},
        {"profile", std::string(1, char(A->Profile))},
        {"major", A->Version.getMajor()},
        {"minor", A->Version.getMinor().value_or(0)},
        {"defaults", names(A->DefaultExts)},
        {"implied", implied("generic", A->ArchFeature)}});

  SmallVector<StringRef> Listed;
  fillValidCPUArchList(Listed);
  for (const auto &C : CpuInfos) {
    Array Aliases, Unlisted;
    for (const auto &Alias : CpuAliases)
      if (Alias.Name == C.Name) {
        Aliases.push_back(Alias.AltName);
        if (!is_contained(Listed, Alias.AltName))
          Unlisted.push_back(Alias.AltName);
      }
    Cpus.push_back(Object{
        {"name", C.Name},
        {"aliases", std::move(Aliases)},
        {"unlisted", std::move(Unlisted)},
        {"architecture", C.Arch.Name},
        {"defaults", names(C.DefaultExtensions)},
        {"implied", implied(C.Name, "")}});
  }
  for (const auto &F : getFMVInfo())
    if (F.ID)
      Fmv.push_back(Object{
          {"name", F.Name},
          {"extension", name(getExtensionByID(*F.ID))},
          {"bit", int(*F.FeatureBit)},
          {"priority", int(F.PriorityBit)}});

  outs() << json::Value(Object{
      {"extensions", std::move(AllExtensions)},
      {"architectures", std::move(Architectures)},
      {"cpus", std::move(Cpus)},
      {"fmv", std::move(Fmv)}});
}
