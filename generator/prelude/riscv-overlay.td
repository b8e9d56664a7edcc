// The classes of an overlay for `import instructions` and `import opcodes`, which is
// read after this file. `docs/riscv-import.md` has examples.

#ifndef INTRINSICS_RISCV_OVERLAY_TD
#define INTRINSICS_RISCV_OVERLAY_TD

include "riscv.td"

// The crate's summary. It may also derive from `Version`.
class About<string summary_> {
  string summary = summary_;
}

// Adds to the instruction that is imported under this record's name. It may also
// derive from `Deprecated`, `OnlyInRust` or `OnlyInC`.
class Amend<string summary_ = "", code semantics_ = ""> {
  string summary = summary_;
  string description = "";
  code semantics = semantics_;
  // The function's name.
  string name = "";

  // These three call an operand as the vendor's file does.
  // Its type or its legal values: `(ins ConstPointer<i8>:$rs1, i32:$rd)`.
  dag types = (ins);
  // Its new name: `(ins "base":$rs1)`.
  dag names = (ins);
  // Results whose registers are read too.
  list<string> also_read = [];

  // These are as in `riscv.td`, and use the new names, as the semantics do. The
  // lists add to what is imported.
  dag registers = (ins);
  list<string> rules = [];
  list<list<string>> distinct = [];
  list<Requirement> requires = [];
  Effects effects = ?;
  // With "" the function is safe.
  string safety = ?;
  // How it was checked.
  string verified = "";

  // Why it is not wanted.
  string left_out = "";
}

#endif // INTRINSICS_RISCV_OVERLAY_TD
