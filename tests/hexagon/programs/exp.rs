// `c_exp` of `counted.c`, written so that it needs no more than the stand-in for `core`.

use intrinsics_hexagon::v128::*;

type V = HvxVector;

#[inline(always)]
fn splat(value: f32) -> V {
    #[repr(C)]
    union Word {
        value: f32,
        bits: i32,
    }
    Q6_V_vsplat_R(unsafe { Word { value }.bits })
}

#[inline(always)]
fn add(a: V, b: V) -> V {
    Q6_Vsf_equals_Vqf32(Q6_Vqf32_vadd_VsfVsf(a, b))
}

#[inline(always)]
fn multiply(a: V, b: V) -> V {
    Q6_Vsf_equals_Vqf32(Q6_Vqf32_vmpy_VsfVsf(a, b))
}

#[inline(always)]
fn exp(x: V) -> V {
    // Beside 1.5 * 2^23 a float has no fraction, and its low bits are the integer.
    let shifted = add(multiply(x, splat(1.442695)), splat(12582912.0));
    let whole = add(shifted, splat(-12582912.0));
    let rest = add(x, multiply(whole, splat(-0.6931472)));
    let series = add(multiply(rest, splat(0.008333334)), splat(0.041666668));
    let series = add(multiply(series, rest), splat(0.16666667));
    let series = add(multiply(series, rest), splat(0.5));
    let series = add(multiply(series, rest), splat(1.0));
    let series = add(multiply(series, rest), splat(1.0));
    let result = Q6_Vw_vaslacc_VwVwR(series, shifted, 23);
    let is_huge = Q6_Q_vcmp_gt_VsfVsf(x, splat(88.0));
    let result = Q6_V_vmux_QVV(is_huge, Q6_V_vsplat_R(0x7f80_0000), result);
    Q6_V_vmux_QVV(Q6_Q_vcmp_gt_VsfVsf(splat(-87.0), x), Q6_V_vzero(), result)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_exp(input: *const V, output: &mut [V; 1024], n: usize) {
    let output = output as *mut _ as *mut V;
    let mut i = 0;
    while i != n {
        unsafe { *output.add(i) = exp(*input.add(i)) };
        i = i + 1;
    }
}
