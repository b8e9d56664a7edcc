// The kernels that the benchmark counts. It adds the examples' as the modules `fir`, `matmul` and `filter`.

use core::slice::{from_raw_parts as view, from_raw_parts_mut as view_mut};

use intrinsics_hexagon::{scalar::*, v128::*};

type V = HvxVector;

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_q15(a: *const i16, b: *const i16, n: usize) -> i32 {
    let (a, b) = unsafe { (view(a, n), view(b, n)) };
    a.iter().zip(b).fold(0, |sum, (&a, &b)| {
        Q6_R_mpyacc_RlRl_s1_sat(sum, a.into(), b.into())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_vdmpy(a: *const i64, b: *const i64, n: usize) -> i64 {
    let (a, b) = unsafe { (view(a, n), view(b, n)) };
    a.iter()
        .zip(b)
        .fold(0, |sums, (&a, &b)| Q6_P_vdmpyacc_PP_sat(sums, a, b))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_vrmpy(a: *const V, b: *const V, out: &mut V, n: usize) {
    let (a, b) = unsafe { (view(a, n), view(b, n)) };
    *out = a.iter().zip(b).fold(Q6_V_vzero(), |sums, (&a, &b)| {
        Q6_Vw_vrmpyacc_VwVubVb(sums, a, b)
    });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_mux(a: *const V, b: *const V, out: *mut V, n: usize) {
    unsafe { mux(view(a, n), view(b, n), view_mut(out, n)) }
}

fn mux(a: &[V], b: &[V], out: &mut [V]) {
    for ((&a, &b), out) in a.iter().zip(b).zip(out) {
        *out = Q6_V_vmux_QVV(Q6_Q_vcmp_gt_VhVh(a, b), Q6_Vh_vsub_VhVh(a, b), a);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_fir(
    input: *const i16,
    taps: *const i16,
    count: usize,
    output: *mut i16,
    n: usize,
) {
    unsafe {
        fir::fir(
            view(input, n + count - 1),
            view(taps, count),
            view_mut(output, n),
        )
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_matmul(
    left: *const matmul::Quad,
    packed: *const V,
    quads: usize,
    product: *mut V,
    rows: usize,
) {
    unsafe {
        matmul::matmul(
            view(left, rows * quads),
            view(packed, quads),
            view_mut(product, rows),
        )
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_filter(
    image: *const u8,
    width: usize,
    limit: u8,
    output: *mut u8,
    n: usize,
) {
    unsafe {
        filter::despeckle(
            view(image, n + 2 * width),
            width,
            limit,
            view_mut(output, n),
        )
    }
}
