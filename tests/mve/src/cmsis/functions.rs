//! The functions of CMSIS-DSP that are called, and how.
//!
//! A call has the arrays `a`, `b` and `d` of `T`, a length `n`, and the zeroed array `state`. `F` is the function, and
//! `$` its suffix. `A`, `B` and `D` are matrices on the arrays, of `R` by `K`, `K` by `C` and `R` by `C` elements.

const ALL: &str = "q7 q15 q31 f16 f32";
const WIDE: &str = "q15 q31 f16 f32";
const FIXED: &str = "q7 q15 q31";
const FLOATS: &str = "f16 f32";

/// Each row has names without `arm_`, the suffixes of each, and the call.
#[rustfmt::skip]
pub(super) const FUNCTIONS: &[(&str, &str, &str)] = &[
    // Filtering
    ("fir", ALL, "arm_fir_instance_$ S; arm_fir_init_$(&S, 4 * K + 16, b, state, n); F(&S, a, d, n); F(&S, a + n, d + n, n);"),
    ("conv", "q7 q15 q31 f32", "F(a, n, b, 3 * K, d);"),
    ("correlate", ALL, "F(a, n, b, 3 * K, d);"),
    ("fir_decimate", "q15 q31 f32",
     "arm_fir_decimate_instance_$ S; arm_fir_decimate_init_$(&S, 3 * K, 2, b, state, 2 * n); F(&S, a, d, 2 * n);"),
    ("fir_interpolate", "q15 q31 f32",
     "arm_fir_interpolate_instance_$ S; arm_fir_interpolate_init_$(&S, 2, 4 * K, b, state, n); F(&S, a, d, n);"),
    ("biquad_cascade_df1", "q15 q31",
     "arm_biquad_casd_df1_inst_$ S; arm_biquad_cascade_df1_init_$(&S, 2, b, state, 0); F(&S, a, d, n);"),
    ("biquad_cascade_df1", FLOATS,
     "arm_biquad_casd_df1_inst_$ S; arm_biquad_mod_coef_$ made[2]; STABLE(10);
      arm_biquad_cascade_df1_mve_init_$(&S, 2, state + 64, made, state); F(&S, a, d, n);"),
    ("biquad_cascade_df2T", FLOATS,
     "arm_biquad_cascade_df2T_instance_$ S; STABLE(10); arm_biquad_cascade_df2T_init_$(&S, 2, state + 64, state); F(&S, a, d, n);"),
    ("biquad_cascade_stereo_df2T", FLOATS,
     "arm_biquad_cascade_stereo_df2T_instance_$ S; STABLE(10);
      arm_biquad_cascade_stereo_df2T_init_$(&S, 2, state + 64, state); F(&S, a, d, n);"),
    // Transforms
    ("cfft", WIDE,
     "arm_cfft_instance_$ S; arm_cfft_init_$(&S, 16 << n % 5); arm_copy_$(a, d, 32 << n % 5); F(&S, d, n / 5 % 2, 1);"),
    ("rfft", "q15 q31",
     "arm_rfft_instance_$ S; arm_rfft_init_$(&S, 32 << n % 4, n / 4 % 2, 1); F(&S, a, d);"),
    ("rfft_fast", FLOATS,
     "arm_rfft_fast_instance_$ S; arm_rfft_fast_init_$(&S, 32 << n % 4); F(&S, a, d, n / 4 % 2);"),
    // Matrices
    ("mat_add mat_sub", WIDE, "A.numCols = C; B.numRows = R; F(&A, &B, &D);"),
    ("mat_trans", ALL, "D.numRows = K; D.numCols = R; F(&A, &D);"),
    ("mat_cmplx_trans", WIDE, "D.numRows = K; D.numCols = R; F(&A, &D);"),
    ("mat_mult mat_cmplx_mult", "q31 f16 f32", "F(&A, &B, &D);"),
    ("mat_mult", "q7 q15", "F(&A, &B, &D, state);"),
    ("mat_cmplx_mult", "q15", "F(&A, &B, &D, state);"),
    ("mat_mult_opt", "q31", "F(&A, &B, &D, state);"),
    ("mat_vec_mult", ALL, "F(&A, b, d);"),
    ("mat_scale", FLOATS, "D.numCols = K; F(&A, b[0], &D);"),
    ("mat_scale", "q15 q31", "D.numCols = K; F(&A, b[0], n % 3, &D);"),
    // Statistics
    ("power mean", ALL, "F(a, n, (void *)d);"),
    ("absmin_no_idx absmax_no_idx min_no_idx max_no_idx", ALL, "F(a, n, d);"),
    ("min max absmin absmax", ALL, "F(a, n, d, (uint32_t *)(d + 8));"),
    ("var rms", WIDE, "F(a, n, d);"),
    ("std", "q15 q31", "F(a, n, d);"),
    ("accumulate", FLOATS, "F(a, n, d);"),
    ("mse", ALL, "F(a, b, n, d);"),
    // Complex numbers
    ("cmplx_conj cmplx_mag cmplx_mag_squared", WIDE, "F(a, d, n);"),
    ("cmplx_mag_fast", "q15", "F(a, d, n);"),
    ("cmplx_mult_real cmplx_mult_cmplx", WIDE, "F(a, b, d, n);"),
    ("cmplx_dot_prod", WIDE, "F(a, b, n, (void *)d, (void *)(d + 8));"),
    // The rest
    ("add sub mult", ALL, "F(a, b, d, n);"),
    ("abs negate", ALL, "F(a, d, n);"),
    ("dot_prod", ALL, "F(a, b, n, (void *)d);"),
    ("offset", ALL, "F(a, b[0], d, n);"),
    ("scale", FLOATS, "F(a, b[0], d, n);"),
    ("scale", FIXED, "F(a, b[0], n % 3, d, n);"),
    ("shift", FIXED, "F(a, K - 6, d, n);"),
    ("vexp vlog", FLOATS, "arm_abs_$(a, state, n); F(state, d, n & ~7);"),
    ("euclidean_distance cityblock_distance chebyshev_distance", FLOATS, "d[0] = F(a, b, n);"),
];
