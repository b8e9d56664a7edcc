// Overloads of target-independent intrinsics.

foreach type = [llvm_i8_ty, llvm_i128_ty, llvm_v3i32_ty, llvm_v8i1_ty] in
  def : Overload<[int_ctpop], [type]>;
def : Overload<[int_sadd_with_overflow], [llvm_i32_ty]>;  // as many lanes, of another type
def : Overload<[int_vector_interleave2], [llvm_v8i32_ty]>;  // half the lanes
def : Overload<[int_fabs], [llvm_f128_ty]>;
def : Overload<[int_memcpy], [llvm_ptr_ty, llvm_ptr_ty, llvm_i64_ty]>;
def : OperandNames<[int_memcpy], ["to", "from", "size", "is_volatile"]>;
def : FunctionName<int_memcpy, "copy">;
