// The overlay of the benchmark's instructions.
let types = (ins i32w:$rd, i32w:$rs1, i32w:$rs2) in def th_mulaw : Amend;
let types = (ins u32w:$rd, u32w:$rs1) in def th_srriw : Amend;
let types = (ins u32w:$rd, u32w:$rs1, u32w:$rs2) in def rolw : Amend;
let types = (ins ConstPointer<i32>:$rs1, isize:$rd) in def th_lwia : Amend;
