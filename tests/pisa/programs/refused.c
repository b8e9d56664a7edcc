/* What the header must refuse, each beside its nearest legal call. */

#include <intrinsics_pisa.h>

void modes(float x, uint32_t word, int variable) {
  x = pisa_fadd_f32(x, x, PISA_RNA, 1);
  x = pisa_fadd_f32(x, x, 5, 1); //~ round must be
  x = pisa_fadd_f32(x, x, variable, 1); //~ static assertion
  x = pisa_fadd_f32(x, x, PISA_RE, 2); //~ sat must be
  x = pisa_sin_rnd_f32(x, PISA_RE);
  x = pisa_sin_rnd_f32(x, PISA_RU); //~ PISA_RE
  word = pisa_bfn_u32(0xfe, word, word, word);
  word = pisa_bfn_u32(0x00, word, word, word); //~ table must be
  word = pisa_bfn_u32(0xff, word, word, word); //~ table must be
  word = pisa_shfl_u32(4, word, 0, 0, 0, 0); //~ mode must be
  word = pisa_ired_u32(9, word, 0, 0); //~ op must be
}

void memory(PISA_SHARED float *shared, PISA_GLOBAL float *global) {
  pisa_cas_fatom_shared_f32(shared, 0, 1, PISA_ACQ_REL);
  pisa_cas_fatom_shared_f32(shared, 0, 1, PISA_SEQ_CST); //~ order must be
  pisa_cas_fatom_shared_f32(global, 0, 1, PISA_ACQ_REL); //~ address space
  pisa_fence_global(PISA_RELEASE, PISA_SYSTEM);
  pisa_fence_shared(PISA_RELEASE, PISA_SYSTEM); //~ scope must be
}
