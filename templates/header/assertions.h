#ifndef INTRINSICS_GEN_1_ASSERT
#ifdef __cplusplus
#define INTRINSICS_GEN_1_ASSERT static_assert
#define INTRINSICS_GEN_1_AUTO auto
#define INTRINSICS_GEN_1_EXTERN extern "C"
#else
#define INTRINSICS_GEN_1_ASSERT _Static_assert
#define INTRINSICS_GEN_1_AUTO __auto_type
#define INTRINSICS_GEN_1_EXTERN extern
#endif
// `| 0` refuses a floating-point constant, which the cast would truncate.
#define INTRINSICS_GEN_1_VALUE(x) ((long long)((x) | 0))
#define INTRINSICS_GEN_1_RANGE(x, min, max, step, message) \
  INTRINSICS_GEN_1_ASSERT(INTRINSICS_GEN_1_VALUE(x) >= min && INTRINSICS_GEN_1_VALUE(x) <= max && \
                          (INTRINSICS_GEN_1_VALUE(x) < 0) != ((x) + 0 > 0 || (x) + 0 == 0) && \
                          (INTRINSICS_GEN_1_VALUE(x) - min) % step == 0, message)
#endif
