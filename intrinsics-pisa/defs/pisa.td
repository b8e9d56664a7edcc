// Intel's PISA, version 0.1, with the intrinsics that are proposed for LLVM.

include "intrinsics.td"

def Pisa : InstructionSet<"pisa", "Intrinsics for Intel's PISA."> {
  let description = [{
    The device lowering calls the `llvm.pisa.*` intrinsics that are proposed for
    LLVM, or is inline assembly. No PISA compiler has assembled it yet.
  }];
  let imports = ["crate::types::bits::Bits", "crate::types::*", "crate::memory::*"];
  let half_floats = ["F16", "Bf16"];
  let package = "intrinsics-pisa";
  let tests = 0;
  let c_prefix = "pisa_";
  let c_prologue = [{
    /* No compiler predefines a macro for PISA yet, so __PISA__ is a guess. */
    #if !defined(__PISA__) && !defined(INTRINSICS_PISA_DEVICE)
    #error "intrinsics_pisa.h is for device code: define INTRINSICS_PISA_DEVICE if this is some"
    #endif

    /* Address spaces, as in `PISA_SHARED float *tile`. */
    #define PISA_GENERIC
    #define PISA_GLOBAL __attribute__((address_space(1)))
    #define PISA_CONSTANT __attribute__((address_space(2)))
    #define PISA_SHARED __attribute__((address_space(3)))
    #define PISA_PRIVATE __attribute__((address_space(4)))

    typedef _Float16 pisa_f16x2_t __attribute__((vector_size(4)));
    typedef __bf16 pisa_bf16x2_t __attribute__((vector_size(4)));
    typedef int8_t pisa_i8x4_t __attribute__((vector_size(4)));
    typedef int16_t pisa_i16x2_t __attribute__((vector_size(4)));
    typedef uint16_t pisa_u16x2_t __attribute__((vector_size(4)));
  }];
}

include "types.td"
include "immediates.td"
include "lowerings.td"

include "registers.td"
include "integer.td"
include "float.td"
include "conversion.td"
include "subgroup.td"
include "atomic.td"
include "synchronization.td"
