// A vendor's fork of LLVM's target, with operands of its own.
include "RISCV.td"

def FeatureVendorXFork : SubtargetFeature<"xfork", "HasVendorXFork", "true", "A fork">;
def HasVendorXFork : Predicate<"true">, AssemblerPredicate<(all_of FeatureVendorXFork)>;

def scaled : Operand<XLenVT> { let DecoderMethod = "decodeSImmOperand<14>"; }
def opaque : Operand<XLenVT> { let DecoderMethod = "decodeIt"; }
def packed : Operand<XLenVT> { let EncoderMethod = "packIt"; }

class Fork<string name, bits<3> funct3, Operand kind, int from = 0>
    : RVInst<(outs GPR:$rd), (ins GPR:$rs1, kind:$imm), name, "$rd, $rs1, $imm", [], InstFormatI> {
  bits<5> rd;
  bits<5> rs1;
  bits<14> imm;
  let Inst{31-20} = !if(from, imm{13-2}, imm{11-0});
  let Inst{19-15} = rs1;
  let Inst{14-12} = funct3;
  let Inst{11-7} = rd;
  let Inst{6-0} = 0b1111011;
  let Predicates = [HasVendorXFork];
  let hasSideEffects = 0;
  let mayLoad = 0;
  let mayStore = 0;
}

def FK_SCALED : Fork<"fk.scaled", 0, scaled, 1>;
def FK_OPAQUE : Fork<"fk.opaque", 1, opaque>;
def FK_PACKED : Fork<"fk.packed", 2, packed>;
def FK_HIDDEN : Fork<"fk.hidden", 3, simm12> { let Defs = [X10]; }
def FK_AMENDED : Fork<"fk.amended", 4, opaque> {
  let OutOperandList = (outs GPR:$sum);
  let InOperandList = (ins GPR:$rd, opaque:$imm);
  let AsmString = "fk.amended $rd, $imm";
  let Constraints = "$sum = $rd";
  let rs1 = 0;
}
