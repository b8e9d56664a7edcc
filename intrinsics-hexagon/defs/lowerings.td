// The back ends, and the lowerings that an instruction's syntax and builtin give.

class RustBackend<string title, string condition> : Backend<title, condition, ?> {
  let registers = reg;
  let passing = [
    InRegisters<i64, reg_pair>, InRegisters<UnsignedPair, reg_pair>, InRegisters<f64, reg_pair>,
    InRegisters<HvxVector, vreg>, InRegisters<HvxVectorPair, vreg_pair>,
    InRegisters<HvxVectorPred, vreg>,
  ];
  let rust_immediate = "i32";
}

// Rust takes the first of these that an intrinsic has and that is in force.
def AsmFeature : RustBackend<"Rust, `asm` feature", [{all(target_arch = "hexagon", feature = "asm")}]>;
def Default : RustBackend<"Rust", [{target_arch = "hexagon"}]>;

// Only Rust 1.97 can call an LLVM intrinsic that has a vector predicate, which
// it shows as an integer. LLVM folds the conversions away.
def Predicates : RustBackend<"Rust 1.97 and later", "llvm_predicates"> {
  let passing = [InRust<HvxVectorPred, "PredicateBits", "to_bits($value, -1)", "from_bits($value, -1)">];
}
def Masks : RustBackend<"Rust 1.95 and 1.96", [{target_arch = "hexagon"}]>;

def Clang : Backend<"C", ?, "">;

def Disassembled : Verification<"disassembly checked against clang">;

// Inline assembly made from an instruction's syntax.
class Assembly<string syntax, Operand output, list<Operand> inputs, Verification how,
               Backend via = AsmFeature> : Asm<via, ""> {
  defvar operands = !listconcat(!listremove([output], inputs), inputs);
  defvar write_back = !foldl("", inputs, all, operand, all # operand.write_back);
  defvar has_predicate = !foldl(0, operands, any, operand, !or(any, operand.is_predicate));

  let text = !foldl("", inputs, lines, operand, lines # operand.before)
           # !foldl(syntax, operands, line, operand, !subst(operand.token, operand.spelling, line))
           # !foldl("", inputs, lines, operand, lines # operand.after)
           # output.collect;
  let tied = !if(output.tied, output.name, "");
  let slots = !foldl(!if(has_predicate, [In<"ones", reg, "-1_i32">]<Slot>, []<Slot>),
                     inputs, all, operand, !listconcat(all, operand.slots));
  let clobbers = !foldl([]<string>, operands, all, operand, !listconcat(all, operand.clobbers));
  let result = !if(!empty(write_back), "", write_back # !if(!eq(output, NoResult), "", " $result"));
  let verified = how;
}

// The LLVM intrinsic behind a builtin of clang's, such as "A2_add".
class LlvmCall<Backend via, string builtin, Verification how, list<Argument> values = [],
               string type = "", code finish = "">
    : Llvm<via, "llvm.hexagon." # !subst("_", ".", builtin)> {
  let arguments = !if(!empty(values), ?, values);
  let returns = type;
  let result = finish;
  let verified = how;
}

class Snippet<Backend via, code snippet, Verification how> : Code<via, snippet> {
  let verified = how;
}

// A call of clang's builtin. C too keeps a vector predicate in a vector.
class Builtin<string builtin, string suffix, Operand output, list<Operand> inputs, Verification how>
    : Snippet<Clang, "", how> {
  defvar prefix = "__builtin_HEXAGON_";
  // These convert their predicate themselves.
  defvar takes_vector = !ge(!find(builtin, "vmaskedstore"), 0);
  defvar values = !foreach(operand, inputs,
      !if(!and(!eq(operand.kind, HvxVectorPred), !not(takes_vector)),
          prefix # "V6_vandvrt" # suffix # "($" # operand.name # ", -1)",
          "$" # operand.name));
  defvar call = prefix # builtin # suffix # "(" # !interleave(values, ", ") # ")";
  let body = !if(output.is_predicate, prefix # "V6_vandqrt" # suffix # "(" # call # ", -1)", call);
}
