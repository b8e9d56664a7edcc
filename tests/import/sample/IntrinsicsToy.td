// An instruction set that LLVM does not have.

let TargetPrefix = "toy" in {
  def int_toy_lane : ClangBuiltin<"__builtin_toy_lane">,
      Intrinsic<[llvm_i32_ty], [], [IntrNoMem, IntrConvergent, Range<RetIndex, 0, 16>]>;

  def int_toy_shift : Intrinsic<[llvm_v4i16_ty], [llvm_v4i16_ty, llvm_i8_ty, llvm_i1_ty],
      [IntrNoMem, ImmArg<ArgIndex<1>>, Range<ArgIndex<1>, -8, 8>, ImmArg<ArgIndex<2>>,
       ArgInfo<ArgIndex<1>, [ArgName<"by">]>]>;

  def int_toy_peek : Intrinsic<[llvm_i64_ty], [llvm_ptr_ty], [IntrReadMem], "llvm.toy.peek_far">;

  def int_toy_break : Intrinsic<[], [llvm_i32_ty], [IntrNoMem, IntrHasSideEffects, Range<ArgIndex<0>, 1, 5>]>;

  // These need an overlay.
  def int_toy_round : Intrinsic<[llvm_anyfloat_ty], [LLVMMatchType<0>, llvm_i8_ty],
      [IntrNoMem, ImmArg<ArgIndex<1>>]>;
  def int_toy_any : Intrinsic<[llvm_i1_ty], [llvm_v8i1_ty], [IntrNoMem]>;
  def int_toy_2d : Intrinsic<[]>;

  // No overlay helps these.
  def int_toy_log : Intrinsic<[], [llvm_ptr_ty, llvm_vararg_ty]>;
  def int_toy_raise : Intrinsic<[], [], [Throws]>;
}
