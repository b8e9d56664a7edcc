let left_out = "LLVM 22 does not disassemble what its own assembler makes of it" in {
  def fcvt_h_d_in32x : Amend;
  def fcvt_d_h_in32x : Amend;
}
