// Operands, named as in Qualcomm's syntax, and how assembly reaches each.

// The widths are those of `v64`, and `v128` doubles them.
def HvxVector : Type<"HvxVector", "HVX_Vector">, Width<512>;
def HvxVectorPair : Type<"HvxVectorPair", "HVX_VectorPair">, Width<1024>;
def HvxVectorPred : Type<"HvxVectorPred", "HVX_VectorPred">, Width<512>;

def reg : RegisterClass<"reg", "r">;
def reg_pair : RegisterClass<"reg_pair", "r">;
def vreg : RegisterClass<"vreg", "v">;
def vreg_pair : RegisterClass<"vreg_pair", "v">;

class Operand<string name_, OperandKind kind_, string token_> {
  string name = name_;
  OperandKind kind = kind_;
  // What stands for it in an instruction's syntax, and in its place in assembly.
  string token = token_;
  string spelling = "${" # name_ # "}";

  // Assembly before and after an instruction that reads it, and after one that
  // leaves its result there.
  string before = "";
  string after = "";
  string collect = "";
  list<Slot> slots = [];
  list<string> clobbers = [];
  // A Rust statement that updates what the operand refers to.
  code write_back = "";

  // Makes it fit the parameter of clang's builtin.
  string c_cast = "";

  // As a result, it is also an input, and keeps its register.
  bit tied = 0;
  // It lives in one of HVX's predicate registers.
  bit is_predicate = 0;
}

def NoResult : Operand<"result", void, "(no result)">;

//------------------------------------------------------------------------------
// Registers
//------------------------------------------------------------------------------

// The second letter tells the role: `d` is written, `x` and `y` are read and
// written, and the others are read.
class InRegister<string register, Type type, int count = 32>
    : Operand<!if(!eq(!substr(register, 1, 1), "d"), "result", !tolower(register)),
              type, register # count> {
  let tied = !ge(!find("xy", !substr(register, 1, 1)), 0);
}

foreach role = ["d", "s", "t", "u", "v", "w", "x", "y"] in {
  def "R" # role : InRegister<"R" # role, i32>;
  def "R" # role # "_sf" : InRegister<"R" # role, f32>;
  def "R" # role # role : InRegister<"R" # role # role, i64>;
  def "R" # role # role # "_df" : InRegister<"R" # role # role, f64>;
  def "V" # role : InRegister<"V" # role, HvxVector>;
  def "V" # role # role : InRegister<"V" # role # role, HvxVectorPair>;
}

// Rust follows `core::arch`, where these are signed too, and C follows clang.
def UnsignedWord : Type<"i32", "uint32_t">;
def UnsignedPair : Type<"i64", "uint64_t">;
def Rd_unsigned : InRegister<"Rd", UnsignedWord>;
def Rdd_unsigned : InRegister<"Rdd", UnsignedPair>;

// Its field has three bits, and `asm!` has no class for r0 to r7.
def Rt8 : InRegister<"Rt", i32, 8> { let slots = [In<"rt", Pinned<reg, "r7", 7>>]; }

// `asm!` can only clobber predicate registers, so their values travel in others.
class InPredicate<string register, Type type, string fixed> : InRegister<register, type, 4> {
  let spelling = fixed;
  let clobbers = [fixed];
  let tied = 0;
}

class ScalarPredicate<string fixed> : InPredicate<NAME, i32, fixed> {
  let before = fixed # "=${" # !tolower(NAME) # "}\n";
  let collect = "\n${result}=" # fixed;
}
def Ps : ScalarPredicate<"p0">;
def Pt : ScalarPredicate<"p1">;
def Pu : ScalarPredicate<"p2">;
def Pd : ScalarPredicate<"p3">;

class VectorPredicate<string fixed> : InPredicate<NAME, HvxVectorPred, fixed> {
  let before = fixed # "=vand(${" # !tolower(NAME) # "},${ones})\n";
  let collect = "\n${result}=vand(" # fixed # ",${ones})";
  let is_predicate = 1;
}
def Qs : VectorPredicate<"q0">;
def Qt : VectorPredicate<"q1">;
def Qu : VectorPredicate<"q0">;
def Qv : VectorPredicate<"q0">;
def Qd : VectorPredicate<"q3">;
def Qx : VectorPredicate<"q3">;

// The carry of each word, which the instruction reads and replaces.
def Carries : Type<"&mut HvxVectorPred", "HVX_VectorPred *"> { let parts = [HvxVectorPred]; }
def Qx_carry : InPredicate<"Qx", Carries, "q3"> {
  let before = "q3=vand(${carry},${ones})\n";
  let after = "\n${carry}=vand(q3,${ones})";
  let slots = [InOut<"carry", vreg, "*$qx", "HvxVectorPred">];
  let write_back = "*$qx = $carry;";
  let is_predicate = 1;
}

// `asm!` cannot even clobber a control register, so it gets its value back.
class InControlRegister<string name, Type type, string token, string fixed>
    : Operand<name, type, token> {
  let spelling = fixed;
  let before = "${old_" # fixed # "}=" # fixed # "\n" # fixed # "=${" # name # "}\n";
  let after = "\n" # fixed # "=${old_" # fixed # "}";
  let slots = [EarlyOut<"old_" # fixed, reg, "i32">];
}
def Mu : InControlRegister<"mu", i32, "Mu2", "m0">;

//------------------------------------------------------------------------------
// Immediates
//------------------------------------------------------------------------------

class Literal<string notation, Range range> : Operand<"", range, "#" # notation> {
  // Upper case marks an instruction's second immediate.
  defvar lower = !tolower(notation);
  let name = "i" # !subst(":", "_", lower) # !if(!eq(notation, lower), "", "_2");
  let spelling = "#${" # name # "}";
}

foreach width = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 16] in
  foreach letter = ["u", "U"] in
    def "I" # letter # width : Literal<letter # width, UImm<width>>;
foreach width = [6, 8, 10, 16] in
  foreach letter = ["s", "S"] in
    def "I" # letter # width : Literal<letter # width, SImm<width>>;
foreach shift = [0, 1, 2, 3] in
  def "Is4_" # shift : Literal<"s4:" # shift, SImm<4, shift>>;
def Iu6_2 : Literal<"u6:2", UImm<6, 2>>;
// A sign and eight bits of magnitude.
def Im9 : Literal<"m9", Range<-255, 255>>;

//------------------------------------------------------------------------------
// Addresses
//------------------------------------------------------------------------------

// In Rust an address is always a pointer. C keeps the types of clang's builtins,
// but on a PC a number that is an address needs a pointer's width.
def Rs_address : InRegister<"Rs", Type<"*mut u8", "void *">>;
def Rt_address : InRegister<"Rt", Type<"*mut u8", "void *">>;
def Rs_fetched : InRegister<"Rs", Type<"*const u8", "const void *">> { let c_cast = "(void *)"; }
def Rs_vector : InRegister<"Rs", Type<"*mut HvxVector", "void *">>;
def Rt_vector : InRegister<"Rt", Type<"*mut HvxVector", "void *">>;
def Rt_gathered : InRegister<"Rt", Type<"*const u8", "intptr_t">>;
def Rt_scattered : InRegister<"Rt", Type<"*mut u8", "intptr_t">>;
