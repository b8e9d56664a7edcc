// Answers questions about AArch64 targets from libLLVM, a line for a line.
// With an argument, it prints instead the least time in nanoseconds that parsing them all takes.

#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Triple.h"
#include <chrono>
#include <iostream>

using namespace llvm;
using namespace llvm::AArch64;
using Words = SmallVector<StringRef, 16>;

extern "C" void LLVMInitializeAArch64TargetInfo();
extern "C" void LLVMInitializeAArch64TargetMC();

static Words words(StringRef Text, char Separator) {
  Words Parts;
  Text.split(Parts, Separator, -1, false);
  return Parts;
}

static bool parseFlag(StringRef Flag, StringRef Value, ExtensionSet &Set) {
  auto [Name, Modifiers] = Value.split('+');
  if (Flag == "march") {
    const ArchInfo *Arch = parseArch(Name);
    if (!Arch)
      return false;
    Set.addArchDefaults(*Arch);
  } else {
    auto Cpu = parseCpu(Name);
    if (!Cpu)
      return false;
    Set.addCPUDefaults(*Cpu);
  }
  return all_of(words(Modifiers, '+'), [&](StringRef Modifier) { return Set.parseModifier(Modifier); });
}

static std::string list(const ExtensionSet &Set, StringRef Separator = " ") {
  std::vector<StringRef> Features;
  Set.toLLVMFeatureList(Features);
  return join(Features, Separator);
}

static std::string backend(StringRef Cpu, const ExtensionSet &Set) {
  static const Triple Linux("aarch64-unknown-linux-gnu");
  std::string Error;
  const Target *T = TargetRegistry::lookupTarget(Linux, Error);
  std::unique_ptr<MCSubtargetInfo> Info(T->createMCSubtargetInfo(Linux, Cpu, list(Set, ",")));
  ExtensionBitset Enabled;
  for (const auto &Feature : Info->getEnabledProcessorFeatures())
    if (auto E = targetFeatureToExtension(std::string("+") + Feature.Key))
      Enabled.set(E->ID);
  std::vector<StringRef> Features;
  getExtensionFeatures(Enabled, Features);
  return join(Features, " ");
}

static std::string answer(StringRef Question, StringRef Text) {
  Words Arguments = words(Text, ' ');
  ExtensionSet Set;
  if (Question == "march" || Question == "mcpu") {
    if (!parseFlag(Question, Text, Set))
      return "error";
    StringRef Cpu = Question == "mcpu" ? resolveCPUAlias(Text.split('+').first) : "generic";
    return list(Set) + " | " + backend(Cpu, Set);
  }
  if (Question == "fmv")
    return toString(getFMVPriority(Arguments), 10, false) + " " + toString(getCpuSupportsMask(Arguments), 10, false);
  if (Question == "attribute") {
    auto Parse = [&](StringRef Modifier) { return Set.parseModifier(Modifier, true); };
    return all_of(Arguments, Parse) ? list(Set) : "error";
  }
  if (Question == "reconstruct") {
    std::vector<std::string> Others;
    Set.reconstructFromParsedFeatures({Arguments.begin(), Arguments.end()}, Others);
    return list(Set) + " | " + join(Others, " ");
  }
  if (Question == "order") {
    ArchInfo A = *ArchInfo::findBySubArch(Arguments[0]), B = *ArchInfo::findBySubArch(Arguments[1]);
    return toStringRef(A.implies(B)).str() + " " + toStringRef(A.is_superset(B)).str();
  }
  if (Question == "feature")
    return getArchExtFeature(Text).str();
  if (Question == "x18")
    return toStringRef(isX18ReservedByDefault(Triple(Triple::normalize(Text)))).str();
  if (Question == "cpus") {
    fillValidCPUArchList(Arguments);
    return join(Arguments, " ");
  }
  return "unknown question";
}

static long long timeOnce(const std::vector<std::string> &Lines) {
  auto Start = std::chrono::steady_clock::now();
  for (StringRef Line : Lines) {
    auto [Question, Text] = Line.split(' ');
    ExtensionSet Set;
    if (Question == "fmv") {
      Words Features = words(Text, ' ');
      (void)getFMVPriority(Features);
      (void)getCpuSupportsMask(Features);
    } else if (!parseFlag(Question, Text, Set))
      std::exit(1);
  }
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - Start).count();
}

int main(int ArgumentCount, char **) {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64TargetMC();
  std::vector<std::string> Lines;
  for (std::string Line; std::getline(std::cin, Line);)
    Lines.push_back(Line);

  if (ArgumentCount > 1) {
    long long Best = timeOnce(Lines);
    for (int Run = 1; Run < 20; Run++)
      Best = std::min(Best, timeOnce(Lines));
    outs() << Best << "\n";
    return 0;
  }
  for (StringRef Line : Lines) {
    auto [Question, Text] = Line.split(' ');
    outs() << answer(Question, Text) << "\n";
  }
}
