// An overload for each way in which LLVM derives one type from another.

def : Overload<[int_aarch64_neon_smull], [llvm_v4i32_ty]>;       // truncated
def : Overload<[int_aarch64_neon_addhn], [llvm_v8i8_ty]>;        // extended
def : Overload<[int_aarch64_sve_dup_x], [llvm_v4f32_ty]>;        // element
def : Overload<[int_aarch64_sve_fmlalb], [llvm_v4f32_ty]>;       // each lane in two
def : Overload<[int_aarch64_sve_sdot], [llvm_v2i64_ty]>;         // each lane in four
def : Overload<[int_aarch64_sve_ftsmul_x], [llvm_v2f64_ty]>;     // bits
def : Overload<[int_aarch64_sve_fmlalb_lane], [llvm_v4f32_ty]>;  // with an immediate
def : ImmRange<[int_aarch64_sve_fmlalb_lane], 3, 0, 7>;
def : Overload<[int_aarch64_neon_ld3], [llvm_v4i32_ty, llvm_ptr_ty]>;
