// The classes of the imported lines that touch memory.

//------------------------------------------------------------------------------
// Caches and DMA
//------------------------------------------------------------------------------

class Cache<string syntax, Operand output, list<Operand> inputs, string builtin, list<int> slots>
    : Scalar<syntax, output, inputs, builtin, slots> {
  let effects = WritesMemory;
  let safety = !cond(
      !eq(builtin, "Y2_dczeroa")
          : "`rs` must be aligned to 32 bytes, and valid for writing that many.",
      !eq(builtin, "Y2_dcinva")
          : "`rs` must be mapped and writable, and nothing may rely on its cache line's unwritten changes, which are lost.",
      !eq(inputs[0], Rs_fetched)
          : "What is fetched must be ordinary memory, not a device's registers.",
      true: "`rs` must be mapped.");
}

class Dma<string syntax, Operand output, list<Operand> inputs, string builtin, list<int> slots, int version>
    : Scalar<syntax, output, inputs, builtin, slots, version> {
  let effects = WritesMemory;
  let safety = "The thread must own a DMA engine. Every descriptor given to it, and the buffers that it names, must stay valid and otherwise unused until its transfer has ended.";
  let aliases = ["__builtin_HEXAGON_" # builtin, "llvm.hexagon." # !subst("_", ".", builtin)];
  // LLVM's intrinsics claim to touch only the descriptor, so it would move
  // accesses to the buffers across them.
  let device_lowerings = [
    Assembly<syntax, output, inputs, how, Default>,
    Builtin<builtin, "", output, inputs, how, /*fenced=*/1>,
  ];
}

//------------------------------------------------------------------------------
// Circular and bit-reversed addressing
//------------------------------------------------------------------------------

// What one access moves. The def's name is the mnemonic of its loads.
class Element<Type type_, int shift_, string opcode_> {
  string mnemonic = NAME;
  Type type = type_;
  // The logarithm of its size.
  int shift = shift_;
  // Ends `L2_load` and `S2_store` in LLVM's names.
  string opcode = opcode_;
  Operand loaded = !if(!eq(shift_, 3), Rdd, Rd);
  Operand stored = !if(!eq(shift_, 3), Rtt, Rt);
}
def memb : Element<i8, 0, "rb">;
def memub : Element<u8, 0, "rub">;
def memh : Element<i16, 1, "rh">;
def memuh : Element<u16, 1, "ruh">;
def memw : Element<i32, 2, "ri">;
def memd : Element<i64, 3, "rd">;

// A variable that the instruction changes.
class Variable<string rust> : Type<"&mut " # rust, "void *">;

// The pointer that an access goes through and then advances.
class Cursor<string name, Type pointer_> : Operand<name, Variable<pointer_.rust>, "Rx32"> {
  Type pointer = pointer_;
  let spelling = "${next}";
  let slots = [InOut<"next", reg, "*$" # name, pointer_.rust>];
  let write_back = "*$" # name # " = $next;";
}

class Base<Type pointer> : InControlRegister<"base", Type<pointer.rust, "const void *">, "(base)", "cs0">;

// `others` are the operands between the cursor and the buffer's base.
class CircularAccess<string syntax, Operand output, Element element_, Type pointer, list<Operand> others,
                     string builtin, list<int> slots>
    : ScalarInstruction<NAME, syntax, output,
                        !listconcat([Cursor<"rx", pointer>]<Operand>, others, [Base<pointer>]<Operand>),
                        "__builtin_HEXAGON_" # builtin, slots> {
  Element element = element_;
  defvar loads = !ne(output, NoResult);

  let effects = !if(loads, ReadsMemory, WritesMemory);
  let description = "Bits 16 to 0 of `mu` are the buffer's length in bytes, and bits 27 to 24 are zero."
      # !if(!ge(!find(syntax, "++I"), 0),
            " Bits 31 to 28 and 23 to 17 are the signed step, in elements.",
            " The immediate is the step, in bytes.");
  let safety = "`*rx` must be aligned, lie in the buffer that starts at `base`, and be valid for a "
      # !if(loads, "read." , "write.");
  let device_lowerings = [
    Assembly<syntax, output, inputs, how>,
    LlvmCall<Default, builtin, how,
             !listconcat([Argument<"*$rx", pointer.rust>],
                         !foreach(operand, others, Argument<"$" # operand.name>), [Argument<"$base">]),
             !if(loads, "Loaded<" # !cast<Type>(output.kind).rust # ", " # element_.type.rust # ">", pointer.rust),
             !if(loads, "*$rx = $result.1; $result.0", "*$rx = $result;")>,
    Builtin<builtin, "", output, inputs, how>,
  ];
}

class Circular<string syntax, Operand output, Element element, list<Operand> others, string builtin, list<int> slots>
    : CircularAccess<syntax, output, element,
                     !if(!eq(output, NoResult), !cast<Type>(Pointer<element.type>), ConstPointer<element.type>),
                     others, builtin, slots>;

// An addressing mode of the older `_update` macros, which work out the
// modifier register's value from a buffer's size.
class Mode<Element element> {
  list<Operand> inputs;
  string syntax;
  // The modifier in Rust and in C.
  code modifier;
  code c_modifier;
  // The step in bytes, if it is an immediate.
  code step = "";
  string description;
}

class CircularMode<Element element> : Mode<element> {
  let inputs = [Operand<"incr", SImm<4>, "">, Operand<"bufsize", i32, "">, Operand<"k", i32, "">];
  let syntax = "Rx32++#s4:" # element.shift # ":circ(Mu2)";
  let modifier = "circular_modifier($bufsize, $k, " # element.shift # ")";
  let c_modifier = "(($k) + " # element.shift # " - 2) << 24 | ($bufsize) << " # element.shift;
  let step = !if(element.shift, "$incr * " # !shl(1, element.shift), "$incr");
  let description = "The buffer has `bufsize` elements, and the pointer advances by `INCR` of them. The buffer is aligned to 2^`k` elements, which must be at least `bufsize` elements and 8 bytes.";
}

class ReversedMode<Element element> : Mode<element> {
  let inputs = [Operand<"log2bufsize", i32, "">];
  let syntax = "Rx32++Mu2:brev";
  let modifier = "reversed_modifier($log2bufsize, " # element.shift # ")";
  let c_modifier = "1 << (16 - " # element.shift # " - ($log2bufsize))";
  let description = "The access goes to the pointer with its low 16 bits reversed. The buffer has 2^`log2bufsize` elements and is aligned to its size; for its first element, the pointer is its address with those bits reversed.";
}

// An `_update` macro's assembly, whose modifier and step are not operands as they stand.
class UpdateAssembly<string syntax, Element element, Mode mode, Cursor cursor, Slot value,
                     string register, code finish>
    : Asm<AsmFeature, ""> {
  defvar line = !subst("Rx32", "${next}", !subst("Mu2", "m0",
                !subst("#s4:" # element.shift, "#${step}", !subst(register, "${value}", syntax))));
  let text = !strconcat(Mu.before, line, Mu.after);
  let slots = !listconcat(cursor.slots, Mu.slots, [In<"mu", reg, mode.modifier>, value],
                          !if(!empty(mode.step), []<Slot>, [Constant<"step", mode.step>]<Slot>));
  let result = cursor.write_back # finish;
  let verified = Executed;
}

class UpdateMacro<list<string> names, code statement> : Macro<Clang, names, statement> {
  let verified = Executed;
}

class Update<string syntax, Element element_, Mode mode, Operand value, Cursor cursor, string builtin, list<int> slots>
    : ScalarInstruction<NAME, syntax, NoResult, !listconcat([value, cursor]<Operand>, mode.inputs),
                        "__builtin_" # builtin, slots> {
  Element element = element_;
  // The arguments that follow the pointer and the value, for LLVM and for clang.
  list<Argument> llvm_rest = !listconcat(
      [Argument<mode.modifier, "i32">],
      !if(!empty(mode.step), [], [Argument<mode.step, "i32">]));
  string c_rest = mode.c_modifier # !if(!empty(mode.step), "", ", " # !subst("$incr", "($incr)", mode.step));
  // C's macro assigns to the pointer, and takes the address of a load's destination.
  list<string> c_parameters = !foreach(operand, inputs, operand.name);
  // Three of clang's builtins take plain `char`, to which C++ does not convert `int8_t`.
  string c_cast = !if(!and(!eq(element_, memb), !ne(builtin, "brev_ldb")), "(char *)", "");
  string c_start = "$ptr = (" # element_.type.c # " *)__builtin_" # builtin # "(";
  string c_call = c_start # c_cast # "($ptr), ";

  let description = mode.description;
  let semantics_variables = !if(!eq(value.name, "dest"), ["dest", "ptr"], ["ptr"]);
}

class LoadUpdate<Element element, Mode mode, string builtin>
    : Update<element.loaded.token # "=" # element.mnemonic # "(" # mode.syntax # ")", element, mode,
             Operand<"dest", Variable<element.type.rust>, "">,
             Cursor<"ptr", ConstPointer<element.type>>, builtin, [0, 1]> {
  defvar cursor = !cast<Cursor>(inputs[1]);
  defvar word = !cast<Type>(element.loaded.kind).rust;
  defvar narrow = !if(!ge(element.shift, 2), "", " as " # element.type.rust);
  defvar pointer = Argument<"*$ptr", cursor.pointer.rust>;

  // LLVM believes that a bit-reversed load reads the start of the object that its
  // pointer comes from, so the pointer is disguised. It also takes every such load for
  // a word's, which a smaller buffer could not hold, so loads from those are fenced.
  defvar is_narrow = !lt(element.shift, 2);
  defvar fence = !if(is_narrow, "fence_tiny_buffer(" # mode.modifier # "); ", "");
  defvar disguised = "disguise(*$ptr)";
  defvar reversed_pointer = Argument<!if(is_narrow, "{ " # fence # disguised # " }", disguised), cursor.pointer.rust>;
  defvar c_fence = !if(is_narrow, [!strconcat("if (_Modifier > 1 << 14) ", CFence)], []<string>);
  defvar c_load = c_start # "(" # element.type.c # " *)__builtin_HEXAGON_A2_tfr((int32_t)($ptr)), &($dest), _Modifier)";
  defvar c_reversed = !interleave(
      !listconcat(["int32_t _Modifier = " # mode.c_modifier], c_fence, [c_load], c_fence), ";\n");

  let effects = ReadsMemory;
  let safety = "The address that is accessed must be aligned and valid for a read.";
  let device_lowerings = [
    UpdateAssembly<syntax, element, mode, cursor, Out<"value", !if(!eq(word, "i64"), reg_pair, reg), word>,
                   element.loaded.token, " *$dest = $value" # narrow # ";">,
    !if(!empty(mode.step),
        LlvmCall<Default, "L2_load" # element.opcode # "_pbr", how, !listconcat([reversed_pointer], llvm_rest),
                 "Loaded<" # word # ", " # element.type.rust # ">",
                 fence # "*$dest = $result.0" # narrow # "; *$ptr = $result.1;">,
        LlvmCall<Default, builtin, how,
                 !listconcat([pointer, Argument<"$dest", "*mut " # element.type.rust>], llvm_rest),
                 cursor.pointer.rust, "*$ptr = $result;">),
    UpdateMacro<c_parameters, !if(!empty(mode.step), c_reversed, c_call # c_cast # "&($dest), " # c_rest # ")")>,
  ];
}

// `half` is ".h" to store the upper half of the register.
class StoreUpdate<Element element, Mode mode, string builtin, string half>
    : Update<element.mnemonic # "(" # mode.syntax # ")=" # element.stored.token # half, element, mode,
             Operand<"src", element.stored.kind, "">,
             Cursor<"ptr", Pointer<element.type>>, builtin, [0, 1]> {
  defvar cursor = !cast<Cursor>(inputs[1]);
  defvar reversed = "S2_store" # !if(!empty(half), element.opcode, "rf") # "_pbr";

  let effects = WritesMemory;
  let safety = "The address that is accessed must be aligned and valid for a write.";
  let device_lowerings = [
    UpdateAssembly<syntax, element, mode, cursor, In<"value", !if(!eq(element.shift, 3), reg_pair, reg), "$src">,
                   element.stored.token, "">,
    LlvmCall<Default, !if(!empty(mode.step), reversed, builtin), how,
             !listconcat([Argument<"*$ptr", cursor.pointer.rust>, Argument<"$src">], llvm_rest),
             cursor.pointer.rust, "*$ptr = $result;">,
    UpdateMacro<c_parameters, c_call # "$src, " # c_rest # ")">,
  ];
}

class CircularLoadUpdate<Element element, string builtin> : LoadUpdate<element, CircularMode<element>, builtin>;
class ReversedLoadUpdate<Element element, string builtin> : LoadUpdate<element, ReversedMode<element>, builtin>;
class CircularStoreUpdate<Element element, string builtin, string half = "">
    : StoreUpdate<element, CircularMode<element>, builtin, half>;
class ReversedStoreUpdate<Element element, string builtin, string half = "">
    : StoreUpdate<element, ReversedMode<element>, builtin, half>;

//------------------------------------------------------------------------------
// HVX
//------------------------------------------------------------------------------

multiclass PredicatedStore<string syntax, Operand output, list<Operand> inputs, string builtin, list<int> slots> {
  foreach width = [v64, v128] in
    def NAME # "_" # width.name
        : VectorInstruction<NAME, width, syntax, output, inputs, builtin, slots, 60, []> {
      let assembly = !subst("#s4", "#0", syntax);
      let effects = WritesMemory;
      let description = "The hardware rounds the address down to a multiple of " # width.bytes # ".";
      let safety = "`rt` must be aligned to " # width.bytes # " bytes, and valid for writing each byte that the predicate selects.";
    }
}

// LLVM takes the region's address as an integer, and believes that a gather
// reads no memory through it. `publish` and `barrier` keep other accesses in place,
// and in C `Builtin` fences a gather.
class RegionInstruction<string q6, Length width, string syntax, list<Operand> inputs, string builtin,
                        list<int> slots, int version>
    : VectorInstruction<q6, width, syntax, NoResult, inputs, builtin, slots, version, []> {
  let effects = WritesMemory;
  let description = "The region starts at `rt`, and `mu` is the offset of its last byte. Offsets count bytes, and a lane whose offset is outside the region is dropped. The instruction completes in the background.";
  let llvm_arguments = !foreach(operand, inputs,
      !if(!eq(operand.name, "rt"), Argument<"publish($rt)", "i32">, Argument<"$" # operand.name>));
}

multiclass Gather<string syntax, Operand output, list<Operand> inputs, string builtin, list<int> slots, int version> {
  foreach width = [v64, v128] in
    def NAME # "_" # width.name : RegionInstruction<NAME, width, syntax, inputs, builtin, slots, version> {
      let assembly = "{ " # syntax # "; vmem(${rs}+#0)=vtmp.new }";
      let llvm_result = "barrier()";
      let safety = "The region must be valid for reads, and `rs` aligned and valid for a write. Both must lie in VTCM, and the region within one page. Nothing may write to the region until `rs` has been read, which waits for the gather.";
    }
}

multiclass Scatter<string syntax, Operand output, list<Operand> inputs, string builtin, list<int> slots, int version> {
  foreach width = [v64, v128] in
    def NAME # "_" # width.name : RegionInstruction<NAME, width, syntax, inputs, builtin, slots, version> {
      let llvm_result = "barrier()";
      let safety = "The region must be valid for writes and lie within one page of VTCM. Nothing else may access it until the scatter has completed, for which `HvxVector::scatter_release` waits.";
    }
}
