// The kernels that have predicates, written for a `core` without slices or iterators.
// A `&mut` says what `restrict` does in C.

use intrinsics_hexagon::v128::*;

type V = HvxVector;

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_mux(a: *const V, b: *const V, out: &mut [V; 1024], n: usize) {
    let out = out as *mut _ as *mut V;
    let mut i = 0;
    while i != n {
        unsafe {
            let (a, b) = (*a.add(i), *b.add(i));
            *out.add(i) = Q6_V_vmux_QVV(Q6_Q_vcmp_gt_VhVh(a, b), Q6_Vh_vsub_VhVh(a, b), a);
        }
        i = i + 1;
    }
}

#[repr(C, packed)]
struct Unaligned(V);

#[unsafe(no_mangle)]
unsafe extern "C" fn rust_filter(
    image: *const u8,
    width: usize,
    limit: u8,
    output: &mut [u8; 128 * 1024],
    n: usize,
) {
    let output = output as *mut _ as *mut u8;
    let limit = Q6_V_vsplat_R(limit as i32 * 0x0101_0101);
    let mut block = 0;
    while block != n >> 7 {
        let (image, output) = unsafe { (image.add(128 * block), output.add(128 * block)) };
        macro_rules! at {
            ($offset:expr) => {
                unsafe { (*(image.add($offset) as *const Unaligned)).0 }
            };
        }
        let vertical = Q6_Vub_vavg_VubVub_rnd(at!(0), at!(2 * width));
        let horizontal = Q6_Vub_vavg_VubVub_rnd(at!(width - 1), at!(width + 1));
        let (mean, pixels) = (Q6_Vub_vavg_VubVub(vertical, horizontal), at!(width));
        let is_speckle = Q6_Q_vcmp_gt_VubVub(Q6_Vub_vabsdiff_VubVub(pixels, mean), limit);
        unsafe { (*(output as *mut Unaligned)).0 = Q6_V_vmux_QVV(is_speckle, mean, pixels) };
        block = block + 1;
    }
}
