//! What a host that stands for a v73 with 128-byte vectors does not compile.

use intrinsics_hexagon::{scalar::*, v64, v128::*};

pub fn refused(vector: HvxVector, narrow: v64::HvxVector, descriptor: *mut u8) {
    _ = Q6_Vsf_vmpy_VsfVsf(vector, vector);
    _ = Q6_Vsf_equals_Vqf32(Q6_Vqf32_vmpy_VsfVsf(vector, vector));
    _ = Q6_Q_vcmp_eq_VsfVsf(vector, vector); //~ HVX v81 or later
    _ = v64::Q6_V_vnot_V(narrow); //~ 64-byte vectors
    _ = Q6_R_clip_RI::<3>(1); //~ the audio extension
    unsafe { Q6_dmstart_A(descriptor) }; //~ the host model has no DMA engine
}
