//! Predicate instructions for Rust 1.95 and 1.96 that no generic operation expresses.
//!
//! `asm!` in 1.95 cannot name a vector register, but a function can: vectors arrive in `v0` and up,
//! words in `r0` and up, and every vector, predicate and modifier register is the callee's to change.
#![allow(dead_code, reason = "which are used depends on the version of HVX")]

use super::{HvxVector, HvxVectorPair, HvxVectorPred};

/// Calls a function whose body is the assembly `$line`s. It finds -1 in `r5`.
///
/// The body stands inside an `asm!` that jumps over it. Unlike `global_asm!`, that is assembled with
/// the build's features under link-time optimisation too, and only where it is used.
macro_rules! call {
    (($($argument:ident: $type:ty),*) -> $result:ty, $($line:expr),*) => {{
        let function: unsafe extern "unadjusted" fn($($type),*) -> $result;
        core::arch::asm!(
            "{{ {function} = add(pc, ##2f@PCREL); jump 3f }}",
            "2: r5 = #-1",
            $($line,)*
            "jumpr r31",
            "3:",
            function = out(reg) function,
            options(pure, nomem, nostack, preserves_flags),
        );
        function($($argument),*)
    }};
}

macro_rules! pure {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $($line:literal)*;)*) => {$(
        #[inline(always)]
        pub(crate) fn $name($($argument: $type),*) -> $result {
            // SAFETY: it follows the calling convention, and writes only through a reference.
            unsafe { call!(($($argument: $type),*) -> $result, $($line),*) }
        }
    )*};
}

type V = HvxVector;
type Q = HvxVectorPred;

pure! {
    gt_hf(u: V, v: V) -> Q = "q0=vcmp.gt(v0.hf,v1.hf)" "v0=vand(q0,r5)";
    gt_sf(u: V, v: V) -> Q = "q0=vcmp.gt(v0.sf,v1.sf)" "v0=vand(q0,r5)";
    gt_bf(u: V, v: V) -> Q = "q0=vcmp.gt(v0.bf,v1.bf)" "v0=vand(q0,r5)";
    eq_hf(u: V, v: V) -> Q = "q0=vcmp.eq(v0.hf,v1.hf)" "v0=vand(q0,r5)";
    eq_sf(u: V, v: V) -> Q = "q0=vcmp.eq(v0.sf,v1.sf)" "v0=vand(q0,r5)";

    prefixsum_b(q: Q) -> V = "q0=vand(v0,r5)" "v0.b=prefixsum(q0)";
    prefixsum_h(q: Q) -> V = "q0=vand(v0,r5)" "v0.h=prefixsum(q0)";
    prefixsum_w(q: Q) -> V = "q0=vand(v0,r5)" "v0.w=prefixsum(q0)";

    vshuffe_b(s: Q, t: Q) -> Q =
        "q0=vand(v0,r5)" "q1=vand(v1,r5)" "q0.b=vshuffe(q0.h,q1.h)" "v0=vand(q0,r5)";
    vshuffe_h(s: Q, t: Q) -> Q =
        "q0=vand(v0,r5)" "q1=vand(v1,r5)" "q0.h=vshuffe(q0.w,q1.w)" "v0=vand(q0,r5)";

    vadd_carry(u: V, v: V, carry: &mut Q) -> V =
        "v2=vmem(r0+#0)" "q0=vand(v2,r5)" "v0.w=vadd(v0.w,v1.w,q0):carry"
        "v2=vand(q0,r5)" "vmem(r0+#0)=v2";
    vsub_carry(u: V, v: V, carry: &mut Q) -> V =
        "v2=vmem(r0+#0)" "q0=vand(v2,r5)" "v0.w=vsub(v0.w,v1.w,q0):carry"
        "v2=vand(q0,r5)" "vmem(r0+#0)=v2";
    vadd_carry_sat(u: V, v: V, carry: Q) -> V = "q0=vand(v2,r5)" "v0.w=vadd(v0.w,v1.w,q0):carry:sat";
}

/// # Safety
///
/// As for the intrinsic.
#[inline(always)]
pub(crate) unsafe fn store_nt(q: Q, address: *mut V, v: V) {
    // SAFETY: the caller's promise.
    unsafe {
        call!((q: Q, address: *mut V, v: V) -> (), "q0=vand(v0,r5)", "if (q0) vmem(r0+#0):nt=v1")
    }
}

/// The offsets of a gather or a scatter, in `v1:0`. 64-byte builds cannot pass a pair as such.
pub(crate) trait Offsets {
    fn halves(self) -> [V; 2];
}

impl Offsets for V {
    #[inline(always)]
    fn halves(self) -> [V; 2] {
        [self, self]
    }
}

impl Offsets for HvxVectorPair {
    #[inline(always)]
    fn halves(self) -> [V; 2] {
        self.into()
    }
}

macro_rules! regions {
    ($($name:ident($data:ty) = $line:literal;)*) => {$(
        /// # Safety
        ///
        /// As for the intrinsic.
        #[inline(always)]
        pub(crate) unsafe fn $name(offsets: impl Offsets, q: Q, region: *const u8, last: i32, data: $data) {
            let [low, high] = offsets.halves();
            // SAFETY: the caller's promise.
            unsafe {
                call!(
                    (low: V, high: V, q: Q, region: *const u8, last: i32, data: $data) -> (),
                    "q0=vand(v2,r5)", "m0=r1", $line
                )
            }
        }
    )*};
}

regions! {
    vgather_h(*mut V) = "{{ if (q0) vtmp.h=vgather(r0,m0,v0.h).h; vmem(r2+#0)=vtmp.new }}";
    vgather_w(*mut V) = "{{ if (q0) vtmp.w=vgather(r0,m0,v0.w).w; vmem(r2+#0)=vtmp.new }}";
    vgather_hw(*mut V) = "{{ if (q0) vtmp.h=vgather(r0,m0,v1:0.w).h; vmem(r2+#0)=vtmp.new }}";
    vscatter_h(V) = "if (q0) vscatter(r0,m0,v0.h).h=v3";
    vscatter_w(V) = "if (q0) vscatter(r0,m0,v0.w).w=v3";
    vscatter_hw(V) = "if (q0) vscatter(r0,m0,v1:0.w).h=v3";
}
