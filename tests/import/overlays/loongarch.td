// The target features and immediates of LoongArch's intrinsics.

def : ImportTarget<[{any(target_arch = "loongarch32", target_arch = "loongarch64")}],
                   "defined(__loongarch__)">;

class Named<string regex> {
  list<Intrinsic> all = !instances<Intrinsic>("^int_loongarch_(" # regex # ")$");
}

def : TargetFeatures<Named<"lsx_.*">.all, ["lsx"]>;
def : TargetFeatures<Named<"lasx_.*">.all, ["lasx"]>;
def : TargetFeatures<Named<".*(frecipe|frsqrte)_[sd]">.all, ["frecipe"]>;

def : OnlyWhere<[int_loongarch_cacop_w], "La32", "a 32-bit target",
                [{target_arch = "loongarch32"}], "__loongarch_grlen == 32">;

def : LeaveOut<Named<"masked_.*">.all, "LLVM uses it to expand atomic operations">;

// An immediate of so many bits, which the instruction shifts left.
class Unsigned<string regex, int operand_, int bits_>
    : ImmRange<Named<regex>.all, operand_, 0, !sub(!shl(1, bits_), 1)>;
class Signed<string regex, int operand_, int bits_, int shift = 0>
    : ImmRange<Named<regex>.all, operand_, !sub(0, !shl(1, !add(bits_, shift, -1))),
               !shl(!sub(!shl(1, !sub(bits_, 1)), 1), shift), !shl(1, shift)>;

def : Unsigned<"break|dbar|ibar|syscall", 0, 15>;
def : Unsigned<"cacop_.", 0, 5>;
def : Signed<"cacop_.", 2, 12>;
def : Unsigned<"csrrd_.", 0, 14>;
def : Unsigned<"csrwr_.", 1, 14>;
def : Unsigned<"csrxchg_.", 2, 14>;
def : Unsigned<"lddir_d|ldpte_d", 1, 5>;
def : Unsigned<"movfcsr2gr|movgr2fcsr", 0, 2>;

// Both vector extensions.
defvar V = "(lsx_|lasx_x)v";

def : Unsigned<V # "((add|sub|max|min|sle|slt)i_.u|bs[lr]l_v)", 1, 5>;
def : Signed<V # "(max|min|seq|sle|slt)i_.", 1, 5>;
def : Unsigned<V # "((and|nor|or|xor)i_b|shuf4i_[bhw])|lasx_xvpermi_d", 1, 8>;
def : Unsigned<V # "(bitseli_b|extrins_.|permi_[wq]|shuf4i_d)", 2, 8>;
def : Unsigned<V # "frstpi_.", 2, 5>;
def : Signed<V # "ld", 1, 12>;
def : Signed<V # "st", 2, 12>;
def : Signed<V # "ldi", 0, 13>;
def : Signed<V # "repli_.", 0, 10>;

// A lane has 8 << size bits.
foreach size = 0...3 in {
  defvar lane = ["b", "h", "w", "d"][size];
  def : Unsigned<V # "(bit(clr|rev|set)i|rotri|sat|slli|sr[al]r?i)_" # lane # "u?", 1, !add(size, 3)>;
  def : Unsigned<V # "ss?r[al]r?ni_" # lane # "u?_.", 2, !add(size, 4)>;
  def : Signed<V # "ldrepl_" # lane, 1, !sub(12, size), size>;
  def : Signed<V # "stelm_" # lane, 2, 8, size>;

  def : Unsigned<"(lsx_vpickve2gr|lsx_vreplvei|lasx_xvrepl128vei)_" # lane # "u?", 1, !sub(4, size)>;
  def : Unsigned<"lsx_vinsgr2vr_" # lane, 2, !sub(4, size)>;
  def : Unsigned<"lsx_vstelm_" # lane, 3, !sub(4, size)>;
  def : Unsigned<"lasx_xvstelm_" # lane, 3, !sub(5, size)>;
  if !lt(size, 3) then
    def : Unsigned<V # "sllwil_.u?_" # lane # "u?", 1, !add(size, 3)>;
  if !ge(size, 2) then {
    def : Unsigned<"lasx_xvpickve(2gr)?_" # lane # "(u|_f)?", 1, !sub(5, size)>;
    def : Unsigned<"lasx_xvins(gr2vr|ve0)_" # lane, 2, !sub(5, size)>;
  }
}
