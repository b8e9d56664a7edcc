// What `-march` and `-mcpu` can name. The rows are imported from LLVM.

def Extension : Table<"ExtensionRow",
    "An architecture extension, named as in `-march=armv8-a+sve2`, or else as LLVM's feature.">;
def : Column<Extension, "LlvmName", Text, "LLVM's name for it: `fullfp16` for `fp16`.">;
def : Column<Extension, "IsSelectable", Boolean, "Whether a modifier can name it.">;
def : Column<Extension, "ArchitecturalNames", ListOf<Text>,
    "Its names in Arm's manual, such as `FEAT_SVE2`. A shorthand for other extensions has none.">;
def : Column<Extension, "Requires", ListOf<Extension>, "The extensions that it depends on directly.">;
def : Column<Extension, "BackendImplies", ListOf<Extension>,
    "All that LLVM's back end turns on for it, itself included.">;

class ExtensionRow<string name, string feature, bit selectable, list<string> architectural = [],
                   list<string> aliases = [], list<string> requires = [], list<string> closure = [],
                   list<string> implied = []> : Row<name> {
  let Aliases = aliases;
  let Doc = !interleave(!foreach(word, architectural, "`" # word # "`"), ", ");

  string LlvmName = feature;
  bit IsSelectable = selectable;
  list<string> ArchitecturalNames = architectural;
  list<string> Requires = requires;
  list<string> BackendImplies = implied;
  // Itself and all that it depends on, directly or not.
  list<string> Closure = closure;
}

def Profile : Table<"ProfileRow", "An architecture profile.">;
class ProfileRow<string name, string doc> : Row<name> { let Doc = doc; }
def : ProfileRow<"A", "applications.">;
def : ProfileRow<"R", "real time.">;

def Architecture : Table<"ArchitectureRow",
    "A version of the architecture, named as in `-march=armv8.2-a`.">;
def : Column<Architecture, "LlvmName", Text, "LLVM's name for its feature, such as `v8.2a`.">;
def : Column<Architecture, "Family", Profile, "Its profile."> { let Method = "profile"; }
def : Column<Architecture, "Major", Number, "The 8 of Armv8.2-A.">;
def : Column<Architecture, "Minor", Number, "The 2 of Armv8.2-A.">;
def : Column<Architecture, "Defaults", ListOf<Extension>,
    "The extensions that clang's driver enables for it, less some that these depend on.">;
def : Column<Architecture, "BackendImplies", ListOf<Extension>, "All that LLVM's back end turns on for it.">;

class ArchitectureRow<string name, string feature, string profile, int major, int minor,
                      list<string> aliases = [], list<string> defaults = [], list<string> implied = []>
    : Row<name> {
  let Aliases = aliases;

  string LlvmName = feature;
  string Family = profile;
  int Major = major;
  int Minor = minor;
  list<string> Defaults = defaults;
  list<string> BackendImplies = implied;
}

def Cpu : Table<"CpuRow", "A processor, named as in `-mcpu=neoverse-v2`.">;
def : Column<Cpu, "Implements", Architecture, "The architecture that it implements."> {
  let Method = "architecture";
}
def : Column<Cpu, "Defaults", ListOf<Extension>,
    "The extensions that clang's driver enables for it, less some that these depend on.">;
def : Column<Cpu, "BackendImplies", ListOf<Extension>, "All that LLVM's back end turns on for it.">;
def : Column<Cpu, "UnlistedAliases", ListOf<Text>, "Aliases that clang takes but does not list."> {
  let Public = false;
}

class CpuRow<string name, string architecture, list<string> aliases = [], list<string> unlisted = [],
             list<string> defaults = [], list<string> implied = []> : Row<name> {
  let Aliases = aliases;

  string Implements = architecture;
  list<string> Defaults = defaults;
  list<string> BackendImplies = implied;
  list<string> UnlistedAliases = unlisted;
}

include "imported/extensions.td"
include "imported/architectures.td"
include "imported/cpus.td"
