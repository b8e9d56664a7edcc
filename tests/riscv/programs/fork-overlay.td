def fk_amended : Amend {
  let types = (ins i32:$rd, Range<1, 8>:$imm);
  let names = (ins "total":$rd);
}
