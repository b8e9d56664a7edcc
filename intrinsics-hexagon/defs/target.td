// What compilers know about Hexagon's CPUs and registers.

include "tables.td"

//------------------------------------------------------------------------------
// HVX
//------------------------------------------------------------------------------

def HvxLength : Table<"HvxLengthRow", "The length of a vector, named as in `-mhvx-length=128b`.">;
def : Column<HvxLength, "Bytes", Number, "The value of `__HVX_LENGTH__`.">;
def : Column<HvxLength, "LlvmName", Text, "LLVM's name for the feature, such as `hvx-length128b`.">;

class HvxLengthRow<int bytes> : Row<!cast<string>(bytes) # "b"> {
  let Variant = "Bytes" # bytes;
  int Bytes = bytes;
  string LlvmName = "hvx-length" # bytes # "b";
}
def : HvxLengthRow<64>;
def : HvxLengthRow<128>;

def HvxVersion : Table<"HvxVersionRow", "A version of the Hexagon Vector eXtensions, named as in `-mhvx=v68`.">;
def : Column<HvxVersion, "Number", Number, "The value of `__HVX_ARCH__`.">;
def : Column<HvxVersion, "LlvmName", Text, "LLVM's name for the feature, such as `hvxv68`.">;
def : Column<HvxVersion, "HasFloat", Boolean, "Whether it can have qfloat and IEEE floating point.">;
def : Column<HvxVersion, "DefaultLength", HvxLength, "The vector length that clang picks.">;

class HvxVersionRow<int number> : Row<"v" # number> {
  int Number = number;
  string LlvmName = "hvxv" # number;
  bit HasFloat = !ge(number, 68);
  string DefaultLength = !if(!le(number, 65), "64b", "128b");
}

defvar hvx_versions = [60, 62, 65, 66, 67, 68, 69, 71, 73, 75, 79, 81];
foreach number = hvx_versions in
  def : HvxVersionRow<number>;

//------------------------------------------------------------------------------
// CPUs
//------------------------------------------------------------------------------

def Cpu : Table<"CpuRow", "A Hexagon CPU, named as in `-mcpu=hexagonv68`.">;
def : Column<Cpu, "Number", Number, "The architecture's version: the value of `__HEXAGON_ARCH__`.">;
def : Column<Cpu, "Suffix", Text, "What follows `hexagonv` in its name, such as `67t`.">;
def : Column<Cpu, "IsTiny", Boolean, "Whether it is a tiny core, which has the audio extension.">;
def : Column<Cpu, "Slots", Number, "How many instructions a packet can issue.">;
def : Column<Cpu, "Hvx", Optional<HvxVersion>, "The HVX version that `-mhvx` turns on, if it can have HVX.">;
def : Column<Cpu, "HasFloat16", Boolean, "Whether C has `_Float16`, with half precision as a native type.">;
def : Column<Cpu, "HasBfloat16", Boolean, "Whether C has `__bf16`.">;
let Public = false in {
  def : Column<Cpu, "LlvmName", Text, "LLVM's feature for its architecture.">;
  def : Column<Cpu, "MacroName", Text, "The macro that names it.">;
  def : Column<Cpu, "Qdsp6MacroName", Optional<Text>, "The macro that names it as a QDSP6.">;
  def : Column<Cpu, "DefinesHvxdbl", Boolean, "Whether 128-byte vectors define the deprecated `__HVXDBL__`.">;
}

class CpuRow<int revision, string tiny = ""> : Row<"hexagonv" # revision # tiny> {
  let Variant = "V" # revision # tiny;
  let Aliases = ["v" # revision # tiny];

  int Number = revision;
  string Suffix = !cast<string>(revision) # tiny;
  bit IsTiny = !not(!empty(tiny));
  int Slots = !if(!empty(tiny), 4, 3);
  string Hvx = !if(!ge(revision, 60), "v" # revision, ?);
  bit HasFloat16 = !ge(revision, 68);
  bit HasBfloat16 = !ge(revision, 81);
  string LlvmName = "v" # revision;
  string MacroName = "__HEXAGON_V" # revision # !toupper(tiny) # "__";
  string Qdsp6MacroName = !if(!le(revision, 60), "__QDSP6_V" # revision # "__", ?);
  bit DefinesHvxdbl = !le(revision, 66);
}

foreach revision = !listconcat([5, 55], hvx_versions) in {
  def : CpuRow<revision>;
  if !or(!eq(revision, 67), !eq(revision, 71)) then
    def : CpuRow<revision, "t">;
}

//------------------------------------------------------------------------------
// Registers
//------------------------------------------------------------------------------

def RegisterFile : Table<"RegisterFileRow", "A set of registers.">;
class RegisterFileRow<string name, string doc> : Row<name> { let Doc = doc; }
def : RegisterFileRow<"general", "`r0` to `r31`.">;
def : RegisterFileRow<"predicate", "`p0` to `p3`.">;
def : RegisterFileRow<"control", "`c0` to `c31`, most of which have a second name.">;
def : RegisterFileRow<"vector", "`v0` to `v31`.">;
def : RegisterFileRow<"vector-predicate", "`q0` to `q3`.">;

def Register : Table<"RegisterRow", "A name that inline assembly in C may give a register or a group of them.">;
def : Column<Register, "File", RegisterFile, "The set that it belongs to.">;
def : Column<Register, "First", Number, "The number of its lowest register in that set.">;
def : Column<Register, "Count", Number, "How many registers it spans: 1, 2 or 4.">;

class RegisterRow<string name, string file, int first, int count = 1> : Row<name> {
  let Aliases = !cond(!eq(name, "r29"): ["sp"], !eq(name, "r30"): ["fp"], !eq(name, "r31"): ["lr"],
                      true: []<string>);
  string File = file;
  int First = first;
  int Count = count;
}

// `total` registers, in groups of `count`.
multiclass Groups<string prefix, string file, int total, int count = 1> {
  foreach first = !range(0, total, count) in
    def : RegisterRow<prefix # !if(!eq(count, 1), "", !cast<string>(!add(first, count, -1)) # ":") # first,
                      file, first, count>;
}

// Control registers from number `first` on.
multiclass Controls<int first, list<string> names> {
  foreach index = !range(names) in
    def : RegisterRow<names[index], "control", !add(first, index)>;
}

defm : Groups<"r", "general", 32>;
defm : Groups<"r", "general", 32, 2>;
defm : Groups<"p", "predicate", 4>;
defm : Groups<"c", "control", 32>;
defm : Groups<"c", "control", 32, 2>;
defm : Controls<0, ["sa0", "lc0", "sa1", "lc1", "p3:0"]>;
defm : Controls<6, ["m0", "m1", "usr", "pc", "ugp", "gp", "cs0", "cs1", "upcyclelo", "upcyclehi",
                    "framelimit", "framekey", "pktcountlo", "pktcounthi"]>;
defm : Controls<30, ["utimerlo", "utimerhi"]>;
def : RegisterRow<"upcycle", "control", 14, 2>;
def : RegisterRow<"pktcount", "control", 18, 2>;
def : RegisterRow<"utimer", "control", 30, 2>;
defm : Groups<"v", "vector", 32>;
defm : Groups<"v", "vector", 32, 2>;
defm : Groups<"v", "vector", 32, 4>;
defm : Groups<"q", "vector-predicate", 4>;
