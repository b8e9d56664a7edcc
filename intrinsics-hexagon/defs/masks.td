// Vector predicates before Rust 1.97, which cannot hand one to LLVM.
//
// A predicate is held as a mask, a vector with 0xff in each true byte. `mask`
// has generic vector operations, from which LLVM finds its way back to predicate
// registers. `outlined` has a small assembly function for each instruction that
// those cannot express.

// The body of the intrinsic that the record is named after.
class OnMasks<code body_> { code body = body_; }

def masks_Q6_Q_not_Q : OnMasks<"mask::not($qs)">;
def masks_Q6_Q_xor_QQ : OnMasks<"mask::xor($qs, $qt)">;
def masks_Q6_Q_and_QQ : OnMasks<"mask::and($qs, $qt)">;
def masks_Q6_Q_and_QQn : OnMasks<"mask::and_not($qs, $qt)">;
def masks_Q6_Q_or_QQ : OnMasks<"mask::or($qs, $qt)">;
def masks_Q6_Q_or_QQn : OnMasks<"mask::or($qs, mask::not($qt))">;

// A comparison, and its three forms that accumulate.
multiclass Compare<string relation, string lane, code comparison> {
  defvar operands = "V" # lane # "V" # lane;
  def NAME # relation # "_" # operands : OnMasks<comparison>;
  foreach form = [["and", "and"], ["or", "or"], ["xacc", "xor"]] in
    def NAME # relation # form[0] # "_Q" # operands
        : OnMasks<"mask::" # form[1] # "($qx, " # comparison # ")">;
}

foreach lane = ["b", "h", "w"] in {
  defvar signed = "::<mask::" # !toupper(lane) # ">";
  defvar unsigned = "::<mask::U" # lane # ">";
  defm masks_Q6_Q_vcmp_ : Compare<"eq", lane, "mask::equal" # signed # "($vu, $vv)">;
  defm masks_Q6_Q_vcmp_ : Compare<"gt", lane, "mask::greater" # signed # "($vu, $vv)">;
  defm masks_Q6_Q_vcmp_ : Compare<"gt", "u" # lane, "mask::greater" # unsigned # "($vu, $vv)">;

  foreach form = [["condacc", "add"], ["condnac", "subtract"]] in {
    defvar name = "masks_Q6_V" # lane # "_" # form[0];
    defvar operands = "V" # lane # "V" # lane;
    defvar changed = "mask::" # form[1] # signed # "($vx, $vu)";
    def name # "_Q" # operands : OnMasks<"mask::select($qv, " # changed # ", $vx)">;
    def name # "_Qn" # operands : OnMasks<"mask::select($qv, $vx, " # changed # ")">;
  }

  def "masks_Q6_V" # lane # "_prefixsum_Q" : OnMasks<"outlined::prefixsum_" # lane # "($qv)">;
}

foreach lane = ["hf", "sf"] in
  defm masks_Q6_Q_vcmp_ : Compare<"gt", lane, "mask::gt_" # lane # "($vu, $vv)">;

// No generic operation becomes one of these instructions.
foreach form = [["gt", "bf"], ["eq", "hf"], ["eq", "sf"]] in
  defm masks_Q6_Q_vcmp_
      : Compare<form[0], form[1], "outlined::" # form[0] # "_" # form[1] # "($vu, $vv)">;

def masks_Q6_V_vmux_QVV : OnMasks<"mask::select($qt, $vu, $vv)">;
def masks_Q6_W_vswap_QVV : OnMasks<"mask::swap($qt, $vu, $vv)">;

foreach form = [["Q", "$qu", "$qv"], ["Qn", "mask::unless($qu)", "mask::unless($qv)"]] in {
  defvar kept = "mask::keep(" # form[1] # ", mask::splat($rt))";
  def "masks_Q6_V_vand_" # form[0] # "R" : OnMasks<kept>;
  def "masks_Q6_V_vandor_V" # form[0] # "R" : OnMasks<"mask::or($vx, " # kept # ")">;
  def "masks_Q6_V_vand_" # form[0] # "V" : OnMasks<"mask::keep(" # form[2] # ", $vu)">;
}

def masks_Q6_Q_vand_VR : OnMasks<"mask::any_bit($vu, $rt)">;
def masks_Q6_Q_vandor_QVR : OnMasks<"mask::or($qx, mask::any_bit($vu, $rt))">;

def masks_Q6_Q_vsetq_R : OnMasks<"mask::first($rt)">;
def masks_Q6_Q_vsetq2_R : OnMasks<"mask::first_or_all($rt)">;
def masks_Q6_Qb_vshuffe_QhQh : OnMasks<"outlined::vshuffe_b($qs, $qt)">;
def masks_Q6_Qh_vshuffe_QwQw : OnMasks<"outlined::vshuffe_h($qs, $qt)">;

def masks_Q6_Vw_vadd_VwVwQ_carry : OnMasks<"outlined::vadd_carry($vu, $vv, $qx)">;
def masks_Q6_Vw_vsub_VwVwQ_carry : OnMasks<"outlined::vsub_carry($vu, $vv, $qx)">;
def masks_Q6_Vw_vadd_VwVwQ_carry_sat : OnMasks<"outlined::vadd_carry_sat($vu, $vv, $qs)">;

foreach form = [["QRIV", "q_QAV", "$qv"], ["QnRIV", "nq_QAV", "mask::unless($qv)"]] in {
  foreach name = ["vmem_" # form[0], "vmaskedstore" # form[1]] in
    def "masks_Q6_" # name : OnMasks<"mask::fenced(|| mask::store(" # form[2] # ", $rt, $vs))">;
  foreach name = ["vmem_" # form[0] # "_nt", "vmaskedstorent" # form[1]] in
    def "masks_Q6_" # name : OnMasks<"outlined::store_nt(" # form[2] # ", $rt, $vs)">;
}

foreach form = [["Vh", "h($vv"], ["Vw", "w($vv"], ["Ww", "hw($vvv"]] in {
  def "masks_Q6_vgather_AQRM" # form[0]
      : OnMasks<"outlined::vgather_" # form[1] # ", $qs, $rt, $mu, $rs)">;
  def "masks_Q6_vscatter_QRM" # form[0] # "V"
      : OnMasks<"outlined::vscatter_" # form[1] # ", $qs, $rt, $mu, $vw)">;
}
