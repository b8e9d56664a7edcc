/* Ordinary accesses on both sides of each intrinsic that touches memory, placed so that a compiler
   gains by moving them. `ordering.rs` has the same functions. A frame is aligned to 2^16 bytes, so its
   address is its own bit reversal. */

#include <stdint.h>

/* A value that is ready only long after `x`. */
static inline uint32_t late(uint32_t x) { return (((x * x + 1) * x + 2) * x + 3) * x + 4; }

#define LOADS(name, T, load) \
  void name(T *restrict table) { \
    T *cursor = table, value, x = table[4], sum = 0; \
    table[2] = late(x); \
    _Pragma("unroll") for (int n = 0; n < 4; n++) { \
      load; \
      sum ^= value; \
    } \
    table[3] = x; \
    table[5] = sum; \
  }

#define STORES(name, T, store) \
  void name(T *restrict table) { \
    T *cursor = table, x = table[4], before = table[late(x) & 3]; \
    table[1] = late(x); \
    _Pragma("unroll") for (int n = 0; n < 4; n++) { \
      T value = x ^ n; \
      store; \
    } \
    table[5] = before; \
    table[6] = table[2]; \
    table[3] = 0; \
  }

static inline void *reversed(void *pointer) {
  return (void *)Q6_R_combine_RhRh((int32_t)pointer, Q6_R_brev_R((int32_t)pointer));
}

/* A buffer of less than a word, which the compiler knows by name. */
#define TINY(name, T, load, log2_count) \
  T name##_table[1 << log2_count] __attribute__((aligned(2))); \
  void name(uint32_t *frame) { \
    T *cursor = reversed(name##_table), value; \
    name##_table[0] = late(frame[0]); \
    load(value, cursor, log2_count); \
    name##_table[0] = 0; \
    frame[0] = value; \
  }

#define LOADED(load, T, R, mem) \
  LOADS(reversed_load_##load, T, Q6_bitrev_load_update_##load(value, cursor, 2)) \
  LOADS(update_load_##load, T, Q6_circ_load_update_##load(value, cursor, 1, 4, 3)) \
  LOADS(circular_load_##load, T, \
        value = Q6_##R##_##mem##_IM_circ((void *)&cursor, sizeof(T), 4 * sizeof(T), table)) \
  LOADS(stepped_load_##load, T, \
        value = Q6_##R##_##mem##_M_circ((void *)&cursor, 1 << 17 | 4 * sizeof(T), table))

#define STORED(store, T, R, mem) \
  STORES(reversed_store_##store, T, Q6_bitrev_store_update_##store(value, cursor, 2)) \
  STORES(update_store_##store, T, Q6_circ_store_update_##store(value, cursor, 1, 4, 3)) \
  STORES(circular_store_##store, T, \
         Q6_##mem##_IM##R##_circ((void *)&cursor, sizeof(T), 4 * sizeof(T), value, table)) \
  STORES(stepped_store_##store, T, \
         Q6_##mem##_M##R##_circ((void *)&cursor, 1 << 17 | 4 * sizeof(T), value, table))

LOADED(B, int8_t, R, memb)
LOADED(UB, uint8_t, R, memub)
LOADED(H, int16_t, R, memh)
LOADED(UH, uint16_t, R, memuh)
LOADED(W, int32_t, R, memw)
LOADED(D, int64_t, P, memd)

STORED(B, int8_t, R, memb)
STORED(HL, int16_t, R, memh)
STORED(HH, int16_t, Rh, memh)
STORED(W, int32_t, R, memw)
STORED(D, int64_t, P, memd)

TINY(tiny_B, int8_t, Q6_bitrev_load_update_B, 1)
TINY(tiny_UB, uint8_t, Q6_bitrev_load_update_UB, 1)
TINY(tiny_H, int16_t, Q6_bitrev_load_update_H, 0)
TINY(tiny_UH, uint16_t, Q6_bitrev_load_update_UH, 0)

/* The access may read `region` and change `gathered`. Only QEMU completes it at once. */
#define REGION(name, access) \
  void name(HVX_Vector *restrict frame) { \
    HVX_Vector region = frame[0], gathered = frame[1], data = frame[2]; \
    HVX_Vector offsets = Q6_V_vand_VV(frame[3], Q6_V_vsplat_R(124)); \
    HVX_VectorPred some = Q6_Q_vcmp_gt_VwVw(data, frame[3]); \
    access; \
    frame[4] = Q6_V_vsplat_R(gathered[9]); \
    frame[5] = gathered; \
  }

REGION(gather, Q6_vgather_ARMVw(&gathered, (int32_t)&region, 127, offsets); region = offsets)
REGION(gather_some, Q6_vgather_AQRMVw(&gathered, some, (int32_t)&region, 127, offsets); region = offsets)
REGION(scatter, Q6_vscatter_RMVwV((int32_t)&gathered, 127, offsets, data))
REGION(scatter_some, Q6_vscatter_QRMVwV(some, (int32_t)&gathered, 127, offsets, data))
REGION(scatter_sum, Q6_vscatteracc_RMVwV((int32_t)&gathered, 127, offsets, data))
REGION(store_some, Q6_vmem_QRIV(some, &gathered, data))
REGION(zero_line, Q6_dczeroa_A((char *)&gathered + 32))

/* A predicated store that reaches a variable of less than a vector. */
uint32_t lone_word;
void store_word(uint32_t *frame) {
  uintptr_t address = (uintptr_t)&lone_word;
  HVX_VectorPred its_bytes = Q6_Q_and_QQn(Q6_Q_vsetq2_R(address + 4), Q6_Q_vsetq_R(address));
  lone_word = late(frame[0]);
  Q6_vmem_QRIV(its_bytes, (HVX_Vector *)(address & ~127), Q6_V_vsplat_R(frame[1]));
  frame[0] = lone_word;
}
