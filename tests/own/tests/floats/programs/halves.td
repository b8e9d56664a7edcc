include "intrinsics.td"

def : InstructionSet<"halves", "Half floats at the root, in a module and in a type set."> {
  let half_floats = ["F16", "Bf16"];
}

def Rust : Backend<"Rust", "", ?>;
def F16 : Type<"F16", "_Float16">;
def Bf16 : Type<"Bf16", "__bf16">;
def T : TypeParameter<"T", TypeSet<"Half", [F16, Bf16], "A half float.">>;

def same : Intrinsic<T, (ins T:$a), "Gives its operand."> {
  let lowerings = [Code<Rust, "$a">];
}

def narrow : Intrinsic<Bf16, (ins F16:$a), "Rounds to bfloat16."> {
  let module = Module<"inner", "A module.">;
  let lowerings = [Code<Rust, "Bf16::from_f32($a.to_f32())">];
}
