// The back ends, and the lowerings that an instruction's syntax and builtin give.

class RustBackend<string title, string condition> : Backend<title, condition, ?> {
  let asm_architecture = "hexagon";
  let keeps_flags = 1;
  let registers = reg;
  let passing = [
    InRegisters<i64, reg_pair>, InRegisters<UnsignedPair, reg_pair>, InRegisters<f64, reg_pair>,
    InRegisters<HvxVector, vreg>, InRegisters<HvxVectorPair, vreg_pair>,
    InRegisters<HvxVectorPred, vreg>,
  ];
  let rust_immediate = "i32";
}

// Rust takes the first of these that an intrinsic has and that is in force.
def AsmFeature : RustBackend<"Rust, `asm` feature", "asm">;
def Default : RustBackend<"Rust", [{target_arch = "hexagon"}]>;

// Only Rust 1.97 can call an LLVM intrinsic that has a vector predicate, which
// it shows as an integer. LLVM folds the conversions away.
def Predicates : RustBackend<"Rust 1.97 and later", "llvm_predicates"> {
  let passing = [InRust<HvxVectorPred, "PredicateBits", "to_bits($value, -1)", "from_bits($value, -1)">];
}
def PredicatesInAsm : RustBackend<"Rust 1.97 and later", "llvm_predicates">;
def Masks : RustBackend<"Rust 1.95 and 1.96", Default.rust_if>;

// Those also take a pair of 64-byte vectors for one of 128 bytes, and refuse to
// pass it to an intrinsic that is not declared with Rust's own ABI.
def SmallPairs : RustBackend<"Rust 1.95 and 1.96", "before_1_97">;

def Clang : Backend<"C", ?, ""> { let keeps_flags = 1; }

def Disassembled : Verification<"disassembly checked against clang">;
def SameSource : Verification<"compiled only, from the source that is executed with 128-byte vectors">;

// What assembly needs around an instruction. Those with the same operands share one record.
class Surroundings<Operand output, list<Operand> inputs> {
  list<Operand> operands = !listconcat(!listremove([output], inputs), inputs);
  defvar write_back = !foldl("", inputs, all, operand, all # operand.write_back);
  defvar has_predicate = !foldl(0, operands, any, operand, !or(any, operand.is_predicate));

  string before = !foldl("", inputs, lines, operand, lines # operand.before);
  string after = !foldl("", inputs, lines, operand, lines # operand.after) # output.collect;
  string tied = !if(output.tied, output.name, "");
  list<Slot> slots = !foldl(!if(has_predicate, [In<"ones", reg, "-1_i32">]<Slot>, []<Slot>),
                            inputs, all, operand, !listconcat(all, operand.slots));
  list<string> clobbers = !foldl([]<string>, operands, all, operand, !listconcat(all, operand.clobbers));
  code result = !if(!empty(write_back), "", write_back # !if(!eq(output, NoResult), "", " $result"));
}

// Inline assembly made from an instruction's syntax.
class Assembly<string syntax, Operand output, list<Operand> inputs, Verification how,
               Backend via = AsmFeature, Surroundings around = Surroundings<output, inputs>> : Asm<via, ""> {
  let text = around.before
           # !foldl(syntax, around.operands, line, operand, !subst(operand.token, operand.spelling, line))
           # around.after;
  let tied = around.tied;
  let slots = around.slots;
  let clobbers = around.clobbers;
  let result = around.result;
  let verified = how;
}

// The LLVM intrinsic behind a builtin of clang's, such as "A2_add".
class LlvmCall<Backend via, string builtin, Verification how, list<Argument> values = [],
               string type = "", code finish = "">
    : Llvm<via, "llvm.hexagon." # !subst("_", ".", builtin)> {
  let arguments = !if(!empty(values), ?, values);
  let returns = type;
  let result = finish;
  let rust_abi = !eq(via, SmallPairs);
  let verified = how;
}

class Snippet<Backend via, code snippet, Verification how> : Code<via, snippet> {
  let verified = how;
}

// C too keeps a vector predicate in a vector. Some builtins take it as it is.
class BuiltinArguments<list<Operand> inputs, string suffix, bit takes_vector> {
  string text = !interleave(!foreach(operand, inputs,
      !if(!and(!eq(operand.kind, HvxVectorPred), !not(takes_vector)),
          "__builtin_HEXAGON_V6_vandvrt" # suffix # "($" # operand.name # ", -1)",
          operand.c_cast # "$" # operand.name)), ", ");
}

// A C statement that no access to memory moves across.
defvar CFence = "__asm__ __volatile__(\"\" ::: \"memory\")";

// A call of clang's builtin. It is `fenced` if it reaches memory that LLVM does not know of.
class Builtin<string builtin, string suffix, Operand output, list<Operand> inputs, Verification how,
              bit fenced = !ge(!find(builtin, "vgather"), 0)>
    : Snippet<Clang, "", how> {
  defvar prefix = "__builtin_HEXAGON_";
  defvar arguments = BuiltinArguments<inputs, suffix, !ge(!find(builtin, "vmaskedstore"), 0)>;
  defvar call = prefix # builtin # suffix # "(" # arguments.text # ")";
  let body = !cond(
      output.is_predicate : prefix # "V6_vandqrt" # suffix # "(" # call # ", -1)",
      !not(fenced) : call,
      !eq(output, NoResult) : !interleave([CFence, call, CFence], ";\n"),
      true : !interleave([CFence, "int32_t _Status = " # call, CFence, "_Status"], ";\n"));
}

//------------------------------------------------------------------------------
// Unsigned immediates of 32 bits
//------------------------------------------------------------------------------

// LLVM cannot select these instructions when the immediate `wide` has its top
// bit set. Then they are assembly; the call, without that bit, is dead code.
class Wide<string syntax, string builtin, Operand output, list<Operand> inputs, Operand wide> {
  defvar others = !listremove(inputs, [output]);
  defvar is_predicate = !eq(output, Pd);
  defvar line = !subst(wide.token, "#" # wide.token, syntax) # !if(is_predicate, "\\nRd32=p3", "");
  defvar target = !if(is_predicate, !subst("Pd4", "p3", line), line);
  defvar result = !if(is_predicate, Rd.token, output.token);
  defvar value = "$" # wide.name;

  defvar rust_text = !foldl(!subst(result, "{wide}", target), others, text, operand,
      !subst(operand.token, !if(!isa<Literal>(operand), "#{", "{") # operand.name # "}", text));
  defvar rust_operands = !foreach(operand, others,
      operand.name # !if(!isa<Literal>(operand), " = const $", " = in(reg) $") # operand.name);
  defvar rust = LlvmCall<Default, builtin, Executed,
      !foreach(operand, inputs,
          !if(!eq(operand, wide), Argument<value # " as i32 & 0x7fff_ffff", "i32">,
                                  Argument<"$" # operand.name>)),
      "",
      "if const { " # value # " as i32 >= 0 } { return $result; } let wide; core::arch::asm!(\""
          # rust_text # "\", wide = " # !if(output.tied, "inlateout(reg) $" # output.name # " =>", "lateout(reg)")
          # " wide, " # !interleave(rust_operands, ", ") # !if(is_predicate, ", out(\"p3\") _", "")
          # ", options(pure, nomem, nostack, preserves_flags)); wide">;

  defvar c_text = !foldl(!subst(result, "%0", target), others, text, operand,
      !subst(operand.token, !if(!isa<Literal>(operand), "#%[_", "%[_") # operand.name # "]", text));
  defvar c_operands = !foreach(operand, others,
      "[_" # operand.name # !if(!isa<Literal>(operand), "] \"i\"($", "] \"r\"($") # operand.name # ")");
  defvar c_arguments = !foreach(operand, inputs,
      "$" # operand.name # !if(!eq(operand, wide), " & 0x7fffffff", ""));
  defvar c = Snippet<Clang,
      "int32_t _Wide = __builtin_HEXAGON_" # builtin # "(" # !interleave(c_arguments, ", ") # ");\n"
          # "if ((int32_t)" # value # " < 0) __asm__(\"" # c_text # "\" : \"=r\"(_Wide) : "
          # !interleave(c_operands, ", ") # !if(output.tied, ", \"0\"($" # output.name # ")", "")
          # !if(is_predicate, " : \"p3\"", "") # ");\n_Wide",
      Executed>;

  list<Lowering> lowerings = [rust, c];
}
